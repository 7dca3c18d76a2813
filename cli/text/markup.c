#include "markup.h"

#include <ingle/formats.h>

#include <stdlib.h>
#include <string.h>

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

static void write_style(FILE *out, int style, bool bold) {
    fprintf(out, "{\\i%d\\b%d\\u%d}", !!(style & INGLE_STYLE_ITALIC),
            bold || style & INGLE_STYLE_BOLD, !!(style & INGLE_STYLE_UNDERLINE));
}

/// A speaker's colour is as translucent as the rest of the letters, or more so.
static void write_color(FILE *out, ingle_color color, ingle_color fill) {
    int alpha = color.a ? (color.a * fill.a + 127) / 255 : fill.a;
    if (!color.a) color = fill;
    fprintf(out, "{\\1c&H%02X%02X%02X&\\1a&H%02X&}", color.b, color.g, color.r, 255 - alpha);
}

static void write_byte(FILE *out, char byte) {
    if (byte == '\n')
        fputs("\\N", out);
    else if (byte == '{' || byte == '}')
        fprintf(out, "\\%c", byte);
    else if (byte == '\\')
        fputs("\\\u2060", out);  // libass has no escape for it; an unseen word joiner disarms it.
    else if (byte == '\t' || (uint8_t)byte >= ' ')
        fputc(byte, out);
}

char *text_markup(const text_request *request, const char *gap) {
    char *markup = NULL;
    size_t size;
    FILE *out = open_memstream(&markup, &size);
    if (!out) return NULL;
    const char *text = request->text, *before = "";
    int style = 0;
    ingle_color color = {0};
    for (const char *at = text; *at; at++) {
        if ((*at & 0xC0) != 0x80) {
            if (gap && may_break(before, at)) fputs(gap, out);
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
    bool failed = ferror(out);
    if (!fclose(out) && !failed) return markup;
    free(markup);
    return NULL;
}
