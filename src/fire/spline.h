// Cubic B-splines, which make smooth rows of noise from a lattice and a picture from a grid.

#ifndef INGLE_FIRE_SPLINE_H
#define INGLE_FIRE_SPLINE_H

#include "fire/fire.h"

/// A place along a spline is in 2^SPLINE_BITS-ths of the distance between knots.
enum { SPLINE_BITS = 10, SPLINE_ONE = 1 << SPLINE_BITS };

typedef enum { SPLINE_VALUE, SPLINE_SLOPE, SPLINE_KINDS } spline_kind;

/// The weights of the four knots around `place`: the one before it is the second.
static inline spline_weights spline_at(spline_kind kind, int place) {
    int t = (place & (SPLINE_ONE - 1)) << (15 - SPLINE_BITS), s = 32768 - t;
    int tt = t * t >> 15, ss = s * s >> 15, ttt = tt * t >> 15, sss = ss * s >> 15;
    if (kind == SPLINE_SLOPE)
        return (spline_weights){{(int16_t)(-ss / 2), (int16_t)(3 * tt / 2 - 2 * t),
                                 (int16_t)(2 * s - 3 * ss / 2), (int16_t)(tt / 2)}};
    return (spline_weights){{(int16_t)(sss / 6), (int16_t)(21845 - tt + ttt / 2),
                             (int16_t)(21845 - ss + sss / 2), (int16_t)(ttt / 6)}};
}

/// Where the centre of cell `i` of `count` lies among `knots` that span the same length, counted
/// from two knots before the first, so that its whole part, less 2, is the first of its four.
static inline int spline_place(int i, int count, int knots) {
    return (int)((2 * (int64_t)i + 1) * knots * (SPLINE_ONE / 2) / count) + SPLINE_ONE / 2;
}

/// What the resampling kernel needs to spread some knots over a row of `count` cells.
typedef struct {
    int count, knots;
    int32_t *firsts;
    spline_weights *weights;
} spline_plan;

/// False if there is no memory; the plan must be freed either way.
bool ingle_spline_plan(spline_plan *plan, spline_kind kind, int count, int knots);
void ingle_spline_free(spline_plan *plan);

/// Fills `to` from `knots`, of which it reads two more on either side.
void ingle_spline_spread(const ingle_fire *fire, const spline_plan *plan, int16_t *to,
                         const int16_t *knots);

#endif
