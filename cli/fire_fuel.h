// Masks for the fire, from words and from pictures. Each is a new surface for `ingle_surface_free`.

#ifndef CLI_FIRE_FUEL_H
#define CLI_FIRE_FUEL_H

#include "options/values.h"

/// `text`, wrapped to suit a fire of `size` (0x0 if none was given), with room for its flames.
ingle_status fuel_from_text(const char *text, const char *font, size_value size,
                            ingle_surface *mask, ingle_report *report);

/// Whatever stands out from the background of the picture at `path`, with room for its flames.
/// A picture of exactly `size` was drawn for this fire, and keeps its layout.
ingle_status fuel_from_picture(const char *path, size_value size, ingle_surface *mask,
                               ingle_report *report);

/// The same for a picture that is to be seen among its flames. The mask and `*artwork` both have
/// exactly `size`. `*artwork`, which the caller frees, holds the picture's own colours where it
/// burns, and is clear elsewhere.
ingle_status fuel_from_artwork(const char *path, size_value size, ingle_surface *mask,
                               ingle_color **artwork, ingle_report *report);

#endif
