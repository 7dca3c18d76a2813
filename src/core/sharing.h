// Sharing a job's rows among the caller's threads.

#ifndef INGLE_SHARING_H
#define INGLE_SHARING_H

#include <ingle/core/workers.h>

#include "core/numbers.h"

enum {
    MOST_SHARES = 64,
    /// For each thread, so that one which is late or slow can leave some of its own to the others.
    USUAL_SHARES = 4,
};

/// Share number `index` of a job: its rows from `top` to just above `bottom`, of which it has some.
typedef struct {
    int index, top, bottom;
} row_share;

typedef void share_task(void *job, row_share share);

/// How many shares to make of a job that takes about as long as expanding `pixels`: the same number
/// for each thread, and at most `most_each`.
static inline int share_count(ingle_workers workers, int64_t pixels, int most_each) {
    // A smaller job would be half done before another thread had woken.
    enum { SMALLEST_JOB = 1 << 19, SMALLEST_SHARE = 1 << 17 };
    if (!workers.run || workers.threads < 2 || pixels < SMALLEST_JOB) return 1;
    int most = (int)min_i64(pixels / SMALLEST_SHARE, MOST_SHARES);
    int threads = min_int(workers.threads, most);
    return threads * min_int(most / threads, most_each);
}

typedef struct {
    share_task *task;
    void *job;
    int count, top, rows;
} shared_rows;

static inline void run_share(void *job, int index) {
    const shared_rows *all = job;
    all->task(all->job, (row_share){index, all->top + all->rows * index / all->count,
                                    all->top + all->rows * (index + 1) / all->count});
}

/// Runs `task` on the rows from `top` to just above `bottom`, in `count` equal shares, or in one
/// for each row if those are fewer. Gives the number of shares.
static inline int share_rows(ingle_workers workers, int count, int top, int bottom,
                             share_task *task, void *job) {
    count = clamp_int(bottom - top, 0, count);
    if (count == 1)
        task(job, (row_share){0, top, bottom});
    else if (count > 1)
        ingle_workers_run(workers, run_share, &(shared_rows){task, job, count, top, bottom - top},
                          count);
    return count;
}

#endif
