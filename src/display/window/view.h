// Where a frame goes in a window.

#ifndef INGLE_WINDOW_VIEW_H
#define INGLE_WINDOW_VIEW_H

#include <ingle/ingle.h>

/// All in the display's own pixels, from the top left.
typedef struct {
    int width, height;  ///< Of the whole window.
    ingle_rect picture;
    bool smooth;
} view;

/// A frame's size, and the shape of its pixels.
typedef struct {
    int width, height;
    ingle_rate aspect;  ///< Both terms are positive.
} frame_shape;

/// The frame's extent when the shorter side of each pixel is `scale`.
ingle_rect ingle_view_scaled(frame_shape shape, int scale);

/// Centres the frame in a window of `width` by `height`.
view ingle_view_fit(frame_shape shape, int width, int height, bool smooth);

/// The part of the view's picture that shows `part` of a frame of `width` by `height`.
ingle_rect ingle_view_place(const view *where, int width, int height, ingle_rect part);

#endif
