// Opening and closing a window, and the window as a sink.

#include "window.h"

#include <stdlib.h>

#include "core/numbers.h"

#define LONGEST_WAIT (INGLE_SECOND / 4)
#define NAP (16 * INGLE_MILLISECOND)

enum { MOST_ASPECT = 16 };

static void sleep_for(ingle_time time) {
    ingle_platform_sleep((int)((time + INGLE_MILLISECOND - 1) / INGLE_MILLISECOND));
}

static bool wait_for_event(ingle_sink *sink, ingle_time wait, ingle_event *event) {
    ingle_window *window = (ingle_window *)sink;
    wait = min_i64(max_i64(wait, 0), LONGEST_WAIT);
    if (window->borrowed) {
        if (wait) sleep_for(wait);
        return false;
    }
    ingle_time deadline = ingle_window_clock(window) + wait;
    while (!ingle_window_next_event(window, event)) {
        // A caller that does not wait is about to give the next frame, which will be painted.
        if (wait) ingle_window_paint(window);
        if (window->wants_frame) {
            window->wants_frame = false;
            *event = (ingle_event){.type = INGLE_EVENT_REDRAW};
            return true;
        }
        ingle_time left = deadline - ingle_window_clock(window);
        if (left <= 0) return false;
        sleep_for(min_i64(left, NAP));
    }
    return true;
}

bool ingle_window_poll(ingle_window *window, ingle_event *event) {
    return wait_for_event(&window->sink, 0, event);
}

static ingle_status put_scene(ingle_sink *sink, ingle_scene *scene, const ingle_frame *frame,
                              ingle_report *report) {
    ingle_window *window = (ingle_window *)sink;
    ingle_frame next = *frame;
    // The damage is relative to the last frame put, so it is wrong if one was presented since.
    if (window->presenter) next.damage = NULL;
    ingle_status status = ingle_window_load(window, scene, &next, report);
    if (status) return status;
    ingle_window_paint(window);
    return ingle_window_record_frame(window, scene, frame, false, report);
}

static ingle_status put(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    return put_scene(sink, NULL, frame, report);
}

static ingle_status finish(ingle_sink *sink, ingle_report *report) {
    return ingle_window_stop_recording((ingle_window *)sink, report);
}

static void destroy(ingle_sink *sink) {
    ingle_window_close((ingle_window *)sink);
}

static ingle_form accepts(const ingle_sink *sink) {
    (void)sink;
    return INGLE_ANY_FORM;
}

static const ingle_sink_ops frame_ops = {
    .put = put, .poll = wait_for_event, .finish = finish, .destroy = destroy, .accepts = accepts};

static const ingle_sink_ops scene_ops = {.put = put,
                                         .put_scene = put_scene,
                                         .poll = wait_for_event,
                                         .finish = finish,
                                         .destroy = destroy,
                                         .accepts = accepts,
                                         .scene_features = INGLE_SCENE_BANDS};

static bool aspect_valid(ingle_rate aspect) {
    int64_t num = aspect.num, den = aspect.den ? aspect.den : 1;
    return !num || (den > 0 && num <= den * MOST_ASPECT && den <= num * MOST_ASPECT);
}

static ingle_status check(const ingle_window_desc *desc) {
    ingle_report *report = desc->report;
    if (desc->scale < 0 || (unsigned)desc->renderer > INGLE_RENDERER_SOFTWARE)
        return ingle_fail(report, INGLE_INVALID, "a window's scale or renderer is not valid");
    if (desc->rate.num < 0 || desc->rate.den < 0)
        return ingle_fail(report, INGLE_INVALID, "a window's rate cannot be negative");
    if (!aspect_valid(desc->aspect))
        return ingle_fail(report, INGLE_INVALID, "a pixel's aspect must be from 1:16 to 16:1");
    return ingle_size_check(desc->width, desc->height, report);
}

ingle_status ingle_window_open(const ingle_window_desc *desc, ingle_window **window) {
    *window = NULL;
    ingle_status status = check(desc);
    if (status) return status;
    ingle_window *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    self->shape = (frame_shape){.width = desc->width, .height = desc->height};
    ingle_window_set_aspect(self, desc->aspect);
    self->smooth = desc->smooth;
    self->sharp = desc->sharp;
    ingle_window_set_scanlines(self, desc->scanlines);
    self->pace.rate = desc->rate;
    status = ingle_platform_open(self, desc);
    if (status) {
        ingle_window_close(self);
        return status;
    }
    self->sink.ops = self->screen->draws_scenes ? &scene_ops : &frame_ops;
    self->opened = ingle_platform_clock();
    *window = self;
    return INGLE_OK;
}

void ingle_window_close(ingle_window *window) {
    if (!window) return;
    ingle_report *report = window->recording.report;
    ingle_status status = ingle_window_stop_recording(window, report);
    if (status) ingle_note_failure(status, "a window's recording could not be finished");
    if (status && report) ingle_warn(report, "%s", report->message);
    ingle_window_set_input(window, window->inputs, false, NULL);
    if (window->screen) window->screen->destroy(window->screen);
    ingle_platform_close(window);
    ingle_kept_frame_free(&window->presented);
    // `ingle_sink_destroy` would free this, but a window may be closed without that call.
    ingle_kept_frame_free(&window->sink.gate.rendered);
    free(window->bands);
    free(window->colors);
    free(window);
}

ingle_sink *ingle_window_sink(ingle_window *window) {
    return &window->sink;
}

ingle_status ingle_window_set_aspect(ingle_window *window, ingle_rate aspect) {
    if (!aspect_valid(aspect))
        return ingle_note_failure(INGLE_INVALID, "a pixel's aspect must be from 1:16 to 16:1");
    window->shape.aspect =
        aspect.num ? (ingle_rate){aspect.num, max_int(aspect.den, 1)} : (ingle_rate){1, 1};
    window->stale = true;
    return INGLE_OK;
}
