#ifndef TESTS_FAILING_ALLOCATOR_H
#define TESTS_FAILING_ALLOCATOR_H

/// Counts down at each allocation by Ingle's code on this thread. The one that reaches 0 fails.
extern _Thread_local long allocations_to_failure;

#endif
