// Blits, rectangles and lines.
//
// Each call clips to its target, at any coordinates, and touches no byte outside it. So to clip to
// a rectangle, draw into `ingle_surface_crop` of the target with x and y moved to match. Threads
// may draw into disjoint crops of one surface at once, such as strips of rows, and get the bytes
// that one thread would, provided that no source lies in another thread's crop.

#ifndef INGLE_CORE_DRAW_H
#define INGLE_CORE_DRAW_H

#include <ingle/core/blend.h>
#include <ingle/core/transform.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Flags that combine into the eight ways to flip or turn a picture. As in Tiled, the diagonal flip
/// is applied first, so INGLE_FLIP_DIAGONAL | INGLE_FLIP_X is a quarter turn clockwise.
enum {
    INGLE_FLIP_X = 1,        ///< Swaps left and right.
    INGLE_FLIP_Y = 2,        ///< Swaps top and bottom.
    INGLE_FLIP_DIAGONAL = 4  ///< Swaps x and y, and with them width and height.
};

typedef struct {
    ingle_surface target, source;
    int x, y;  ///< Where the top left corner of the flipped `rect` lands in the target.
    /// The part of the source to draw. Any of it that lies outside the source is left undrawn.
    /// Default: all of it.
    ingle_rect rect;
    int flip;    ///< INGLE_FLIP_ flags.
    int offset;  ///< Added to each index drawn, modulo 256, after `remap`.
    /// Optional, 256 entries: index i is drawn as remap[i], after the key is tested.
    const uint8_t *remap;
    bool keyed;  ///< Leaves the target alone wherever the source holds `key`.
    uint8_t key;
    /// Uses only the source's shape: the target's own indices under it are passed through `remap`
    /// and `offset`. With a darkening `remap`, that draws a shadow.
    bool shadow;
    /// Draws in coarse squares of this side, up to 256, on a grid that starts at (x, y). A square
    /// takes the index of its top left pixel, and is left undrawn if that pixel would be. Default:
    /// 1.
    int mosaic;
    /// Optional: a table that mixes each index, after `remap` and `offset`, with the index under
    /// it.
    const ingle_blend_table *blend;
    const ingle_transform *transform;  ///< Optional: scales and turns the flipped `rect`.
} ingle_blit_desc;

/// Draws the source onto the target.
///
/// The two may overlap: the result is as if the source had been copied first. That is the only case
/// in which the call allocates, and so may give INGLE_NO_MEMORY. Gives INGLE_INVALID for an invalid
/// surface, a negative size in `rect`, an unknown flag or a `mosaic` out of range. A failed call
/// draws nothing.
INGLE_API ingle_status ingle_blit(const ingle_blit_desc *desc);

/// Sets the pixels of `target` inside `rect` to `index`. Ignores an invalid target.
INGLE_API void ingle_fill(ingle_surface target, ingle_rect rect, uint8_t index);

/// Draws a line one pixel thick, both ends included. Ignores an invalid target.
///
/// Each step along the longer axis sets the pixel nearest to the true line. The same pixels are set
/// however the line is clipped, and whichever end comes first.
INGLE_API void ingle_line(ingle_surface target, int x0, int y0, int x1, int y1, uint8_t index);

#ifdef __cplusplus
}
#endif

#endif
