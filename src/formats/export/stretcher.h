// Enlarging frames of any form, nearest pixel, as `ingle_surface_stretch` does indices, and
// laying them on a black canvas.

#ifndef INGLE_EXPORT_STRETCHER_H
#define INGLE_EXPORT_STRETCHER_H

#include <ingle/ingle.h>

/// The caller sets the fields before the gap, and zeroes the rest.
typedef struct {
    int width, height;
    ingle_rect area;  ///< What the picture fills: the whole, unless `on_black`.
    bool on_black;
    bool true_color_allowed;  ///< For a frame whose palette has no room for black.

    ingle_index_set changing;  ///< Entries that a stored picture does not keep black.
    int border;                ///< The entry round the picture, in `indices`.
    bool was_true_color, warned;
    ingle_palette palette;
    ingle_surface indices;
    ingle_color *colors;
    ingle_band *bands;
    int band_room;
} stretcher;

/// On black, makes the timeline of `stored` opaque, and notes which entries it and the ranges
/// change.
void ingle_stretcher_adopt(stretcher *self, ingle_picture *stored);

/// Replaces `frame`, whose damage is against the last one given, with one that lasts until the
/// next.
ingle_status ingle_stretch_frame(stretcher *self, ingle_frame *frame, ingle_report *report);

void ingle_stretcher_free(stretcher *self);

#endif
