#include "threads.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "system/command.h"

enum {
    MAX_THREADS = 64,
    STACK_SIZE = 1 << 20,
    /// Waking a thread can take as long as a part does, so one with nothing to do stays awake for
    /// this many nanoseconds first. That spans the gaps between the jobs of one frame.
    VIGIL = 100000,
};

/// A job. Its caller takes parts from the front and the pool from the back, so that a thread tends
/// to get the rows that its cache holds from the last job.
typedef struct batch {
    ingle_task *task;
    void *job;
    int first, end;  ///< The parts that nobody has taken.
    atomic_int unfinished;
    struct batch *next;
} batch;

static struct {
    pthread_mutex_t lock;
    pthread_cond_t posted, ended;
    batch *batches;    ///< Those with parts to take, the newest first.
    atomic_int posts;  ///< Changes after each batch is listed.
    int threads, unstarted;
    int started;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER,
          .posted = PTHREAD_COND_INITIALIZER,
          .ended = PTHREAD_COND_INITIALIZER};

ingle_status pool_prepare(ingle_report *report) {
    const char *text = getenv("INGLE_THREADS");
    char *rest = NULL;
    long count = text && *text ? strtol(text, &rest, 10) : ingle_processor_count();
    if (rest && (*rest || count < 1))
        return ingle_fail(report, INGLE_INVALID,
                          "INGLE_THREADS is '%s'; make it a whole number from 1 up", text);
    pool.threads = count < 1 ? 1 : count > MAX_THREADS ? MAX_THREADS : (int)count;
    pool.unstarted = pool.threads - 1;
    return INGLE_OK;
}

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    ingle_threads_prepare();
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes)) return false;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    bool started = !pthread_create(thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    return started;
}

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/// Takes a part of `work`, which has one left, and unlocks the pool. Gives the part's index.
static int take_part(batch *work, bool from_front) {
    int index = from_front ? work->first++ : --work->end;
    if (work->first == work->end) {
        batch **link = &pool.batches;
        while (*link != work) link = &(*link)->next;
        *link = work->next;
    }
    pthread_mutex_unlock(&pool.lock);
    return index;
}

static void *serve(void *argument) {
    for (;;) {
        int posts = pool.posts;
        pthread_mutex_lock(&pool.lock);
        if (!pool.batches) {
            pthread_mutex_unlock(&pool.lock);
            for (int64_t end = nanoseconds() + VIGIL; pool.posts == posts && nanoseconds() < end;) {
            }
            pthread_mutex_lock(&pool.lock);
            while (!pool.batches) pthread_cond_wait(&pool.posted, &pool.lock);
        }
        batch *work = pool.batches;
        work->task(work->job, take_part(work, false));
        // Once it is finished, its caller may return, and `work` is gone.
        if (--work->unfinished) continue;
        pthread_mutex_lock(&pool.lock);
        pthread_cond_broadcast(&pool.ended);
        pthread_mutex_unlock(&pool.lock);
    }
    return NULL;
}

static void post(batch *work) {
    pthread_mutex_lock(&pool.lock);
    while (pool.unstarted && pool.started < work->end - 1) {
        pthread_t thread;
        pool.unstarted = thread_start(&thread, serve, NULL) ? pool.unstarted - 1 : 0;
        pool.started++;
    }
    work->next = pool.batches;
    pool.batches = work;
    pthread_mutex_unlock(&pool.lock);
    pool.posts++;
    pthread_cond_broadcast(&pool.posted);
}

static void run(void *user, ingle_task *task, void *job, int count) {
    batch work = {.task = task, .job = job, .end = count, .unfinished = count};
    post(&work);
    for (pthread_mutex_lock(&pool.lock); work.first < work.end; pthread_mutex_lock(&pool.lock)) {
        task(job, take_part(&work, true));
        work.unfinished--;
    }
    pthread_mutex_unlock(&pool.lock);
    for (int64_t end = nanoseconds() + VIGIL; work.unfinished && nanoseconds() < end;) {
    }
    if (!work.unfinished) return;
    pthread_mutex_lock(&pool.lock);
    while (work.unfinished) pthread_cond_wait(&pool.ended, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}

ingle_workers pool_workers(void) {
    return pool.threads > 1 ? (ingle_workers){run, NULL, pool.threads} : (ingle_workers){0};
}
