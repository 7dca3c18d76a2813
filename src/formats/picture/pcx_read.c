// PC Paintbrush pictures: packed or planar indices, or planes of red, green, blue and alpha.

#include <stdlib.h>

#include "formats/picture/registry.h"

enum { HEADER_SIZE = 128, TRAILER_SIZE = 769, TRAILER_MARK = 0x0c, NO_PALETTE_VERSION = 3 };

typedef struct {
    int version, bits, planes, width, height;
    bool packed;
    size_t stride;  ///< Of one plane's row.
    cursor palette;
} pcx_header;

/// Runs may go on into the next plane or row.
typedef struct {
    cursor bytes;
    int owed;
    uint8_t value;
} run_reader;

bool ingle_is_pcx(cursor head) {
    const uint8_t *start = take(&head, 4);
    // A text file may start with 0x0A too, but not with the small numbers that follow.
    return start && start[0] == 0x0a && start[1] <= 5 && start[2] <= 1 &&
           (start[3] == 1 || start[3] == 2 || start[3] == 4 || start[3] == 8);
}

static pcx_header read_header(cursor fields) {
    pcx_header header;
    skip_bytes(&fields, 1);
    header.version = read_u8(&fields);
    header.packed = read_u8(&fields);
    header.bits = read_u8(&fields);
    int left = read_le16(&fields), top = read_le16(&fields);
    header.width = read_le16(&fields) - left + 1;
    header.height = read_le16(&fields) - top + 1;
    skip_bytes(&fields, 4);  // dots an inch, or as often the size of some screen
    header.palette = take_cursor(&fields, 48);
    skip_bytes(&fields, 1);
    header.planes = read_u8(&fields);
    header.stride = read_le16(&fields);
    return header;
}

static ingle_status check_header(const pcx_header *header, size_t size, ingle_report *report) {
    int planes = header->planes;
    if (planes != 1 && !(header->bits == 1 && planes >= 2 && planes <= 4) &&
        !(header->bits == 8 && (planes == 3 || planes == 4)))
        return ingle_fail(report, INGLE_UNSUPPORTED,
                          "has %d planes of %d bits; save it with 256 colours", planes,
                          header->bits);
    ingle_status status = ingle_stated_size_check(header->width, header->height, report);
    if (status) return status;
    if (header->stride * 8 < (size_t)header->width * (size_t)header->bits)
        return damaged(report, "its rows are shorter than its width");
    // Two bytes give at most 63.
    if ((int64_t)size * (header->packed ? 32 : 1) <
        (int64_t)header->stride * planes * header->height)
        return cut_short(report, "its pixels");
    return INGLE_OK;
}

static bool read_runs(run_reader *runs, bool packed, uint8_t *to, size_t count) {
    for (size_t i = 0; i < count; i++, runs->owed--) {
        while (!runs->owed) {
            uint8_t code = read_u8(&runs->bytes);
            bool repeats = packed && code >= 0xc0;
            runs->owed = repeats ? code & 63 : 1;
            runs->value = repeats ? read_u8(&runs->bytes) : code;
        }
        to[i] = runs->value;
    }
    return !runs->bytes.exhausted;
}

static void decode_row(reader *in, const pcx_header *header, const uint8_t *from, int y) {
    uint8_t *row = ingle_surface_row(in->reel.picture.surface, y);
    size_t stride = header->stride;
    if (in->colors)
        for (int x = 0; x < header->width; x++, from++)
            in->colors[y * header->width + x] =
                (ingle_color){from[0], from[stride], from[2 * stride],
                              header->planes > 3 ? from[3 * stride] : 255};
    else if (header->planes > 1)
        ingle_unpack_planes(row, header->width, from, stride, header->planes);
    else
        ingle_unpack_bits(row, header->width, from, header->bits);
}

static ingle_color ega_color(int index) {
    int bright = index & 8 ? 0x55 : 0;
    int green = index == 6 ? 0x55 : (index >> 1 & 1) * 0xaa;  // brown, not dark yellow
    return (ingle_color){(uint8_t)((index >> 2 & 1) * 0xaa + bright), (uint8_t)(green + bright),
                         (uint8_t)((index & 1) * 0xaa + bright), 255};
}

/// `rest` is what follows the pixels.
static ingle_status read_palette(pcx_header *header, cursor rest, ingle_picture *picture,
                                 ingle_report *report) {
    int count = 1 << header->bits * header->planes;
    ingle_set_grays(picture, count);
    if (count == 256) {
        // The palette ends the file, unless a copy of the file was padded.
        cursor last = rest;
        skip_bytes(&last, last.left > TRAILER_SIZE ? last.left - TRAILER_SIZE : 0);
        if (last.left && *last.at == TRAILER_MARK) rest = last;
        if (read_u8(&rest) != TRAILER_MARK) {
            ingle_warn(report, "it has no palette, so it is shown in greys");
            return INGLE_OK;
        }
        header->palette = rest;
    }
    for (int i = 0; count > 2 && i < count; i++)
        picture->palette.colors[i] = count < 256 && header->version == NO_PALETTE_VERSION
                                         ? ega_color(i)
                                         : read_rgb(&header->palette);
    return header->palette.exhausted ? cut_short(report, "its palette") : INGLE_OK;
}

ingle_status ingle_pcx_read(reader *in) {
    run_reader runs = {0};
    ingle_status status = view_at(in, 0, in->file.size, &runs.bytes);
    if (status) return status;
    pcx_header header = read_header(take_cursor(&runs.bytes, HEADER_SIZE));
    if (runs.bytes.exhausted) return cut_short(in->report, "its header");
    status = check_header(&header, runs.bytes.left, in->report);
    if (status) return status;
    bool indexed = header.bits * header.planes <= 8;
    status = ingle_frame_alloc(header.width, header.height, &in->reel.picture,
                               indexed ? NULL : &in->colors, in->report);
    if (status) return status;

    size_t row_size = header.stride * (size_t)header.planes;
    uint8_t *planes = calloc(1, row_size);
    if (!planes) return ingle_no_memory(in->report);
    for (int y = 0;
         !status && y < header.height && read_runs(&runs, header.packed, planes, row_size); y++) {
        decode_row(in, &header, planes, y);
        status = ingle_reader_row_progress(y, header.height, in->report);
    }
    free(planes);
    if (status) return status;
    if (runs.bytes.exhausted) return cut_short(in->report, "its pixels");
    return indexed ? read_palette(&header, runs.bytes, &in->reel.picture, in->report) : INGLE_OK;
}
