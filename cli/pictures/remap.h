// Moving pixels to the nearest colours of a given palette.

#ifndef CLI_REMAP_H
#define CLI_REMAP_H

#include "options/values.h"

/// Gives `picture` the palette `target`, with a clear entry added, or in a full palette made,
/// if it needs one.
/// Each index moves to the nearest colour; one whose colour is the same there stays.
void remap_indices(ingle_picture *picture, const palette_value *target);

/// The same from true colour, for a picture of the pixels' size, with or without error diffusion.
ingle_status remap_pixels(const ingle_color *pixels, ingle_picture *picture,
                          const palette_value *target, bool dither, ingle_report *report);

/// Drops the entries that no pixel uses, keeping the order of the rest.
void drop_unused_colors(ingle_picture *picture);

#endif
