// What NEON kernels share. Every 64-bit ARM CPU has NEON, so its functions need no mark.

#ifndef INGLE_KERNELS_NEON_H
#define INGLE_KERNELS_NEON_H

#include "kernels/target.h"

#ifdef HAVE_NEON

#include <arm_neon.h>

/// 32 bytes, as a table for `vqtbl2q_u8`.
static ALWAYS_INLINE uint8x16x2_t load_two(const uint8_t *from) {
    return (uint8x16x2_t){{vld1q_u8(from), vld1q_u8(from + 16)}};
}

#endif

#endif
