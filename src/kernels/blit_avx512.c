// A masked store writes only the opaque pixels, so a keyed blit never reads its target.

#include "kernels/avx512.h"
#include "kernels/blit.h"

#ifdef HAVE_AVX512

/// Draws rows of up to `size` bytes, 16 or 32, with vectors of that size, since a shorter vector
/// straddles two cache lines less often.
AVX512 static ALWAYS_INLINE void keyed_narrow(pixel_block b, uint8_t key, int size) {
    __mmask32 inside = (__mmask32)first_bytes(b.width);
#pragma GCC unroll 4
    for (ptrdiff_t y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        if (size == 16) {
            __m128i over = _mm_maskz_loadu_epi8((__mmask16)inside, from),
                    keys = _mm_set1_epi8((char)key);
            _mm_mask_storeu_epi8(to, (__mmask16)inside & _mm_cmpneq_epi8_mask(over, keys), over);
        } else {
            __m256i over = _mm256_maskz_loadu_epi8(inside, from),
                    keys = _mm256_set1_epi8((char)key);
            _mm256_mask_storeu_epi8(to, inside & _mm256_cmpneq_epi8_mask(over, keys), over);
        }
    }
}

/// Draws 128 keyed pixels, unless all are clear: a store costs as much with an empty mask.
AVX512 static ALWAYS_INLINE void draw_stretch(uint8_t *to, const uint8_t *from, __m512i keys) {
    __m512i left = load_once(from, UINT64_MAX), right = load_once(from + 64, UINT64_MAX);
    __mmask64 left_shape = _mm512_cmpneq_epi8_mask(left, keys),
              right_shape = _mm512_cmpneq_epi8_mask(right, keys);
    if (!(left_shape | right_shape)) return;
    _mm512_mask_storeu_epi8(to, left_shape, left);
    _mm512_mask_storeu_epi8(to + 64, right_shape, right);
}

/// Draws rows 128 pixels at a time, since wide art has long clear stretches that can be skipped.
/// The last 128 of a row may overlap those before.
AVX512 static void keyed_wide(pixel_block b, uint8_t key) {
    __m512i keys = _mm512_set1_epi8((char)key);
    for (ptrdiff_t y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        for (ptrdiff_t x = 0; x < b.width - 128; x += 128) draw_stretch(to + x, from + x, keys);
        draw_stretch(to + b.width - 128, from + b.width - 128, keys);
    }
}

/// Draws the pixels of one vector that are `inside`. Without an ink it is a keyed copy.
AVX512 static ALWAYS_INLINE void draw_vector(uint8_t *to, const uint8_t *from, __mmask64 inside,
                                             __m512i keys, const blit_ink *ink,
                                             const byte_table *remap) {
    __m512i drawn = _mm512_maskz_loadu_epi8(inside, from);
    __mmask64 shape = inside;
    if (!ink || ink->keyed) shape &= ~_mm512_cmpeq_epi8_mask(drawn, keys);
    if (ink) {
        if (ink->shadow) drawn = _mm512_maskz_loadu_epi8(inside, to);
        if (ink->remap) drawn = look_up_bytes(remap, drawn);
        drawn = _mm512_add_epi8(drawn, _mm512_set1_epi8((char)ink->offset));
    }
    _mm512_mask_storeu_epi8(to, shape, drawn);
}

AVX512 static ALWAYS_INLINE void draw(pixel_block b, uint8_t key, const blit_ink *ink,
                                      const byte_table *remap) {
    __m512i keys = _mm512_set1_epi8((char)key);
    int last = (b.width - 1) / 64 * 64;
    __mmask64 end = first_bytes(b.width - last);
    for (ptrdiff_t y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        for (int x = 0; x < last; x += 64)
            draw_vector(to + x, from + x, UINT64_MAX, keys, ink, remap);
        draw_vector(to + last, from + last, end, keys, ink, remap);
    }
}

AVX512 static void keyed(const pixel_block *block, uint8_t key) {
    if (block->width <= 16)
        keyed_narrow(*block, key, 16);
    else if (block->width <= 32)
        keyed_narrow(*block, key, 32);
    else if (block->width < 256)
        draw(*block, key, NULL, NULL);
    else
        keyed_wide(*block, key);
}

AVX512 static void inked(const pixel_block *block, const blit_ink *given) {
    blit_ink ink = *given;
    byte_table remap = {0};
    if (ink.remap) remap = load_byte_table(ink.remap);
    draw(*block, ink.key, &ink, &remap);
}

/// The columns that 64 pixels show, from the left of their strip.
AVX512 static ALWAYS_INLINE __m512i strip_columns(int u, int ux) {
    __m512i rising = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    __m512i places =
        _mm512_add_epi32(_mm512_set1_epi32(u), _mm512_mullo_epi32(rising, _mm512_set1_epi32(ux)));
    __m512i third_bytes = _mm512_set4_epi32(0x3e3a3632, 0x2e2a2622, 0x1e1a1612, 0x0e0a0602);
    __m512i columns = _mm512_setzero_si512();
    for (int i = 0; i < 64; i += 16) {
        columns = _mm512_mask_permutexvar_epi8(columns, UINT64_C(0xffff) << i, third_bytes, places);
        places = _mm512_add_epi32(places, _mm512_set1_epi32(16 * ux));
    }
    return columns;
}

/// Draws strips that show at most 64 of the picture's columns, so that a row is one permute.
AVX512 static void scaled(const pixel_block *block, const blit_scaling *scaling) {
    pixel_block b = *block;
    blit_scaling s = *scaling;
    int parts = strip_parts(&s);
    if (parts > 16) {
        ingle_blit_scaled(block, scaling);
        return;
    }
    __m512i keys = _mm512_set1_epi8((char)s.key);
    for (int top = 0; top < b.height; top += STRIP_HEIGHT) {
        for (int x = 0; x < b.width; x += 64 / parts) {
            int width = min_int(64 / parts, b.width - x);
            scaled_strip strip = strip_at(&s, x, width);
            __m512i columns = strip_columns(strip.u, s.ux);
            __mmask64 read = first_bytes(strip.count), inside = first_bytes(width);
            for (int y = top; y < min_int(top + STRIP_HEIGHT, b.height); y++) {
                __m512i over = _mm512_permutexvar_epi8(
                    columns, _mm512_maskz_loadu_epi8(read, scaled_row(&b, &s, y) + strip.left));
                __mmask64 shape = s.keyed ? inside & _mm512_cmpneq_epi8_mask(over, keys) : inside;
                _mm512_mask_storeu_epi8(b.to + y * b.to_stride + x, shape, over);
            }
        }
    }
}

void ingle_blit_avx512(blit_kernels *table) {
    table->keyed = keyed;
    table->inked = inked;
    table->scaled = scaled;
}

#endif
