#include <ingle/core/time.h>

#include "core/numbers.h"

/// a * b / c in plain C, since 32-bit CPUs have no 128-bit type. `c` is under 2^63.
static uint64_t divide_product(uint64_t a, uint64_t b, uint64_t c, uint64_t *remainder) {
    uint64_t lows = (a & UINT32_MAX) * (b & UINT32_MAX);
    uint64_t middle = (a >> 32) * (b & UINT32_MAX) + (lows >> 32);
    uint64_t across = (a & UINT32_MAX) * (b >> 32) + (middle & UINT32_MAX);
    uint64_t high = (a >> 32) * (b >> 32) + (middle >> 32) + (across >> 32);
    uint64_t low = a * b;
    if (!high) {
        *remainder = low % c;
        return low / c;
    }
    *remainder = 0;
    if (high >= c) return UINT64_MAX;
    for (int bit = 0; bit < 64; bit++) {
        high = high << 1 | low >> 63;
        low <<= 1;
        if (high >= c) {
            high -= c;
            low |= 1;
        }
    }
    *remainder = high;
    return low;
}

int64_t ingle_muldiv(int64_t a, int64_t b, int64_t c, int64_t *remainder) {
    uint64_t rest;
    uint64_t size =
        divide_product(a < 0 ? 0 - (uint64_t)a : (uint64_t)a, (uint64_t)b, (uint64_t)c, &rest);
    int64_t quotient = size > INT64_MAX ? INT64_MAX : (int64_t)size;
    if (a < 0) {
        quotient = -quotient - (rest != 0);
        if (rest) rest = (uint64_t)c - rest;
    }
    if (remainder) *remainder = (int64_t)rest;
    return quotient;
}

ingle_rate ingle_rate_of(int64_t num, int64_t den) {
    int64_t common = den < 0 ? -gcd(num, den) : gcd(num, den);
    num /= common;
    den /= common;
    while (num > INT32_MAX || num < -INT32_MAX || den > INT32_MAX) {
        num /= 2;
        den = max_i64(den / 2, 1);
    }
    return (ingle_rate){(int32_t)num, (int32_t)den};
}

static int64_t magnitude(int32_t term) {
    return term < 0 ? -(int64_t)term : term;
}

static int64_t ticks_below(ingle_rate rate) {
    return max_i64(rate.den, 1) * INGLE_SECOND;
}

int64_t ingle_rate_count(ingle_rate rate, ingle_time time) {
    return ingle_muldiv(time, magnitude(rate.num), ticks_below(rate), NULL);
}

ingle_time ingle_rate_time(ingle_rate rate, int64_t count) {
    if (!rate.num) return count > 0 ? INGLE_FOREVER : 0;
    int64_t rest;
    ingle_time time = ingle_muldiv(count, ticks_below(rate), magnitude(rate.num), &rest);
    return time + (rest && time < INGLE_FOREVER);
}
