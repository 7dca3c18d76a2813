// Which vector kernels a build holds.
//
// A file of vector kernels includes avx2.h, avx512.h, neon.h or vector128.h, and keeps its code
// inside the matching HAVE_ test. Attributes stand in for compiler flags, so every file builds with
// the same command.

#ifndef INGLE_KERNELS_TARGET_H
#define INGLE_KERNELS_TARGET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) && defined(__GNUC__)
#define HAVE_AVX2 1
#define HAVE_AVX512 1
#define AVX2 __attribute__((target("avx2")))
#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#define HAVE_NEON 1
#elif defined(__wasm_simd128__)
#define HAVE_SIMD128 1
#endif

#if defined(HAVE_NEON) || defined(HAVE_SIMD128)
#define HAVE_128 1
#endif

#ifdef __GNUC__
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#else
#define ALWAYS_INLINE inline
#define NEVER_INLINE
#endif

#endif
