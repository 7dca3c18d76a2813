#include "change.h"

#include <stdlib.h>

#include "core/color_map.h"
#include "core/numbers.h"
#include "frame_colors.h"

ingle_status ingle_view_expand(frame_view *frame, ingle_report *report) {
    int width = frame->surface.width, height = frame->surface.height;
    frame->colors = calloc((size_t)width * (size_t)height, sizeof *frame->colors);
    if (!frame->colors) return ingle_no_memory(report);
    if (!frame->surface.pixels) return INGLE_OK;
    ingle_view_read(frame, &(ingle_frame){.surface = frame->surface, .palette = &frame->palette},
                    ingle_surface_rect(frame->surface));
    ingle_surface_free(&frame->surface);
    frame->surface = (ingle_surface){.width = width, .height = height};
    return INGLE_OK;
}

void ingle_view_read(frame_view *to, const ingle_frame *frame, ingle_rect area) {
    if (!ingle_rect_empty(area))
        ingle_frame_read(frame, area, view_row(to, area.y) + area.x, to->surface.width);
}

void ingle_view_free(frame_view *frame) {
    ingle_surface_free(&frame->surface);
    free(frame->colors);
    frame->colors = NULL;
}

void ingle_view_update(frame_view *to, const frame_view *from, ingle_rect area) {
    if (from->colors) {
        ingle_view_read(to, &(ingle_frame){from->surface, .expanded = from->colors}, area);
        return;
    }
    to->palette = from->palette;
    ingle_blit(&(ingle_blit_desc){.target = ingle_surface_crop(to->surface, area),
                                  .source = ingle_surface_crop(from->surface, area)});
}

void ingle_match_colors(const ingle_palette *before, const ingle_palette *after,
                        color_match *match) {
    color_map map = {0};
    for (int i = 0; i < 256; i++) match->after[i] = (uint16_t)color_add(&map, after->colors[i], i);
    for (int i = 0; i < 256; i++) match->before[i] = (uint16_t)color_find(&map, before->colors[i]);
    match->same_palette = !memcmp(match->before, match->after, sizeof match->after);
}

ingle_rect ingle_damage_bounds(const ingle_frame *frame) {
    bool recolored = frame->damage && !ingle_index_set_empty(&frame->damage->colors);
    return recolored ? ingle_surface_rect(frame->surface) : ingle_frame_redrawn(frame);
}

typedef struct {
    ingle_surface before, after;
    const color_match *match;
    /// A pixel counts if its two numbers differ or, with this, only if the first is the greater.
    bool falling;
    int needed;  ///< The only index in `after` at which a pixel can count, or -1 for any.
} comparison;

static inline bool counts(comparison what, uint8_t before, uint8_t after) {
    return what.falling ? what.match->before[before] > what.match->after[after]
                        : what.match->before[before] != what.match->after[after];
}

/// The first column of row `y` from `x` on that counts, or `end`.
static inline int first_counting(comparison what, int y, int x, int end) {
    const uint8_t *old = ingle_surface_row(what.before, y), *now = ingle_surface_row(what.after, y);
    if (what.match->same_palette && !memcmp(old + x, now + x, (size_t)(end - x))) return end;
    if (what.needed >= 0 && !memchr(now + x, what.needed, (size_t)(end - x))) return end;
    while (x < end) {
        for (int stop = min_int(x + 8, end); x < stop; x++)
            if (counts(what, old[x], now[x])) return x;
        // Pixels that repeat the last eight in both frames, as flat or dithered ones do, pass too.
        while (x + 8 <= end && !memcmp(old + x, old + x - 8, 8) && !memcmp(now + x, now + x - 8, 8))
            x += 8;
    }
    return end;
}

/// Closes in from each side, and so never looks inside the bounds.
static inline ingle_rect bounds_of(comparison what, ingle_rect area) {
    int end = area.x + area.width, top = area.y, bottom = area.y + area.height;
    while (top < bottom && first_counting(what, top, area.x, end) == end) top++;
    if (top >= bottom) return (ingle_rect){0};
    while (first_counting(what, bottom - 1, area.x, end) == end) bottom--;
    int left = end, right = area.x;
    for (int y = top; y < bottom; y++) {
        left = first_counting(what, y, area.x, left);
        for (int x; (x = first_counting(what, y, right, end)) < end;) right = x + 1;
    }
    return (ingle_rect){left, top, right - left, bottom - top};
}

