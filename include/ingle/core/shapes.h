// Circles, polygons and flood fill. They clip as the calls in draw.h do.

#ifndef INGLE_CORE_SHAPES_H
#define INGLE_CORE_SHAPES_H

#include <ingle/core/failure.h>
#include <ingle/core/surface.h>

#ifdef __cplusplus
extern "C" {
#endif

// All but the flood fill allocate nothing and ignore an invalid target. Their cost depends on the
// rows that they cross in the target, and not on their size. The outline of a rectangle, an ellipse
// or a circle is made of the filled shape's own pixels: those that have a neighbour outside it to
// the left, to the right, above or below.

/// Draws the outline of what `ingle_fill` fills.
INGLE_API void ingle_rectangle(ingle_surface target, ingle_rect rect, uint8_t index);

/// Sets each pixel whose centre lies in the ellipse that fits `rect`. The one or two middle rows
/// and columns are always whole, so that even a thin ellipse reaches all four sides.
INGLE_API void ingle_fill_ellipse(ingle_surface target, ingle_rect rect, uint8_t index);

/// Draws the outline of what `ingle_fill_ellipse` fills.
INGLE_API void ingle_ellipse(ingle_surface target, ingle_rect rect, uint8_t index);

/// Fills the ellipse that is 2 * `radius` + 1 pixels each way, about the pixel (x, y).
INGLE_API void ingle_fill_circle(ingle_surface target, int x, int y, int radius, uint8_t index);

/// Draws the outline of what `ingle_fill_circle` fills.
INGLE_API void ingle_circle(ingle_surface target, int x, int y, int radius, uint8_t index);

typedef struct {
    int x, y;
} ingle_point;

/// Sets each pixel whose centre lies inside a polygon, by the even-odd rule.
///
/// A point stands for the top left corner of its pixel, and a centre that lies exactly on an edge
/// counts as lying to the right of it. So polygons that share edges neither overlap nor leave gaps.
INGLE_API void ingle_fill_polygon(ingle_surface target, const ingle_point *points, int count,
                                  uint8_t index);

/// Joins each point to the next, and the last to the first, with `ingle_line`.
INGLE_API void ingle_polygon(ingle_surface target, const ingle_point *points, int count,
                             uint8_t index);

/// Sets the pixel (x, y) to `index`, and with it every pixel of the same index that is connected to
/// it horizontally or vertically. Does nothing if (x, y) is outside the target. Gives INGLE_INVALID
/// for an invalid target, and INGLE_NO_MEMORY with only part of the area filled.
INGLE_API ingle_status ingle_flood_fill(ingle_surface target, int x, int y, uint8_t index);

#ifdef __cplusplus
}
#endif

#endif
