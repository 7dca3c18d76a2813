// What AVX-512 kernels share. Each function that uses the intrinsics is marked AVX512.

#ifndef INGLE_KERNELS_AVX512_H
#define INGLE_KERNELS_AVX512_H

#include "kernels/target.h"

#ifdef HAVE_AVX512

#ifdef INGLE_EMULATE_AVX512
// The tests run these kernels on any CPU with AVX2.
#include "emulated_avx512.h"
#define AVX512
#else
#include <immintrin.h>
#if defined(__clang__) && !defined(__apple_build_version__) && __clang_major__ >= 18 &&            \
    __clang_major__ <= 21
// These versions make the vectors' width a feature of its own, which zig turns off.
#define AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,avx512vbmi,evex512")))
#else
#define AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,avx512vbmi")))
#endif
#endif

/// A mask of the first `count` bytes of a vector, for a count of 1 or more.
static inline uint64_t first_bytes(int count) {
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

/// Loads the bytes whose bits are set in `inside`, and gives 0 for the others. Without the empty
/// asm, GCC repeats the load for each use of its result, which is slow across two cache lines.
AVX512 static ALWAYS_INLINE __m512i load_once(const uint8_t *from, __mmask64 inside) {
    __m512i bytes = _mm512_maskz_loadu_epi8(inside, from);
#ifndef INGLE_EMULATE_AVX512
    __asm__("" : "+v"(bytes));
#endif
    return bytes;
}

/// 256 bytes in registers.
typedef struct {
    __m512i quarters[4];
} byte_table;

AVX512 static ALWAYS_INLINE byte_table load_byte_table(const uint8_t *bytes) {
    return (byte_table){{_mm512_loadu_si512(bytes), _mm512_loadu_si512(bytes + 64),
                         _mm512_loadu_si512(bytes + 128), _mm512_loadu_si512(bytes + 192)}};
}

/// The table's entry for each of 64 indices.
AVX512 static ALWAYS_INLINE __m512i look_up_bytes(const byte_table *table, __m512i indices) {
    // On Intel CPUs a permute of two registers takes twice as long as a permute of one, so these
    // four cost no more than two of those.
    const __m512i *quarters = table->quarters;
    __mmask64 upper = _mm512_movepi8_mask(indices);
    __mmask64 odd = _mm512_movepi8_mask(_mm512_add_epi8(indices, indices));
    __m512i low = _mm512_mask_permutexvar_epi8(_mm512_permutexvar_epi8(indices, quarters[0]), odd,
                                               indices, quarters[1]);
    __m512i high = _mm512_mask_permutexvar_epi8(_mm512_permutexvar_epi8(indices, quarters[2]), odd,
                                                indices, quarters[3]);
    return _mm512_mask_blend_epi8(upper, low, high);
}

#endif

#endif
