// The kernels that find which indices a surface holds, and that stretch its rows.

#ifndef INGLE_KERNELS_SURFACE_H
#define INGLE_KERNELS_SURFACE_H

#include "kernels/block.h"

enum { PICK_GROUP = 16 };

typedef struct {
    /// The indices in a rectangle of at least one pixel.
    ingle_index_set (*indices)(const uint8_t *from, ptrdiff_t stride, int width, int height);
    /// to[x] = from[starts[x / PICK_GROUP] + picks[x]], for whole groups. Each pick is under
    /// PICK_GROUP, and that many bytes may be read at each start.
    void (*pick)(uint8_t *to, const uint8_t *from, const uint16_t *starts, const uint8_t *picks,
                 int groups);
} surface_kernels;

void ingle_surface_scalar(surface_kernels *table);
void ingle_surface_avx2(surface_kernels *table);
void ingle_surface_128(surface_kernels *table);

/// Sets seen[i] to 255 for each index i. Plain stores do not wait for one another, as updates of
/// one word of bits would.
static ALWAYS_INLINE void mark_seen(uint8_t *restrict seen, const uint8_t *from, int count) {
#pragma GCC unroll 16
    for (int x = 0; x < count; x++) seen[from[x]] = 255;
}

#endif
