// Makes allocation number FAIL_ALLOCATION of the command fail, and says if it never came.

#include <stdio.h>
#include <stdlib.h>

#include "failing_allocator.h"

__attribute__((constructor)) static void arm(void) {
    const char *number = getenv("FAIL_ALLOCATION");
    allocations_to_failure = number ? strtol(number, NULL, 10) : 0;
}

__attribute__((destructor)) static void confess(void) {
    if (allocations_to_failure) fputs("no allocation failed\n", stderr);
}
