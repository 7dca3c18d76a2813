// One palette for many frames, as APNG and a sprite sheet need, for as long as their colours fit.

#ifndef INGLE_EXPORT_SHARED_PALETTE_H
#define INGLE_EXPORT_SHARED_PALETTE_H

#include <ingle/ingle.h>

#include "core/color_map.h"

/// Begins as all zeros, and takes the first frame's palette. An entry is replaced only while no
/// pixel uses it, so frames that never change their palette keep their indices.
typedef struct {
    ingle_palette palette;
    int count;  ///< The entries that a file must hold.
    bool taken[256];
    color_map taken_colors;
    bool begun;
    bool renumbered;  ///< Some pixel has had to change its index.
    bool overflowed;  ///< Over 256 colours were used: the file must be in true colour.
} shared_palette;

/// Gives `color` an entry, `wanted` if it can. The result means nothing once it has overflowed.
uint8_t ingle_shared_palette_take(shared_palette *shared, ingle_color color, uint8_t wanted);

/// Whether adding a clear colour costs nothing that frames with `palette` could need.
bool ingle_shared_palette_can_clear(const shared_palette *shared, const ingle_palette *palette);

/// Gives an entry to each index of `surface`, in `map`.
void ingle_shared_palette_map(shared_palette *shared, ingle_surface surface,
                              const ingle_palette *palette, uint8_t map[256]);

/// Gives an entry to each of `count` colours, in `indices`. It stops if the palette overflows.
void ingle_shared_palette_index(shared_palette *shared, const ingle_color *colors, size_t count,
                                uint8_t *indices);

#endif
