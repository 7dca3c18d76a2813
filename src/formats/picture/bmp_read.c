// Windows and OS/2 bitmaps of 1 to 32 bits.

#include <stdlib.h>

#include "formats/picture/registry.h"

enum { RAW, RLE8, RLE4, BIT_FIELDS, ALPHA_BIT_FIELDS = 6 };
enum { FILE_HEADER = 14, OS2_HEADER = 12, WINDOWS_HEADER = 40, OS2_LONG_HEADER = 64 };

typedef struct {
    uint32_t pixel_offset, header_size, compression, color_count;
    int64_t width, height;  ///< A negative height means that the top row comes first.
    int bits;
    int32_t across, down;  ///< Pixels a metre.
    uint32_t masks[4];     ///< Red, green, blue, alpha.
} bmp_header;

bool ingle_is_bmp(cursor head) {
    if (!has_text(head, 0, "BM")) return false;
    skip_bytes(&head, FILE_HEADER);
    return read_le32(&head) <= 124;
}

/// Bit fields end the longer headers, and follow one of 40 bytes.
static void read_masks(cursor *file, cursor *fields, bmp_header *header) {
    static const uint32_t five_bits[] = {0x7c00, 0x3e0, 0x1f, 0};
    static const uint32_t eight_bits[] = {0xff0000, 0xff00, 0xff, 0xff000000};
    memcpy(header->masks, header->bits == 16 ? five_bits : eight_bits, sizeof header->masks);
    if (header->compression != BIT_FIELDS && header->compression != ALPHA_BIT_FIELDS) return;
    if (header->bits == 24) return;  // Such files state masks, which no program heeds.
    cursor *from = header->header_size > WINDOWS_HEADER ? fields : file;
    for (int i = 0; i < 3; i++) header->masks[i] = read_le32(from);
    bool has_alpha = from == fields || header->compression == ALPHA_BIT_FIELDS;
    header->masks[3] = has_alpha ? read_le32(from) : 0;
}

/// Leaves `file` at the palette. Fields that a short header lacks read as 0.
static void read_header(cursor *file, bmp_header *header) {
    skip_bytes(file, 10);
    header->pixel_offset = read_le32(file);
    header->header_size = read_le32(file);
    cursor fields = take_cursor(file, header->header_size - 4);
    bool narrow = header->header_size == OS2_HEADER;
    header->width = narrow ? read_le16(&fields) : (int32_t)read_le32(&fields);
    header->height = narrow ? read_le16(&fields) : (int32_t)read_le32(&fields);
    skip_bytes(&fields, 2);  // planes
    header->bits = read_le16(&fields);
    header->compression = read_le32(&fields);
    skip_bytes(&fields, 4);  // size of the pixels
    header->across = (int32_t)read_le32(&fields);
    header->down = (int32_t)read_le32(&fields);
    header->color_count = read_le32(&fields);
    skip_bytes(&fields, 4);  // important colours
    read_masks(file, &fields, header);
}

static bool is_supported(const bmp_header *header) {
    int bits = header->bits;
    switch (header->compression) {
    case RAW:
        return bits == 1 || bits == 2 || bits == 4 || (bits && bits <= 32 && bits % 8 == 0);
    case RLE8:
        return bits == 8;
    case RLE4:
        return bits == 4;
    case BIT_FIELDS:
    case ALPHA_BIT_FIELDS:
        return (bits == 16 || bits == 24 || bits == 32) && header->header_size != OS2_LONG_HEADER;
    default:
        return false;
    }
}

static void read_palette(cursor entries, const bmp_header *header, ingle_picture *picture) {
    size_t entry_size = header->header_size == OS2_HEADER ? 3 : 4;
    int64_t stated = header->color_count ? header->color_count : 1u << header->bits;
    int count = (int)min_i64(min_i64(stated, 256), (int64_t)(entries.left / entry_size));
    for (int i = 0; i < count; i++, entries.at += entry_size)
        picture->palette.colors[i] =
            (ingle_color){entries.at[2], entries.at[1], entries.at[0], 255};
    picture->color_count = count;
    if (!count) ingle_set_grays(picture, 1 << header->bits);
}

/// One channel of a pixel: at most the top 16 bits of its mask.
typedef struct {
    int shift;
    uint32_t most;
} bit_field;

static bit_field field_of(uint32_t mask) {
    bit_field field = {0, mask};
    while (field.most && (field.most % 2 == 0 || field.most > 0xffff)) {
        field.most /= 2;
        field.shift++;
    }
    return field;
}

static uint8_t level_of(bit_field field, uint32_t pixel) {
    uint32_t value = pixel >> field.shift & field.most;
    if (field.most == 255 || !field.most) return (uint8_t)value;
    return (uint8_t)((value * 255 + field.most / 2) / field.most);
}

/// Gives whether any pixel has some alpha.
static bool unpack_colors(ingle_color *to, const uint8_t *from, const bmp_header *header) {
    bit_field fields[4];
    for (int i = 0; i < 4; i++) fields[i] = field_of(header->masks[i]);
    uint8_t any_alpha = 0;
    for (int x = 0; x < header->width; x++) {
        uint32_t pixel = 0;
        for (int shift = 0; shift < header->bits; shift += 8) pixel |= (uint32_t)*from++ << shift;
        to[x] = (ingle_color){level_of(fields[0], pixel), level_of(fields[1], pixel),
                              level_of(fields[2], pixel), level_of(fields[3], pixel)};
        any_alpha |= to[x].a;
    }
    return any_alpha;
}

