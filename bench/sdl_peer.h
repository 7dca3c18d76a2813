// SDL2 and SDL3 behind one set of calls, so that both run the same races.

#ifndef BENCH_SDL_PEER_H
#define BENCH_SDL_PEER_H

#include <ingle/ingle.h>

typedef struct {
    /// A surface over packed pixels: indices, or with no palette, bytes B, G, R, A.
    void *(*wrap)(void *pixels, int width, int height, const ingle_palette *palette);
    /// Gives a surface a colour key, and has it run-length encoded.
    void (*set_key)(void *surface, uint8_t key);
    void (*blit)(void *from, void *to, int x, int y);
    /// Fills `to` with `from`, taking the nearest pixel.
    void (*stretch)(void *from, void *to);
    void (*destroy)(void *surface);
} sdl_peer;

const sdl_peer *sdl2_peer(void);

/// The library that the environment variable INGLE_SDL3 names, or null if it is not set.
const sdl_peer *sdl3_peer(void);

#endif
