#include "png_chunks.h"

#include <libdeflate.h>

#include "formats/picture/crng.h"
#include "formats/picture/png_motion.h"
#include "map_row.h"

enum { COLOR_INDEXED = 3, COLOR_RGBA = 6 };

void ingle_png_emit_chunk(byte_writer *out, const char *type, const uint8_t *data, size_t size) {
    uint8_t number[4];
    store_be32(number, (uint32_t)size);
    emit(out, number, 4);
    emit(out, type, 4);
    emit(out, data, size);
    uint32_t check = libdeflate_crc32(0, type, 4);
    store_be32(number, size ? libdeflate_crc32(check, data, size) : check);
    emit(out, number, 4);
}

static void emit_palette(byte_writer *out, const ingle_palette *palette, int count) {
    uint8_t triples[3 * 256], alphas[256], *to = triples;
    size_t alpha_count = 0;
    for (int i = 0; i < count; i++) {
        *to++ = palette->colors[i].r;
        *to++ = palette->colors[i].g;
        *to++ = palette->colors[i].b;
        alphas[i] = palette->colors[i].a;
        if (alphas[i] < 255) alpha_count = (size_t)i + 1;
    }
    ingle_png_emit_chunk(out, "PLTE", triples, 3 * (size_t)count);
    if (alpha_count) ingle_png_emit_chunk(out, "tRNS", alphas, alpha_count);
}

static ingle_status emit_stored(exporter *owner, const shared_palette *shared,
                                ingle_report *report) {
    const ingle_picture *stored = &owner->stored;
    uint8_t data[INGLE_MAX_RANGES * CRNG_RECORD_SIZE];
    if (stored->aspect.num > 0) {
        uint8_t *unit = store_be32(store_be32(data, (uint32_t)max_int(stored->aspect.den, 1)),
                                   (uint32_t)stored->aspect.num);
        *unit = 0;
        ingle_png_emit_chunk(&owner->out, "pHYs", data, 9);
    }
    if (!owner->keeps_indices) return INGLE_OK;
    if (shared->overflowed || shared->renumbered) {
        ingle_warn(report, "the frames' palettes differ and a PNG has one, so the indices %s%s",
                   shared->overflowed ? "give way to true colour" : "are renumbered",
                   stored->ranges.count ? " and the cycling ranges are dropped" : "");
        return INGLE_OK;
    }
    size_t size = ingle_crng_pack(stored->ranges, data, INGLE_MAX_RANGES, NULL);
    if (size) ingle_png_emit_chunk(&owner->out, "crNg", data, size);
    ingle_buffer motion = {0};
    ingle_status status = ingle_motion_pack(stored, 1, &motion, report);
    if (!status && motion.size)
        ingle_png_emit_chunk(&owner->out, MOTION_CHUNK, motion.bytes, motion.size);
    ingle_buffer_free(&motion);
    return status;
}

ingle_status ingle_png_emit_header(exporter *owner, int width, int height,
                                   const shared_palette *shared, ingle_report *report) {
    emit(&owner->out, "\x89PNG\r\n\x1a\n", 8);
    uint8_t header[13] = {[8] = 8, [9] = shared->overflowed ? COLOR_RGBA : COLOR_INDEXED};
    store_be32(store_be32(header, (uint32_t)width), (uint32_t)height);
    ingle_png_emit_chunk(&owner->out, "IHDR", header, sizeof header);
    if (!shared->overflowed)
        emit_palette(&owner->out, &shared->palette,
                     clamp_int(owner->stored.color_count, shared->count, 256));
    if (!owner->keeps) return INGLE_OK;
    ingle_named_report named;
    return ingle_named_report_end(
        &named, emit_stored(owner, shared, ingle_named_report_begin(&named, owner->name, report)));
}

void ingle_png_fill_row(uint8_t *to, const uint8_t *from, int count, int scale, const uint8_t *map,
                        const ingle_palette *palette) {
    if (map) {
        map_row(to, from, count, scale, map);
        return;
    }
    for (int x = 0; x < count; x++)
        for (int i = 0; i < scale; i++, to += 4) memcpy(to, &palette->colors[from[x]], 4);
}
