// A writer of bytes that remembers failure, so that an encoder reads like its format's table and
// checks once.

#ifndef INGLE_EXPORT_OUTLET_H
#define INGLE_EXPORT_OUTLET_H

#include <errno.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    uint64_t count;  ///< The bytes written.
    int error;       ///< The errno of the first failure, after which nothing is written.
} outlet;

static inline void outlet_fail(outlet *out) {
    if (!out->error) out->error = errno ? errno : EIO;
}

static inline void emit(outlet *out, const void *bytes, size_t size) {
    if (out->error || !size) return;
    size_t written = fwrite(bytes, 1, size, out->stream);
    out->count += written;
    if (written < size) outlet_fail(out);
}

static inline void emit_u8(outlet *out, int value) {
    emit(out, &(uint8_t){(uint8_t)value}, 1);
}

static inline void emit_le16(outlet *out, int value) {
    emit(out, (uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2);
}

static inline void emit_le32(outlet *out, uint32_t value) {
    emit_le16(out, (int)(value & 0xffff));
    emit_le16(out, (int)(value >> 16));
}

/// Makes the outlet's own stream ready for `recall`, from `offset` on.
static inline void outlet_seek(outlet *out, uint64_t offset) {
    if (!out->error && fseeko(out->stream, (off_t)offset, SEEK_SET)) outlet_fail(out);
}

/// Reads back what was written. After a failure, `bytes` must not be used.
static inline void recall(outlet *out, void *bytes, size_t size) {
    if (!out->error && fread(bytes, 1, size, out->stream) < size) outlet_fail(out);
}

#endif
