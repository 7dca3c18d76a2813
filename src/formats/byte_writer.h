// What every format writes through. It remembers failure, so that an encoder reads like its
// format's table and is checked once.

#ifndef INGLE_BYTE_WRITER_H
#define INGLE_BYTE_WRITER_H

#include <ingle/formats/output.h>

typedef struct {
    ingle_writer to;  ///< If it is zeroed, bytes are only counted.
    uint64_t count;   ///< The bytes written.
    int error;        ///< The errno of the first failure, after which nothing is written.
} byte_writer;

static inline void emit(byte_writer *out, const void *bytes, size_t size) {
    if (out->error || !size) return;
    if (out->to.write) out->error = out->to.write(out->to.user, bytes, size);
    if (!out->error) out->count += size;
}

static inline void emit_u8(byte_writer *out, int value) {
    emit(out, &(uint8_t){(uint8_t)value}, 1);
}

static inline void emit_le16(byte_writer *out, int value) {
    emit(out, (uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2);
}

static inline void emit_be16(byte_writer *out, int value) {
    emit(out, (uint8_t[]){(uint8_t)(value >> 8), (uint8_t)value}, 2);
}

static inline void emit_le32(byte_writer *out, int64_t value) {
    emit_le16(out, (int)(value & 0xffff));
    emit_le16(out, (int)(value >> 16 & 0xffff));
}

static inline void emit_be32(byte_writer *out, int64_t value) {
    emit_be16(out, (int)(value >> 16 & 0xffff));
    emit_be16(out, (int)(value & 0xffff));
}

static inline void emit_rgb(byte_writer *out, ingle_color color) {
    emit(out, (uint8_t[]){color.r, color.g, color.b}, 3);
}

static inline void emit_zeros(byte_writer *out, int count) {
    while (count--) emit_u8(out, 0);
}

// These three store a number in memory, and give the address after it.

static inline uint8_t *store_le16(uint8_t *to, size_t value) {
    to[0] = (uint8_t)value;
    to[1] = (uint8_t)(value >> 8);
    return to + 2;
}

static inline uint8_t *store_be16(uint8_t *to, uint32_t value) {
    to[0] = (uint8_t)(value >> 8);
    to[1] = (uint8_t)value;
    return to + 2;
}

static inline uint8_t *store_be32(uint8_t *to, uint32_t value) {
    return store_be16(store_be16(to, value >> 16), value);
}

/// Writes up to 255 characters, as printf would.
void ingle_emit_text(byte_writer *out, const char *format, ...) INGLE_PRINTF(2, 3);

/// Moves to `offset`, which becomes the count. The writer must be able to seek.
static inline void emit_seek(byte_writer *out, uint64_t offset) {
    if (!out->error) out->error = out->to.seek(out->to.user, (int64_t)(offset - out->count));
    out->count = offset;
}

/// Explains the writer's failure, if it has had one, as a failure to write `name`.
ingle_status ingle_emit_status(const byte_writer *out, const char *name, ingle_report *report);

/// A writer to a stream that may be a pipe, or in append mode, and so does not seek.
ingle_writer ingle_stream_writer(FILE *stream);

/// Reports progress through the rows of a picture, now and then.
static inline ingle_status row_progress(int done, int total, ingle_report *report) {
    return done % 64 == 63 ? ingle_progress(report, "writing", done, total) : INGLE_OK;
}

#endif
