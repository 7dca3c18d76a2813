#include "threads.h"

#include <stdlib.h>

#include "options/values.h"
#include "system/command.h"

enum { MAX_THREADS = 64, STACK_SIZE = 1 << 20 };

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t posted, ended;
    ingle_task *task;
    void *job;
    int next, count, unfinished;
    bool closing;
    int wanted, started;
    pthread_t threads[MAX_THREADS];
} pool;

ingle_status thread_count(int *count, ingle_report *report) {
    const char *text = getenv("INGLE_THREADS"), *rest = text;
    if (!text || !*text)
        *count = ingle_processor_count();
    else if (!scan_int(&rest, count) || *rest || *count < 1)
        return ingle_fail(report, INGLE_INVALID,
                          "INGLE_THREADS is '%s'; make it a whole number from 1 up", text);
    *count = *count < 1 ? 1 : *count > MAX_THREADS ? MAX_THREADS : *count;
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

/// Takes parts until none is left. The lock is held, except while one runs.
static void take_parts(pool *self) {
    while (self->next < self->count) {
        int index = self->next++;
        pthread_mutex_unlock(&self->lock);
        self->task(self->job, index);
        pthread_mutex_lock(&self->lock);
        if (!--self->unfinished) pthread_cond_signal(&self->ended);
    }
}

static void *serve(void *argument) {
    pool *self = argument;
    pthread_mutex_lock(&self->lock);
    for (take_parts(self); !self->closing; take_parts(self))
        pthread_cond_wait(&self->posted, &self->lock);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static void run(void *user, ingle_task *task, void *job, int count) {
    pool *self = user;
    while (self->started < self->wanted && self->started < count - 1) {
        if (thread_start(&self->threads[self->started], serve, self))
            self->started++;
        else
            self->wanted = self->started;
    }
    pthread_mutex_lock(&self->lock);
    self->task = task;
    self->job = job;
    self->next = 0;
    self->count = self->unfinished = count;
    pthread_cond_broadcast(&self->posted);
    for (take_parts(self); self->unfinished;) pthread_cond_wait(&self->ended, &self->lock);
    pthread_mutex_unlock(&self->lock);
}

ingle_workers pool_open(int count) {
    pool *self = count > 1 ? malloc(sizeof *self) : NULL;
    if (!self) return (ingle_workers){0};
    *self = (pool){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER,
                   .wanted = count - 1};
    return (ingle_workers){run, self, count};
}

void pool_close(ingle_workers workers) {
    pool *self = workers.user;
    if (!self) return;
    pthread_mutex_lock(&self->lock);
    self->closing = true;
    pthread_cond_broadcast(&self->posted);
    pthread_mutex_unlock(&self->lock);
    for (int i = 0; i < self->started; i++) pthread_join(self->threads[i], NULL);
    free(self);
}
