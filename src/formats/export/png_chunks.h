// The parts of a PNG that an APNG and a sprite sheet share. libpng writes neither an animation nor
// a palette that is known only after the pixels.

#ifndef INGLE_EXPORT_PNG_CHUNKS_H
#define INGLE_EXPORT_PNG_CHUNKS_H

#include "exporter.h"
#include "shared_palette.h"

enum { PNG_FILTER_NONE = 0, PNG_FILTER_UP = 2 };

void ingle_png_emit_chunk(byte_writer *out, const char *type, const uint8_t *data, size_t size);

/// Writes all that comes before the pixels, which are RGBA if `shared` has overflowed.
/// Warns if that, or a change of palette, loses something of stored frames.
ingle_status ingle_png_emit_header(exporter *owner, int width, int height,
                                   const shared_palette *shared, ingle_report *report);

/// Writes `count` indices, each `scale` times: through `map`, or if that is null as RGBA.
void ingle_png_fill_row(uint8_t *to, const uint8_t *from, int count, int scale, const uint8_t *map,
                        const ingle_palette *palette);

#endif
