#include "relay.h"

#include <signal.h>
#include <stdlib.h>
#include <time.h>

#include "messages.h"
#include "threads.h"

enum {
    MAX_DEPTH = 8,
    MAX_QUEUED_BYTES = 64 << 20,
    PATIENCE = 50000000,  ///< Nanoseconds between looks at `stop_signal`.
};

typedef struct {
    bool finish;  ///< Or else put `frame`, which may point to the fields below.
    ingle_frame frame;
    ingle_report *report;
    ingle_palette palette;
    ingle_damage damage;
    ingle_rect *rects;
    int rect_room;
} order;

typedef struct {
    ingle_sink sink;
    ingle_sink *inner;
    ingle_workers workers;
    int depth;  ///< How many copied frames may wait; with 0, the caller waits for each.
    order orders[MAX_DEPTH];
    ingle_surface copies[MAX_DEPTH];
    ingle_rect stale[MAX_DEPTH];  ///< Where each copy differs from the last frame.
    int newest_copy;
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
} relay;

static void *serve(void *argument) {
    relay *self = argument;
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
            status = next->finish ? ingle_sink_finish(self->inner, next->report)
                                  : ingle_sink_put(self->inner, &next->frame, next->report);
        pthread_mutex_lock(&self->lock);
        self->status = status;
        self->work = self->inner->work;
        if (++self->done == self->awaited) pthread_cond_signal(&self->served);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

/// If more than `most` orders are outstanding, waits until only `left` are.
static ingle_status drain(relay *self, int most, int left, ingle_report *report) {
    pthread_mutex_lock(&self->lock);
    self->awaited = self->given - self->done > most ? self->given - left : 0;
    while (self->done < self->awaited) {
        // A signal cuts a blocked write short, but stdio then tries again: so keep them coming.
        if (stop_signal()) pthread_kill(self->thread, stop_signal());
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

static void post(relay *self) {
    pthread_mutex_lock(&self->lock);
    self->given++;
    pthread_mutex_unlock(&self->lock);
    pthread_cond_signal(&self->posted);
}

/// Has `frame` put, or with none the sink finished, and waits. Only so can the sink be given the
/// caller's own frame and report.
static ingle_status call(relay *self, const ingle_frame *frame, ingle_report *report) {
    ingle_status status = drain(self, 0, 0, report);
    if (!status) {
        order *next = &self->orders[self->given % MAX_DEPTH];
        next->finish = !frame;
        if (frame) next->frame = *frame;
        next->report = report;
        post(self);
        status = drain(self, 0, 0, report);
    }
    return status;
}

static bool copy_damage(order *to, const ingle_damage *damage) {
    if (damage->rect_count > to->rect_room) {
        free(to->rects);
        to->rects = malloc((size_t)damage->rect_count * sizeof *to->rects);
        to->rect_room = to->rects ? damage->rect_count : 0;
        if (!to->rects) return false;
    }
    for (int i = 0; i < damage->rect_count; i++) to->rects[i] = damage->rects[i];
    to->damage = (ingle_damage){to->rects, damage->rect_count, damage->colors};
    to->frame.damage = &to->damage;
    return true;
}

/// Notes, for each copy, the pixels in which it falls behind with `frame`.
static void age_copies(relay *self, const ingle_frame *frame) {
    const ingle_damage *damage = frame->damage;
    ingle_rect bounds = damage ? (ingle_rect){0} : ingle_surface_rect(frame->surface);
    for (int i = 0; damage && i < damage->rect_count; i++)
        bounds = ingle_rect_union(bounds, damage->rects[i]);
    for (int i = 0; i < self->depth; i++) self->stale[i] = ingle_rect_union(self->stale[i], bounds);
}

/// Frames whose indices did not change share a copy. Fewer orders than `depth` are outstanding,
/// and they use the latest copies, so the oldest is free.
static bool copy_frame(relay *self, order *to, const ingle_frame *frame) {
    if (!ingle_rect_empty(self->stale[self->newest_copy])) {
        int oldest = (self->newest_copy + 1) % self->depth;
        ingle_surface *copy = &self->copies[oldest];
        if (!copy->pixels &&
            ingle_surface_alloc(frame->surface.width, frame->surface.height, copy, NULL))
            return false;
        ingle_surface_stretch(ingle_surface_crop(*copy, self->stale[oldest]),
                              ingle_surface_crop(frame->surface, self->stale[oldest]));
        self->stale[oldest] = (ingle_rect){0};
        self->newest_copy = oldest;
    }
    to->finish = false;
    to->report = &self->report;
    to->palette = *frame->palette;
    to->frame = *frame;
    to->frame.surface = self->copies[self->newest_copy];
    to->frame.palette = &to->palette;
    return !frame->damage || copy_damage(to, frame->damage);
}

static ingle_status put(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    relay *self = (relay *)sink;
    age_copies(self, frame);
    if (!self->depth || !self->given || frame->expanded) return call(self, frame, report);
    // Waiting for half of the queue spares a change of thread for every frame.
    ingle_status status = drain(self, self->depth - 1, self->depth / 2, report);
    if (status) return status;
    if (!copy_frame(self, &self->orders[self->given % MAX_DEPTH], frame))
        return call(self, frame, report);
    post(self);
    return INGLE_OK;
}

static ingle_status finish(ingle_sink *sink, ingle_report *report) {
    return call((relay *)sink, NULL, report);
}

static void destroy(ingle_sink *sink) {
    relay *self = (relay *)sink;
    if (self->running) {
        pthread_mutex_lock(&self->lock);
        self->closing = true;
        pthread_cond_signal(&self->posted);
        pthread_mutex_unlock(&self->lock);
        drain(self, 0, 0, NULL);
        pthread_join(self->thread, NULL);
    }
    ingle_sink_destroy(self->inner);
    pool_close(self->workers);
    for (int i = 0; i < MAX_DEPTH; i++) {
        free(self->orders[i].rects);
        ingle_surface_free(&self->copies[i]);
    }
    free(self);
}

static bool not_stopped(void *user, const char *task, int64_t done, int64_t total) {
    return !stop_signal();
}

static int depth_for(int frame_size) {
    int depth = MAX_QUEUED_BYTES / frame_size;
    return depth > MAX_DEPTH ? MAX_DEPTH : depth;
}

static ingle_status set_up(relay *self, sink_opener *open, ingle_export_desc desc) {
    int threads;
    ingle_status status = thread_count(&threads, desc.report);
    if (status) return status;
    desc.workers = self->workers = pool_open(threads);
    status = open(&desc, &self->inner);
    if (status) return status;
    self->sink.timed = self->inner->timed;
    self->sink.single = self->inner->single;
    self->depth = threads > 1 ? depth_for(desc.width * desc.height) : 0;
    for (int i = 0; i < MAX_DEPTH; i++)
        self->stale[i] = (ingle_rect){0, 0, desc.width, desc.height};
    self->running = thread_start(&self->thread, serve, self);
    return self->running ? INGLE_OK : ingle_no_memory(desc.report);
}

ingle_status relay_open(sink_opener *open, const ingle_export_desc *desc, ingle_sink **sink) {
    static const ingle_sink_ops ops = {.put = put, .finish = finish, .destroy = destroy};
    *sink = NULL;
    relay *self = malloc(sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    *self = (relay){.sink.ops = &ops,
                    .report.progress = not_stopped,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .posted = PTHREAD_COND_INITIALIZER,
                    .served = PTHREAD_COND_INITIALIZER};
    ingle_status status = set_up(self, open, *desc);
    if (status)
        destroy(&self->sink);
    else
        *sink = &self->sink;
    return status;
}
