// Arithmetic on single colours, inline for the loops that fill whole tables.

#ifndef INGLE_MIX_H
#define INGLE_MIX_H

#include <ingle/core/color.h>

#include "core/numbers.h"
#include "kernels/target.h"

/// Brightness from 0 to 255, by the weights of BT.601.
static inline int luma(ingle_color color) {
    return (77 * color.r + 150 * color.g + 29 * color.b + 128) >> 8;
}

static inline ingle_color clamped_color(int r, int g, int b, uint8_t alpha) {
    return (ingle_color){(uint8_t)clamp_int(r, 0, 255), (uint8_t)clamp_int(g, 0, 255),
                         (uint8_t)clamp_int(b, 0, 255), alpha};
}

/// The mean of `a` and `b` under two weights, rounded half up.
static inline uint8_t weigh(uint8_t a, uint32_t a_weight, uint8_t b, uint32_t b_weight) {
    uint32_t total = a_weight + b_weight;
    return (uint8_t)((a * a_weight + b * b_weight + total / 2) / total);
}

/// `from` moved `part` of `whole` towards `to`; `whole` is at most INGLE_FULL, so sums fit 32 bits.
static ALWAYS_INLINE ingle_color blend(ingle_color from, ingle_color to, uint32_t part,
                                       uint32_t whole) {
    if (!part) return from;
    if (part == whole) return to;
    uint32_t rest = whole - part;
    if (from.a == to.a)
        return (ingle_color){weigh(from.r, rest, to.r, part), weigh(from.g, rest, to.g, part),
                             weigh(from.b, rest, to.b, part), from.a};
    uint32_t from_weight = rest * from.a, to_weight = part * to.a;
    return (ingle_color){
        weigh(from.r, from_weight, to.r, to_weight), weigh(from.g, from_weight, to.g, to_weight),
        weigh(from.b, from_weight, to.b, to_weight), weigh(from.a, rest, to.a, part)};
}

/// The body of `ingle_color_mix`.
static inline ingle_color mix(ingle_color from, ingle_color to, int amount) {
    return blend(from, to, (uint32_t)clamp_int(amount, 0, INGLE_FULL), INGLE_FULL);
}

#endif
