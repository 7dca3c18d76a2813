// A bounded reader of bytes that remembers failure, so that a parser reads like its format's table
// and checks once.

#ifndef INGLE_CURSOR_H
#define INGLE_CURSOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *at;
    size_t left;
    bool exhausted;  ///< A read has passed the end. Such reads give zeros.
} cursor;

/// The next `count` bytes, or null if there are fewer.
static inline const uint8_t *take(cursor *in, size_t count) {
    if (count > in->left) {
        in->left = 0;
        in->exhausted = true;
        return NULL;
    }
    in->at += count;
    in->left -= count;
    return in->at - count;
}

static inline void skip_bytes(cursor *in, size_t count) {
    take(in, count);
}

/// A cursor over the next `count` bytes, or over what is left, which exhausts `in`.
static inline cursor take_cursor(cursor *in, size_t count) {
    cursor part = {in->at, count < in->left ? count : in->left, false};
    take(in, count);
    return part;
}

/// Whether the bytes at `offset` from the cursor are those of `text`.
static inline bool has_text(cursor in, size_t offset, const char *text) {
    size_t length = strlen(text);
    return in.left >= offset + length && !memcmp(in.at + offset, text, length);
}

static inline uint8_t read_u8(cursor *in) {
    const uint8_t *bytes = take(in, 1);
    return bytes ? bytes[0] : 0;
}

static inline uint16_t read_be16(cursor *in) {
    const uint8_t *bytes = take(in, 2);
    return (uint16_t)(bytes ? bytes[0] << 8 | bytes[1] : 0);
}

static inline uint16_t read_le16(cursor *in) {
    const uint8_t *bytes = take(in, 2);
    return (uint16_t)(bytes ? bytes[1] << 8 | bytes[0] : 0);
}

static inline uint32_t read_be32(cursor *in) {
    uint32_t high = read_be16(in);
    return high << 16 | read_be16(in);
}

static inline uint32_t read_le32(cursor *in) {
    uint32_t low = read_le16(in);
    return (uint32_t)read_le16(in) << 16 | low;
}

#endif
