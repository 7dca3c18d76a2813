// Surfaces: rectangles of indices.

#ifndef INGLE_CORE_SURFACE_H
#define INGLE_CORE_SURFACE_H

#include <ingle/core/color.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A view of indices. It owns nothing and needs no alignment or padding.
typedef struct {
    uint8_t *pixels;
    int width, height;
    ptrdiff_t stride;  ///< Bytes from one row to the next, perhaps negative. 0 means `width`.
} ingle_surface;

typedef struct {
    int x, y, width, height;
} ingle_rect;

/// The first pixel of row `y`.
static inline uint8_t *ingle_surface_row(ingle_surface surface, int y) {
    return surface.pixels + (surface.stride ? surface.stride : surface.width) * (ptrdiff_t)y;
}

static inline ingle_rect ingle_surface_rect(ingle_surface surface) {
    ingle_rect whole = {0, 0, surface.width, surface.height};
    return whole;
}

static inline bool ingle_rect_empty(ingle_rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

/// The overlap of `a` and `b`; all zeros if there is none. It is safe with any coordinates.
INGLE_API ingle_rect ingle_rect_intersect(ingle_rect a, ingle_rect b);

/// The smallest rectangle that holds both. An empty one adds nothing.
INGLE_API ingle_rect ingle_rect_union(ingle_rect a, ingle_rect b);

/// Gives INGLE_INVALID for a side under 1 and INGLE_TOO_LARGE for one over INGLE_MAX_SIDE.
INGLE_API ingle_status ingle_size_check(int64_t width, int64_t height, ingle_report *report);

/// Whether `surface` has a size within the limits, and pixels and a stride to match. An empty
/// surface is valid.
INGLE_API bool ingle_surface_valid(ingle_surface surface);

/// Allocates packed pixels, all 0, for `ingle_surface_free`. On failure `surface` is all zeros.
INGLE_API ingle_status ingle_surface_alloc(int width, int height, ingle_surface *surface,
                                           ingle_report *report);

/// Frees the pixels that `ingle_surface_alloc` gave, and zeroes `surface`.
INGLE_API void ingle_surface_free(ingle_surface *surface);

/// A view of the part of `surface` inside `rect`.
INGLE_API ingle_surface ingle_surface_crop(ingle_surface surface, ingle_rect rect);

/// Fills all of `target` with all of `source`; each pixel takes the index under its centre.
/// At equal sizes that is a copy. The two must not overlap.
INGLE_API void ingle_surface_stretch(ingle_surface target, ingle_surface source);

/// The indices that `surface` holds.
INGLE_API ingle_index_set ingle_surface_indices(ingle_surface surface);

#ifdef __cplusplus
}
#endif

#endif
