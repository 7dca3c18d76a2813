#ifndef INGLE_KERNELS_EXPAND_H
#define INGLE_KERNELS_EXPAND_H

#include <ingle/core/expand.h>

#include "kernels/target.h"

/// A palette as the kernels want it: each entry holds its output bytes in memory order.
typedef struct {
    _Alignas(64) uint32_t colors[256];
} color_table;

typedef struct {
    /// Writes 4 bytes for each of `count` indices.
    void (*row)(uint8_t *to, const uint8_t *from, int count, const color_table *table);
    /// Writes a square of `scale` pixels a side, 2 or more, for each of `count` indices.
    void (*scaled)(uint8_t *to, ptrdiff_t stride, const uint8_t *from, int count, int scale,
                   const color_table *table);
} expand_kernels;

void ingle_expand_scalar(expand_kernels *table);
void ingle_expand_avx2(expand_kernels *table);

void ingle_color_table_fill(color_table *table, const ingle_palette *palette, ingle_order order);

/// `ingle_expand` after its checks, for a caller that uses one table for many rectangles.
void ingle_expand_with(const color_table *table, ingle_surface source, uint8_t *to,
                       ptrdiff_t stride, int scale);

#endif
