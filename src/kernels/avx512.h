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
#define AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,avx512vbmi")))
#endif

/// A mask of the first `count` bytes of a vector, for a count of 1 or more.
static inline uint64_t first_bytes(int count) {
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

#endif

#endif
