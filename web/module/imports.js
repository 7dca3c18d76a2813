// What the module calls in JavaScript. Emscripten copies it into the module's script.

/* global LibraryManager, Module, mergeInto */

mergeInto(LibraryManager.library, {
  host_progress: function (task, done, total) {
    return Module["hear"](task, done, total);
  },
});
