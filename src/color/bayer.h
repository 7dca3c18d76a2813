// Ordered dithering: a pixel's entry depends on nothing but its colour and its place, so what is
// still in an animation stays still.

#ifndef INGLE_BAYER_H
#define INGLE_BAYER_H

#include "color/matcher.h"

typedef struct bayer_dither bayer_dither;

static inline ingle_status check_bayer(int side, ingle_report *report) {
    if (side == 0 || side == 2 || side == 4 || side == 8) return INGLE_OK;
    return ingle_fail(report, INGLE_INVALID, "a Bayer matrix is 2, 4 or 8 pixels a side");
}

/// A dither to the palette of `nearest`, which it borrows, with a matrix of this `side`. Give it to
/// `free`. Null if there is no memory.
bayer_dither *ingle_bayer_new(matcher *nearest, int side);

/// Matches `count` pixels from (`x`, `y`). Those that are not opaque, and those of a colour that
/// the palette has, are not dithered.
void ingle_bayer_row(bayer_dither *self, const ingle_color *pixels, uint8_t *to, int count, int x,
                     int y);

#endif
