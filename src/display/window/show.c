// Getting frames onto the window, with no work for those that look the same.

#include "core/numbers.h"
#include "window.h"

// Light enough to show a black outline, and dark enough for flames.
static const ingle_color backdrop = {48, 48, 52, 255};

ingle_time ingle_window_clock(const ingle_window *window) {
    return ingle_muldiv((int64_t)(SDL_GetPerformanceCounter() - window->opened), INGLE_SECOND,
                        (int64_t)SDL_GetPerformanceFrequency(), NULL);
}

view ingle_window_view(const ingle_window *window) {
    int width = 0, height = 0;
    window->screen->measure(window->screen, &width, &height);
    return ingle_view_fit(window->shape, max_int(width, 1), max_int(height, 1), window->smooth);
}

/// Blending the table in place of the pixels is cheap, and the same in both renderers.
static ingle_palette over_backdrop(const ingle_palette *palette) {
    ingle_palette flat = *palette;
    for (int i = 0; i < 256; i++) {
        ingle_color color = flat.colors[i];
        if (color.a == 255) continue;
        flat.colors[i] = ingle_color_mix(backdrop, (ingle_color){color.r, color.g, color.b, 255},
                                         color.a * INGLE_FULL / 255);
    }
    return flat;
}

ingle_status ingle_window_load(ingle_window *window, ingle_scene *scene, const ingle_frame *frame,
                               ingle_report *report) {
    ingle_surface surface = frame->surface;
    ingle_palette flat = over_backdrop(frame->palette);
    ingle_damage damage = frame->damage ? *frame->damage : (ingle_damage){0};
    damage.colors = ingle_palette_update(&window->palette, &flat);
    bool follows = window->loaded && frame->damage && surface.width == window->shape.width &&
                   surface.height == window->shape.height && scene == window->posed;
    ingle_frame next = {
        .surface = surface, .palette = &window->palette, .damage = follows ? &damage : NULL};
    uint64_t revision = scene ? ingle_scene_summarize(scene).revision : 0;
    if (ingle_frame_unchanged(&next) && revision == window->revision) return INGLE_OK;

    ingle_status status = window->screen->load(window->screen, scene, &next, report);
    window->loaded = !status;
    window->presenter = NULL;
    if (status) return status;
    window->posed = scene;
    window->revision = revision;
    window->shape.width = surface.width;
    window->shape.height = surface.height;
    window->stale = true;
    window->changed = ingle_window_clock(window);
    return INGLE_OK;
}

void ingle_window_paint(ingle_window *window) {
    // A borrowed window's events go to the program, so there is no knowing when it was uncovered.
    if (!window->loaded || !(window->stale || window->borrowed)) return;
    if (SDL_GetWindowFlags(window->sdl) & SDL_WINDOW_MINIMIZED) return;
    view where = ingle_window_view(window);
    // Mesa resizes its buffers only as it swaps them, so the first picture at a new size is cut.
    if (where.width != window->painted.width || where.height != window->painted.height)
        window->screen->paint(window->screen, &where);
    window->screen->paint(window->screen, &where);
    window->painted = where;
    window->stale = false;
}
