// Where a frame goes in a window.

#ifndef INGLE_WINDOW_VIEW_H
#define INGLE_WINDOW_VIEW_H

#include <ingle/ingle.h>

/// How a frame is placed and scaled. Lengths are in the display's own pixels, from the top left.
typedef struct {
    int width, height;  ///< Of the whole window.
    ingle_rect picture;
    bool smooth;       ///< The frame is scaled linearly.
    bool sharp;        ///< It is enlarged `across` by `down` times, and that is scaled linearly.
    int across, down;  ///< 1 unless it is sharp.
    int scanlines;     ///< How dark the gaps between rows are, in percent.
} view;

typedef enum { FIT_WHOLE, FIT_SMOOTH, FIT_SHARP } view_fit;

/// A frame's size, and the shape of its pixels.
typedef struct {
    int width, height;
    ingle_rate aspect;  ///< Both terms are positive.
} frame_shape;

/// The frame's extent when the shorter side of each pixel is `scale`.
ingle_rect ingle_view_scaled(frame_shape shape, int scale);

/// Centres the frame in a window of `width` by `height`.
view ingle_view_fit(frame_shape shape, int width, int height, view_fit fit);

/// The alpha of the black that scanlines lay over row `y` of the picture, for a frame of `rows`
/// rows. The lower half of each of the frame's rows is a dark gap. A row of the picture is darkened
/// in proportion to how much of it lies in a gap.
uint8_t ingle_view_shade(const view *where, int rows, int y);

/// The part of the view's picture that shows `part` of a frame of `width` by `height`.
ingle_rect ingle_view_place(const view *where, int width, int height, ingle_rect part);

#endif
