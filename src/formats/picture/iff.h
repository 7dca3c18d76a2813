// IFF pictures: ILBM, in rows of bit planes; ACBM, in whole planes; PBM, a byte a pixel; and ANIM.

#ifndef INGLE_IFF_H
#define INGLE_IFF_H

#include "formats/picture/reader.h"

enum { IFF_MASK_PLANE = 1, IFF_MASK_COLOR = 2 };
enum { IFF_RAW = 0, IFF_BYTE_RUN = 1 };

/// The BMHD flag that says that CMAP has 8 bits a channel, not the Amiga's 4.
enum { IFF_FULL_COLORS = 0x80 };

/// Bits of the screen mode in a CAMG chunk.
enum { IFF_INTERLACE = 4, IFF_HALF_BRITE = 0x80, IFF_HAM = 0x800, IFF_HIRES = 0x8000 };

typedef struct {
    bool chunky;  ///< PBM.
    int width, height, planes, masking, compression;
    bool ham;           ///< Hold and modify.
    bool whole_planes;  ///< ACBM.
    int flags, transparent, pixel_width, pixel_height;
    uint32_t mode;
} iff_layout;

/// The bytes of one plane's row, or of a PBM's row.
static inline size_t iff_stride(const iff_layout *layout) {
    return (size_t)(layout->chunky ? (layout->width + 1) / 2 * 2 : (layout->width + 15) / 16 * 2);
}

/// How many of those make a row of the picture.
static inline int iff_strips(const iff_layout *layout) {
    return layout->chunky ? 1 : layout->planes + (layout->masking == IFF_MASK_PLANE);
}

static inline size_t iff_row_size(const iff_layout *layout) {
    return iff_stride(layout) * (size_t)iff_strips(layout);
}

static inline size_t iff_body_size(const iff_layout *layout) {
    return iff_row_size(layout) * (size_t)layout->height;
}

/// Whether entries 32 to 63 are the first 32 at half their brightness.
static inline bool iff_is_half_brite(const iff_layout *layout) {
    return layout->mode & IFF_HALF_BRITE && layout->planes == 6 && !layout->ham;
}

static inline ingle_color iff_halve(ingle_color color) {
    return (ingle_color){color.r / 2, color.g / 2, color.b / 2, color.a};
}

static inline bool iff_is_form(cursor head, const char *type) {
    return has_text(head, 0, "FORM") && has_text(head, 8, type);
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

/// The data of the first chunk called `name`; its address is null if there is none.
static inline cursor iff_find_chunk(cursor chunks, const char *name) {
    for (; chunks.left; iff_next_chunk(&chunks))
        if (has_text(chunks, 0, name)) return iff_next_chunk(&chunks);
    return (cursor){0};
}

/// Completes `layout`, which says what form `chunks` are of, and allocates the reader's picture.
ingle_status ingle_iff_begin(reader *in, cursor chunks, iff_layout *layout);

/// Sets the colours of a CMAP chunk, or greys if it has none, and their count.
void ingle_iff_read_palette(cursor data, const iff_layout *layout, ingle_picture *picture);

/// Whether `chunks` have palettes by row.
bool ingle_iff_has_bands(cursor chunks);

/// Gives `picture`, which has its palette, a band from each row at which `chunks` change it.
ingle_status ingle_iff_read_bands(cursor chunks, const iff_layout *layout, ingle_picture *picture,
                                  ingle_report *report);

/// Adds the active ranges among `chunks` to `picture`, which has its palette.
ingle_status ingle_iff_read_ranges(cursor chunks, bool chunky, ingle_picture *picture,
                                   ingle_report *report);

/// Decodes `body` into the reader's picture, which has its palette and ranges, or its colours.
ingle_status ingle_iff_read_body(reader *in, const iff_layout *layout, cursor body);

/// Decompresses `body` to the `iff_body_size` bytes at `to`.
ingle_status ingle_iff_unpack(const iff_layout *layout, cursor body, uint8_t *to,
                              ingle_report *report);

/// The same as `ingle_iff_read_body`, for a body that has been decompressed.
ingle_status ingle_iff_read_unpacked(reader *in, const iff_layout *layout, const uint8_t *body);

#endif
