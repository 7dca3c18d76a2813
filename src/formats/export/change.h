// What looks different between two frames, whatever their indices and palettes.

#ifndef INGLE_EXPORT_CHANGE_H
#define INGLE_EXPORT_CHANGE_H

#include <ingle/ingle.h>

/// A frame's indices and palette.
typedef struct {
    ingle_surface surface;
    ingle_palette palette;
} snapshot;

/// Copies the palette of `from`, and its indices inside `area`.
void ingle_snapshot_update(snapshot *to, const snapshot *from, ingle_rect area);

/// A number for each index of two palettes, the same where their colours are the same.
typedef struct {
    uint16_t before[256], after[256];
    bool same_palette;
} color_match;

void ingle_match_colors(const ingle_palette *before, const ingle_palette *after,
                        color_match *match);

/// Bounds of all that a frame's damage allows to look different.
ingle_rect ingle_damage_bounds(const ingle_frame *frame);

/// Bounds of the pixels inside `area` whose colours differ.
ingle_rect ingle_visible_change(const snapshot *before, const snapshot *after, ingle_rect area);

/// Whether there are none. It stops at the first row that tells.
bool ingle_look_alike(const snapshot *before, const snapshot *after, ingle_rect area);

/// Bounds of the pixels inside `area` whose indices differ.
ingle_rect ingle_index_change(ingle_surface before, ingle_surface after, ingle_rect area);

/// Bounds of the pixels inside `area` that are opaque in `before` and clear in `after`.
/// With no `after`, that is all the opaque ones.
ingle_rect ingle_vanished_bounds(const snapshot *before, const snapshot *after, ingle_rect area);

#endif
