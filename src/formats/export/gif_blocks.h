// The bytes of a GIF, around its codes.

#ifndef INGLE_EXPORT_GIF_BLOCKS_H
#define INGLE_EXPORT_GIF_BLOCKS_H

#include "formats/byte_writer.h"
#include "gif_image.h"

typedef struct {
    int width, height;  ///< After scaling.
    const gif_table *global;
    int plays;  ///< 0 is for ever.
    ingle_rate aspect;
    ingle_ranges ranges;
} gif_header;

/// Warns, without the file's name, of an aspect or ranges that do not fit.
void ingle_gif_emit_header(byte_writer *out, const gif_header *header, ingle_report *report);

void ingle_gif_emit_image(byte_writer *out, const gif_image *image, const lzw_stream *codes);

static inline void gif_emit_trailer(byte_writer *out) {
    emit_u8(out, 0x3b);
}

#endif
