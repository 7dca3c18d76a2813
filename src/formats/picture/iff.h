// Deluxe Paint's two IFF pictures: ILBM, in bit planes, and PBM, a byte a pixel.

#ifndef INGLE_IFF_H
#define INGLE_IFF_H

#include "formats/picture/reader.h"

enum { IFF_MASK_PLANE = 1, IFF_MASK_COLOR = 2 };
enum { IFF_RAW = 0, IFF_BYTE_RUN = 1 };

/// The BMHD flag that says that CMAP has 8 bits a channel, not the Amiga's 4.
enum { IFF_FULL_COLORS = 0x80 };

typedef struct {
    bool chunky;  ///< PBM.
    int width, height, planes, masking, compression;
    bool ham;  ///< Hold and modify.
} iff_layout;

/// The bytes of one plane's row, or of a PBM's row.
static inline size_t iff_stride(const iff_layout *layout) {
    return (size_t)(layout->chunky ? (layout->width + 1) / 2 * 2 : (layout->width + 15) / 16 * 2);
}

/// How many of those make a row of the picture.
static inline int iff_strips(const iff_layout *layout) {
    return layout->chunky ? 1 : layout->planes + (layout->masking == IFF_MASK_PLANE);
}

/// The data of the next chunk, which is exhausted from the start if the file ends inside it.
static inline cursor iff_next_chunk(cursor *chunks) {
    skip_bytes(chunks, 4);
    uint32_t size = read_be32(chunks);
    cursor data = take_cursor(chunks, size);
    data.exhausted = chunks->exhausted;
    skip_bytes(chunks, size % 2);
    return data;
}

/// Adds the active ranges among `chunks` to `picture`, which has its palette.
ingle_status ingle_iff_read_ranges(cursor chunks, bool chunky, ingle_picture *picture,
                                   ingle_report *report);

/// Decodes `body` into the reader's picture, which has its palette and ranges, or its colours.
ingle_status ingle_iff_read_body(reader *in, const iff_layout *layout, cursor body);

#endif
