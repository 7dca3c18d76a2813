// Writing UTF-8, and reading it when it may not be well formed.

#ifndef INGLE_UTF8_H
#define INGLE_UTF8_H

#include <stddef.h>
#include <stdint.h>

enum { REPLACEMENT_CHARACTER = 0xfffd };

/// Gives the code of the character at `bytes`, and sets its `length`. A byte that begins no
/// well-formed character is REPLACEMENT_CHARACTER, of length 1. It reads at most `size` bytes,
/// which must not be 0, and none after a zero byte.
static inline uint32_t utf8_decode(const uint8_t *bytes, size_t size, size_t *length) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t code = bytes[0];
    *length = 1;
    if (code < 0x80) return code;
    size_t count = code < 0xe0 ? 2 : code < 0xf0 ? 3 : 4;
    if (code < 0xc0 || code >= 0xf8 || count > size) return REPLACEMENT_CHARACTER;
    code &= 0x7fU >> count;
    for (size_t i = 1; i < count; i++) {
        if (bytes[i] >> 6 != 2) return REPLACEMENT_CHARACTER;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    if (code < least[count] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
        return REPLACEMENT_CHARACTER;
    *length = count;
    return code;
}

/// Moves past the next character of a string that is not empty, and gives its code.
static inline uint32_t utf8_next(const char **text) {
    size_t length;
    uint32_t code = utf8_decode((const uint8_t *)*text, SIZE_MAX, &length);
    *text += length;
    return code;
}

/// Writes `code`, which is at most 0x10ffff, and gives the number of bytes: from 1 to 4.
static inline int utf8_encode(uint32_t code, char *bytes) {
    int count = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (int i = count - 1; i > 0; i--, code >>= 6) bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(count == 1 ? code : 0xff00U >> count | code);
    return count;
}

#endif
