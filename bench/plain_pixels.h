// The loops that anyone would write, compiled for this very CPU.

#ifndef BENCH_PLAIN_PIXELS_H
#define BENCH_PLAIN_PIXELS_H

#include <ingle/ingle.h>

// Every surface here is packed.

void plain_expand(uint32_t *to, ingle_surface source, const uint32_t *colors);
void plain_expand_by_4(uint32_t *to, ingle_surface source, const uint32_t *colors);

/// Draws a sprite that lies wholly inside the screen.
void plain_keyed(ingle_surface screen, ingle_surface sprite, int left, int top, uint8_t key);

/// The same, but it writes every pixel, so the compiler can use vectors without AVX-512's masks.
void plain_keyed_branchless(ingle_surface screen, ingle_surface sprite, int left, int top,
                            uint8_t key);

/// One step of the 3-tap fire, for all but the last two rows of `from`.
void plain_fire_step(uint8_t *to, ingle_surface from, int decay);

#endif
