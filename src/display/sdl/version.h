// SDL2 or SDL3, as INGLE_SDL says. The rest of the library uses SDL3's names, and a function from
// here where a call's arguments or meaning differ.

#ifndef INGLE_SDL_VERSION_H
#define INGLE_SDL_VERSION_H

#include <stdbool.h>

#if INGLE_SDL == 3

#include <SDL3/SDL.h>

/// Whether a call succeeded that gives a status: true in SDL3, and 0 in SDL2.
#define sdl_ok(call) (call)

#else

#include <SDL.h>

#define sdl_ok(call) ((call) >= 0)

#endif

#endif
