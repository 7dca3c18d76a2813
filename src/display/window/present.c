// Presenting from a game's own loop, which has no damage to give and wants to be paced.

#include "window.h"

static void show_when_due(ingle_window *window) {
    ingle_time wait = 0;
    if (!window->pace.rate.num) {
        // The loop relies on painting to hold it back, and a minimised window is not painted.
        window->stale = true;
        if (ingle_platform_hidden(window)) wait = ingle_rate_time(window->sink.refresh, 1);
    } else if (!ingle_pacer_next(&window->pace, ingle_window_clock(window), &wait)) {
        return;
    }
    if (wait >= INGLE_MILLISECOND) ingle_platform_sleep((int)(wait / INGLE_MILLISECOND));
    ingle_window_paint(window);
}

/// Shows a frame when it is due, and records it. `presenter` identifies where the frame came from.
/// Its damage is trusted only if the last frame shown came from there too.
static ingle_status present(ingle_window *window, const void *presenter, ingle_scene *posed,
                            ingle_frame frame, ingle_report *report) {
    if (window->presenter != presenter) frame.damage = NULL;
    ingle_status status = ingle_window_load(window, posed, &frame, report);
    if (status) return status;
    window->presenter = presenter;
    // The gate finds a rendered scene's damage by comparing with its copy of the last frame put.
    // The window no longer shows that frame, so the copy must go.
    ingle_kept_frame_free(&window->sink.gate.rendered);
    window->sink.work.frames++;
    frame.time = ingle_window_time(window);
    show_when_due(window);
    bool paced = window->pace.rate.num;
    frame.until = paced ? ingle_window_time(window) : INGLE_FOREVER;
    return ingle_window_record_frame(window, posed, &frame, paced, report);
}

static ingle_status present_pixels(ingle_window *window, const ingle_frame *frame,
                                   ingle_report *report) {
    ingle_kept_frame *copy = &window->presented;
    ingle_status status = ingle_frame_track(copy, frame, report);
    return status ? status : present(window, copy, NULL, copy->frame, report);
}

ingle_status ingle_window_present(ingle_window *window, ingle_surface surface,
                                  const ingle_palette *palette, ingle_report *report) {
    return present_pixels(window, &(ingle_frame){.surface = surface, .palette = palette}, report);
}

ingle_status ingle_window_present_scene(ingle_window *window, ingle_scene *scene,
                                        ingle_report *report) {
    const ingle_sink_ops *ops = window->sink.ops;
    ingle_frame frame;
    bool drawn = !ops->put_scene || ingle_scene_features(scene) & ~ops->scene_features;
    ingle_status status = ingle_scene_glance(scene, drawn, &frame, &window->sink.work, report);
    if (status) return status;
    if (drawn) return present_pixels(window, &frame, report);
    // The window finds changed colours itself, and changed indices by the scene's revision.
    ingle_damage none = {0};
    frame.damage = &none;
    return present(window, scene, scene, frame, report);
}

ingle_time ingle_window_time(const ingle_window *window) {
    const pacer *pace = &window->pace;
    return pace->rate.num ? ingle_rate_time(pace->rate, pace->count) : ingle_window_clock(window);
}
