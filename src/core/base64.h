#ifndef INGLE_BASE64_H
#define INGLE_BASE64_H

#include <stddef.h>
#include <stdint.h>

/// Writes 4 characters for every 3 bytes or part of 3, and gives the end of them.
static inline char *base64_encode(char *to, const uint8_t *from, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t left = size - at;
        int bits =
            from[at] << 16 | (left > 1 ? from[at + 1] << 8 : 0) | (left > 2 ? from[at + 2] : 0);
        *to++ = digits[bits >> 18];
        *to++ = digits[bits >> 12 & 63];
        *to++ = (char)(left > 1 ? digits[bits >> 6 & 63] : '=');
        *to++ = (char)(left > 2 ? digits[bits & 63] : '=');
    }
    return to;
}

#endif
