// Lending the library threads. It starts none of its own.

#ifndef INGLE_CORE_WORKERS_H
#define INGLE_CORE_WORKERS_H

#include <ingle/core/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Part `index` of `job`. Parts are independent, and may run in any order on any thread.
typedef void ingle_task(void *job, int index);

/// The caller's threads, lent for a job. They change its speed and never its bytes.
///
/// Whatever is given them keeps a copy of this struct, so `user` must last as long. `run` is called
/// on the thread that called the library, and only for work that is large enough to gain by it.
typedef struct {
    /// Calls `task` once for each index from 0 to `count` - 1, and returns when all have ended.
    void (*run)(void *user, ingle_task *task, void *job, int count);
    void *user;
    int threads;  ///< How many parts can run at once.
} ingle_workers;

/// Runs `count` parts of `job` on `workers`, or on this thread if they are all zeros.
static inline void ingle_workers_run(ingle_workers workers, ingle_task *task, void *job,
                                     int count) {
    if (workers.run && count > 1)
        workers.run(workers.user, task, job, count);
    else
        for (int i = 0; i < count; i++) task(job, i);
}

#ifdef __cplusplus
}
#endif

#endif
