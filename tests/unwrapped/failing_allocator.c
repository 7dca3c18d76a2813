#include "failing_allocator.h"

#include "check.h"

long *skip_for_lack_of_wrap(void) {
    static long unused;
    print_message("This linker has no --wrap, so allocations cannot be counted or failed.\n");
    skip();
    return &unused;
}
