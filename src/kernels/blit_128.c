#include "kernels/blit.h"
#include "kernels/vector128.h"

#ifdef HAVE_128

#ifdef HAVE_NEON

typedef struct {
    uint8x16x4_t quarters[4];
} remap_table;

static ALWAYS_INLINE void load_remap(remap_table *table, const uint8_t *remap) {
    for (int i = 0; i < 4; i++) table->quarters[i] = vld1q_u8_x4(remap + 64 * i);
}

static ALWAYS_INLINE byte_lanes look_up(const remap_table *table, byte_lanes indices) {
    byte_lanes found = vqtbl4q_u8(table->quarters[0], indices);
    for (int i = 1; i < 4; i++)
        found = vqtbx4q_u8(found, table->quarters[i], indices - (uint8_t)(64 * i));
    return found;
}

#else

typedef const uint8_t *remap_table;

static ALWAYS_INLINE void load_remap(remap_table *table, const uint8_t *remap) {
    *table = remap;
}

static NEVER_INLINE byte_lanes look_up(const remap_table *table, byte_lanes indices) {
    byte_lanes found = {0};
    for (int i = 0; i < 256; i += 16) found |= shuffle(load16(*table + i), indices - (uint8_t)i);
    return found;
}

#endif

/// An ink, spread over vectors.
typedef struct {
    byte_lanes key, offset;
    byte_lanes keyed, shadow;  ///< All ones or all zeros.
    remap_table remap;
} brush;

/// What the target holds after `over` is drawn on `under`.
static ALWAYS_INLINE byte_lanes mix(blit_effect effect, const brush *with, byte_lanes over,
                                    byte_lanes under) {
    if (effect == BLIT_COPY || effect == BLIT_MIRROR) return over;
    byte_lanes clear = equal(over, with->key);
    if (effect == BLIT_KEYED) return choose_bits(clear, under, over);
    byte_lanes drawn = choose_bits(with->shadow, under, over);
    if (effect == BLIT_REMAPPED) drawn = look_up(&with->remap, drawn);
    return choose_bits(clear & with->keyed, under, drawn + with->offset);
}

static ALWAYS_INLINE byte_lanes load_part(const uint8_t *from, int size) {
    if (size == 16) return load16(from);
    uint64_t few = 0;
    memcpy(&few, from, (size_t)size);
    return (byte_lanes)(half_lanes){few, 0};
}

/// The `size` bytes that go at `x` in a row.
static ALWAYS_INLINE byte_lanes mix_at(blit_effect effect, const brush *with,
                                       const pixel_block *row, int x, int size) {
    static const uint8_t falling[32] = {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0};
    if (effect == BLIT_MIRROR)
        return shuffle(load_part(row->from + row->width - size - x, size),
                       load16(falling + 16 - size));
    return mix(effect, with, load_part(row->from + x, size), load_part(row->to + x, size));
}

/// Draws rows of `size` bytes or more, in parts of that size.
static ALWAYS_INLINE void draw_parts(blit_effect effect, const brush *with, pixel_block b,
                                     int size) {
    int last = b.width - size;
    for (int y = 0; y < b.height; y++) {
        pixel_block row = {b.to + y * b.to_stride, b.from + y * b.from_stride, .width = b.width};
        // The end may overlap the part before it, so it is read before anything is written.
        byte_lanes end = mix_at(effect, with, &row, last, size);
        for (int x = 0; x < last; x += size) {
            byte_lanes part = mix_at(effect, with, &row, x, size);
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
    draw(BLIT_KEYED, &(brush){.key = splat_byte(key)}, block);
}

static void inked(const pixel_block *block, const blit_ink *ink) {
    brush with = {.key = splat_byte(ink->key),
                  .offset = splat_byte(ink->offset),
                  .keyed = splat_byte(ink->keyed ? 255 : 0),
                  .shadow = splat_byte(ink->shadow ? 255 : 0)};
    if (!ink->remap) {
        draw(BLIT_SHIFTED, &with, block);
        return;
    }
    load_remap(&with.remap, ink->remap);
    draw(BLIT_REMAPPED, &with, block);
}

/// Draws a strip `size` wide, 8 or 16, as look-ups in `parts` runs of that size from each row.
static ALWAYS_INLINE void draw_strip(const pixel_block *b, const blit_scaling *s, int x, int top,
                                     int size, int parts) {
    scaled_strip strip = strip_at(s, x, size);
    uint8_t columns[16];
    for (int i = 0; i < 16; i++) columns[i] = (uint8_t)((uint32_t)(strip.u + i * s->ux) >> 16);
    byte_lanes shuffles[MOST_STRIP_PARTS], key = splat_byte(s->key);
    int starts[MOST_STRIP_PARTS];
    for (int i = 0; i < parts; i++) {
        starts[i] = min_int(strip.left + i * size, s->width - size);
        shuffles[i] = load16(columns) + (uint8_t)(strip.left - starts[i]);
    }
    for (int y = top; y < min_int(top + STRIP_HEIGHT, b->height); y++) {
        uint8_t *to = b->to + y * b->to_stride + x;
        const uint8_t *from = scaled_row(b, s, y);
        byte_lanes over = splat_byte(0);
        for (int i = 0; i < parts; i++)
            over |= shuffle(load_part(from + starts[i], size), shuffles[i]);
        if (s->keyed) over = choose_bits(equal(over, key), load_part(to, size), over);
        memcpy(to, &over, (size_t)size);
    }
}

static void scaled(const pixel_block *block, const blit_scaling *scaling) {
    scale_by_strips(block, scaling, draw_strip);
}

/// Transposes 8 by 8 bytes: interleaving the square's two halves three times does that.
static ALWAYS_INLINE void transpose_square(uint8_t *to, ptrdiff_t to_stride, const uint8_t *from,
                                           ptrdiff_t from_stride) {
    byte_lanes pairs[4];  // Each holds two rows.
    for (int i = 0; i < 4; i++)
        pairs[i] = zip_low(load_part(from + i * from_stride, 8),
                           load_part(from + (i + 4) * from_stride, 8));
    for (int round = 1; round < 3; round++) {
        byte_lanes a = pairs[0], b = pairs[1], c = pairs[2], d = pairs[3];
        pairs[0] = zip_low(a, c);
        pairs[1] = zip_high(a, c);
        pairs[2] = zip_low(b, d);
        pairs[3] = zip_high(b, d);
    }
    for (int i = 0; i < 8; i++) {
        uint64_t row = ((half_lanes)pairs[i / 2])[i % 2];
        memcpy(to + i * to_stride, &row, sizeof row);
    }
}

static void transpose(const pixel_block *block) {
    transpose_by_squares(block, transpose_square);
}

void ingle_blit_128(blit_kernels *table) {
    table->copy = copy;
    table->keyed = keyed;
    table->inked = inked;
    table->mirror = mirror;
    table->transpose = transpose;
    table->scaled = scaled;
}

#endif
