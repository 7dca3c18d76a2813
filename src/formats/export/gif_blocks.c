#include "gif_blocks.h"

#include "core/numbers.h"
#include "formats/picture/crng.h"

enum { BLOCK = 255 };

static int table_flags(const gif_table *table) {
    return table->count ? 0x80 | (gif_table_bits(table) - 1) : 0;
}

static void emit_table(byte_writer *out, const gif_table *table) {
    uint8_t triples[256][3];
    size_t count = table->count ? (size_t)1 << gif_table_bits(table) : 0;
    for (size_t i = 0; i < count; i++) {
        triples[i][0] = table->colors[i].r;
        triples[i][1] = table->colors[i].g;
        triples[i][2] = table->colors[i].b;
    }
    emit(out, triples, 3 * count);
}

static void emit_blocks(byte_writer *out, const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size; at += BLOCK) {
        size_t length = size - at < BLOCK ? size - at : BLOCK;
        emit_u8(out, (int)length);
        emit(out, bytes + at, length);
    }
    emit_u8(out, 0);
}

static void emit_application(byte_writer *out, const char name[11], const uint8_t *data,
                             size_t size) {
    emit(out, "\x21\xff\x0b", 3);
    emit(out, name, 11);
    emit_blocks(out, data, size);
}

/// The byte stands for an aspect of (byte + 15) / 64, or with 0 for none.
static int aspect_byte(ingle_rate aspect, ingle_report *report) {
    int64_t num = aspect.num, den = max_int(aspect.den, 1);
    if (num <= 0 || num == den) return 0;
    int64_t sixty_fourths = min_i64(max_i64((128 * num + den) / (2 * den), 16), 270);
    if (sixty_fourths * den != 64 * num)
        ingle_warn(report, "the pixels' aspect of %d:%d becomes %d:64, the nearest in a GIF",
                   (int)num, (int)den, (int)sixty_fourths);
    return (int)sixty_fourths - 15;
}

void ingle_gif_emit_header(byte_writer *out, const gif_header *header, ingle_report *report) {
    emit(out, "GIF89a", 6);
    emit_le16(out, header->width);
    emit_le16(out, header->height);
    emit_u8(out, table_flags(header->global) | 0x70);  // 8 bits a channel
    emit_u8(out, 0);
    emit_u8(out, aspect_byte(header->aspect, report));
    emit_table(out, header->global);
    int repeats = max_int(header->plays - 1, 0);
    if (header->plays != 1)
        emit_application(out, "NETSCAPE2.0",
                         (uint8_t[]){1, (uint8_t)repeats, (uint8_t)(repeats >> 8)}, 3);
    uint8_t records[BLOCK];
    size_t size = ingle_crng_pack(header->ranges, records, BLOCK / CRNG_RECORD_SIZE, report);
    if (size) emit_application(out, "CRNG\0\0\0\0001.0", records, size);
}

void ingle_gif_emit_image(byte_writer *out, const gif_image *image, const lzw_stream *codes) {
    if (image->delay || image->coding.transparent >= 0) {
        emit(out, "\x21\xf9\x04", 3);
        emit_u8(out, (image->dispose ? 2 : 1) << 2 | (image->coding.transparent >= 0));
        emit_le16(out, image->delay);
        emit_u8(out, max_int(image->coding.transparent, 0));
        emit_u8(out, 0);
    }
    int scale = image->scale;
    emit_u8(out, 0x2c);
    emit_le16(out, image->rect.x * scale);
    emit_le16(out, image->rect.y * scale);
    emit_le16(out, image->rect.width * scale);
    emit_le16(out, image->rect.height * scale);
    emit_u8(out, table_flags(&image->local));
    emit_table(out, &image->local);
    emit_u8(out, image->coding.bits);
    emit_blocks(out, codes->bytes, codes->size);
}
