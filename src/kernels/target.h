// Which vector kernels a build holds, and how a function asks for an instruction set.
//
// Attributes stand in for compiler flags, so that every file builds with the same command.

#ifndef INGLE_KERNELS_TARGET_H
#define INGLE_KERNELS_TARGET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) && defined(__GNUC__)
#define HAVE_AVX2 1
#define AVX2 __attribute__((target("avx2")))
#endif

#ifdef __GNUC__
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE inline
#endif

#endif
