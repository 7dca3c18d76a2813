// What a page tells its WebAssembly module of the fire to burn.
//
// A recipe is these numbers, each of 64 bits and little-endian; then the palette's 1024 bytes; then
// the mask's and the artwork's pixels, if it has them, at the fire's size. A page holds both the
// recipe and its reader, so the layout is free to change.

#ifndef INGLE_HTML_RECIPE_H
#define INGLE_HTML_RECIPE_H

#include <ingle/core/fire.h>

typedef struct {
    int64_t preset, width, height, decay, wind, seed, shape, transparent, sparks, time_lapse;
    int64_t taps, has_offsets, offsets[INGLE_MAX_TAPS][2];
    int64_t has_palette, has_ramp, ramp_count, has_mask, has_artwork;
    int64_t loop, start, length, fps[2], speed[2];
} fire_recipe;

#endif
