#include <ingle/core/surface.h>

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"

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
    if ((unsigned)surface.width > INGLE_MAX_SIDE || (unsigned)surface.height > INGLE_MAX_SIDE)
        return false;
    if (!surface.width || !surface.height) return true;
    return surface.pixels &&
           (!surface.stride || surface.stride >= surface.width || surface.stride <= -surface.width);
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
                           surface.stride ? surface.stride : surface.width};
}

static void stretch_row(uint8_t *to, int to_count, const uint8_t *from, int from_count) {
    if (to_count == from_count) {
        memcpy(to, from, (size_t)to_count);
        return;
    }
    // Rounding the 32.32 step up errs by under 2^-17 along a row; centres lie 2^-15 or more apart.
    uint64_t half_step = ((uint64_t)from_count << 31) / (uint64_t)to_count + 1;
    uint64_t centre = half_step;
    for (int x = 0; x < to_count; x++, centre += 2 * half_step) to[x] = from[centre >> 32];
}

void ingle_surface_stretch(ingle_surface target, ingle_surface source) {
    if (target.width < 1 || source.width < 1 || source.height < 1) return;
    for (int y = 0, last = -1; y < target.height; y++) {
        int under = (2 * y + 1) * source.height / (2 * target.height);
        uint8_t *to = ingle_surface_row(target, y);
        if (under == last)
            memcpy(to, ingle_surface_row(target, y - 1), (size_t)target.width);
        else
            stretch_row(to, target.width, ingle_surface_row(source, under), source.width);
        last = under;
    }
}

ingle_index_set ingle_surface_indices(ingle_surface surface) {
    // Plain stores do not wait for one another, as updates of one word of bits would.
    uint8_t seen[256] = {0};
    for (int y = 0; y < surface.height; y++) {
        const uint8_t *row = ingle_surface_row(surface, y);
        for (int x = 0; x < surface.width; x++) seen[row[x]] = 1;
    }
    ingle_index_set set = {0};
    for (int index = 0; index < 256; index++)
        set.words[index / 64] |= (uint64_t)seen[index] << index % 64;
    return set;
}
