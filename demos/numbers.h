// Integer helpers for the demos.

#ifndef DEMOS_NUMBERS_H
#define DEMOS_NUMBERS_H

#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

static inline int clamp(int64_t value, int low, int high) {
    if (value < low) return low;
    return value > high ? high : (int)value;
}

/// A number from 0 to `count` - 1 that looks random, and is always the same for `seed` and `draw`.
static inline int pick(int seed, int draw, int count) {
    uint32_t value = (uint32_t)seed * 0x9e3779b1U + (uint32_t)draw * 0x7feb352dU;
    value = (value ^ value >> 15) * 0x846ca68bU;
    return (int)((value ^ value >> 16) % (uint32_t)count);
}

/// Where something stands `done` of `total` through a move that starts and ends at rest.
static inline int ease(int from, int to, int64_t done, int total) {
    int64_t part = clamp(done, 0, total), whole = total;
    return from +
           (int)((to - from) * part * part * (3 * whole - 2 * part) / (whole * whole * whole));
}

#endif
