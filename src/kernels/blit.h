#ifndef INGLE_KERNELS_BLIT_H
#define INGLE_KERNELS_BLIT_H

#include "core/numbers.h"
#include "kernels/block.h"

/// What becomes of each index on its way, as `ingle_blit_desc` describes.
typedef struct {
    bool keyed, shadow;
    uint8_t key, offset;
    const uint8_t *remap;
} blit_ink;

typedef struct {
    void (*copy)(const pixel_block *block);
    /// Copies all but the pixels that hold `key`.
    void (*keyed)(const pixel_block *block, uint8_t key);
    void (*inked)(const pixel_block *block, const blit_ink *ink);
    /// Copies each row back to front.
    void (*mirror)(const pixel_block *block);
    /// Copies rows to columns, so what it reads is `height` wide and `width` high.
    void (*transpose)(const pixel_block *block);
} blit_kernels;

void ingle_blit_scalar(blit_kernels *table);
void ingle_blit_avx2(blit_kernels *table);
void ingle_blit_avx512(blit_kernels *table);
void ingle_blit_neon(blit_kernels *table);

/// The vector kernels share one inlined loop, and a constant of this type says what it does.
typedef enum { BLIT_COPY, BLIT_MIRROR, BLIT_KEYED, BLIT_SHIFTED, BLIT_REMAPPED } blit_effect;

/// The scalar `transpose`, which the others call for a block smaller than their squares.
void ingle_blit_transpose(const pixel_block *block);

/// Covers a block with calls of `square`, which transposes 8 by 8; the last ones may overlap.
static ALWAYS_INLINE void transpose_by_squares(const pixel_block *block,
                                               void (*square)(uint8_t *to, ptrdiff_t to_stride,
                                                              const uint8_t *from,
                                                              ptrdiff_t from_stride)) {
    pixel_block b = *block;
    if (b.width < 8 || b.height < 8) {
        ingle_blit_transpose(block);
        return;
    }
    for (int top = 0; top < b.height; top += 8) {
        for (int left = 0; left < b.width; left += 8) {
            int x = min_int(left, b.width - 8), y = min_int(top, b.height - 8);
            square(b.to + y * b.to_stride + x, b.to_stride, b.from + x * b.from_stride + y,
                   b.from_stride);
        }
    }
}

#endif
