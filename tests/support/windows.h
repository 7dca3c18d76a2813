// Windows that need no display, and what they show.

#ifndef TESTS_WINDOWS_H
#define TESTS_WINDOWS_H

#include <ingle/display.h>

#include "check.h"
#include "display/sdl/version.h"

/// A cmocka group setup and teardown. Between them SDL draws off screen, on the CPU.
int start_offscreen_video(void **state);
int stop_offscreen_video(void **state);

/// The SDL window behind `window`.
SDL_Window *sdl_window_of(ingle_window *window);

/// What a window showed last.
typedef struct {
    int width, height;
    ingle_color *pixels;  ///< Packed from the top row, to `free`.
} screenshot;

screenshot take_screenshot(ingle_window *window);

/// A pixel as 0xRRGGBB.
uint32_t shown_at(screenshot shot, int x, int y);

/// Fails unless the window is black but for `surface`, each pixel `across` by `down`, at (x, y).
void assert_window_shows(ingle_window *window, ingle_surface surface, const ingle_palette *palette,
                         int x, int y, int across, int down);

#endif
