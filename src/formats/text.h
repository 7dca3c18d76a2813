// Names that people have typed, which may hold any bytes at all.

#ifndef INGLE_TEXT_H
#define INGLE_TEXT_H

#include "core/utf8.h"
#include "formats/byte_writer.h"
#include "formats/cursor.h"

/// Moves past the next character of `text`, which is not empty, and gives its bytes. A null, or a
/// byte that begins no well-formed UTF-8, gives those of the replacement character.
static inline cursor take_character(cursor *text) {
    size_t length;
    uint32_t code = utf8_decode(text->at, text->left, &length);
    cursor bytes = take_cursor(text, length);
    if (code && code != REPLACEMENT_CHARACTER) return bytes;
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
