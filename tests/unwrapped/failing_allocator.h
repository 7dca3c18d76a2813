// Takes the place of support/failing_allocator.h where the linker has no --wrap, as on macOS: a
// test that counts or fails allocations is skipped.

#ifndef TESTS_FAILING_ALLOCATOR_H
#define TESTS_FAILING_ALLOCATOR_H

long *skip_for_lack_of_wrap(void);

#define allocations_to_failure (*skip_for_lack_of_wrap())

#endif
