#include <ingle/core/surface.h>

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"
#include "kernels/kernels.h"

ingle_rect ingle_rect_intersect(ingle_rect a, ingle_rect b) {
    int x = max_int(a.x, b.x), y = max_int(a.y, b.y);
    int64_t right = min_i64((int64_t)a.x + a.width, (int64_t)b.x + b.width);
    int64_t bottom = min_i64((int64_t)a.y + a.height, (int64_t)b.y + b.height);
    if (right <= x || bottom <= y) return (ingle_rect){0};
    return (ingle_rect){x, y, (int)(right - x), (int)(bottom - y)};
}

ingle_rect ingle_rect_union(ingle_rect a, ingle_rect b) {
    if (ingle_rect_empty(a)) return b;
    if (ingle_rect_empty(b)) return a;
    int x = min_int(a.x, b.x), y = min_int(a.y, b.y);
    int64_t right = max_i64((int64_t)a.x + a.width, (int64_t)b.x + b.width);
    int64_t bottom = max_i64((int64_t)a.y + a.height, (int64_t)b.y + b.height);
    return (ingle_rect){x, y, (int)min_i64(right - x, INT_MAX), (int)min_i64(bottom - y, INT_MAX)};
}

ingle_status ingle_size_check(int64_t width, int64_t height, ingle_report *report) {
    if (width < 1 || height < 1)
        return ingle_fail(report, INGLE_INVALID, "a size of %lldx%lld has no pixels",
                          (long long)width, (long long)height);
    if (width > INGLE_MAX_SIDE || height > INGLE_MAX_SIDE)
        return ingle_fail(report, INGLE_TOO_LARGE,
                          "%lldx%lld is over the limit of %d pixels a side", (long long)width,
                          (long long)height, INGLE_MAX_SIDE);
    return INGLE_OK;
}

bool ingle_surface_valid(ingle_surface surface) {
    return surface_valid(&surface);
}

ingle_status ingle_surface_alloc(int width, int height, ingle_surface *surface,
                                 ingle_report *report) {
    *surface = (ingle_surface){0};
    ingle_status status = ingle_size_check(width, height, report);
    if (status) return status;
    uint8_t *pixels = calloc((size_t)width, (size_t)height);
    if (!pixels) return ingle_no_memory(report);
    *surface = (ingle_surface){pixels, width, height, width};
    return INGLE_OK;
}

void ingle_surface_free(ingle_surface *surface) {
    free(surface->pixels);
    *surface = (ingle_surface){0};
}

ingle_surface ingle_surface_crop(ingle_surface surface, ingle_rect rect) {
    rect = ingle_rect_intersect(rect, ingle_surface_rect(surface));
    if (ingle_rect_empty(rect)) return (ingle_surface){0};
    return (ingle_surface){ingle_surface_row(surface, rect.y) + rect.x, rect.width, rect.height,
                           stride_of(&surface)};
}

/// Stretching works on strips of this many columns, so that their map fits on the stack.
enum { STRIP = 2048 };

/// Which source column lies under each of a strip's.
typedef struct {
    uint16_t columns[STRIP];
    bool near;  ///< Each group reads within 16 bytes, as `starts` and `picks` describe.
    uint16_t starts[STRIP / PICK_GROUP];
    uint8_t picks[STRIP];
} column_map;

static void map_columns(column_map *map, int left, int count, int to_width, int from_width) {
    // Rounding the 32.32 step up errs by under 2^-17 along a row; centres lie 2^-15 or more apart.
    uint64_t half_step = ((uint64_t)from_width << 31) / (uint64_t)to_width + 1;
    uint64_t centre = (2 * (uint64_t)left + 1) * half_step;
    map->near = from_width >= PICK_GROUP && from_width <= to_width;
    for (int x = 0, start = 0; x < count; x++, centre += 2 * half_step) {
        int column = map->columns[x] = (uint16_t)(centre >> 32);
        if (x % PICK_GROUP == 0)
            start = map->starts[x / PICK_GROUP] =
                (uint16_t)min_int(column, from_width - PICK_GROUP);
        map->picks[x] = (uint8_t)(column - start);
    }
}

static void stretch_row(uint8_t *restrict to, const uint8_t *from, int count,
                        const column_map *map) {
    int groups = map->near ? count / PICK_GROUP : 0;
    ingle_kernels()->surface.pick(to, from, map->starts, map->picks, groups);
    for (int x = groups * PICK_GROUP; x < count; x++) to[x] = from[map->columns[x]];
}

static void stretch_strip(ingle_surface target, ingle_surface source, int left, int count) {
    column_map map;
    bool same_width = target.width == source.width;
    if (!same_width) map_columns(&map, left, count, target.width, source.width);
    for (int y = 0, last = -1; y < target.height; y++) {
        int under = (2 * y + 1) * source.height / (2 * target.height);
        uint8_t *to = ingle_surface_row(target, y) + left;
        if (same_width)
            memcpy(to, ingle_surface_row(source, under) + left, (size_t)count);
        else if (under == last)
            memcpy(to, to - stride_of(&target), (size_t)count);
        else
            stretch_row(to, ingle_surface_row(source, under), count, &map);
        last = under;
    }
}

void ingle_surface_stretch(ingle_surface target, ingle_surface source) {
    if (source.width < 1 || source.height < 1) return;
    for (int left = 0; left < target.width; left += STRIP)
        stretch_strip(target, source, left, min_int(STRIP, target.width - left));
}

ingle_index_set ingle_surface_indices(ingle_surface surface) {
    if (surface.width < 1 || surface.height < 1) return (ingle_index_set){0};
    return ingle_kernels()->surface.indices(surface.pixels, stride_of(&surface), surface.width,
                                            surface.height);
}
