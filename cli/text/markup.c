#include "markup.h"

#include <ingle/formats.h>

#include <stdlib.h>
#include <string.h>

#include "formats/byte_writer.h"

/// Whether `text` starts with kana, an ideograph, or their punctuation: U+3000 to U+9FFF, or
/// U+FF00 to U+FFFF.
static bool ideographic(const char *text) {
    uint8_t lead = (uint8_t)text[0];
    return (lead >= 0xE3 && lead <= 0xE9) || (lead == 0xEF && (uint8_t)text[1] >= 0xBC);
}

static bool among(const char *text, const char *characters) {
    char one[4] = {0};
    return strstr(characters, strncpy(one, text, 3));
}

/// Whether a line may break between the characters at `before` and `after`.
static bool may_break(const char *before, const char *after) {
    static const char opening[] = "「『（［｛〈《【〔〖〘";
    static const char trailing[] =
        "、。，．・：；？！」』）］｝〉》】〕〗〙ー〜～々ゝゞヽヾ\u3099\u309A"
        "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶﾞﾟ";
    return ideographic(before) && ideographic(after) && !among(before, opening) &&
           !among(after, trailing);
}

static void write_style(byte_writer *out, int style, bool bold) {
    ingle_emit_text(out, "{\\i%d\\b%d\\u%d}", !!(style & INGLE_STYLE_ITALIC),
                    bold || style & INGLE_STYLE_BOLD, !!(style & INGLE_STYLE_UNDERLINE));
}

/// A speaker's colour is as translucent as the rest of the letters, or more so.
static void write_color(byte_writer *out, ingle_color color, ingle_color fill) {
    int alpha = color.a ? (color.a * fill.a + 127) / 255 : fill.a;
    if (!color.a) color = fill;
    ingle_emit_text(out, "{\\1c&H%02X%02X%02X&\\1a&H%02X&}", color.b, color.g, color.r,
                    255 - alpha);
}

static void write_byte(byte_writer *out, char byte) {
    if (byte == '\n')
        ingle_emit_text(out, "\\N");
    else if (byte == '{' || byte == '}')
        ingle_emit_text(out, "\\%c", byte);
    else if (byte == '\\')
        // libass has no escape for it; an unseen word joiner disarms it.
        ingle_emit_text(out, "\\\u2060");
    else if (byte == '\t' || (uint8_t)byte >= ' ')
        emit(out, &byte, 1);
}

char *text_markup(const text_request *request, const char *gap) {
    ingle_buffer markup = {0};
    byte_writer *out = &(byte_writer){.to = ingle_buffer_writer(&markup)};
    const char *text = request->text, *before = "";
    int style = 0;
    ingle_color color = {0};
    for (const char *at = text; *at; at++) {
        if ((*at & 0xC0) != 0x80) {
            if (gap && may_break(before, at)) emit(out, gap, strlen(gap));
            before = at;
            int wanted = request->styles ? request->styles[at - text] : 0;
            if (wanted != style) write_style(out, wanted, request->bold);
            style = wanted;
            if (request->colors && memcmp(&request->colors[at - text], &color, sizeof color) != 0) {
                color = request->colors[at - text];
                write_color(out, color, request->fill_color);
            }
        }
        write_byte(out, *at);
    }
    emit_u8(out, 0);
    if (!out->error) return (char *)markup.bytes;
    ingle_buffer_free(&markup);
    return NULL;
}
