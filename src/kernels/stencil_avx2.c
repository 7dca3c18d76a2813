#include "kernels/avx2.h"
#include "kernels/stencil.h"

#ifdef HAVE_AVX2

/// The mean of the taps at 32 cells from `x`.
AVX2 static ALWAYS_INLINE __m256i mean(const uint8_t *const *taps, int tap_count, ptrdiff_t x) {
    __m256i ones = _mm256_set1_epi8(1), low = _mm256_setzero_si256(), high = low;
    if (tap_count % 2) {
        __m256i odd = load32(taps[tap_count - 1] + x);
        low = _mm256_unpacklo_epi8(odd, low);
        high = _mm256_unpackhi_epi8(odd, high);
    }
    for (int tap = 0; tap + 1 < tap_count; tap += 2) {
        __m256i a = load32(taps[tap] + x), b = load32(taps[tap + 1] + x);
        low = _mm256_add_epi16(low, _mm256_maddubs_epi16(_mm256_unpacklo_epi8(a, b), ones));
        high = _mm256_add_epi16(high, _mm256_maddubs_epi16(_mm256_unpackhi_epi8(a, b), ones));
    }
    reciprocal by = reciprocal_of(tap_count);
    __m256i factor = _mm256_set1_epi16((short)by.factor);
    return _mm256_packus_epi16(_mm256_srli_epi16(_mm256_mulhi_epu16(low, factor), by.shift),
                               _mm256_srli_epi16(_mm256_mulhi_epu16(high, factor), by.shift));
}

AVX2 static ALWAYS_INLINE void burn(uint8_t *restrict to, const uint8_t *const *taps, int tap_count,
                                    int count, uint8_t decay) {
    __m256i loss = _mm256_set1_epi8((char)decay);
#pragma GCC unroll 2
    for (ptrdiff_t x = 0; x < count - 32; x += 32)
        store32(to + x, _mm256_subs_epu8(mean(taps, tap_count, x), loss));
    store32(to + count - 32, _mm256_subs_epu8(mean(taps, tap_count, count - 32), loss));
}

AVX2 static void stencil_row(uint8_t *to, const uint8_t *const *taps, int tap_count, int count,
                             uint8_t decay) {
    if (count < 32)
        ingle_stencil_row(to, taps, tap_count, count, decay);
    else
        WITH_CONSTANT_TAPS(burn, to, taps, tap_count, count, decay);
}

void ingle_stencil_avx2(stencil_kernels *table) {
    table->row = stencil_row;
}

#endif
