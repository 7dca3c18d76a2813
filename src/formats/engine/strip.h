// A picture's motion as a strip of palettes, one for each equal step of a loop.

#ifndef INGLE_ENGINE_STRIP_H
#define INGLE_ENGINE_STRIP_H

#include <ingle/formats/engine.h>

typedef struct {
    ingle_picture picture;  ///< The indices, with the ranges and timeline that colour them.
    ingle_time length;      ///< Of the loop, as it is played.
    int rows;
    ingle_palette *palettes;  ///< Each is what a player shows at the moment its row begins.
} palette_strip;

/// Reads the reel of `desc`, which stays the caller's. Free `strip` after a failure too.
ingle_status ingle_strip_make(const ingle_engine_desc *desc, palette_strip *strip,
                              ingle_report *report);

void ingle_strip_free(palette_strip *strip);

#endif
