// Scaling and turning, and the one rule by which pixels are sampled.

#ifndef INGLE_CORE_TRANSFORM_H
#define INGLE_CORE_TRANSFORM_H

#include <ingle/core/surface.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The value 1 in the 16.16 fixed point that scales, angles, cameras and parallax use.
#define INGLE_ONE 65536

#define INGLE_MIN_SCALE (INGLE_ONE / 256)
#define INGLE_MAX_SCALE (INGLE_ONE * 256)

/// Scales a picture and then turns it, about a pivot that stays where it was. Zeroed, it does
/// nothing. Flips come before it.
typedef struct {
    /// From INGLE_MIN_SCALE to INGLE_MAX_SCALE. Default: INGLE_ONE; for `scale_y`, `scale_x`.
    int scale_x, scale_y;
    int angle;  ///< Clockwise. INGLE_ONE is a whole turn, and any value will do.
    /// In pixels from the picture's top left corner, up to 2^28 either way. The pivot lies on a
    /// corner between pixels, so half of an even width and height is the exact middle.
    int pivot_x, pivot_y;
} ingle_transform;

/// The sampling rule: the pixel (x, y) that is drawn shows the picture's pixel
///
///     floor((u + x * ux + y * uy) / INGLE_ONE), floor((v + x * vx + y * vy) / INGLE_ONE)
///
/// and is left alone if that lies outside the picture.
typedef struct {
    int64_t u, v;
    int ux, vx, uy, vy;
} ingle_mapping;

/// The mapping of `transform` for a picture whose top left corner, untransformed, lies at (x, y).
/// Each pixel shows what lies under its centre. Moving (x, y) moves the result and changes nothing
/// else. Scales out of range are brought within it.
INGLE_API ingle_mapping ingle_transform_mapping(ingle_transform transform, int x, int y);

/// The sine of `angle`, from -INGLE_ONE to INGLE_ONE. An angle of INGLE_ONE is a whole turn. It is
/// within 1 of the true value, exact at quarter turns, and the same on every CPU.
INGLE_API int ingle_sine(int angle);

static inline int ingle_cosine(int angle) {
    return ingle_sine((angle & (INGLE_ONE - 1)) + INGLE_ONE / 4);
}

#ifdef __cplusplus
}
#endif

#endif
