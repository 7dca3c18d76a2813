#include "kernels/stencil.h"
#include "kernels/vector128.h"

#ifdef HAVE_128

#ifdef HAVE_NEON

#define cooled vqsubq_u8

static ALWAYS_INLINE uint8x8_t divide(uint16x8_t sums, int tap_count) {
    if (tap_count == 4) return vshrn_n_u16(sums, 2);
    if (tap_count == 8) return vshrn_n_u16(sums, 3);
    reciprocal by = reciprocal_of(tap_count);
    // The multiply that keeps the high half also doubles, so it takes only an even factor.
    if (!by.shift && by.factor % 2 == 0)
        return vmovn_u16(vreinterpretq_u16_s16(
            vqdmulhq_n_s16(vreinterpretq_s16_u16(sums), (int16_t)(by.factor / 2))));
    uint16x8_t high = vuzp2q_u16(vreinterpretq_u16_u32(vmull_n_u16(vget_low_u16(sums), by.factor)),
                                 vreinterpretq_u16_u32(vmull_high_n_u16(sums, by.factor)));
    return by.shift ? vshrn_n_u16(high, RECIPROCAL_SHIFT) : vmovn_u16(high);
}

/// The mean of the taps at 16 cells from `x`.
static ALWAYS_INLINE uint8x16_t mean(const uint8_t *const *taps, int tap_count, ptrdiff_t x) {
    uint8x16_t first = vld1q_u8(taps[0] + x), second = vld1q_u8(taps[1] + x);
    uint16x8_t low = vaddl_u8(vget_low_u8(first), vget_low_u8(second));
    uint16x8_t high = vaddl_high_u8(first, second);
    for (int tap = 2; tap < tap_count; tap++) {
        uint8x16_t cells = vld1q_u8(taps[tap] + x);
        low = vaddw_u8(low, vget_low_u8(cells));
        high = vaddw_high_u8(high, cells);
    }
    return vcombine_u8(divide(low, tap_count), divide(high, tap_count));
}

#else

#define cooled(heat, loss) ((byte_lanes)wasm_u8x16_sub_sat(heat, (v128_t)(loss)))

static ALWAYS_INLINE v128_t divide(v128_t sums, int tap_count) {
    if (tap_count == 4) return wasm_u16x8_shr(sums, 2);
    if (tap_count == 8) return wasm_u16x8_shr(sums, 3);
    reciprocal by = reciprocal_of(tap_count);
    v128_t factor = wasm_u16x8_splat(by.factor);
    v128_t low = wasm_u32x4_shr(wasm_u32x4_extmul_low_u16x8(sums, factor), 16 + (uint32_t)by.shift);
    v128_t high =
        wasm_u32x4_shr(wasm_u32x4_extmul_high_u16x8(sums, factor), 16 + (uint32_t)by.shift);
    return wasm_u16x8_narrow_i32x4(low, high);
}

static ALWAYS_INLINE v128_t mean(const uint8_t *const *taps, int tap_count, ptrdiff_t x) {
    v128_t low = wasm_u16x8_splat(0), high = low;
    for (int tap = 0; tap < tap_count; tap++) {
        low = wasm_i16x8_add(low, wasm_u16x8_load8x8(taps[tap] + x));
        high = wasm_i16x8_add(high, wasm_u16x8_load8x8(taps[tap] + x + 8));
    }
    return wasm_u8x16_narrow_i16x8(divide(low, tap_count), divide(high, tap_count));
}

#endif

static ALWAYS_INLINE void burn(uint8_t *restrict to, const uint8_t *const *taps, int tap_count,
                               int count, uint8_t decay) {
    byte_lanes loss = splat_byte(decay);
    for (ptrdiff_t x = 0; x < count - 16; x += 16)
        store16(to + x, cooled(mean(taps, tap_count, x), loss));
    store16(to + count - 16, cooled(mean(taps, tap_count, count - 16), loss));
}

static void stencil_row(uint8_t *to, const uint8_t *const *taps, int tap_count, int count,
                        uint8_t decay) {
    if (count < 16)
        ingle_stencil_row(to, taps, tap_count, count, decay);
    else
        WITH_CONSTANT_TAPS(burn, to, taps, tap_count, count, decay);
}

void ingle_stencil_128(stencil_kernels *table) {
    table->row = stencil_row;
}

#endif
