#include "kernels/blit.h"
#include "kernels/neon.h"

#ifdef HAVE_NEON

#include <string.h>

/// An ink, spread over vectors.
typedef struct {
    uint8x16_t key, offset;
    uint8x16_t keyed, shadow;  ///< All ones or all zeros.
    uint8x16x4_t remap[4];
} brush;

static ALWAYS_INLINE uint8x16_t look_up(const uint8x16x4_t quarters[4], uint8x16_t indices) {
    uint8x16_t found = vqtbl4q_u8(quarters[0], indices);
    for (int i = 1; i < 4; i++)
        found = vqtbx4q_u8(found, quarters[i], vsubq_u8(indices, vdupq_n_u8((uint8_t)(64 * i))));
    return found;
}

/// What the target holds after `over` is drawn on `under`.
static ALWAYS_INLINE uint8x16_t mix(blit_effect effect, const brush *with, uint8x16_t over,
                                    uint8x16_t under) {
    if (effect == BLIT_COPY || effect == BLIT_MIRROR) return over;
    uint8x16_t clear = vceqq_u8(over, with->key);
    if (effect == BLIT_KEYED) return vbslq_u8(clear, under, over);
    uint8x16_t drawn = vbslq_u8(with->shadow, under, over);
    if (effect == BLIT_REMAPPED) drawn = look_up(with->remap, drawn);
    return vbslq_u8(vandq_u8(clear, with->keyed), under, vaddq_u8(drawn, with->offset));
}

static ALWAYS_INLINE uint8x16_t load_part(const uint8_t *from, int size) {
    if (size == 16) return vld1q_u8(from);
    uint64_t few = 0;
    memcpy(&few, from, (size_t)size);
    return vcombine_u8(vcreate_u8(few), vcreate_u8(0));
}

/// The `size` bytes that go at `x` in a row.
static ALWAYS_INLINE uint8x16_t mix_at(blit_effect effect, const brush *with,
                                       const pixel_block *row, int x, int size) {
    static const uint8_t falling[32] = {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0};
    if (effect == BLIT_MIRROR)
        return vqtbl1q_u8(load_part(row->from + row->width - size - x, size),
                          vld1q_u8(falling + 16 - size));
    return mix(effect, with, load_part(row->from + x, size), load_part(row->to + x, size));
}

/// Draws rows of `size` bytes or more, in parts of that size.
static ALWAYS_INLINE void draw_parts(blit_effect effect, const brush *with, pixel_block b,
                                     int size) {
    int last = b.width - size;
    for (int y = 0; y < b.height; y++) {
        pixel_block row = {b.to + y * b.to_stride, b.from + y * b.from_stride, .width = b.width};
        // The end may overlap the part before it, so it is read before anything is written.
        uint8x16_t end = mix_at(effect, with, &row, last, size);
        for (int x = 0; x < last; x += size) {
            uint8x16_t part = mix_at(effect, with, &row, x, size);
            memcpy(row.to + x, &part, (size_t)size);
        }
        memcpy(row.to + last, &end, (size_t)size);
    }
}

static ALWAYS_INLINE void draw(blit_effect effect, const brush *with, const pixel_block *block) {
    if (block->width >= 16)
        draw_parts(effect, with, *block, 16);
    else if (block->width >= 8)
        draw_parts(effect, with, *block, 8);
    else if (block->width >= 4)
        draw_parts(effect, with, *block, 4);
    else
        draw_parts(effect, with, *block, 1);
}

static void copy(const pixel_block *block) {
    draw(BLIT_COPY, NULL, block);
}

static void mirror(const pixel_block *block) {
    draw(BLIT_MIRROR, NULL, block);
}

static void keyed(const pixel_block *block, uint8_t key) {
    draw(BLIT_KEYED, &(brush){.key = vdupq_n_u8(key)}, block);
}

static void inked(const pixel_block *block, const blit_ink *ink) {
    brush with = {.key = vdupq_n_u8(ink->key),
                  .offset = vdupq_n_u8(ink->offset),
                  .keyed = vdupq_n_u8(ink->keyed ? 255 : 0),
                  .shadow = vdupq_n_u8(ink->shadow ? 255 : 0)};
    if (!ink->remap) {
        draw(BLIT_SHIFTED, &with, block);
        return;
    }
    for (int i = 0; i < 4; i++) with.remap[i] = vld1q_u8_x4(ink->remap + 64 * i);
    draw(BLIT_REMAPPED, &with, block);
}

/// Draws a strip `size` wide, 8 or 16, as look-ups in `parts` runs of that size from each row.
static ALWAYS_INLINE void draw_strip(const pixel_block *b, const blit_scaling *s, int x, int top,
                                     int size, int parts) {
    scaled_strip strip = strip_at(s, x, size);
    uint8_t columns[16];
    for (int i = 0; i < 16; i++) columns[i] = (uint8_t)((uint32_t)(strip.u + i * s->ux) >> 16);
    uint8x16_t shuffles[MOST_STRIP_PARTS], key = vdupq_n_u8(s->key);
    int starts[MOST_STRIP_PARTS];
    for (int i = 0; i < parts; i++) {
        starts[i] = min_int(strip.left + i * size, s->width - size);
        shuffles[i] = vaddq_u8(vld1q_u8(columns), vdupq_n_u8((uint8_t)(strip.left - starts[i])));
    }
    for (int y = top; y < min_int(top + STRIP_HEIGHT, b->height); y++) {
        uint8_t *to = b->to + y * b->to_stride + x;
        const uint8_t *from = scaled_row(b, s, y);
        uint8x16_t over = vdupq_n_u8(0);
        for (int i = 0; i < parts; i++)
            over = vorrq_u8(over, vqtbl1q_u8(load_part(from + starts[i], size), shuffles[i]));
        if (s->keyed) over = vbslq_u8(vceqq_u8(over, key), load_part(to, size), over);
        memcpy(to, &over, (size_t)size);
    }
}

static void scaled(const pixel_block *block, const blit_scaling *scaling) {
    scale_by_strips(block, scaling, draw_strip);
}

/// Transposes 8 by 8 bytes: interleaving the two halves of the rows three times does that.
static ALWAYS_INLINE void transpose_square(uint8_t *to, ptrdiff_t to_stride, const uint8_t *from,
                                           ptrdiff_t from_stride) {
    uint8x8_t rows[8];
    for (int i = 0; i < 8; i++) rows[i] = vld1_u8(from + i * from_stride);
    for (int round = 0; round < 3; round++) {
        uint8x8_t mixed[8];
        for (int i = 0; i < 4; i++) {
            mixed[2 * i] = vzip1_u8(rows[i], rows[i + 4]);
            mixed[2 * i + 1] = vzip2_u8(rows[i], rows[i + 4]);
        }
        for (int i = 0; i < 8; i++) rows[i] = mixed[i];
    }
    for (int i = 0; i < 8; i++) vst1_u8(to + i * to_stride, rows[i]);
}

static void transpose(const pixel_block *block) {
    transpose_by_squares(block, transpose_square);
}

void ingle_blit_neon(blit_kernels *table) {
    table->copy = copy;
    table->keyed = keyed;
    table->inked = inked;
    table->mirror = mirror;
    table->transpose = transpose;
    table->scaled = scaled;
}

#endif
