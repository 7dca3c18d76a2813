// The command's one pool of threads, which it lends to the library.

#ifndef CLI_THREADS_H
#define CLI_THREADS_H

#include <ingle/formats.h>

#include <pthread.h>

/// Decides how many threads may work at once: INGLE_THREADS if it is set, else the processors.
ingle_status pool_prepare(ingle_report *report);

/// The pool. Several threads may run jobs on it at once, and each works on its own job too. Its
/// threads start when first needed, and any that cannot be had are done without.
ingle_workers pool_workers(void);

/// As `pthread_create`, with a small stack.
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

#endif
