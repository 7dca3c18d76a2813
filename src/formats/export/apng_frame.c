#include "apng_frame.h"

#include <stdlib.h>

#include "formats/export/deflate.h"
#include "map_row.h"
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

static void fill_rows(apng_frame *frame, int first, int count) {
    ingle_rect rect = frame->record.rect;
    size_t size = row_size(frame);
    uint8_t *to = frame->rows.bytes + size * (size_t)(first * frame->scale);
    for (int y = first; y < first + count; y++) {
        to[0] = PNG_FILTER_NONE;
        size_t start = (size_t)y * (size_t)rect.width;
        if (frame->true_color)
            widen_colors(to + 1, frame->colors.bytes + 4 * start, rect.width, frame->scale);
        else
            ingle_png_fill_row(to + 1, frame->indices.bytes + start, rect.width, frame->scale,
                               frame->record.indexed ? frame->map : NULL, &frame->palette);
        to += size;
        for (int copy = 1; copy < frame->scale; copy++, to += size) {
            to[0] = PNG_FILTER_UP;
            memset(to + 1, 0, size - 1);
        }
    }
}

static void subtract(uint8_t *restrict row, const uint8_t *restrict above, size_t size) {
    row[0] = PNG_FILTER_UP;
    for (size_t x = 1; x < size; x++) row[x] = (uint8_t)(row[x] - above[x]);
}

/// Makes each of `count` filled rows but the first hold its differences from the one above.
static void filter_rows(const apng_frame *frame, uint8_t *first, size_t count) {
    size_t band = row_size(frame) * (size_t)frame->scale;
    while (--count) subtract(first + count * band, first + (count - 1) * band, row_size(frame));
}

/// Differences suit indices that are levels, as a fire's are, and spoil others; a sample decides.
static bool filter_pays(apng_frame *frame) {
    size_t height = (size_t)frame->record.rect.height, count = height / 24;
    if (count < 3) return false;
    size_t band = row_size(frame) * (size_t)frame->scale, sizes[2];
    uint8_t *sample = frame->rows.bytes + height * 2 / 3 * band;
    for (int filtered = 0; filtered < 2; filtered++) {
        if (filtered) filter_rows(frame, sample, count);
        sizes[filtered] =
            libdeflate_zlib_compress(frame->compressor, sample + band, (count - 1) * band,
                                     frame->data.bytes, frame->data.capacity);
    }
    fill_rows(frame, (int)(height * 2 / 3), (int)count);
    return sizes[1] < sizes[0];
}

ingle_status ingle_apng_deflate(apng_frame *frame, ingle_report *report) {
    frame->record.size = 0;
    int height = frame->record.rect.height;
    size_t size = row_size(frame) * (size_t)(height * frame->scale);
    if (!frame->compressor) frame->compressor = libdeflate_alloc_compressor(5);
    if (!frame->compressor) return ingle_no_memory(report);
    size_t room = libdeflate_zlib_compress_bound(frame->compressor, size);
    if (!ingle_make_room(&frame->rows, size) || !ingle_make_room(&frame->data, APNG_PREFIX + room))
        return ingle_no_memory(report);
    ingle_status status = INGLE_OK;
    for (int y = 0; !status && y < height; y++) {
        fill_rows(frame, y, 1);
        if (y % 64 == 63) status = ingle_progress(report, "writing", y, height);
    }
    if (status) return status;
    if (filter_pays(frame)) filter_rows(frame, frame->rows.bytes, (size_t)height);
    status = ingle_deflate(frame->compressor, frame->rows.bytes, size,
                           frame->data.bytes + APNG_PREFIX, &room, report);
    if (!status) frame->record.size = room;
    return status;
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
    for (size_t y = 0; done && y < height; y++) {
        const uint8_t *row = frame->rows.bytes + y * band;
        uint8_t *to = frame->indices.bytes + y * width;
        for (size_t x = 0; x < width; x++)
            to[x] = (uint8_t)(row[1 + x * scale] + (row[0] == PNG_FILTER_UP ? (to - width)[x] : 0));
    }
    return done;
}

ingle_status ingle_apng_recolor(apng_frame *frame, const ingle_palette *palette,
                                ingle_report *report) {
    bool inflated = inflate_indices(frame);
    frame->record.size = 0;
    frame->record.indexed = frame->true_color = false;
    frame->palette = *palette;
    return inflated ? ingle_apng_deflate(frame, report) : ingle_no_memory(report);
}

void ingle_apng_frame_free(apng_frame *frame) {
    free(frame->indices.bytes);
    free(frame->colors.bytes);
    free(frame->rows.bytes);
    free(frame->data.bytes);
    libdeflate_free_compressor(frame->compressor);
}
