// Exact time and rates. Nothing here reads a clock.

#ifndef INGLE_CORE_TIME_H
#define INGLE_CORE_TIME_H

#include <ingle/core/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A time, in units of 1/705,600,000 s. A frame at any usual rate lasts a whole number of them.
typedef int64_t ingle_time;

#define INGLE_SECOND INT64_C(705600000)
#define INGLE_MILLISECOND (INGLE_SECOND / 1000)
#define INGLE_DAY (INGLE_SECOND * 86400)
#define INGLE_FOREVER INT64_MAX

/// An exact fraction: events a second, a speed or a pixel's shape. The sign is
/// `num`'s, and a `den` of 0 reads as 1.
typedef struct {
    int32_t num, den;
} ingle_rate;

/// `num / den` in lowest terms, with the sign on top; `den` must not be 0.
/// Terms too large for 32 bits are both halved until they fit.
INGLE_API ingle_rate ingle_rate_of(int64_t num, int64_t den);

/// How many events have happened by `time`: floor(|rate| * time), with time in seconds.
INGLE_API int64_t ingle_rate_count(ingle_rate rate, ingle_time time);

/// The first time at which `ingle_rate_count` reaches `count`, or INGLE_FOREVER if it never does.
INGLE_API ingle_time ingle_rate_time(ingle_rate rate, int64_t count);

/// floor(a * b / c) with a 128-bit product, saturating at INT64_MAX. `b` must be at least 0 and
/// `c` at least 1. `remainder`, which may be null, gets what is left over, from 0 to c - 1.
INGLE_API int64_t ingle_muldiv(int64_t a, int64_t b, int64_t c, int64_t *remainder);

#ifdef __cplusplus
}
#endif

#endif
