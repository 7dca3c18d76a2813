// What the parts of the SDL platform share.

#ifndef INGLE_SDL_SDL_H
#define INGLE_SDL_SDL_H

#include "display/window/window.h"
#include "version_input.h"
#include "video.h"

struct platform {
    SDL_Window *sdl;
    bool started;       ///< SDL's video was started for this window.
    SDL_Rect windowed;  ///< Where to go back to, if it filled the screen with no window manager.
    int buttons;        ///< The mouse's, as the events so far have left them.
    char *event_text;   ///< The path or text that the last event points to.
};

/// Sets the sink's `refresh` from the display that the window is on.
void ingle_window_find_refresh(ingle_window *window);

/// Draws through the window's SDL_Renderer, making one if it has none. Adds to `work` as it goes.
/// `no_gpu` says that GL is known to be emulated, which spares finding that out.
ingle_status ingle_software_screen_create(SDL_Window *window, bool no_gpu, ingle_workers workers,
                                          ingle_work *work, screen **out, ingle_report *report);

// What input.c takes from keyboard.c and gamepads.c. An event of type 0 is no event.

ingle_event ingle_keyboard_event(const SDL_KeyboardEvent *keyboard);

ingle_status ingle_gamepads_start(ingle_window *window, ingle_report *report);
void ingle_gamepads_stop(ingle_window *window);

/// Opens one gamepad that is plugged in and has no number yet. `self` may be null.
ingle_event ingle_gamepads_arrival(gamepads *self);

/// The event that `from` amounts to, if it is a gamepad's. `self` may be null.
ingle_event ingle_gamepads_event(gamepads *self, const SDL_Event *from);

#endif
