// The markup in a cue's text. SubRip has none of its own, and borrows from HTML and from ASS.

#include "core/numbers.h"
#include "core/utf8.h"
#include "formats/subtitles/srt.h"

/// Bounds the search for a tag's end, which would otherwise be quadratic in a line of "<font ".
enum { LONGEST_TAG = 512 };

static bool is_letter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

/// Moves past the next `close`, and gives in `inside` what came before it.
static bool take_until(srt_text *text, char close, srt_text *inside) {
    const char *end = memchr(text->at, close, (size_t)min_i64(text->end - text->at, LONGEST_TAG));
    if (!end) return false;
    *inside = (srt_text){text->at, end};
    text->at = end + 1;
    return true;
}

/// As `take`, if no letter follows.
static bool take_word(srt_text *text, const char *word) {
    srt_text rest = *text;
    if (!take(&rest, word) || (rest.at < rest.end && is_letter(*rest.at))) return false;
    *text = rest;
    return true;
}

/// Takes at most 8 digits, and gives how many.
static int take_digits(srt_text *text, int base, uint32_t *value) {
    int count = 0;
    for (*value = 0; count < 8 && text->at < text->end; count++, text->at++) {
        char c = *text->at;
        int digit = is_digit(c) ? c - '0' : is_letter(c) ? (c | 0x20) - 'a' + 10 : 99;
        if (digit >= base) break;
        *value = *value * (uint32_t)base + (uint32_t)digit;
    }
    return count;
}

static ingle_color opaque(uint32_t rgb) {
    return (ingle_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
}

/// Takes a colour as HTML writes it: a name, or 3 or 6 hexadecimal digits.
static bool take_color(srt_text *text, ingle_color *color) {
    static const struct {
        const char *name;
        uint32_t rgb;
    } names[] = {
        {"white", 0xFFFFFF}, {"yellow", 0xFFFF00}, {"cyan", 0x00FFFF},    {"lime", 0x00FF00},
        {"red", 0xFF0000},   {"blue", 0x0000FF},   {"magenta", 0xFF00FF}, {"black", 0x000000},
        {"aqua", 0x00FFFF},  {"green", 0x008000},  {"fuchsia", 0xFF00FF}, {"silver", 0xC0C0C0},
        {"gray", 0x808080},  {"grey", 0x808080},   {"maroon", 0x800000},  {"olive", 0x808000},
        {"navy", 0x000080},  {"teal", 0x008080},   {"purple", 0x800080},  {"orange", 0xFFA500},
        {"brown", 0xA52A2A}, {"pink", 0xFFC0CB},   {"gold", 0xFFD700},    {"violet", 0xEE82EE},
    };
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (!take_word(text, names[i].name)) continue;
        *color = opaque(names[i].rgb);
        return true;
    }
    bool marked = false;
    while (take(text, "#")) marked = true;
    uint32_t rgb;
    int digits = take_digits(text, 16, &rgb);
    if (digits == 3 && marked)
        *color = opaque(((rgb & 0xF00) << 8 | (rgb & 0xF0) << 4 | (rgb & 0xF)) * 0x11);
    else if (digits == 6 || (digits == 8 && marked))
        *color = opaque(rgb >> 4 * (digits - 6));
    else
        return false;
    return true;
}

static void set_style(srt_pen *pen, int bit, bool on) {
    pen->style = (uint8_t)(on ? pen->style | bit : pen->style & ~bit);
}

/// Takes "i", "b" or "u", and gives its bit, or else 0.
static int take_style(srt_text *text) {
    return take_word(text, "i")   ? INGLE_STYLE_ITALIC
           : take_word(text, "b") ? INGLE_STYLE_BOLD
           : take_word(text, "u") ? INGLE_STYLE_UNDERLINE
                                  : 0;
}

/// Opens or closes a tag that may give a colour. An open tag starts with the colour around it.
static void nest(srt_pen *pen, bool opens) {
    ingle_color outer = *pen_color(pen);
    if (opens || pen->depth) pen->depth += opens ? 1 : -1;
    if (opens) *pen_color(pen) = outer;
}

static void read_font(srt_text attributes, srt_pen *pen) {
    while (attributes.at < attributes.end) {
        if (!is_blank(*attributes.at++) || !take_word(&attributes, "color")) continue;
        while (take(&attributes, "=") || take(&attributes, " ") || take(&attributes, "\"") ||
               take(&attributes, "'"))
            continue;
        pen->unknown_color |= !take_color(&attributes, pen_color(pen));
    }
}

/// Gives false for what is no tag that players know, such as the "<sighs>" of a caption.
static bool apply_html(srt_text tag, srt_pen *pen) {
    bool opens = !take(&tag, "/");
    if (take_word(&tag, "font")) {
        nest(pen, opens);
        if (opens) read_font(tag, pen);
        return true;
    }
    int bit = take_style(&tag);
    if (!bit && !take(&tag, "s")) return false;
    skip_blanks(&tag);
    if (tag.at < tag.end) return false;
    set_style(pen, bit, opens);
    return true;
}

/// Takes such classes as ".yellow.loud". Some sites write any colour as ".color00FF00".
static void read_classes(srt_text tag, srt_pen *pen) {
    while (tag.at < tag.end && !is_blank(*tag.at)) {
        if (*tag.at++ != '.') continue;
        ingle_color color;
        take(&tag, "color");
        if (take_color(&tag, &color) && (tag.at == tag.end || *tag.at == '.' || *tag.at == ' '))
            *pen_color(pen) = color;
    }
}