static ingle_rect changed_bounds(ingle_surface before, ingle_surface after,
                                 const color_match *match, ingle_rect area) {
    return bounds_of((comparison){before, after, match, false, -1}, area);
}

typedef enum { DIFFERS, VANISHES, IS_OPAQUE } color_test;

static inline bool passes(color_test test, ingle_color before, ingle_color after) {
    if (test == DIFFERS) return color_key(before) != color_key(after);
    return before.a && (test == IS_OPAQUE || !after.a);
}

/// Bounds of the pixels of two expanded views that pass `test`.
static inline ingle_rect color_bounds(color_test test, const frame_view *before,
                                      const frame_view *after, ingle_rect area) {
    ingle_rect bounds = {0};
    for (int y = area.y; y < area.y + area.height; y++) {
        const ingle_color *old = view_row(before, y), *now = view_row(after, y);
        int left = area.x, right = area.x + area.width;
        if (test != IS_OPAQUE && !memcmp(old + left, now + left, (size_t)area.width * sizeof *old))
            continue;
        if (test == VANISHES && !ingle_transparency_of(now + left, (size_t)area.width)) continue;
        while (left < right && !passes(test, old[left], now[left])) left++;
        while (left < right && !passes(test, old[right - 1], now[right - 1])) right--;
        if (left < right) bounds = ingle_rect_union(bounds, (ingle_rect){left, y, right - left, 1});
    }
    return bounds;
}

ingle_rect ingle_visible_change(const frame_view *before, const frame_view *after,
                                ingle_rect area) {
    if (ingle_rect_empty(area)) return area;
    if (after->colors) return color_bounds(DIFFERS, before, after, area);
    color_match match;
    ingle_match_colors(&before->palette, &after->palette, &match);
    return changed_bounds(before->surface, after->surface, &match, area);
}

bool ingle_look_alike(const frame_view *before, const frame_view *after, ingle_rect area) {
    if (ingle_rect_empty(area)) return true;
    color_match match;
    if (!after->colors) ingle_match_colors(&before->palette, &after->palette, &match);
    for (ingle_rect row = {area.x, area.y, area.width, 1}; row.y < area.y + area.height; row.y++)
        if (after->colors ? color_bounds(DIFFERS, before, after, row).width
                          : changed_bounds(before->surface, after->surface, &match, row).width)
            return false;
    return true;
}

bool ingle_blending_pays(const frame_view *before, const frame_view *after, ingle_rect area) {
    int64_t changed = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        const ingle_color *old = view_row(before, y), *now = view_row(after, y);
        for (int x = area.x; x < area.x + area.width; x++) {
            bool differs = color_key(old[x]) != color_key(now[x]);
            if (differs && now[x].a < 255) return false;
            changed += differs;
        }
    }
    return 2 * changed < (int64_t)area.width * area.height;
}

ingle_rect ingle_index_change(ingle_surface before, ingle_surface after, ingle_rect area) {
    color_match match = {.same_palette = true};
    for (uint16_t i = 0; i < 256; i++) match.before[i] = match.after[i] = i;
    return changed_bounds(before, after, &match, area);
}

ingle_rect ingle_vanished_bounds(const frame_view *before, const frame_view *after,
                                 ingle_rect area) {
    if (before->colors)
        return after ? color_bounds(VANISHES, before, after, area)
                     : color_bounds(IS_OPAQUE, before, before, area);
    color_match match = {0};
    int clear_count = 0, last_clear = 0;
    for (int i = 0; i < 256; i++) {
        match.before[i] = before->palette.colors[i].a != 0;
        match.after[i] = after && after->palette.colors[i].a;
        if (match.after[i]) continue;
        clear_count++;
        last_clear = i;
    }
    if (!clear_count) return (ingle_rect){0};
    int needed = clear_count == 1 ? last_clear : -1;
    match.same_palette = !memcmp(match.before, match.after, sizeof match.after);
    return bounds_of(
        (comparison){before->surface, (after ? after : before)->surface, &match, true, needed},
        area);
}
