// Clip windows: the parts of a canvas in which sprites and layers show.

#include "draw/scene/scene.h"

/// `line` within the columns that a canvas can have; all zeros if it holds none of them.
static ingle_interval on_any_canvas(ingle_interval line) {
    line = (ingle_interval){max_int(line.left, 0), min_int(line.right, INGLE_MAX_SIDE)};
    return line.left < line.right ? line : (ingle_interval){0};
}

/// The columns inside a window on row `y`.
static ingle_interval inside_of(ingle_rect rect, const ingle_interval *lines, int y) {
    if (y < rect.y || y >= rect.y + rect.height) return (ingle_interval){0};
    return on_any_canvas(lines ? lines[y - rect.y] : (ingle_interval){rect.x, rect.x + rect.width});
}

static ingle_interval inside(const held_window *window, int y) {
    return inside_of(window->rect, window->lines.count ? window->lines.items : NULL, y);
}

static bool same_interval(ingle_interval a, ingle_interval b) {
    return a.left == b.left && a.right == b.right;
}

static box with_line(box area, ingle_interval line, int y) {
    return line.right ? box_around(area, (box){line.left, y, line.right, y + 1}) : area;
}

box ingle_window_limit(const ingle_scene *scene, int window, box area) {
    if (!window || scene->windows.items[window - 1].outside) return area;
    return box_overlap(area, scene->windows.items[window - 1].bounds);
}

bool ingle_window_shows(const held_window *window, int x, int y) {
    ingle_interval line = inside(window, y);
    return (x >= line.left && x < line.right) != window->outside;
}

int ingle_window_strip(const held_window *window, box area, box parts[2]) {
    ingle_interval line = inside(window, area.top);
    int bottom = area.top + 1;
    while (bottom < area.bottom && same_interval(inside(window, bottom), line)) bottom++;
    area.bottom = bottom;
    if (window->outside) {
        parts[0] = box_overlap(area, (box){0, area.top, line.left, bottom});
        parts[1] = box_overlap(area, (box){line.right, area.top, INGLE_MAX_SIDE, bottom});
    } else {
        parts[0] = box_overlap(area, (box){line.left, area.top, line.right, bottom});
        parts[1] = (box){0};
    }
    return bottom;
}

static bool window_valid(const ingle_clip_window *window) {
    ingle_rect rect = window->rect;
    return within(rect.x, INGLE_MAX_WORLD) && within(rect.y, INGLE_MAX_WORLD) &&
           (unsigned)rect.width <= INGLE_MAX_SIDE && (unsigned)rect.height <= INGLE_MAX_SIDE;
}

/// Copies a window over `held`, and gives the bounds of what changes. False if there is no memory.
static bool take_window(held_window *held, const ingle_clip_window *window, box *changed) {
    ingle_rect rect = ingle_rect_empty(window->rect) ? (ingle_rect){0} : window->rect;
    int count = window->lines ? rect.height : 0;
    if (!LIST_RESERVE(held->lines, count - held->lines.count)) return false;
    box bounds = {0};
    for (int y = rect.y; y < rect.y + rect.height; y++)
        bounds = with_line(bounds, inside_of(rect, window->lines, y), y);

    *changed = (box){0};
    int bottom = min_int(max_int(bounds.bottom, held->bounds.bottom), INGLE_MAX_SIDE);
    for (int y = max_int(min_int(bounds.top, held->bounds.top), 0); y < bottom; y++) {
        ingle_interval was = inside(held, y), now = inside_of(rect, window->lines, y);
        if (!same_interval(was, now)) *changed = with_line(with_line(*changed, was, y), now, y);
    }
    if (window->outside != held->outside) *changed = (box){0, 0, INGLE_MAX_SIDE, INGLE_MAX_SIDE};

    for (int i = 0; i < count; i++) held->lines.items[i] = window->lines[i];
    held->lines.count = count;
    held->rect = rect;
    held->outside = window->outside;
    held->bounds = bounds;
    return true;
}

ingle_status ingle_scene_add_clip_window(ingle_scene *scene, const ingle_clip_window *window,
                                         int *id, ingle_report *report) {
    if (!window_valid(window))
        return ingle_fail(report, INGLE_INVALID, "a clip window's rectangle is out of range");
    if (!LIST_RESERVE(scene->windows, 1)) return ingle_no_memory(report);
    held_window *held = &scene->windows.items[scene->windows.count];
    *held = (held_window){0};
    box changed;
    if (!take_window(held, window, &changed)) return ingle_no_memory(report);
    scene->windows.count++;
    if (id) *id = scene->windows.count;
    return INGLE_OK;
}

/// Marks the parts of `area` that are covered by sprites and layers whose clip window is `id`.
static void mark_users(ingle_scene *scene, held_viewport *viewport, int id, box area) {
    for (int i = 0; scene->any_special && i < scene->sprites.count; i++) {
        const held_sprite *sprite = &scene->sprites.items[i];
        if (sprite->given.clip_window == id)
            viewport_mark(viewport, box_overlap(area, ingle_special_extent(sprite, viewport)));
    }
    for (int i = 0; i < scene->layers.count; i++) {
        const held_layer *layer = &scene->layers.items[i];
        if (layer->given.clip_window == id)
            viewport_mark(viewport, box_overlap(area, ingle_layer_extent(layer, viewport)));
    }
}

ingle_status ingle_scene_set_clip_window(ingle_scene *scene, int id,
                                         const ingle_clip_window *window) {
    if (!is_id(id, scene->windows.count))
        return ingle_note_failure(INGLE_INVALID, "no clip window has that id");
    if (!window_valid(window))
        return ingle_note_failure(INGLE_INVALID, "a clip window's rectangle is out of range");
    box changed;
    if (!take_window(&scene->windows.items[id - 1], window, &changed))
        return ingle_note_failure(INGLE_NO_MEMORY, "out of memory");
    if (box_empty(changed)) return INGLE_OK;
    scene->revision++;
    for (int i = 0; i < scene->viewport_count; i++)
        if (!scene->viewports[i].whole) mark_users(scene, &scene->viewports[i], id, changed);
    return INGLE_OK;
}
