// What the parts of the SDL platform share.

#ifndef INGLE_SDL_SDL_H
#define INGLE_SDL_SDL_H

#include "display/window/window.h"
#include "video.h"

struct platform {
    SDL_Window *sdl;
    bool started;       ///< SDL's video was started for this window.
    SDL_Rect windowed;  ///< Where to go back to, if it filled the screen with no window manager.
    int buttons;
    char *dropped;  ///< The path in the last drop event.
};

/// Sets the sink's `refresh` from the display that the window is on.
void ingle_window_find_refresh(ingle_window *window);

/// Draws through the window's SDL_Renderer, making one if it has none. Adds to `work` as it goes.
/// `no_gpu` says that GL is known to be emulated, which spares finding that out.
ingle_status ingle_software_screen_create(SDL_Window *window, bool no_gpu, ingle_work *work,
                                          screen **out, ingle_report *report);

#endif
