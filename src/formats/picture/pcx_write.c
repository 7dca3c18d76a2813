// A version 5 PCX: 8 bits a pixel in runs, and 256 colours at the end.

#include "formats/export/kinds.h"
#include "formats/picture/reader.h"

static void write_row(byte_writer *out, const uint8_t *row, int width) {
    uint8_t packed[2 * INGLE_MAX_SIDE + 1];
    size_t size = 0;
    for (int x = 0, run; x < width; x += run) {
        for (run = 1; run < 63 && x + run < width && row[x + run] == row[x];) run++;
        if (run > 1 || row[x] >= 0xc0) packed[size++] = (uint8_t)(0xc0 | run);
        packed[size++] = row[x];
    }
    if (width % 2) packed[size++] = 0;
    emit(out, packed, size);
}

static ingle_status write_pcx(byte_writer *out, const ingle_picture *picture,
                              ingle_report *report) {
    ingle_surface surface = picture->surface;
    emit(out, "\x0a\x05\x01\x08", 4);  // mark, version, runs, bits a pixel
    emit_zeros(out, 4);                // left, top
    emit_le16(out, surface.width - 1);
    emit_le16(out, surface.height - 1);
    for (int side = 0; side < 2; side++) emit_le16(out, 72);  // dots an inch
    for (int i = 0; i < 16; i++) emit_rgb(out, picture->palette.colors[i]);
    emit_u8(out, 0);
    emit_u8(out, 1);  // planes
    emit_le16(out, (surface.width + 1) / 2 * 2);
    emit_le16(out, 1);  // in colour
    emit_zeros(out, 58);

    for (int y = 0; y < surface.height; y++) {
        ingle_status status = row_progress(y, surface.height, report);
        if (status) return status;
        write_row(out, ingle_surface_row(surface, y), surface.width);
    }
    emit_u8(out, 0x0c);
    for (int i = 0; i < 256; i++) emit_rgb(out, picture->palette.colors[i]);
    return INGLE_OK;
}

const export_ops ingle_pcx_ops = {.write_picture = write_pcx};