static int64_t stride_of(const bmp_header *header) {
    return (header->width * header->bits + 31) / 32 * 4;
}

static ingle_status read_rows(reader *in, const bmp_header *header) {
    ingle_surface surface = in->reel.picture.surface;
    bool any_alpha = false;
    for (int i = 0; i < surface.height; i++) {
        cursor row;
        ingle_status status =
            view_at(in, header->pixel_offset + i * stride_of(header), stride_of(header), &row);
        if (!status) status = ingle_reader_row_progress(i, surface.height, in->report);
        if (status) return status;
        const uint8_t *from = take(&row, (size_t)(header->width * header->bits + 7) / 8);
        if (!from) return cut_short(in->report, "its pixels");
        int y = header->height < 0 ? i : surface.height - 1 - i;
        if (in->colors)
            any_alpha |= unpack_colors(in->colors + y * surface.width, from, header);
        else
            ingle_unpack_bits(ingle_surface_row(surface, y), surface.width, from, header->bits);
    }
    // Most programs leave the fourth byte at 0 and mean nothing by it.
    if (in->colors && !any_alpha)
        for (int at = 0; at < surface.width * surface.height; at++) in->colors[at].a = 255;
    return INGLE_OK;
}

/// Unpacks the run or literal pixels that two bytes announce, and gives how many there are.
static int read_run(cursor *runs, int count, uint8_t value, int bits, uint8_t pixels[255]) {
    uint8_t repeated[255];
    const uint8_t *from = memset(repeated, value, (size_t)count);
    if (!count) {
        count = value;
        from = take(runs, (size_t)(count * bits + 15) / 16 * 2);
    }
    if (!from) return 0;
    ingle_unpack_bits(pixels, count, from, bits);
    return count;
}

static ingle_status read_runs(reader *in, const bmp_header *header) {
    enum { END_OF_ROW, END_OF_PICTURE, MOVE };
    ingle_surface surface = in->reel.picture.surface;
    int x = 0, y = 0;
    enum { LONGEST_RUN = 2 + 256 };
    for (int64_t offset = header->pixel_offset, done = 1;
         y < surface.height && (y < surface.height - 1 || x < surface.width); done++) {
        cursor runs;
        ingle_status status = view_at(in, offset, LONGEST_RUN, &runs);
        if (!status && done % 65536 == 0)
            status = ingle_progress(in->report, "reading", y, surface.height);
        if (status) return status;
        size_t seen = runs.left;
        uint8_t count = read_u8(&runs), value = read_u8(&runs);
        if (count || value > MOVE) {
            uint8_t pixels[255];
            int length = read_run(&runs, count, value, header->bits, pixels);
            length = min_int(length, surface.width - x);
            int row = header->height < 0 ? y : surface.height - 1 - y;
            memcpy(ingle_surface_row(surface, row) + x, pixels, (size_t)length);
            x += length;
        } else if (value == MOVE) {
            x = min_int(x + read_u8(&runs), surface.width);
            y += read_u8(&runs);
        } else {
            x = 0;
            y = value == END_OF_ROW ? y + 1 : surface.height;
        }
        if (runs.exhausted) return cut_short(in->report, "its pixels");
        offset += (int64_t)(seen - runs.left);
    }
    return INGLE_OK;
}

ingle_status ingle_bmp_read(reader *in) {
    enum { LONGEST_HEAD = FILE_HEADER + 124 + 16 + 256 * 4 };
    cursor palette;
    ingle_status status = view_at(in, 0, LONGEST_HEAD, &palette);
    if (status) return status;
    int64_t seen = (int64_t)palette.left;
    bmp_header header;
    read_header(&palette, &header);
    if (palette.exhausted) return cut_short(in->report, "its header");
    if (!is_supported(&header))
        return ingle_fail(in->report, INGLE_UNSUPPORTED,
                          "has %d bits a pixel and compression %lu; save it uncompressed",
                          header.bits, (unsigned long)header.compression);
    int64_t height = llabs(header.height);
    status = ingle_stated_size_check(header.width, height, in->report);
    if (status) return status;
    int64_t between = header.pixel_offset - (seen - (int64_t)palette.left);
    if (between < 0) return damaged(in->report, "its pixels start in its header");
    palette.left = (size_t)min_i64((int64_t)palette.left, between);

    bool runs = header.compression == RLE8 || header.compression == RLE4;
    // Some programs leave the last row unpadded.
    int64_t needed = (height - 1) * stride_of(&header) + (header.width * header.bits + 7) / 8;
    if (!runs && in->file.size - header.pixel_offset < needed)
        return cut_short(in->report, "its pixels");
    ingle_picture *picture = &in->reel.picture;
    status = ingle_frame_alloc((int)header.width, (int)height, picture,
                               header.bits > 8 ? &in->colors : NULL, in->report);
    if (status) return status;
    if (header.bits <= 8) read_palette(palette, &header, picture);
    ingle_set_aspect(picture, header.down, header.across);
    return runs ? read_runs(in, &header) : read_rows(in, &header);
}
