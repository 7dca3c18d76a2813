// Names that people have typed, which may hold any bytes at all.

#ifndef INGLE_TEXT_H
#define INGLE_TEXT_H

#include "formats/byte_writer.h"
#include "formats/cursor.h"

/// Moves past the next character of `text`, which is not empty, and gives its bytes. A null, or a
/// byte that begins no well-formed UTF-8, gives those of the replacement character.
static inline cursor take_character(cursor *text) {
    static const uint32_t least[] = {0, 1, 0x80, 0x800, 0x10000};
    uint32_t code = text->at[0];
    size_t length = code < 0xc0 ? 1 : code < 0xe0 ? 2 : code < 0xf0 ? 3 : 4;
    bool sound = length <= text->left && (code < 0x80 || (code >= 0xc0 && code < 0xf8));
    if (length > 1) code &= 0x7fU >> length;
    for (size_t i = 1; sound && i < length; i++) {
        sound = text->at[i] >> 6 == 2;
        code = code << 6 | (text->at[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code < 0xe000;
    if (sound && code >= least[length] && code <= 0x10ffff && !surrogate)
        return take_cursor(text, length);
    skip_bytes(text, 1);
    return (cursor){.at = (const uint8_t *)"\xef\xbf\xbd", .left = 3};
}

/// Writes `name` as a JSON string, with its quotes.
static inline void emit_json_string(byte_writer *out, const char *name) {
    emit_u8(out, '"');
    for (cursor text = {.at = (const uint8_t *)name, .left = strlen(name)}; text.left;) {
        cursor next = take_character(&text);
        // Control characters from 0x7f to 0x9f are legal JSON, but a terminal would obey them.
        int last = next.at[next.left - 1];
        if (next.at[0] < ' ' || next.at[0] == 0x7f || (next.at[0] == 0xc2 && last < 0xa0)) {
            char escape[7];
            emit(out, escape, (size_t)snprintf(escape, sizeof escape, "\\u%04x", last));
            continue;
        }
        if (last == '"' || last == '\\') emit_u8(out, '\\');
        emit(out, next.at, next.left);
    }
    emit_u8(out, '"');
}

#endif
