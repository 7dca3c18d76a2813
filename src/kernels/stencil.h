#ifndef INGLE_KERNELS_STENCIL_H
#define INGLE_KERNELS_STENCIL_H

#include "kernels/target.h"

typedef struct {
    /// to[x] = max(0, floor(sum of taps[i][x] / tap_count) - decay), for 2 to 64 taps, none of
    /// which overlaps `to`. Gives whether any heat is left in the row.
    bool (*row)(uint8_t *to, const uint8_t *const *taps, int tap_count, int count, uint8_t decay);
} stencil_kernels;

void ingle_stencil_scalar(stencil_kernels *table);
void ingle_stencil_avx2(stencil_kernels *table);

#endif
