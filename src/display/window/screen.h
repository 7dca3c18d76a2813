// What a window asks of a renderer.

#ifndef INGLE_WINDOW_SCREEN_H
#define INGLE_WINDOW_SCREEN_H

#include "video.h"
#include "view.h"

typedef struct screen screen;

/// A screen keeps the last frame that it was given, so it can paint it again at any time.
struct screen {
    /// Takes a frame whose colours are opaque. Only GL is given a scene, which the frame poses.
    ingle_status (*load)(screen *self, ingle_scene *scene, const ingle_frame *frame,
                         ingle_report *report);
    /// The window's size in the display's own pixels.
    void (*measure)(screen *self, int *width, int *height);
    /// Shows the frame, on black. It may wait for the display's refresh.
    void (*paint)(screen *self, const view *where);
    /// Optional. Lets go of textures that the system has lost. The next frame has null damage.
    void (*reset)(screen *self);
    void (*destroy)(screen *self);
};

/// Draws through the window's SDL_Renderer, making one if it has none. Adds to `work` as it goes.
ingle_status ingle_software_screen_create(SDL_Window *window, ingle_work *work, screen **out,
                                          ingle_report *report);

/// Draws with a GL context of its own, in a window that has SDL_WINDOW_OPENGL.
ingle_status ingle_gl_screen_create(SDL_Window *window, ingle_work *work, screen **out,
                                    ingle_report *report);

#endif
