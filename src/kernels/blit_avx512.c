// A masked store writes only the opaque pixels, so a keyed blit never reads its target.

#include "kernels/avx512.h"
#include "kernels/blit.h"

#ifdef HAVE_AVX512

/// Rows of up to 32 bytes take half vectors, which straddle cache lines half as often.
AVX512 static ALWAYS_INLINE void keyed_narrow(pixel_block b, uint8_t key) {
    __mmask32 inside = (__mmask32)first_bytes(b.width);
    __m256i keys = _mm256_set1_epi8((char)key);
#pragma GCC unroll 4
    for (ptrdiff_t y = 0; y < b.height; y++) {
        __m256i over = _mm256_maskz_loadu_epi8(inside, b.from + y * b.from_stride);
        _mm256_mask_storeu_epi8(b.to + y * b.to_stride,
                                inside & _mm256_cmpneq_epi8_mask(over, keys), over);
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
    if (block->width <= 32)
        keyed_narrow(*block, key);
    else
        draw(*block, key, NULL, NULL);
}

AVX512 static void inked(const pixel_block *block, const blit_ink *given) {
    blit_ink ink = *given;
    byte_table remap = {0};
    if (ink.remap) remap = load_byte_table(ink.remap);
    draw(*block, ink.key, &ink, &remap);
}

void ingle_blit_avx512(blit_kernels *table) {
    table->keyed = keyed;
    table->inked = inked;
}

#endif
