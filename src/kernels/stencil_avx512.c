#include "kernels/avx512.h"
#include "kernels/stencil.h"

#ifdef HAVE_AVX512

/// The mean of the taps at the cells from `x` that are `inside`; 0 at the others.
AVX512 static ALWAYS_INLINE __m512i mean(const uint8_t *const *taps, int tap_count, ptrdiff_t x,
                                         __mmask64 inside) {
    // Even and odd cells are summed apart, which spares the one port that shuffles. The sum of
    // whole words holds the odd cells' sum 8 bits up, where it can be taken out.
    __m512i words = _mm512_setzero_si512(), odd = words;
    for (int tap = 0; tap < tap_count; tap++) {
        __m512i cells = _mm512_maskz_loadu_epi8(inside, taps[tap] + x);
        words = _mm512_add_epi16(words, cells);
        odd = _mm512_add_epi16(odd, _mm512_srli_epi16(cells, 8));
    }
    __m512i even = _mm512_sub_epi16(words, _mm512_slli_epi16(odd, 8));
    reciprocal by = reciprocal_of(tap_count);
    __m512i factor = _mm512_set1_epi16((short)by.factor);
    even = _mm512_mulhi_epu16(even, factor);
    odd = _mm512_mulhi_epu16(odd, factor);
    if (by.shift) {
        even = _mm512_srli_epi16(even, RECIPROCAL_SHIFT);
        odd = _mm512_srli_epi16(odd, RECIPROCAL_SHIFT);
    }
    return _mm512_or_si512(even, _mm512_slli_epi16(odd, 8));
}

AVX512 static ALWAYS_INLINE void burn(uint8_t *restrict to, const uint8_t *const *taps,
                                      int tap_count, int count, uint8_t decay) {
    __m512i loss = _mm512_set1_epi8((char)decay);
    int last = (count - 1) / 64 * 64;
    for (ptrdiff_t x = 0; x < last; x += 64)
        _mm512_storeu_si512(to + x, _mm512_subs_epu8(mean(taps, tap_count, x, UINT64_MAX), loss));
    __mmask64 end = first_bytes(count - last);
    _mm512_mask_storeu_epi8(to + last, end,
                            _mm512_subs_epu8(mean(taps, tap_count, last, end), loss));
}

AVX512 static void stencil_row(uint8_t *to, const uint8_t *const *taps, int tap_count, int count,
                               uint8_t decay) {
    WITH_CONSTANT_TAPS(burn, to, taps, tap_count, count, decay);
}

void ingle_stencil_avx512(stencil_kernels *table) {
    table->row = stencil_row;
}

#endif
