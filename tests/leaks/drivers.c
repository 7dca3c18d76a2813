// What LeakSanitizer must know about the libraries that SDL loads.

#include <dlfcn.h>

#define EXPORTED __attribute__((visibility("default")))

// Mesa keeps a few blocks for good. Once it is unloaded they look lost, and come from no module
// that a suppression could name; so nothing is unloaded.
EXPORTED int dlclose(void *handle) {
    (void)handle;
    return 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer chose these names.
EXPORTED const char *__lsan_default_suppressions(void);
EXPORTED const char *__lsan_default_options(void);

// SDL does not free the error from a session bus that is not there.
const char *__lsan_default_suppressions(void) {
    return "leak:libdbus-1.so\n";
}

// Tests read standard error.
const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
// NOLINTEND(bugprone-reserved-identifier)
