// The whole palette sits in 16 registers, four for each channel, and byte permutes look 64 indices
// up at once.

#include "kernels/avx512.h"
#include "kernels/expand.h"

#ifdef HAVE_AVX512

#include "core/numbers.h"

typedef struct {
    byte_table channels[4];
} held_palette;

AVX512 static ALWAYS_INLINE held_palette hold(const color_table *table) {
    held_palette palette;
    for (int c = 0; c < 4; c++) palette.channels[c] = load_byte_table(table->channels[c]);
    return palette;
}

/// Turns 64 indices into four vectors of pixels.
AVX512 static ALWAYS_INLINE void look_up(__m512i pixels[4], __m512i indices,
                                         const held_palette *palette) {
    // The unpacking below works within quarters; this order makes up for that.
    indices = _mm512_permutexvar_epi32(
        _mm512_set_epi32(15, 11, 7, 3, 14, 10, 6, 2, 13, 9, 5, 1, 12, 8, 4, 0), indices);
    __m512i channels[4];
    for (int c = 0; c < 4; c++) channels[c] = look_up_bytes(&palette->channels[c], indices);
    __m512i front = _mm512_unpacklo_epi8(channels[0], channels[1]);
    __m512i back = _mm512_unpacklo_epi8(channels[2], channels[3]);
    pixels[0] = _mm512_unpacklo_epi16(front, back);
    pixels[1] = _mm512_unpackhi_epi16(front, back);
    front = _mm512_unpackhi_epi8(channels[0], channels[1]);
    back = _mm512_unpackhi_epi8(channels[2], channels[3]);
    pixels[2] = _mm512_unpacklo_epi16(front, back);
    pixels[3] = _mm512_unpackhi_epi16(front, back);
}

/// Expands up to 64 indices.
AVX512 static ALWAYS_INLINE void expand_few(uint8_t *to, const uint8_t *from, int count,
                                            const held_palette *palette) {
    __m512i pixels[4];
    uint64_t wanted = first_bytes(count);
    look_up(pixels, _mm512_maskz_loadu_epi8(wanted, from), palette);
    for (int i = 0; i < 4; i++)
        if (16 * i < count)
            _mm512_mask_storeu_epi32(to + 64 * i, (uint16_t)(wanted >> 16 * i), pixels[i]);
}

AVX512 static ALWAYS_INLINE void expand_rows(pixel_block b, const color_table *table, bool stream) {
    held_palette palette = hold(table);
    for (int y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        int x = stream || b.width >= 256 ? min_int(pixels_to_line(to), b.width) : 0;
        if (x) expand_few(to, from, x, &palette);
        for (; x + 64 <= b.width; x += 64) {
            __m512i pixels[4];
            look_up(pixels, _mm512_loadu_si512(from + x), &palette);
            for (int i = 0; i < 4; i++) {
                if (stream)
                    _mm512_stream_si512((void *)(to + 4 * x + 64 * i), pixels[i]);
                else
                    _mm512_storeu_si512(to + 4 * x + 64 * i, pixels[i]);
            }
        }
        if (x < b.width) expand_few(to + 4 * x, from + x, b.width - x, &palette);
    }
    if (stream) _mm_sfence();
}

AVX512 static void plain(const pixel_block *block, const color_table *table, bool stream) {
    // The permutes cost as much for a few indices as for 64.
    if (block->width < 32)
        ingle_expand_narrow_avx2(block, table);
    else if (stream && rows_aligned(block, 4))
        expand_rows(*block, table, true);
    else
        expand_rows(*block, table, false);
}

// Scaling is bound by its stores, which AVX2 already issues as fast as the caches take them.
void ingle_expand_avx512(expand_kernels *table) {
    table->plain = plain;
}

#endif
