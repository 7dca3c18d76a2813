// Starting SDL's video without its side effects.

#ifndef INGLE_SDL_VIDEO_H
#define INGLE_SDL_VIDEO_H

#include "version.h"
#include <ingle/ingle.h>

/// Gives INGLE_UNAVAILABLE if the program's calls reach another version of SDL than the library
/// was built for, or if `window`, which may be null, is not that SDL's.
ingle_status ingle_video_check(SDL_Window *window, ingle_report *report);

/// Starts a driver whose windows can be seen. Each success needs an `ingle_video_stop`.
ingle_status ingle_video_start_visible(ingle_report *report);

/// Starts the driver that needs no display, or joins one that is running or that the user named.
ingle_status ingle_video_start_offscreen(ingle_report *report);

void ingle_video_stop(void);

/// A window that is yet to be made.
typedef struct {
    const char *title;
    int width, height;
    Uint32 flags;
} window_plan;

/// SDL2 sends SDL_QUIT only when its last window closes, and it counts hidden windows too. While a
/// watch runs, closing the last visible window sends SDL_QUIT, as it does in SDL3.
typedef struct {
    Uint32 last_id;  ///< No window that has been shown has a higher one.
} quit_watch;

void ingle_quit_watch_start(quit_watch *watch, SDL_Window *hidden);
void ingle_quit_watch_stop(quit_watch *watch);

#endif
