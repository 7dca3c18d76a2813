#include "failing_allocator.h"

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>

_Thread_local long allocations_to_failure;

static bool refused(void) {
    if (!allocations_to_failure || --allocations_to_failure) return false;
    errno = ENOMEM;
    return true;
}

// The linker's --wrap sends calls of `name` in Ingle's code to __wrap_name.
#define WRAP(type, name, parameters, ...)                                                          \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        return refused() ? NULL : __real_##name(__VA_ARGS__);                                      \
    }

// NOLINTBEGIN(bugprone-reserved-identifier)
WRAP(void *, malloc, (size_t size), size)
WRAP(void *, calloc, (size_t count, size_t size), count, size)
WRAP(void *, realloc, (void *old, size_t size), old, size)
WRAP(void *, aligned_alloc, (size_t alignment, size_t size), alignment, size)
WRAP(char *, strdup, (const char *text), text)
WRAP(char *, strndup, (const char *text, size_t size), text, size)
// NOLINTEND(bugprone-reserved-identifier)
