#include "core/numbers.h"
#include "formats/subtitles/srt.h"

/// Bounds the search for a tag's end, which would otherwise be quadratic in a line of "<font ".
enum { LONGEST_FONT_TAG = 256 };

static bool take_style(srt_text *text, uint8_t *style) {
    static const struct {
        const char *on, *off;
        uint8_t bit;
    } tags[] = {{"<i>", "</i>", INGLE_STYLE_ITALIC},
                {"<b>", "</b>", INGLE_STYLE_BOLD},
                {"<u>", "</u>", INGLE_STYLE_UNDERLINE}};
    for (int i = 0; i < COUNT_OF(tags); i++) {
        bool on = take(text, tags[i].on);
        if (!on && !take(text, tags[i].off)) continue;
        *style = (uint8_t)(on ? *style | tags[i].bit : *style & ~tags[i].bit);
        return true;
    }
    return false;
}

static bool take_font(srt_text *text) {
    if (take(text, "<font>") || take(text, "</font>")) return true;
    srt_text rest = *text;
    if (!take(&rest, "<font ")) return false;
    const char *close = memchr(rest.at, '>', (size_t)min_i64(rest.end - rest.at, LONGEST_FONT_TAG));
    if (close) text->at = close + 1;
    return close;
}

/// A cue has one position, so its first such tag decides.
static bool take_position(srt_text *text, int *position) {
    srt_text rest = *text;
    if (!take(&rest, "{\\an") || rest.at == rest.end) return false;
    int digit = *rest.at++ - '0';
    if (digit < 1 || digit > 9 || !take(&rest, "}")) return false;
    if (!*position) *position = digit;
    *text = rest;
    return true;
}

bool ingle_srt_take_tag(srt_text *text, uint8_t *style, int *position) {
    if (*text->at == '<') return take_style(text, style) || take_font(text);
    return take_position(text, position);
}
