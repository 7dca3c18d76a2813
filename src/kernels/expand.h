// The kernels that turn indices into 32-bit pixels.

#ifndef INGLE_KERNELS_EXPAND_H
#define INGLE_KERNELS_EXPAND_H

#include <ingle/core/expand.h>

#include <string.h>

#include "kernels/block.h"

/// A palette in the two shapes that the kernels want.
typedef struct {
    _Alignas(64) uint32_t colors[256];  ///< Each entry's output bytes, in memory order.
    uint8_t channels[4][256];           ///< channels[c][i] is byte c of colors[i].
} color_table;

/// With `stream`, a kernel may use stores that bypass the caches, where alignment allows.
typedef struct {
    void (*fill_table)(color_table *table, const ingle_palette *palette, ingle_order order);
    /// Writes 4 bytes for each index.
    void (*plain)(const pixel_block *block, const color_table *table, bool stream);
    /// Writes a square of `scale` pixels a side, 2 or more, for each index.
    void (*scaled)(const pixel_block *block, const color_table *table, int scale, bool stream);
    /// As `plain`, for a palette that serves too few pixels to repay a whole table.
    void (*brief)(const pixel_block *block, const ingle_palette *palette, ingle_order order);
} expand_kernels;

void ingle_expand_scalar(expand_kernels *table);
void ingle_expand_avx2(expand_kernels *table);
void ingle_expand_avx512(expand_kernels *table);
void ingle_expand_128(expand_kernels *table);

/// Adjusts the AVX2 kernels for a CPU that works on each vector as two halves.
void ingle_expand_half_width_avx2(expand_kernels *table);

/// Adjusts them for a CPU that writes through its caches faster than past them.
void ingle_expand_zen3_avx2(expand_kernels *table);

/// The scalar `scaled`, which the others call for a block narrower than a vector.
void ingle_expand_scaled(const pixel_block *block, const color_table *table, int scale,
                         bool stream);

/// The AVX2 `plain` for rows too short for its shortcuts, which AVX-512 borrows.
void ingle_expand_narrow_avx2(const pixel_block *block, const color_table *table);

/// The scalar definition of a row, for the ends that fill no vector.
static ALWAYS_INLINE void expand_singly(uint8_t *to, const uint8_t *from, ptrdiff_t count,
                                        const color_table *table) {
    for (ptrdiff_t x = 0; x < count; x++) memcpy(to + 4 * x, &table->colors[from[x]], 4);
}

/// Whether every row of the output starts at a multiple of `size`, a power of two.
static inline bool rows_aligned(const pixel_block *block, size_t size) {
    return !(((uintptr_t)block->to | (uintptr_t)block->to_stride) & (size - 1));
}

/// How many pixels lie between `to` and the start of a cache line.
static inline int pixels_to_line(const uint8_t *to) {
    return (int)(-(uintptr_t)to % 64 / 4);
}

/// Completes a line of `count` squares by copying their top row, at `to`, to their other rows.
static inline void repeat_row(uint8_t *to, ptrdiff_t stride, int count, int scale) {
    for (int y = 1; y < scale; y++) memcpy(to + y * stride, to, (size_t)count * (size_t)scale * 4);
}

#endif
