#include "kernels/avx512.h"
#include "kernels/stencil.h"

#ifdef HAVE_AVX512

/// The mean of the taps at the cells from `x` that are `inside`; 0 at the others.
AVX512 static ALWAYS_INLINE __m512i mean(const uint8_t *const *taps, int tap_count, ptrdiff_t x,
                                         __mmask64 inside) {
    __m512i ones = _mm512_set1_epi8(1), low = _mm512_setzero_si512(), high = low;
    if (tap_count % 2) {
        __m512i odd = load_once(taps[tap_count - 1] + x, inside);
        low = _mm512_unpacklo_epi8(odd, low);
        high = _mm512_unpackhi_epi8(odd, high);
    }
    for (int tap = 0; tap + 1 < tap_count; tap += 2) {
        __m512i a = load_once(taps[tap] + x, inside), b = load_once(taps[tap + 1] + x, inside);
        low = _mm512_add_epi16(low, _mm512_maddubs_epi16(_mm512_unpacklo_epi8(a, b), ones));
        high = _mm512_add_epi16(high, _mm512_maddubs_epi16(_mm512_unpackhi_epi8(a, b), ones));
    }
    reciprocal by = reciprocal_of(tap_count);
    __m512i factor = _mm512_set1_epi16((short)by.factor);
    low = _mm512_mulhi_epu16(low, factor);
    high = _mm512_mulhi_epu16(high, factor);
    if (by.shift) {
        low = _mm512_srli_epi16(low, RECIPROCAL_SHIFT);
        high = _mm512_srli_epi16(high, RECIPROCAL_SHIFT);
    }
    return _mm512_packus_epi16(low, high);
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
