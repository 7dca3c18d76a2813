// The kernel of the stencil fires: each cell becomes the mean of its taps, less the decay.

#ifndef INGLE_KERNELS_STENCIL_H
#define INGLE_KERNELS_STENCIL_H

#include "kernels/target.h"

typedef struct {
    /// to[x] = max(0, floor(sum of taps[i][x] / tap_count) - decay), for 2 to 64 taps, none of
    /// which overlaps `to`.
    void (*row)(uint8_t *to, const uint8_t *const *taps, int tap_count, int count, uint8_t decay);
} stencil_kernels;

void ingle_stencil_scalar(stencil_kernels *table);
void ingle_stencil_avx2(stencil_kernels *table);
void ingle_stencil_avx512(stencil_kernels *table);
void ingle_stencil_128(stencil_kernels *table);

/// The scalar `row`, which the others call for one narrower than a vector.
void ingle_stencil_row(uint8_t *to, const uint8_t *const *taps, int tap_count, int count,
                       uint8_t decay);

enum { RECIPROCAL_SHIFT = 4 };

/// Division of a sum of bytes by their number, as `sum * factor >> 16 >> shift`.
typedef struct {
    uint16_t factor;
    int shift;
} reciprocal;

/// The factor is rounded up, so a quotient is too large by less than sum / 2^(16 + shift). Its
/// whole part is still right while that error is below 1 / tap_count, which needs no shift for up
/// to 16 taps, and a shift of 4 for up to 64.
static inline reciprocal reciprocal_of(int tap_count) {
    int shift = tap_count > 16 ? RECIPROCAL_SHIFT : 0;
    return (reciprocal){(uint16_t)(((65536 << shift) + tap_count - 1) / tap_count), shift};
}

/// Calls an inlined `row` so that each built-in stencil gets a loop of its own, unrolled.
#define WITH_CONSTANT_TAPS(row, to, taps, tap_count, count, decay)                                 \
    ((tap_count) == 3   ? row(to, taps, 3, count, decay)                                           \
     : (tap_count) == 4 ? row(to, taps, 4, count, decay)                                           \
     : (tap_count) == 5 ? row(to, taps, 5, count, decay)                                           \
     : (tap_count) == 8 ? row(to, taps, 8, count, decay)                                           \
                        : row(to, taps, tap_count, count, decay))

#endif
