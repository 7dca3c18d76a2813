// The masked write that fills, draws into and reads bit-plane pages.

#ifndef INGLE_KERNELS_PLANES_H
#define INGLE_KERNELS_PLANES_H

#include "kernels/target.h"

/// A pixel becomes (pixel & ~mask) | low[source & 15] | high[source >> 4]. The two tables can move
/// a source byte's bits to any planes, and each look-up is one shuffle.
typedef struct {
    uint8_t low[16], high[16];  ///< Their entries have no bits outside `mask`.
    uint8_t mask;
    uint8_t fixed_mask,
        fixed_bits;  ///< A pixel is skipped unless (pixel & fixed_mask) == fixed_bits.
    bool keyed;      ///< Whether a pixel is skipped if its source byte is `key`.
    uint8_t key;
    bool wide;  ///< `high` is not all zeros.
} plane_write;

typedef struct {
    /// `from` may be `to` only if every source byte selects the same bits and none is a key,
    /// because a vector form may write a pixel twice.
    void (*write)(uint8_t *to, const uint8_t *from, int count, const plane_write *how);
} planes_kernels;

/// The definition, which the vector forms use for rows shorter than a vector.
void ingle_planes_write(uint8_t *to, const uint8_t *from, int count, const plane_write *how);

void ingle_planes_scalar(planes_kernels *table);
void ingle_planes_avx2(planes_kernels *table);
void ingle_planes_128(planes_kernels *table);

#endif
