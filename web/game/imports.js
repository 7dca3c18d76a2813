// The functions that canvas.c imports, as an Emscripten library: they turn pointers into values
// for the `page` of page.js.

/* global mergeInto, LibraryManager, Module, Asyncify, HEAP32, HEAPU8 */
/* global UTF8ToString, stringToUTF8, callUserCallback */

mergeInto(LibraryManager.library, {
  page_set_title: function (title) {
    document.title = UTF8ToString(title);
  },
  page_set_fullscreen: function (fullscreen) {
    Module.page.setFullscreen(Boolean(fullscreen));
  },
  page_measure: function (width, height) {
    [HEAP32[width >> 2], HEAP32[height >> 2]] = Module.page.measure();
  },
  page_draw: function (pixels, width, height, changed) {
    const bytes = new Uint8ClampedArray(HEAPU8.buffer, pixels, width * height * 4);
    Module.page.draw(new ImageData(bytes, width), new Int32Array(HEAPU8.buffer, changed, 4));
  },
  page_place: function (picture, smooth) {
    Module.page.place(new Int32Array(HEAPU8.buffer, picture, 4), smooth);
  },
  page_take_event: function (to, text, room) {
    const event = Module.page.takeEvent();
    if (!event) return false;
    // The fields of ingle_event, in order, with 0 for its pointers and for any that is missing.
    const fields = "type key x y buttons steps - - scancode repeat dx dy pad control value";
    fields.split(" ").forEach((field, i) => (HEAP32[(to >> 2) + i] = event[field]));
    stringToUTF8(event.path || event.text || "", text, room);
    return true;
  },
  page_set_input: function (kind, on) {
    return Module.page.setInput(kind, Boolean(on));
  },
  page_key_held: function (key) {
    return Module.page.keyHeld(key);
  },
  page_scancode_held: function (scancode) {
    return Module.page.scancodeHeld(scancode);
  },
  page_gamepad: function (pad, buttons, axes, name, room) {
    const state = Module.page.gamepad(pad);
    if (!state) return false;
    HEAP32[buttons >> 2] = state.buttons;
    HEAP32.set(state.axes, axes >> 2);
    stringToUTF8(state.name, name, room);
    return true;
  },
  page_rumble: function (pad, low, high, milliseconds) {
    return Module.page.rumble(pad, low / 65535, high / 65535, milliseconds);
  },
  page_pointer: function (x, y) {
    const pointer = Module.page.pointer();
    HEAP32[x >> 2] = pointer.x;
    HEAP32[y >> 2] = pointer.y;
    return pointer.buttons;
  },
  // callUserCallback notices when `main` has returned, and ends the program.
  page_sleep__deps: ["$Asyncify", "$callUserCallback"],
  page_sleep: function (milliseconds) {
    Asyncify.handleSleep((wake) => setTimeout(() => callUserCallback(wake), milliseconds));
  },
  page_await_refresh__deps: ["$Asyncify", "$callUserCallback"],
  page_await_refresh: function () {
    Asyncify.handleSleep((wake) => requestAnimationFrame(() => callUserCallback(wake)));
  },
});
