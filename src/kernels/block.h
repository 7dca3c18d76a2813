// The rectangles that kernels work on, and inline tests of the surfaces that they come from.

#ifndef INGLE_KERNELS_BLOCK_H
#define INGLE_KERNELS_BLOCK_H

#include <ingle/core/surface.h>

#include "kernels/target.h"

/// A rectangle of at least one index: where to write it and where to read it. The two do not
/// overlap. Strides are in bytes and may be negative.
typedef struct {
    uint8_t *to;
    const uint8_t *from;
    ptrdiff_t to_stride, from_stride;
    int width, height;
} pixel_block;

static ALWAYS_INLINE ptrdiff_t stride_of(const ingle_surface *surface) {
    return surface->stride ? surface->stride : surface->width;
}

/// `ingle_surface_valid` inlined, since calling it would slow the blit of a small sprite.
static ALWAYS_INLINE bool surface_valid(const ingle_surface *surface) {
    if ((unsigned)surface->width > INGLE_MAX_SIDE || (unsigned)surface->height > INGLE_MAX_SIDE)
        return false;
    ptrdiff_t stride = stride_of(surface);
    if (surface->pixels && (stride >= surface->width || stride <= -surface->width)) return true;
    return !surface->width || !surface->height;
}

#endif