/// WebVTT hides the tags that it does not know, but a "<" that starts no name or time is text.
static bool apply_webvtt(srt_text tag, srt_pen *pen) {
    srt_text name = tag;
    bool opens = !take(&name, "/");
    if (skip_digits(&name)) return take(&name, ":");
    if (name.at == name.end || !is_letter(*name.at)) return false;
    int bit = take_style(&name);
    if (bit || take_word(&name, "c") || take_word(&name, "v") || take_word(&name, "lang")) {
        set_style(pen, bit, opens);
        nest(pen, opens);
        if (opens) read_classes(name, pen);
    } else {
        apply_html(tag, pen);
    }
    return true;
}

/// Applies one ASS override, without its backslash. A cue's first position decides.
static void apply_override(srt_text tag, srt_pen *pen) {
    // SSA counts the bottom row from 1, the top from 5 and the middle from 9.
    static const uint8_t keypad[] = {0, 1, 2, 3, 0, 7, 8, 9, 0, 4, 5, 6};
    uint32_t value;
    int bit = take_style(&tag);
    if (bit) {
        take_digits(&tag, 10, &value);
        set_style(pen, bit, value == 1 || value > 500);  // Bold may be given as a weight.
    } else if (take_word(&tag, "an")) {
        take_digits(&tag, 10, &value);
        if (!pen->position && value <= 9) pen->position = (int)value;
    } else if (take_word(&tag, "a")) {
        take_digits(&tag, 10, &value);
        if (!pen->position && value < sizeof keypad) pen->position = keypad[value];
    } else if (take_word(&tag, "p")) {
        pen->drawing = take_digits(&tag, 10, &value) && value;
    } else if (take_word(&tag, "c") || take_word(&tag, "1c")) {
        while (take(&tag, "&") || take(&tag, "h")) continue;
        uint8_t alpha = take_digits(&tag, 16, &value) ? 255 : 0;
        ingle_color reversed = opaque(value);
        *pen_color(pen) = (ingle_color){reversed.b, reversed.g, reversed.r, alpha};
    } else if (take(&tag, "r")) {
        pen->style = 0;
        *pen_color(pen) = (ingle_color){0};
    }
}

/// Gives false for braces that hold neither ASS overrides nor a MicroDVD code, as in "{y:i}".
static bool apply_braces(srt_text tag, srt_pen *pen) {
    size_t length = (size_t)(tag.end - tag.at);
    if (length > 2 && tag.at[1] == ':' && !is_blank(tag.at[2])) return strchr("CcFfoPSYy", *tag.at);
    if (!length || *tag.at != '\\') return false;
    // What stands in brackets, as in \t(\i1), is no override of its own.
    for (int depth = 0; tag.at < tag.end;) {
        char c = *tag.at++;
        depth += (c == '(') - (c == ')');
        if (c == '\\' && depth <= 0) apply_override(tag, pen);
    }
    return true;
}

static bool take_break(srt_text *text) {
    return take(text, "<br>") || take(text, "<br/>") || take(text, "<br />");
}

bool ingle_srt_take_tag(srt_text *text, srt_dialect dialect, srt_pen *pen) {
    char open = *text->at;
    if (open != '<' && open != '{') return false;
    srt_text rest = {text->at + 1, text->end}, tag, ahead = *text;
    if (take_break(&ahead) || !take_until(&rest, open == '<' ? '>' : '}', &tag)) return false;
    // WebVTT that was made from SubRip often keeps its {\an8}.
    bool known = open == '{'             ? apply_braces(tag, pen)
                 : dialect == SRT_WEBVTT ? apply_webvtt(tag, pen)
                                         : apply_html(tag, pen);
    if (known) *text = rest;
    return known;
}

/// Takes a character reference such as "&amp;" or "&#233;", and gives its code, or else 0.
static uint32_t take_reference(srt_text *text) {
    static const struct {
        const char *name;
        uint32_t code;
    } names[] = {{"&amp;", '&'},   {"&lt;", '<'},    {"&gt;", '>'},     {"&quot;", '"'},
                 {"&apos;", '\''}, {"&nbsp;", 0xA0}, {"&lrm;", 0x200E}, {"&rlm;", 0x200F}};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (take(text, names[i].name)) return names[i].code;
    srt_text rest = *text;
    uint32_t code;
    if (!take(&rest, "&#") || !take_digits(&rest, take(&rest, "x") ? 16 : 10, &code) ||
        !take(&rest, ";") || !code || code > 0x10FFFF || code >> 11 == 0xD800 >> 11)
        return 0;
    *text = rest;
    return code;
}

/// Takes ASS's "\N" or "\h", whose letter case matters, and gives its code, or else 0.
static uint32_t take_escape(srt_text *text) {
    if (text->end - text->at < 2 || (text->at[1] != 'N' && text->at[1] != 'h')) return 0;
    text->at += 2;
    return text->at[-1] == 'N' ? '\n' : 0xA0;
}

int ingle_srt_take_character(srt_text *text, srt_dialect dialect, char bytes[4]) {
    char first = *text->at;
    uint32_t code = first == '<' && take_break(text)         ? '\n'
                    : first == '&' && dialect == SRT_WEBVTT  ? take_reference(text)
                    : first == '\\' && dialect == SRT_SUBRIP ? take_escape(text)
                                                             : 0;
    if (code) return utf8_encode(code, bytes);
    bytes[0] = *text->at++;
    return 1;
}
