#include "threaded_sink.h"

#include <stdlib.h>
#include <time.h>

#include "messages.h"
#include "system/command.h"
#include "threads.h"

enum {
    MAX_DEPTH = 8,
    MAX_QUEUED_BYTES = 64 << 20,
    PATIENCE = 50000000,  ///< Nanoseconds between looks at `stop_signal`.
};

/// Something for the sink's thread to do.
typedef struct {
    const ingle_frame *frame;  ///< Null to finish the sink.
    ingle_report *report;
} order;

typedef struct {
    ingle_sink sink;
    ingle_sink *inner;
    int depth;  ///< How many copied frames may wait; with 0, the caller waits for each.
    order orders[MAX_DEPTH];
    ingle_kept_frame copies[MAX_DEPTH];
    ingle_rect stale[MAX_DEPTH];  ///< Where each copy's pixels differ from the last frame's.
    bool running;
    pthread_t thread;
    ingle_report report;  ///< For orders that the caller does not wait for.

    pthread_mutex_t lock;  ///< Guards what follows.
    pthread_cond_t posted, served;
    int64_t given, done;
    int64_t awaited;  ///< The caller wants waking when `done` reaches this.
    ingle_status status;
    ingle_work work;
    bool closing;
} threaded_sink;

static void *serve(void *argument) {
    threaded_sink *self = argument;
    pthread_mutex_lock(&self->lock);
    while (!self->closing || self->done < self->given) {
        if (self->done == self->given) {
            pthread_cond_wait(&self->posted, &self->lock);
            continue;
        }
        order *next = &self->orders[self->done % MAX_DEPTH];
        ingle_status status = self->status;
        pthread_mutex_unlock(&self->lock);
        if (!status)
            status = next->frame ? ingle_sink_put(self->inner, next->frame, next->report)
                                 : ingle_sink_finish(self->inner, next->report);
        pthread_mutex_lock(&self->lock);
        self->status = status;
        self->work = self->inner->work;
        if (++self->done == self->awaited) pthread_cond_signal(&self->served);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

/// If more than `most` orders are outstanding, waits until only `left` are.
static ingle_status drain(threaded_sink *self, int most, int left, ingle_report *report) {
    pthread_mutex_lock(&self->lock);
    self->awaited = self->given - self->done > most ? self->given - left : 0;
    while (self->done < self->awaited) {
        // A signal cuts a blocked write short, but stdio then tries again: so keep them coming.
        if (stop_signal()) ingle_thread_interrupt(&self->thread, stop_signal());
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec += (until.tv_nsec + PATIENCE) / 1000000000;
        until.tv_nsec = (until.tv_nsec + PATIENCE) % 1000000000;
        pthread_cond_timedwait(&self->served, &self->lock, &until);
    }
    ingle_status status = self->status;
    self->sink.work.pixels_expanded = self->work.pixels_expanded;
    self->sink.work.bytes_written = self->work.bytes_written;
    if (status) self->sink.work.frames = self->work.frames;
    pthread_mutex_unlock(&self->lock);
    if (status && self->report.message[0]) ingle_explain(report, "%s", self->report.message);
    return status;
}

static void post(threaded_sink *self, order next) {
    self->orders[self->given % MAX_DEPTH] = next;
    pthread_mutex_lock(&self->lock);
    self->given++;
    pthread_mutex_unlock(&self->lock);
    pthread_cond_signal(&self->posted);
}

/// Runs an order on the sink's thread and waits for it, so its frame and report need no copy.
static ingle_status call(threaded_sink *self, order next) {
    ingle_status status = drain(self, 0, 0, next.report);
    if (status) return status;
    post(self, next);
    return drain(self, 0, 0, next.report);
}

static ingle_status put(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    threaded_sink *self = (threaded_sink *)sink;
    ingle_rect redrawn = ingle_frame_redrawn(frame);
    for (int i = 0; i < self->depth; i++)
        self->stale[i] = ingle_rect_union(self->stale[i], redrawn);
    int64_t size = (int64_t)frame->surface.width * frame->surface.height * (frame->palette ? 1 : 4);
    // A copy would lose the colours that a renderer has looked up.
    bool rendered = frame->palette && frame->expanded;
    if (!self->depth || !self->given || rendered || size * self->depth > MAX_QUEUED_BYTES)
        return call(self, (order){frame, report});
    // Waiting for half of the queue spares a change of thread for every frame.
    ingle_status status = drain(self, self->depth - 1, self->depth / 2, report);
    if (status) return status;
    int64_t slot = self->given % self->depth;
    if (ingle_frame_keep(&self->copies[slot], frame, &self->stale[slot], NULL))
        return call(self, (order){frame, report});
    self->stale[slot] = (ingle_rect){0};
    post(self, (order){&self->copies[slot].frame, &self->report});
    return INGLE_OK;
}

static ingle_status finish(ingle_sink *sink, ingle_report *report) {
    return call((threaded_sink *)sink, (order){NULL, report});
}

/// The inner sink's own gate suits frames to it, on its thread.
static ingle_form accepts(const ingle_sink *sink) {
    return INGLE_ANY_FORM;
}

static void destroy(ingle_sink *sink) {
    threaded_sink *self = (threaded_sink *)sink;
    if (self->running) {
        pthread_mutex_lock(&self->lock);
        self->closing = true;
        pthread_cond_signal(&self->posted);
        pthread_mutex_unlock(&self->lock);
        drain(self, 0, 0, NULL);
        pthread_join(self->thread, NULL);
    }
    ingle_sink_destroy(self->inner);
    for (int i = 0; i < MAX_DEPTH; i++) ingle_kept_frame_free(&self->copies[i]);
    free(self);
}

static bool not_stopped(void *user, const char *task, int64_t done, int64_t total) {
    return !stop_signal();
}

/// As many frames as may wait in true colour, or failing that a few of indices.
static int depth_for(int pixels) {
    int depth = MAX_QUEUED_BYTES / 4 / pixels;
    return depth > MAX_DEPTH ? MAX_DEPTH : depth < 2 ? 2 : depth;
}

static ingle_status set_up(threaded_sink *self, ingle_export_desc desc) {
    desc.workers = pool_workers();
    ingle_status status = ingle_export_open(&desc, &self->inner);
    if (status) return status;
    self->sink.timed = self->inner->timed;
    self->sink.single = self->inner->single;
    self->sink.capacity = self->inner->capacity;
    self->depth = desc.workers.threads > 1 ? depth_for(desc.width * desc.height) : 0;
    self->running = thread_start(&self->thread, serve, self);
    return self->running ? INGLE_OK : ingle_no_memory(desc.report);
}

ingle_status threaded_sink_open(const ingle_export_desc *desc, ingle_sink **sink) {
    static const ingle_sink_ops ops = {
        .put = put, .finish = finish, .destroy = destroy, .accepts = accepts};
    *sink = NULL;
    threaded_sink *self = malloc(sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    *self = (threaded_sink){.sink.ops = &ops,
                            .report = {.warn = messages_report().warn, .progress = not_stopped},
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .posted = PTHREAD_COND_INITIALIZER,
                            .served = PTHREAD_COND_INITIALIZER};
    ingle_status status = set_up(self, *desc);
    if (status)
        destroy(&self->sink);
    else
        *sink = &self->sink;
    return status;
}
