// A version 5 PCX: 8 bits a pixel in runs, and 256 colours at the end.

#include "formats/picture/registry.h"
#include "formats/picture/writer.h"

static void write_row(writer *out, const uint8_t *row, int width) {
    uint8_t packed[2 * INGLE_MAX_SIDE + 1];
    size_t size = 0;
    for (int x = 0, run; x < width; x += run) {
        for (run = 1; run < 63 && x + run < width && row[x + run] == row[x];) run++;
        if (run > 1 || row[x] >= 0xc0) packed[size++] = (uint8_t)(0xc0 | run);
        packed[size++] = row[x];
    }
    if (width % 2) packed[size++] = 0;
    write_bytes(out, packed, size);
}

ingle_status ingle_pcx_write(FILE *stream, const ingle_picture *picture, ingle_report *report) {
    warn_of_alpha_and_ranges(picture, "PCX", report);
    if (picture->aspect.num > 0 && picture->aspect.num != max_int(picture->aspect.den, 1))
        ingle_warn(report, "PCX holds no pixel aspect, so pixels become square; .png keeps it");
    ingle_surface surface = picture->surface;
    writer out = {.stream = stream};
    write_bytes(&out, "\x0a\x05\x01\x08", 4);  // mark, version, runs, bits a pixel
    write_zeros(&out, 4);                      // left, top
    write_le(&out, 2, surface.width - 1);
    write_le(&out, 2, surface.height - 1);
    for (int side = 0; side < 2; side++) write_le(&out, 2, 72);  // dots an inch
    for (int i = 0; i < 16; i++) write_rgb(&out, picture->palette.colors[i]);
    write_u8(&out, 0);
    write_u8(&out, 1);  // planes
    write_le(&out, 2, (surface.width + 1) / 2 * 2);
    write_le(&out, 2, 1);  // in colour
    write_zeros(&out, 58);

    for (int y = 0; y < surface.height; y++)
        write_row(&out, ingle_surface_row(surface, y), surface.width);
    write_u8(&out, 0x0c);
    for (int i = 0; i < 256; i++) write_rgb(&out, picture->palette.colors[i]);
    return INGLE_OK;
}
