// What looks different between two frames, whatever their indices and palettes.

#ifndef INGLE_EXPORT_CHANGE_H
#define INGLE_EXPORT_CHANGE_H

#include <ingle/ingle.h>

/// A frame's indices and palette, or else its colours. Two that are compared have the same form.
typedef struct {
    ingle_surface surface;
    ingle_palette palette;
    ingle_color *colors;  ///< Packed. If not null, the surface gives only the size.
} frame_view;

static inline ingle_color *view_row(const frame_view *frame, int y) {
    return frame->colors + (size_t)y * (size_t)frame->surface.width;
}

/// Makes a view that owns its indices hold their colours instead, so that it can follow frames
/// of any form. One that has a size and no indices becomes clear.
ingle_status ingle_view_expand(frame_view *frame, ingle_report *report);

/// Copies the colours inside `area` of a frame of any form to an expanded view.
void ingle_view_read(frame_view *to, const ingle_frame *frame, ingle_rect area);

void ingle_view_free(frame_view *frame);

/// Copies the palette of `from`, and its pixels inside `area`.
void ingle_view_update(frame_view *to, const frame_view *from, ingle_rect area);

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
ingle_rect ingle_visible_change(const frame_view *before, const frame_view *after, ingle_rect area);

/// Whether no colour inside `area` differs. It stops at the first row that does.
bool ingle_look_alike(const frame_view *before, const frame_view *after, ingle_rect area);

/// Whether to write `area` of two expanded views as a clear layer that holds only the changes:
/// under half of its pixels change, and all of those become opaque.
bool ingle_blending_pays(const frame_view *before, const frame_view *after, ingle_rect area);

/// Bounds of the pixels inside `area` whose indices differ.
ingle_rect ingle_index_change(ingle_surface before, ingle_surface after, ingle_rect area);

/// Bounds of the pixels inside `area` that are opaque in `before` and clear in `after`.
/// With no `after`, that is all the opaque ones.
ingle_rect ingle_vanished_bounds(const frame_view *before, const frame_view *after,
                                 ingle_rect area);

#endif
