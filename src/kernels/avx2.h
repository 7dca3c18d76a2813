// What AVX2 kernels share. Each function that uses the intrinsics is marked AVX2.

#ifndef INGLE_KERNELS_AVX2_H
#define INGLE_KERNELS_AVX2_H

#include "kernels/target.h"

#ifdef HAVE_AVX2

#include <immintrin.h>

AVX2 static ALWAYS_INLINE __m128i load16(const void *from) {
    return _mm_loadu_si128((const __m128i *)from);
}

AVX2 static ALWAYS_INLINE __m256i load32(const void *from) {
    return _mm256_loadu_si256((const __m256i *)from);
}

AVX2 static ALWAYS_INLINE void store16(void *to, __m128i bytes) {
    _mm_storeu_si128((__m128i *)to, bytes);
}

AVX2 static ALWAYS_INLINE void store32(void *to, __m256i bytes) {
    _mm256_storeu_si256((__m256i *)to, bytes);
}

/// The same 16 bytes in both halves of a vector, as a table for `_mm256_shuffle_epi8`.
AVX2 static ALWAYS_INLINE __m256i load16_twice(const void *from) {
    return _mm256_broadcastsi128_si256(load16(from));
}

#endif

#endif
