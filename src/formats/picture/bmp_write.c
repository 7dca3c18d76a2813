// An uncompressed 8-bit Windows bitmap, the kind that every program reads.

#include "formats/export/kinds.h"
#include "formats/picture/reader.h"

enum { FILE_HEADER = 14, WINDOWS_HEADER = 40, PIXELS_A_METRE = 2835 };

/// Near 72 dots an inch, in the exact proportion of the pixel's sides.
static void write_resolution(byte_writer *out, ingle_rate aspect) {
    int wide = max_int(aspect.num, 1), tall = aspect.num > 0 ? max_int(aspect.den, 1) : 1;
    int64_t factor = max_int(PIXELS_A_METRE / max_int(wide, tall), 1);
    emit_le32(out, tall * factor);
    emit_le32(out, wide * factor);
}

static ingle_status write_bmp(byte_writer *out, const ingle_picture *picture,
                              ingle_report *report) {
    ingle_surface surface = picture->surface;
    int count = ingle_entries_needed(picture), stride = (surface.width + 3) / 4 * 4;
    int pixel_offset = FILE_HEADER + WINDOWS_HEADER + 4 * count;
    emit(out, "BM", 2);
    emit_le32(out, pixel_offset + stride * surface.height);
    emit_zeros(out, 4);
    emit_le32(out, pixel_offset);

    emit_le32(out, WINDOWS_HEADER);
    emit_le32(out, surface.width);
    emit_le32(out, surface.height);
    emit_le16(out, 1);  // planes
    emit_le16(out, 8);  // bits a pixel
    emit_le32(out, 0);  // compression
    emit_le32(out, stride * surface.height);
    write_resolution(out, picture->aspect);
    emit_le32(out, count);
    emit_le32(out, 0);  // important colours

    for (int i = 0; i < count; i++) {
        ingle_color color = picture->palette.colors[i];
        emit(out, (uint8_t[]){color.b, color.g, color.r, 0}, 4);
    }
    for (int y = surface.height - 1; y >= 0; y--) {
        ingle_status status = row_progress(surface.height - 1 - y, surface.height, report);
        if (status) return status;
        emit(out, ingle_surface_row(surface, y), (size_t)surface.width);
        emit_zeros(out, stride - surface.width);
    }
    return INGLE_OK;
}

const export_ops ingle_bmp_ops = {.write_picture = write_bmp};
