#ifndef INGLE_KERNELS_BLIT_H
#define INGLE_KERNELS_BLIT_H

#include "kernels/target.h"

/// A rectangle to write, of at least one pixel, and where to read it. The two do not overlap.
typedef struct {
    uint8_t *to;
    const uint8_t *from;
    ptrdiff_t to_stride, from_stride;
    int width, height;
} blit_block;

/// What becomes of each index on its way, as `ingle_blit_desc` describes.
typedef struct {
    bool keyed, shadow;
    uint8_t key, offset;
    const uint8_t *remap;
} blit_ink;

typedef struct {
    void (*copy)(const blit_block *block);
    /// Copies all but the pixels that hold `key`.
    void (*keyed)(const blit_block *block, uint8_t key);
    void (*inked)(const blit_block *block, const blit_ink *ink);
    /// Copies each row back to front.
    void (*mirror)(const blit_block *block);
    /// Copies rows to columns, so what it reads is `height` wide and `width` high.
    void (*transpose)(const blit_block *block);
} blit_kernels;

void ingle_blit_scalar(blit_kernels *table);

#endif
