// What the writers of BMP, PCX and IFF share. A failed write is left in the stream's error flag.

#ifndef INGLE_WRITER_H
#define INGLE_WRITER_H

#include <ingle/core/picture.h>
#include <stdio.h>

/// Counts bytes, and writes them too unless its stream is null.
typedef struct {
    FILE *stream;
    uint32_t size;
} writer;

static inline void write_bytes(writer *out, const void *bytes, size_t count) {
    if (out->stream) fwrite(bytes, 1, count, out->stream);
    out->size += (uint32_t)count;
}

static inline void write_u8(writer *out, int value) {
    write_bytes(out, &(uint8_t){(uint8_t)value}, 1);
}

static inline void write_zeros(writer *out, int count) {
    while (count--) write_u8(out, 0);
}

/// Writes the low `size` bytes of `value`, the highest first.
static inline void write_be(writer *out, int size, int64_t value) {
    while (size--) write_u8(out, (int)(value >> 8 * size & 255));
}

/// The same, the lowest first.
static inline void write_le(writer *out, int size, int64_t value) {
    for (int i = 0; i < size; i++) write_u8(out, (int)(value >> 8 * i & 255));
}

static inline void write_rgb(writer *out, ingle_color color) {
    write_bytes(out, (uint8_t[]){color.r, color.g, color.b}, 3);
}

/// Warns if the picture has alpha or ranges, for a format that holds neither.
static inline void warn_of_alpha_and_ranges(const ingle_picture *picture, const char *format,
                                            ingle_report *report) {
    int translucent = 0;
    for (int i = 0; i < 256; i++) translucent += picture->palette.colors[i].a < 255;
    if (translucent)
        ingle_warn(report, "%s holds no transparency, so every entry becomes opaque; .png keeps it",
                   format);
    if (picture->ranges.count)
        ingle_warn(report, "%s holds no cycling ranges, so they are dropped; .png keeps them",
                   format);
}

#endif
