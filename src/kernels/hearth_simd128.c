#include "kernels/hearth.h"
#include "kernels/vector128.h"

#ifdef HAVE_SIMD128

#define VECTOR
enum { LANES = 8 };
typedef v128_t lanes;

#define splat wasm_i16x8_splat
#define load wasm_v128_load
#define store wasm_v128_store
#define add wasm_i16x8_add
#define add_clamped wasm_i16x8_add_sat
#define subtract wasm_i16x8_sub
#define excess wasm_u16x8_sub_sat
#define scaled wasm_i16x8_q15mulr_sat
#define least wasm_i16x8_min
#define most wasm_i16x8_max
#define both wasm_v128_and
#define shift_left wasm_i16x8_shl
#define any_set wasm_v128_any_true

/// `bit` is a constant, so this is two shifts and a selection.
static ALWAYS_INLINE lanes choose(lanes value, lanes bit, lanes if_set, lanes if_clear) {
    int above = __builtin_clz(wasm_u16x8_extract_lane(bit, 0)) - 16;
    return wasm_v128_bitselect(if_set, if_clear,
                               wasm_i16x8_shr(shift_left(value, (uint32_t)above), 15));
}

static ALWAYS_INLINE void store_indices(uint8_t *to, lanes light) {
    light = wasm_u16x8_shr(light, 7);
    wasm_v128_store64_lane(to, wasm_u8x16_narrow_i16x8(light, light), 0);
}

/// Two half sums for each of two cells.
static ALWAYS_INLINE lanes half_sums(const int16_t *from, const int32_t *firsts,
                                     const spline_weights *weights) {
    lanes fours =
        wasm_v128_load64_lane(from + firsts[1], wasm_v128_load64_zero(from + firsts[0]), 1);
    return wasm_i32x4_dot_i16x8(fours, load(weights));
}

static ALWAYS_INLINE lanes weigh_fours(const int16_t *from, const int32_t *firsts,
                                       const spline_weights *weights) {
    lanes sums[2];
    for (int i = 0; i < 2; i++, firsts += 4, weights += 4) {
        lanes low = half_sums(from, firsts, weights);
        lanes high = half_sums(from, firsts + 2, weights + 2);
        sums[i] = wasm_i32x4_shr(wasm_i32x4_add(wasm_i32x4_shuffle(low, high, 0, 2, 4, 6),
                                                wasm_i32x4_shuffle(low, high, 1, 3, 5, 7)),
                                 15);
    }
    return wasm_i16x8_narrow_i32x4(sums[0], sums[1]);
}

#include "kernels/hearth_vector.h"

void ingle_hearth_simd128(hearth_kernels *table) {
    *table = vector_kernels;
}

#endif
