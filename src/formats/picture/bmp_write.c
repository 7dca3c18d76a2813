// An uncompressed 8-bit Windows bitmap, the kind that every program reads.

#include "formats/picture/registry.h"
#include "formats/picture/writer.h"

enum { FILE_HEADER = 14, WINDOWS_HEADER = 40, PIXELS_A_METRE = 2835 };

/// Near 72 dots an inch, in the exact proportion of the pixel's sides.
static void write_resolution(writer *out, ingle_rate aspect) {
    int wide = max_int(aspect.num, 1), tall = aspect.num > 0 ? max_int(aspect.den, 1) : 1;
    int64_t factor = max_int(PIXELS_A_METRE / max_int(wide, tall), 1);
    write_le(out, 4, tall * factor);
    write_le(out, 4, wide * factor);
}

ingle_status ingle_bmp_write(FILE *stream, const ingle_picture *picture, ingle_report *report) {
    warn_of_alpha_and_ranges(picture, "BMP", report);
    ingle_surface surface = picture->surface;
    int count = ingle_entries_needed(picture), stride = (surface.width + 3) / 4 * 4;
    int pixel_offset = FILE_HEADER + WINDOWS_HEADER + 4 * count;
    writer out = {.stream = stream};
    write_bytes(&out, "BM", 2);
    write_le(&out, 4, pixel_offset + stride * surface.height);
    write_zeros(&out, 4);
    write_le(&out, 4, pixel_offset);

    write_le(&out, 4, WINDOWS_HEADER);
    write_le(&out, 4, surface.width);
    write_le(&out, 4, surface.height);
    write_le(&out, 2, 1);  // planes
    write_le(&out, 2, 8);  // bits a pixel
    write_le(&out, 4, 0);  // compression
    write_le(&out, 4, stride * surface.height);
    write_resolution(&out, picture->aspect);
    write_le(&out, 4, count);
    write_le(&out, 4, 0);  // important colours

    for (int i = 0; i < count; i++) {
        ingle_color color = picture->palette.colors[i];
        write_bytes(&out, (uint8_t[]){color.b, color.g, color.r, 0}, 4);
    }
    for (int y = surface.height - 1; y >= 0; y--) {
        write_bytes(&out, ingle_surface_row(surface, y), (size_t)surface.width);
        write_zeros(&out, stride - surface.width);
    }
    return INGLE_OK;
}
