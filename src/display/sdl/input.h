// What input.c takes from keyboard.c and gamepads.c. An event of type 0 is no event.

#ifndef INGLE_SDL_INPUT_H
#define INGLE_SDL_INPUT_H

#include "sdl.h"
#include "version_input.h"

ingle_event ingle_keyboard_event(const SDL_KeyboardEvent *keyboard);

ingle_status ingle_gamepads_start(ingle_window *window, ingle_report *report);
void ingle_gamepads_stop(ingle_window *window);

/// Opens one gamepad that is plugged in and has no number yet. `self` may be null.
ingle_event ingle_gamepads_arrival(gamepads *self);

/// The event that `from` amounts to, if it is a gamepad's. `self` may be null.
ingle_event ingle_gamepads_event(gamepads *self, const SDL_Event *from);

#endif
