#include "change.h"

#include "core/color_map.h"
#include "core/numbers.h"

void ingle_snapshot_update(snapshot *to, const snapshot *from, ingle_rect area) {
    to->palette = from->palette;
    ingle_surface_stretch(ingle_surface_crop(to->surface, area),
                          ingle_surface_crop(from->surface, area));
}

void ingle_match_colors(const ingle_palette *before, const ingle_palette *after,
                        color_match *match) {
    color_map map = {0};
    for (int i = 0; i < 256; i++) match->after[i] = (uint16_t)color_add(&map, after->colors[i], i);
    for (int i = 0; i < 256; i++) match->before[i] = (uint16_t)color_find(&map, before->colors[i]);
    match->same_palette = !memcmp(match->before, match->after, sizeof match->after);
}

ingle_rect ingle_damage_bounds(const ingle_frame *frame) {
    ingle_rect whole = ingle_surface_rect(frame->surface), bounds = {0};
    if (!frame->damage || !ingle_index_set_empty(&frame->damage->colors)) return whole;
    for (int i = 0; i < frame->damage->rect_count; i++)
        bounds = ingle_rect_union(bounds, ingle_rect_intersect(frame->damage->rects[i], whole));
    return bounds;
}

typedef struct {
    ingle_surface before, after;
    const color_match *match;
    /// A pixel counts if its two numbers differ or, with this, only if the first is the greater.
    bool falling;
} comparison;

static inline bool counts(comparison what, uint8_t before, uint8_t after) {
    return what.falling ? what.match->before[before] > what.match->after[after]
                        : what.match->before[before] != what.match->after[after];
}

/// The first column of row `y` from `x` on that counts, or `end`.
static inline int first_counting(comparison what, int y, int x, int end) {
    const uint8_t *old = ingle_surface_row(what.before, y), *now = ingle_surface_row(what.after, y);
    if (what.match->same_palette && !memcmp(old + x, now + x, (size_t)(end - x))) return end;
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
    return bounds_of((comparison){before, after, match, false}, area);
}

ingle_rect ingle_visible_change(const snapshot *before, const snapshot *after, ingle_rect area) {
    if (ingle_rect_empty(area)) return area;
    color_match match;
    ingle_match_colors(&before->palette, &after->palette, &match);
    return changed_bounds(before->surface, after->surface, &match, area);
}

bool ingle_look_alike(const snapshot *before, const snapshot *after, ingle_rect area) {
    if (ingle_rect_empty(area)) return true;
    color_match match;
    ingle_match_colors(&before->palette, &after->palette, &match);
    for (ingle_rect row = {area.x, area.y, area.width, 1}; row.y < area.y + area.height; row.y++)
        if (changed_bounds(before->surface, after->surface, &match, row).width) return false;
    return true;
}

ingle_rect ingle_index_change(ingle_surface before, ingle_surface after, ingle_rect area) {
    color_match match = {.same_palette = true};
    for (uint16_t i = 0; i < 256; i++) match.before[i] = match.after[i] = i;
    return changed_bounds(before, after, &match, area);
}

ingle_rect ingle_vanished_bounds(const snapshot *before, const snapshot *after, ingle_rect area) {
    color_match match = {0};
    bool any_clear = false;
    for (int i = 0; i < 256; i++) {
        match.before[i] = before->palette.colors[i].a != 0;
        match.after[i] = after && after->palette.colors[i].a;
        any_clear |= !match.after[i];
    }
    if (!any_clear) return (ingle_rect){0};
    match.same_palette = !memcmp(match.before, match.after, sizeof match.after);
    return bounds_of((comparison){before->surface, (after ? after : before)->surface, &match, true},
                     area);
}
