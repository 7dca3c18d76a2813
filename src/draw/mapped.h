// Drawing a picture through a mapping. This does the clipping, and kernels do the sampling.

#ifndef INGLE_MAPPED_H
#define INGLE_MAPPED_H

#include <ingle/core/draw.h>

#include "kernels/kernels.h"

enum { MAX_MOSAIC = 256 };

typedef struct {
    ingle_surface source;  ///< Not empty.
    /// From the target's top left pixel. `u` and `v` are within 2^60. The steps are those of
    /// `ingle_transform_mapping`, flipped or not; or any at all, for a target of one row.
    ingle_mapping mapping;
    bool wrap_x, wrap_y;  ///< The source repeats along its own axis.
    blit_ink ink;
    int mosaic;              ///< Up to MAX_MOSAIC; 0 is 1.
    int mosaic_x, mosaic_y;  ///< Any square's corner, in the target.
} mapped_picture;

/// Draws by the rule of `ingle_mapping`. `target` is not empty, and shares no byte with the source.
void ingle_paint_mapped(const ingle_surface *target, const mapped_picture *picture);

static inline bool changes_indices(const blit_ink *ink) {
    return ink->offset || ink->remap || ink->shadow || ink->blend;
}

/// Draws a block with the cheapest kernel that does what `ink` says.
static inline void paint_block(const pixel_block *block, const blit_ink *ink) {
    const blit_kernels *blit = &ingle_kernels()->blit;
    if (changes_indices(ink))
        (ink->blend ? blit->blended : blit->inked)(block, ink);
    else if (ink->keyed)
        blit->keyed(block, ink->key);
    else
        blit->copy(block);
}

/// `m` samples the flipped picture. Gives the mapping that finds the same pixels in the picture as
/// it is stored, which is `width` by `height`.
static inline ingle_mapping flipped_mapping(ingle_mapping m, int flip, int width, int height) {
    bool diagonal = flip & INGLE_FLIP_DIAGONAL;
    int64_t last_u = (int64_t)(diagonal ? height : width) * INGLE_ONE - 1;
    int64_t last_v = (int64_t)(diagonal ? width : height) * INGLE_ONE - 1;
    if (flip & INGLE_FLIP_X) m = (ingle_mapping){last_u - m.u, m.v, -m.ux, m.vx, -m.uy, m.vy};
    if (flip & INGLE_FLIP_Y) m = (ingle_mapping){m.u, last_v - m.v, m.ux, -m.vx, m.uy, -m.vy};
    return diagonal ? (ingle_mapping){m.v, m.u, m.vx, m.ux, m.vy, m.uy} : m;
}

#endif
