// SDL's virtual gamepads, which reach a program by the same path as real ones.

#ifndef TESTS_VIRTUAL_PAD_H
#define TESTS_VIRTUAL_PAD_H

#include "display/sdl/version_input.h"

/// The strengths that a virtual pad's slow and fast motors were last given.
extern int virtual_motors[2];

/// Buttons and axes are numbered as SDL's gamepads' are. A trigger rests at -32768.
SDL_Joystick *plug_pad(const char *name);
void unplug_pad(SDL_Joystick *pad);
void set_pad_button(SDL_Joystick *pad, int button, bool down);
void set_pad_axis(SDL_Joystick *pad, int axis, int value);

#endif
