// The kernels that copy indices: as they are, keyed, recoloured, blended, turned or scaled.

#ifndef INGLE_KERNELS_BLIT_H
#define INGLE_KERNELS_BLIT_H

#include <ingle/core/blend.h>
#include <ingle/core/transform.h>

#include "core/numbers.h"
#include "kernels/block.h"

/// How each index is changed as it is drawn. The fields are those of `ingle_blit_desc`.
typedef struct {
    bool keyed, shadow;
    uint8_t key, offset;
    const uint8_t *remap;
    const ingle_blend_table *blend;  ///< For the `blended` kernel alone.
} blit_ink;

/// A line through a picture that repeats without end. Places and steps are in INGLE_ONE of a pixel,
/// from 0 to just under the picture's size, so a step back is one of almost the whole way round.
typedef struct {
    const uint8_t *from;  ///< The picture's top left pixel.
    ptrdiff_t stride;
    int width, height;
    uint32_t u, v, ux, vx;
} sampled_line;

/// Where a scaled block reads: its pixel (x, y) is from column (u + x * ux) / INGLE_ONE and row
/// (v + y * vy) / INGLE_ONE of a picture `width` wide, and all of those lie in the picture.
typedef struct {
    int u, v, ux, vy;
    int width;
    bool keyed;
    uint8_t key;
} blit_scaling;

typedef struct {
    void (*copy)(const pixel_block *block);
    /// Copies all but the pixels that hold `key`.
    void (*keyed)(const pixel_block *block, uint8_t key);
    /// Copies each pixel as the ink changes it.
    void (*inked)(const pixel_block *block, const blit_ink *ink);
    /// Copies each row back to front.
    void (*mirror)(const pixel_block *block);
    /// Copies rows to columns, so what it reads is `height` wide and `width` high.
    void (*transpose)(const pixel_block *block);
    /// As `inked`, but each result is blended with the target's pixel by the ink's table.
    void (*blended)(const pixel_block *block, const blit_ink *ink);
    /// Copies a block whose `from` is a picture's top left pixel, at another size.
    void (*scaled)(const pixel_block *block, const blit_scaling *scaling);
    /// Copies the first `count` pixels along `line`, at least one.
    void (*sample)(uint8_t *to, int count, const sampled_line *line);
} blit_kernels;

void ingle_blit_scalar(blit_kernels *table);
void ingle_blit_avx2(blit_kernels *table);
void ingle_blit_avx512(blit_kernels *table);
void ingle_blit_128(blit_kernels *table);

/// The vector kernels share one inlined loop, and a constant of this type says what it does.
typedef enum { BLIT_COPY, BLIT_MIRROR, BLIT_KEYED, BLIT_SHIFTED, BLIT_REMAPPED } blit_effect;

/// The scalar `transpose`, which the others call for a block smaller than their squares.
void ingle_blit_transpose(const pixel_block *block);

/// Scalar kernels, which the others call for what their vectors cannot reach.
void ingle_blit_blended(const pixel_block *block, const blit_ink *ink);
void ingle_blit_scaled(const pixel_block *block, const blit_scaling *scaling);
void ingle_blit_sample(uint8_t *to, int count, const sampled_line *line);

/// The vector forms of `scaled` draw in strips, one vector wide, since every row of a strip takes
/// the same shuffle. This many rows repay working it out, and stay in the cache for the next strip.
enum { STRIP_HEIGHT = 32 };

/// Some columns of a scaled block, and the picture's columns that they show.
typedef struct {
    int left, count;  ///< In the picture.
    int u;            ///< Of the strip's first column, from `left`.
} scaled_strip;

static ALWAYS_INLINE scaled_strip strip_at(const blit_scaling *s, int x, int width) {
    int u = s->u + x * s->ux, first = u >> 16, last = (u + (width - 1) * s->ux) >> 16;
    int left = min_int(first, last);
    return (scaled_strip){left, max_int(first, last) - left + 1, u - left * INGLE_ONE};
}

/// Beyond this many parts, fetching each pixel on its own is as quick as shuffling.
enum { MOST_STRIP_PARTS = 6 };

/// A strip that shrinks its picture shows more columns than it is wide, so it loads each row in
/// parts of its own width. Gives how many.
static ALWAYS_INLINE int strip_parts(const blit_scaling *s) {
    return max_int(1, (int)((max_i64(s->ux, -(int64_t)s->ux) + INGLE_ONE - 1) / INGLE_ONE));
}

static ALWAYS_INLINE const uint8_t *scaled_row(const pixel_block *b, const blit_scaling *s, int y) {
    return b->from + ((s->v + y * s->vy) >> 16) * b->from_stride;
}

/// Draws the strip whose top left is (x, top), and which is `size` wide, 8 or 16.
typedef void strip_drawer(const pixel_block *block, const blit_scaling *scaling, int x, int top,
                          int size, int parts);

static ALWAYS_INLINE void draw_strips(pixel_block b, blit_scaling s, int size, int parts,
                                      strip_drawer *draw) {
    for (int top = 0; top < b.height; top += STRIP_HEIGHT)
        for (int x = 0; x < b.width; x += size)
            draw(&b, &s, min_int(x, b.width - size), top, size, parts);
}

/// Covers a block with strips; the last ones may overlap.
static ALWAYS_INLINE void scale_by_strips(const pixel_block *block, const blit_scaling *scaling,
                                          strip_drawer *draw) {
    int parts = strip_parts(scaling), narrowest = min_int(block->width, scaling->width);
    if (narrowest < 8 || parts > MOST_STRIP_PARTS)
        ingle_blit_scaled(block, scaling);
    else if (narrowest < 16)
        draw_strips(*block, *scaling, 8, parts, draw);
    else if (parts > 1)
        draw_strips(*block, *scaling, 16, parts, draw);
    else
        draw_strips(*block, *scaling, 16, 1, draw);
}

/// `place` plus `step`, modulo `period`. Both are under it.
static ALWAYS_INLINE uint32_t step_round(uint32_t place, uint32_t step, uint32_t period) {
    return place + step >= period ? place + step - period : place + step;
}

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
