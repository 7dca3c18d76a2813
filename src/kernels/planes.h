// The masked write that fills, draws into and reads bit-plane pages.

#ifndef INGLE_KERNELS_PLANES_H
#define INGLE_KERNELS_PLANES_H

#include "kernels/target.h"

/// Moving bits about treats each half of a byte separately, so two 16-entry tables do it for any
/// layout, and each is one shuffle.
typedef struct {
    uint8_t low[16], high[16];  ///< A source byte's halves select bits, all within `mask`.
    uint8_t mask;               ///< The bits that those replace.
    uint8_t fixed_mask;         ///< A pixel is written only if these bits of it
    uint8_t fixed_bits;         ///< equal these,
    bool keyed;                 ///< and, if this is set,
    uint8_t key;                ///< its source byte is not this.
    bool wide;                  ///< `high` is not all zeros.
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
