// Recording what a window shows.

#include "core/numbers.h"
#include "window.h"

static ingle_status check_idle(const ingle_window *window, ingle_report *report) {
    if (!window->recording.sink) return INGLE_OK;
    return ingle_fail(report, INGLE_INVALID, "the window is being recorded already");
}

ingle_status ingle_window_record(ingle_window *window, ingle_sink *sink, ingle_rate fps,
                                 ingle_report *report) {
    ingle_status status = check_idle(window, report);
    if (!sink || fps.num < 0 || fps.den < 0)
        status = ingle_fail(report, INGLE_INVALID, "a recording needs a sink and no negative rate");
    if (status) {
        ingle_sink_destroy(sink);
        return status;
    }
    window->recording =
        (recorder){.sink = sink, .fps = fps.num ? fps : (ingle_rate){60, 1}, .report = report};
    return INGLE_OK;
}

ingle_status ingle_window_record_to(ingle_window *window, ingle_sink_opener open, const char *path,
                                    ingle_report *report) {
    if (!open || !path)
        return ingle_fail(report, INGLE_INVALID, "a recording needs a path and a way to open it");
    frame_shape shape = window->shape;
    ingle_sink_desc desc = {path,         shape.width,       shape.height,
                            shape.aspect, window->pace.rate, report};
    ingle_sink *sink;
    ingle_status status = check_idle(window, report);
    if (!status) status = open(&desc, &sink);
    return status ? status : ingle_window_record(window, sink, desc.fps, report);
}

bool ingle_window_recording(const ingle_window *window) {
    return window->recording.sink;
}

/// How long the held frame lasted. `next` replaces it, or is null at the end.
static ingle_time held_length(const recorder *self, const ingle_frame *next, ingle_time now) {
    const ingle_frame *held = &self->held.frame;
    if (self->paced) return held->until - held->time;
    ingle_time passed = now - self->held_at, end = next ? next->time : held->until;
    bool sound = held->time >= 0 && end > held->time && end - held->time <= passed + INGLE_SECOND;
    if (next) return sound ? end - held->time : passed;
    return max_i64(max_i64(passed, sound ? end - held->time : 0), ingle_rate_time(self->fps, 1));
}

/// Puts the held frame: once with its length, or once for each tick of a steady rate.
static ingle_status put_held(recorder *self, ingle_time length, ingle_report *report) {
    static const ingle_damage nothing = {0};
    ingle_frame frame = self->held.frame;
    if (self->skipped) frame.damage = NULL;
    frame.time = self->recorded;
    frame.until = self->recorded += length;
    // Each tick goes to the frame that shows in its middle, which forgives an unsteady clock.
    int64_t end = self->sink->timed
                      ? self->count + (length > 0)
                      : max_i64((ingle_rate_count(self->fps, frame.until * 2) + 1) / 2, 1);
    if (self->sink->single) end = 1;
    self->skipped = self->count >= end;
    ingle_status status = ingle_sink_expect(self->sink, end, report);
    for (; !status && self->count < end; self->count++) {
        if (!self->sink->timed) {
            frame.time = ingle_rate_time(self->fps, self->count);
            frame.until = ingle_rate_time(self->fps, self->count + 1);
        }
        status = ingle_sink_put(self->sink, &frame, report);
        frame.damage = &nothing;
    }
    return status;
}

/// Ends the recording, and passes `status` on.
static ingle_status drop(recorder *self, ingle_status status) {
    ingle_sink_destroy(self->sink);
    ingle_kept_frame_free(&self->held);
    *self = (recorder){0};
    return status;
}

ingle_status ingle_window_stop_recording(ingle_window *window, ingle_report *report) {
    recorder *self = &window->recording;
    if (!self->sink) return INGLE_OK;
    ingle_status status = INGLE_OK;
    if (self->held.store)
        status = put_held(self, held_length(self, NULL, ingle_window_clock(window)), report);
    return drop(self, status ? status : ingle_sink_finish(self->sink, report));
}

/// Changes `frame` to match what the window shows: it gets the window's opaque colours, and the
/// pixels of `scene` if there is one.
static ingle_status as_shown(ingle_window *window, ingle_scene *scene, ingle_frame *frame,
                             ingle_report *report) {
    frame->expanded = frame->palette ? NULL : window->colors;
    if (frame->palette) frame->palette = &window->palette;
    frame->bands.items = window->bands;
    if (!scene) return INGLE_OK;
    // Drawing it again costs less than waiting for the GPU to give it back.
    ingle_frame rendered;
    ingle_status status = ingle_scene_glance(scene, true, &rendered, &window->sink.work, report);
    if (!status) frame->surface = rendered.surface;
    return status;
}

ingle_status ingle_window_record_frame(ingle_window *window, ingle_scene *scene,
                                       const ingle_frame *frame, bool paced, ingle_report *report) {
    recorder *self = &window->recording;
    if (!self->sink) return INGLE_OK;
    ingle_surface was = self->held.frame.surface, is = frame->surface;
    if (self->held.store && (is.width != was.width || is.height != was.height)) {
        ingle_status status = ingle_window_stop_recording(window, report);
        if (status) return status;
        return ingle_fail(report, INGLE_INVALID,
                          "the recording ends here, as its frames went from %dx%d to %dx%d",
                          was.width, was.height, is.width, is.height);
    }
    ingle_time now = ingle_window_clock(window);
    ingle_frame shown = *frame;
    ingle_status status = as_shown(window, scene, &shown, report);
    if (!status && self->held.store) status = put_held(self, held_length(self, frame, now), report);
    if (!status) status = ingle_frame_track(&self->held, &shown, report);
    self->paced = paced;
    self->held_at = now;
    return status ? drop(self, status) : INGLE_OK;
}
