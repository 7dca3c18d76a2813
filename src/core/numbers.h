// Integer helpers for the library's own use.

#ifndef INGLE_NUMBERS_H
#define INGLE_NUMBERS_H

#include <ingle/core/status.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

static inline int64_t min_i64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t max_i64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/// `value` modulo `period`, from 0 to period - 1 whatever its sign.
static inline int64_t wrap(int64_t value, int64_t period) {
    int64_t rest = value % period;
    return rest < 0 ? rest + period : rest;
}

/// Division that rounds towards minus infinity; `divisor` is positive.
static inline int64_t floor_div(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

/// a * b / 255, rounded.
static inline int times_255ths(int a, int b) {
    return (a * b + 127) / 255;
}

/// The sum of two numbers that are at least 0, or INT64_MAX if it is more.
static inline int64_t add_saturated(int64_t a, int64_t b) {
    return a > INT64_MAX - b ? INT64_MAX : a + b;
}

static inline int64_t gcd(int64_t a, int64_t b) {
    while (b) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}

/// The square root of a number below 2^62, rounded down. It is 0 for a negative one.
static inline int square_root(int64_t value) {
    int64_t root = 0, bit = 1;
    for (int64_t rest = value; rest > 3; rest >>= 2) bit *= 2;
    for (; bit; bit /= 2)
        if ((root + bit) * (root + bit) <= value) root += bit;
    return (int)root;
}

/// The value of a descriptor's field: `fallback` for 0, and 0 for INGLE_NONE.
static inline int or_default(int value, int fallback) {
    if (value == INGLE_NONE) return 0;
    return value ? value : fallback;
}

/// Scatters the bits of `value`, with the multipliers of SplitMix64.
static inline uint64_t scatter(uint64_t value) {
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

#endif
