// Getting frames onto the window, with no work for those that look the same.

#include <stdlib.h>

#include "core/numbers.h"
#include "window.h"

// What transparent colours are shown over. It is light enough to show a black outline, and dark
// enough for flames.
static const ingle_color backdrop = {48, 48, 52, 255};

ingle_time ingle_window_clock(const ingle_window *window) {
    return ingle_platform_clock() - window->opened;
}

view ingle_window_view(const ingle_window *window) {
    int width = 0, height = 0;
    window->screen->measure(window->screen, &width, &height);
    view_fit fit = window->smooth ? FIT_SMOOTH : FIT_WHOLE;
    view where = ingle_view_fit(window->shape, max_int(width, 1), max_int(height, 1),
                                window->sharp ? FIT_SHARP : fit);
    // With less than a row each for a line and its gap, there would be only moire.
    if (where.picture.height >= 2 * window->shape.height) where.scanlines = window->scanlines;
    return where;
}

void ingle_window_set_sharp(ingle_window *window, bool sharp) {
    window->sharp = sharp;
    window->stale = true;
}

void ingle_window_set_scanlines(ingle_window *window, int percent) {
    window->scanlines = clamp_int(percent, 0, 100);
    window->stale = true;
}

void ingle_window_locate(const ingle_window *window, int width, int height, int *x, int *y) {
    view where = ingle_window_view(window);
    int64_t across = floor_div((int64_t)*x * where.width, max_int(width, 1)) - where.picture.x;
    int64_t down = floor_div((int64_t)*y * where.height, max_int(height, 1)) - where.picture.y;
    *x = (int)floor_div((2 * across + 1) * window->shape.width, 2 * where.picture.width);
    *y = (int)floor_div((2 * down + 1) * window->shape.height, 2 * where.picture.height);
}

static void flatten(ingle_color *to, const ingle_color *from, int count) {
    for (int i = 0; i < count; i++)
        to[i] = from[i].a == 255 ? from[i] : ingle_color_over(from[i], backdrop);
}

/// Sets `shown` to `palette` blended over the backdrop, and adds the entries that change to
/// `changed`. Blending the palette is cheaper than blending pixels, and is the same in both
/// renderers.
static void flatten_palette(ingle_palette *shown, const ingle_palette *palette,
                            ingle_index_set *changed) {
    ingle_palette flat;
    flatten(flat.colors, palette->colors, 256);
    ingle_index_set_join(changed, ingle_palette_update(shown, &flat));
}

/// Points `frame` at the window's own palettes, and puts what changed in them into `changed`.
static bool flatten_palettes(ingle_window *window, ingle_frame *frame, ingle_index_set *changed) {
    int count = frame->bands.count;
    if (count != window->band_count) {
        free(window->bands);
        window->bands = count ? calloc((size_t)count, sizeof *window->bands) : NULL;
        window->band_count = window->bands ? count : 0;
        if (window->band_count != count) return false;
        frame->damage = NULL;
    }
    flatten_palette(&window->palette, frame->palette, changed);
    for (int i = 0; i < count; i++) {
        if (window->bands[i].top != frame->bands.items[i].top) frame->damage = NULL;
        window->bands[i].top = frame->bands.items[i].top;
        flatten_palette(&window->bands[i].palette, &frame->bands.items[i].palette, changed);
    }
    frame->palette = &window->palette;
    frame->bands.items = window->bands;
    frame->expanded = NULL;
    return true;
}

/// Points a true-colour `frame` at the window's own copy of it.
static bool flatten_pixels(ingle_window *window, ingle_frame *frame) {
    ptrdiff_t width = frame->surface.width;
    size_t count = (size_t)width * (size_t)frame->surface.height;
    if (count != window->color_count) {
        free(window->colors);
        window->colors = malloc(count * sizeof *window->colors);
        window->color_count = window->colors ? count : 0;
        if (!window->colors) return false;
    }
    ingle_rect area = ingle_frame_redrawn(frame);
    for (int y = area.y; y < area.y + area.height; y++)
        flatten(window->colors + y * width + area.x, frame->expanded + y * width + area.x,
                area.width);
    frame->expanded = window->colors;
    return true;
}

ingle_status ingle_window_load(ingle_window *window, ingle_scene *scene, const ingle_frame *frame,
                               ingle_report *report) {
    ingle_surface surface = frame->surface;
    ingle_scene_summary summary = scene ? ingle_scene_summarize(scene) : (ingle_scene_summary){0};
    ingle_damage damage = {0};
    if (frame->damage)
        damage = (ingle_damage){frame->damage->rects, frame->damage->rect_count, {{0}}};
    bool follows = window->loaded && frame->damage && surface.width == window->shape.width &&
                   surface.height == window->shape.height && summary.identity == window->posed &&
                   ingle_frame_form(frame) == window->form;
    ingle_frame next = *frame;
    next.damage = follows ? &damage : NULL;
    window->form = ingle_frame_form(frame);
    if (!(next.palette ? flatten_palettes(window, &next, &damage.colors)
                       : flatten_pixels(window, &next))) {
        window->loaded = false;
        return ingle_no_memory(report);
    }
    if (ingle_frame_unchanged(&next) && summary.revision == window->revision) return INGLE_OK;

    ingle_status status = window->screen->load(window->screen, scene, &next, report);
    window->loaded = !status;
    window->presenter = NULL;
    if (status) return status;
    window->posed = summary.identity;
    window->revision = summary.revision;
    window->shape.width = surface.width;
    window->shape.height = surface.height;
    window->stale = true;
    window->changed = ingle_window_clock(window);
    return INGLE_OK;
}

void ingle_window_paint(ingle_window *window) {
    // A borrowed window's events go to the program, so there is no knowing when it was uncovered.
    if (!window->loaded || !(window->stale || window->borrowed)) return;
    if (ingle_platform_hidden(window)) return;
    view where = ingle_window_view(window);
    // Mesa resizes its buffers only as it swaps them, so the first picture at a new size is cut.
    if (where.width != window->painted.width || where.height != window->painted.height)
        window->screen->paint(window->screen, &where);
    window->screen->paint(window->screen, &where);
    window->painted = where;
    window->stale = false;
    window->loaded = !window->screen->lost;
    window->wants_frame = window->screen->lost;
}
