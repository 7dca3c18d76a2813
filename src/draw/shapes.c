#include <ingle/core/draw.h>

#include <string.h>

#include "core/numbers.h"

void ingle_fill(ingle_surface target, ingle_rect rect, uint8_t index) {
    if (!ingle_surface_valid(target)) return;
    ingle_surface inside = ingle_surface_crop(target, rect);
    for (int y = 0; y < inside.height; y++)
        memset(ingle_surface_row(inside, y), index, (size_t)inside.width);
}

/// Where a line's ends lie on one axis, and the target's size along it.
typedef struct {
    int64_t start, end;
    int size;
} reach;

static uint64_t length_of(reach axis) {
    return (uint64_t)max_i64(axis.end - axis.start, axis.start - axis.end);
}

static reach reversed(reach axis) {
    return (reach){axis.end, axis.start, axis.size};
}

void ingle_line(ingle_surface target, int x0, int y0, int x1, int y1, uint8_t index) {
    if (!ingle_surface_valid(target)) return;
    reach x = {x0, x1, target.width}, y = {y0, y1, target.height};
    bool steep = length_of(y) > length_of(x);
    reach along = steep ? y : x, across = steep ? x : y;
    if (along.end < along.start) {
        along = reversed(along);
        across = reversed(across);
    }
    int64_t first = max_i64(along.start, 0), last = min_i64(along.end, along.size - 1);
    if (first > last) return;

    // Bresenham's walk, joined where the line enters. Both factors are under 2^32.
    uint64_t run = length_of(along) ? length_of(along) : 1, rise = length_of(across);
    uint64_t risen = (uint64_t)(first - along.start) * rise + run / 2, error = risen % run;
    int direction = across.end < across.start ? -1 : 1;
    int64_t side = across.start + direction * (int64_t)(risen / run);
    for (int64_t step = first; step <= last; step++) {
        if (side >= 0 && side < across.size)
            ingle_surface_row(target, (int)(steep ? step : side))[steep ? side : step] = index;
        error += rise;
        if (error < run) continue;
        error -= run;
        side += direction;
    }
}
