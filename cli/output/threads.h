// A pool of threads, to lend to a sink.

#ifndef CLI_THREADS_H
#define CLI_THREADS_H

#include <ingle/formats.h>

#include <pthread.h>

/// How many threads may work at once: INGLE_THREADS if it is set, else the processors.
ingle_status thread_count(int *count, ingle_report *report);

/// As `pthread_create`, with a small stack.
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

/// Workers of `count` threads, the one that calls them included. Threads start when first needed,
/// and any that cannot be had are done without.
ingle_workers pool_open(int count);

void pool_close(ingle_workers workers);

#endif
