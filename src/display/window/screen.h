// What a window asks of a renderer.

#ifndef INGLE_WINDOW_SCREEN_H
#define INGLE_WINDOW_SCREEN_H

#include "view.h"

typedef struct screen screen;

/// A screen keeps the last frame that it was given, so it can paint it again at any time.
struct screen {
    /// Takes a frame whose colours are opaque. If `scene` is not null, the frame has no pixels and
    /// the screen draws the scene. Only a screen that `draws_scenes` is given one.
    ingle_status (*load)(screen *self, ingle_scene *scene, const ingle_frame *frame,
                         ingle_report *report);
    /// The window's size in the display's own pixels.
    void (*measure)(screen *self, int *width, int *height);
    /// Shows the frame, on black. It may wait for the display's refresh.
    void (*paint)(screen *self, const view *where);
    /// Optional. Lets go of textures that the system has lost. The next frame has null damage.
    void (*reset)(screen *self);
    void (*destroy)(screen *self);
    bool draws_scenes;
    bool lost;  ///< Painting found that the system had lost the frame. Loading one mends that.
};

#endif
