#include "apng_frame.h"

#include <stdlib.h>

#include "png_chunks.h"

bool ingle_make_room(byte_room *room, size_t size) {
    if (size <= room->capacity) return true;
    free(room->bytes);
    room->bytes = malloc(size);
    room->capacity = room->bytes ? size : 0;
    return room->bytes;
}

/// The bytes of a scaled row, with the one that names its filter.
static size_t row_size(const apng_frame *frame) {
    return 1 + (size_t)(frame->record.rect.width * frame->scale) * (frame->record.indexed ? 1 : 4);
}

static void fill_rows(apng_frame *frame) {
    ingle_rect rect = frame->record.rect;
    size_t size = row_size(frame);
    uint8_t *to = frame->rows.bytes;
    for (int y = 0; y < rect.height; y++) {
        to[0] = PNG_FILTER_NONE;
        ingle_png_fill_row(to + 1, frame->indices.bytes + (size_t)y * (size_t)rect.width,
                           rect.width, frame->scale, frame->record.indexed ? frame->map : NULL,
                           &frame->palette);
        to += size;
        for (int copy = 1; copy < frame->scale; copy++, to += size) {
            to[0] = PNG_FILTER_UP;
            memset(to + 1, 0, size - 1);
        }
    }
}

void ingle_apng_deflate(apng_frame *frame) {
    frame->record.size = 0;
    size_t size = row_size(frame) * (size_t)(frame->record.rect.height * frame->scale);
    if (!frame->compressor) frame->compressor = libdeflate_alloc_compressor(5);
    if (!frame->compressor) return;
    size_t bound = libdeflate_zlib_compress_bound(frame->compressor, size);
    if (!ingle_make_room(&frame->rows, size) || !ingle_make_room(&frame->data, APNG_PREFIX + bound))
        return;
    fill_rows(frame);
    frame->record.size = libdeflate_zlib_compress(frame->compressor, frame->rows.bytes, size,
                                                  frame->data.bytes + APNG_PREFIX, bound);
}

static bool inflate_indices(apng_frame *frame) {
    size_t width = (size_t)frame->record.rect.width, height = (size_t)frame->record.rect.height;
    size_t scale = (size_t)frame->scale, band = row_size(frame) * scale;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool done =
        inflater && ingle_make_room(&frame->rows, band * height) &&
        ingle_make_room(&frame->indices, width * height) &&
        !libdeflate_zlib_decompress(inflater, frame->data.bytes + APNG_PREFIX, frame->record.size,
                                    frame->rows.bytes, band * height, NULL);
    libdeflate_free_decompressor(inflater);
    for (size_t y = 0; done && y < height; y++)
        for (size_t x = 0; x < width; x++)
            frame->indices.bytes[y * width + x] = frame->rows.bytes[y * band + 1 + x * scale];
    return done;
}

void ingle_apng_recolor(apng_frame *frame, const ingle_palette *palette) {
    bool inflated = inflate_indices(frame);
    frame->record.size = 0;
    frame->record.indexed = false;
    frame->palette = *palette;
    if (inflated) ingle_apng_deflate(frame);
}

void ingle_apng_frame_free(apng_frame *frame) {
    free(frame->indices.bytes);
    free(frame->rows.bytes);
    free(frame->data.bytes);
    libdeflate_free_compressor(frame->compressor);
}
