// A palette is twice the size of NEON's registers, so TBL serves runs whose indices lie close
// together, as those of real art tend to. SIMD128's shuffle serves those that lie in one bank of 16
// or 32 entries, as with AVX2. Other runs are looked up by scalar loads into vectors.

#include "kernels/expand.h"
#include "kernels/vector128.h"

#ifdef HAVE_128

#include "core/numbers.h"

/// How many pixels are tested together for a shortcut.
enum { RUN = 64 };

static ALWAYS_INLINE word_lanes look_up_four(const uint8_t *from, const color_table *table) {
    uint32_t indices;
    memcpy(&indices, from, 4);
    return (word_lanes){table->colors[indices & 255], table->colors[indices >> 8 & 255],
                        table->colors[indices >> 16 & 255], table->colors[indices >> 24]};
}

static ALWAYS_INLINE void put(uint8_t *to, word_lanes pixels) {
    store16(to, (byte_lanes)pixels);
}

static ALWAYS_INLINE void expand_any(uint8_t *to, const uint8_t *from, int count,
                                     const color_table *table) {
    int x = 0;
    for (; x + 4 <= count; x += 4) put(to + 4 * x, look_up_four(from + x, table));
    expand_singly(to + 4 * x, from + x, count & 3, table);
}

static ALWAYS_INLINE void fill_run(uint8_t *to, uint32_t color) {
    for (int i = 0; i < 4 * RUN; i += 16) put(to + i, splat_word(color));
}

#ifdef HAVE_NEON

/// Expands a run, if it is flat or its indices lie close together. Gives whether it did.
static ALWAYS_INLINE bool take_shortcut(uint8_t *to, const uint8_t *from,
                                        const color_table *table) {
    uint8x16x4_t run = vld1q_u8_x4(from);
    int low =
        vminvq_u8(vminq_u8(vminq_u8(run.val[0], run.val[1]), vminq_u8(run.val[2], run.val[3])));
    int high =
        vmaxvq_u8(vmaxq_u8(vmaxq_u8(run.val[0], run.val[1]), vmaxq_u8(run.val[2], run.val[3])));
    if (high - low >= 32) return false;
    if (high == low) {
        fill_run(to, table->colors[low]);
        return true;
    }
    int first = min_int(low, 256 - 32);
    uint8x16x2_t channels[4];
    for (int c = 0; c < 4; c++) {
        const uint8_t *entries = table->channels[c] + first;
        channels[c] = (uint8x16x2_t){{vld1q_u8(entries), vld1q_u8(entries + 16)}};
    }
    for (int i = 0; i < 4; i++) {
        uint8x16_t picks = vsubq_u8(run.val[i], vdupq_n_u8((uint8_t)first));
        uint8x16x4_t pixels = {{vqtbl2q_u8(channels[0], picks), vqtbl2q_u8(channels[1], picks),
                                vqtbl2q_u8(channels[2], picks), vqtbl2q_u8(channels[3], picks)}};
        vst4q_u8(to + 64 * i, pixels);
    }
    return true;
}

#else

/// Expands a run that lies in the `size` entries, 16 or 32, from `first`.
static ALWAYS_INLINE void expand_in_bank(uint8_t *to, const uint8_t *from, int first, int size,
                                         const color_table *table) {
    for (int x = 0; x < RUN; x += 16, to += 64) {
        byte_lanes picks = load16(from + x) & (uint8_t)(size - 1), channels[4];
        for (int c = 0; c < 4; c++) {
            const uint8_t *bank = table->channels[c] + first;
            channels[c] = shuffle(load16(bank), picks);
            if (size == 32) channels[c] |= shuffle(load16(bank + 16), picks ^ 16);
        }
        byte_lanes even = zip_low(channels[0], channels[2]),
                   odd = zip_low(channels[1], channels[3]);
        store16(to, zip_low(even, odd));
        store16(to + 16, zip_high(even, odd));
        even = zip_high(channels[0], channels[2]);
        odd = zip_high(channels[1], channels[3]);
        store16(to + 32, zip_low(even, odd));
        store16(to + 48, zip_high(even, odd));
    }
}

/// Expands a run, if it is flat or its indices differ only in their low five bits. Gives whether it
/// did.
static ALWAYS_INLINE bool take_shortcut(uint8_t *to, const uint8_t *from,
                                        const color_table *table) {
    uint8_t index = from[0];
    byte_lanes varying_bits = {0};
    for (int i = 0; i < RUN; i += 16) varying_bits |= load16(from + i) ^ index;
    if (wasm_v128_any_true((v128_t)(varying_bits & 0xe0))) return false;
    if (wasm_v128_any_true((v128_t)(varying_bits & 16)))
        expand_in_bank(to, from, index & ~31, 32, table);
    else if (wasm_v128_any_true((v128_t)varying_bits))
        expand_in_bank(to, from, index & ~15, 16, table);
    else
        fill_run(to, table->colors[index]);
    return true;
}

#endif

static void plain(const pixel_block *block, const color_table *table, bool stream) {
    (void)stream;
    pixel_block b = *block;
    for (int y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        int x = 0;
        for (; x + RUN <= b.width; x += RUN)
            if (!take_shortcut(to + 4 * x, from + x, table))
                expand_any(to + 4 * x, from + x, RUN, table);
        expand_any(to + 4 * x, from + x, b.width - x, table);
    }
}

/// Writes the first row of squares for a scale of 2 or 3, from 4 indices or more.
static void widen_small(uint8_t *to, const uint8_t *from, int count, const color_table *table,
                        int scale) {
    // Output byte i is byte i % 4 of colour i / 4 / scale.
    uint8_t picks[48];
    for (int i = 0; i < 48; i++) picks[i] = (uint8_t)((scale == 2 ? i / 8 : i / 12) * 4 + i % 4);
    for (int next = 0; next < count; next += 4) {
        int x = min_int(next, count - 4);
        byte_lanes colors = (byte_lanes)look_up_four(from + x, table);
        for (int i = 0; i < scale; i++)
            store16(to + 4 * scale * x + 16 * i, shuffle(colors, load16(picks + 16 * i)));
    }
}

/// Writes the first row of squares for a scale of 4 or more, with vectors that may overlap.
static void widen_large(uint8_t *to, const uint8_t *from, int count, const color_table *table,
                        int scale) {
    for (int x = 0; x < count; x++, to += 4 * scale) {
        word_lanes pixels = splat_word(table->colors[from[x]]);
        for (int i = 0; i < scale - 4; i += 4) put(to + 4 * i, pixels);
        put(to + 4 * (scale - 4), pixels);
    }
}

static void scaled(const pixel_block *block, const color_table *table, int scale, bool stream) {
    pixel_block b = *block;
    if (b.width < 4) {
        ingle_expand_scaled(block, table, scale, stream);
        return;
    }
    for (int y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * scale * b.to_stride;
        (scale < 4 ? widen_small : widen_large)(to, b.from + y * b.from_stride, b.width, table,
                                                scale);
        repeat_row(to, b.to_stride, b.width, scale);
    }
}

void ingle_expand_128(expand_kernels *table) {
    table->plain = plain;
    table->scaled = scaled;
}

#endif
