// Presenting from a game's own loop, which has no damage to give and wants to be paced.

#include <string.h>

#include "window.h"

static void show_when_due(ingle_window *window) {
    ingle_time wait = 0;
    if (!window->pace.rate.num) {
        // The loop relies on painting to hold it back, and a minimised window is not painted.
        window->stale = true;
        if (SDL_GetWindowFlags(window->sdl) & SDL_WINDOW_MINIMIZED)
            wait = ingle_rate_time(window->sink.refresh, 1);
    } else if (!ingle_pacer_next(&window->pace, ingle_window_clock(window), &wait)) {
        return;
    }
    if (wait >= INGLE_MILLISECOND) SDL_Delay((Uint32)(wait / INGLE_MILLISECOND));
    ingle_window_paint(window);
}

/// The frame's damage is against the last one from `presenter`, which need not be the last shown.
static ingle_status present(ingle_window *window, const void *presenter, ingle_scene *posed,
                            ingle_frame frame, ingle_report *report) {
    if (window->presenter != presenter) frame.damage = NULL;
    ingle_status status = ingle_window_load(window, posed, &frame, report);
    if (status) return status;
    window->presenter = presenter;
    window->sink.work.frames++;
    show_when_due(window);
    return INGLE_OK;
}

static bool row_same(ingle_surface a, ingle_surface b, int y) {
    return !memcmp(ingle_surface_row(a, y), ingle_surface_row(b, y), (size_t)a.width);
}

/// The rows from the first that differs to the last.
static ingle_rect changed_rows(ingle_surface before, ingle_surface after) {
    int top = 0, bottom = after.height;
    while (top < bottom && row_same(before, after, top)) top++;
    while (top < bottom && row_same(before, after, bottom - 1)) bottom--;
    return (ingle_rect){0, top, after.width, bottom - top};
}

ingle_status ingle_window_present(ingle_window *window, ingle_surface surface,
                                  const ingle_palette *palette, ingle_report *report) {
    ingle_rect rows = ingle_surface_rect(surface);
    if (!palette || !ingle_surface_valid(surface) || ingle_rect_empty(rows))
        return ingle_fail(report, INGLE_INVALID, "a frame needs pixels and a palette");
    ingle_surface *copy = &window->presented;
    if (copy->width != surface.width || copy->height != surface.height) {
        ingle_surface_free(copy);
        window->presenter = NULL;
        ingle_status status = ingle_surface_alloc(surface.width, surface.height, copy, report);
        if (status) return status;
    }
    if (window->presenter == copy) rows = changed_rows(*copy, surface);
    for (int y = rows.y; y < rows.y + rows.height; y++)
        memcpy(ingle_surface_row(*copy, y), ingle_surface_row(surface, y), (size_t)surface.width);

    ingle_damage damage = {.rects = &rows, .rect_count = rows.height > 0};
    ingle_frame frame = {.surface = *copy, .palette = palette, .damage = &damage};
    return present(window, copy, NULL, frame, report);
}

ingle_status ingle_window_present_scene(ingle_window *window, ingle_scene *scene,
                                        ingle_report *report) {
    ingle_frame frame;
    if (window->sink.ops->put_scene) {
        ingle_scene_pose(scene, &frame);
        return present(window, scene, scene, frame, report);
    }
    ingle_status status = ingle_scene_render(scene, &frame, &window->sink.work, report);
    return status ? status : present(window, scene, NULL, frame, report);
}

ingle_time ingle_window_time(const ingle_window *window) {
    const pacer *pace = &window->pace;
    return pace->rate.num ? ingle_rate_time(pace->rate, pace->count) : ingle_window_clock(window);
}
