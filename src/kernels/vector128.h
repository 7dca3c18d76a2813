// Vectors of 16 bytes, for the kernels that are written once for NEON and for WebAssembly's
// SIMD128. A module cannot ask what its engine runs, so the latter are compiled in by -msimd128.

#ifndef INGLE_KERNELS_VECTOR128_H
#define INGLE_KERNELS_VECTOR128_H

#include "kernels/neon.h"

#ifdef HAVE_128

#include <string.h>

/// C's operators work on each lane.
typedef uint8_t byte_lanes __attribute__((vector_size(16)));
typedef uint32_t word_lanes __attribute__((vector_size(16)));
typedef uint64_t half_lanes __attribute__((vector_size(16)));

#ifdef HAVE_NEON
#define splat_byte vdupq_n_u8
#define splat_word vdupq_n_u32
#define choose_bits vbslq_u8
#define shuffle vqtbl1q_u8
#define zip_low vzip1q_u8
#define zip_high vzip2q_u8
#else
#include <wasm_simd128.h>
#define splat_byte(value) ((byte_lanes)wasm_u8x16_splat(value))
#define splat_word(value) ((word_lanes)wasm_u32x4_splat(value))
#define choose_bits(mask, if_set, if_clear)                                                        \
    ((byte_lanes)wasm_v128_bitselect((v128_t)(if_set), (v128_t)(if_clear), (v128_t)(mask)))
/// On both, a pick of 16 or more gives 0.
#define shuffle(table, picks) ((byte_lanes)wasm_i8x16_swizzle((v128_t)(table), (v128_t)(picks)))
#define zip_low(a, b)                                                                              \
    __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
#define zip_high(a, b)                                                                             \
    __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
#endif

static ALWAYS_INLINE byte_lanes load16(const void *from) {
    byte_lanes bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

static ALWAYS_INLINE void store16(void *to, byte_lanes bytes) {
    memcpy(to, &bytes, sizeof bytes);
}

/// All ones in the lanes that are equal.
static ALWAYS_INLINE byte_lanes equal(byte_lanes a, byte_lanes b) {
    return (byte_lanes)(a == b);
}

#endif

#endif
