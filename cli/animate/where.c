#include "where.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "options/values.h"

typedef struct {
    const input_file *file;
    ingle_place_desc place;  ///< With nothing named yet.
    ingle_effect *effect;
} reading;

typedef ingle_status word_reader(const reading *in, const char *value);

static ingle_status expected(const reading *in, const char *what) {
    return ingle_fail(in->place.report, INGLE_INVALID, "expected %s", what);
}

static ingle_status read_rect(const reading *in, const char *value) {
    ingle_rect rect = {0};
    bool sound = scan_int(&value, &rect.width) &&
                 (scan_char(&value, 'x') || scan_char(&value, 'X')) &&
                 scan_int(&value, &rect.height) &&
                 (!*value ||
                  (strchr("+-", *value) && scan_int(&value, &rect.x) && scan_int(&value, &rect.y)));
    if (!sound || *value) return expected(in, "rect=WxH+X+Y, such as rect=40x20+0+60");
    ingle_place_desc place = in->place;
    place.rect = &rect;
    return ingle_place_narrow(&place, &in->effect->place);
}

static ingle_status read_colors(const reading *in, const char *value) {
    ingle_color colors[256];
    ingle_place_desc place = in->place;
    place.colors = colors;
    bool sound;
    do sound = place.color_count < 256 && scan_color(&value, &colors[place.color_count++]);
    while (sound && scan_char(&value, '+'));
    if (!sound || *value) return expected(in, "color=RRGGBB, or several joined by +");
    return ingle_place_narrow(&place, &in->effect->place);
}

static ingle_status read_point(const reading *in, const char *value) {
    ingle_place_desc place = in->place;
    place.picks = true;
    if (!scan_int(&value, &place.x) || !scan_char(&value, ':') || !scan_int(&value, &place.y) ||
        *value)
        return expected(in, "at=X:Y, such as at=70:75");
    return ingle_place_narrow(&place, &in->effect->place);
}

static ingle_status narrow_to_file(const reading *in, const input_file *file) {
    ingle_reel *reel;
    ingle_status status = input_reel(file, &reel);
    if (status) return status;
    ingle_place_desc place = in->place;
    place.mask = &reel->picture;
    place.black_counts = file->desc.layers;
    status = ingle_place_narrow(&place, &in->effect->place);
    ingle_reel_destroy(reel);
    return status;
}

static ingle_status read_layer(const reading *in, const char *value) {
    input_file file = *in->file;
    file.desc.layers = (const char *const[]){value, NULL};
    return narrow_to_file(in, &file);
}

static ingle_status read_mask(const reading *in, const char *value) {
    input_file file;
    ingle_status status = input_open(value, &file, in->place.report);
    return status ? status : narrow_to_file(in, &file);
}

static ingle_status read_direction(const reading *in, const char *value) {
    static const char *const names[] = {"right", "down", "left", "up"};
    int degrees = -1;
    for (int i = 0; i < 4; i++)
        if (!strcasecmp(value, names[i])) degrees = 90 * i;
    if (degrees < 0) {
        char *end;
        double given = strtod(value, &end);
        if (end == value || *end || !(given >= -3600 && given <= 3600))
            return expected(in, "to=down, up, left, right, or degrees from 0, which is right");
        degrees = (int)(given + 3600.5) % 360;
    }
    in->effect->direction = degrees ? degrees : INGLE_NONE;
    return INGLE_OK;
}

static ingle_status read_rate(const reading *in, const char *value) {
    ingle_rate *rate = &in->effect->rate;
    if (!parse_rate(&(option_spec){.high = 120}, value, rate, NULL) &&
        rate->num * INT64_C(4) >= rate->den)
        return INGLE_OK;
    return expected(in, "a rate from 0.25 to 120 steps a second");
}

static ingle_status read_strength(const reading *in, const char *value) {
    if (!parse_int_or_none(&(option_spec){.high = 100}, value, &in->effect->strength, NULL))
        return INGLE_OK;
    return expected(in, "a strength from 0 to 100");
}

static ingle_status read_word(const reading *in, const char *word) {
    static const struct {
        const char *start;
        word_reader *read;
    } words[] = {{"rect=", read_rect},    {"color=", read_colors}, {"colour=", read_colors},
                 {"at=", read_point},     {"layer=", read_layer},  {"mask=", read_mask},
                 {"to=", read_direction}, {"rate=", read_rate},    {"strength=", read_strength}};
    if (!*word || !strcasecmp(word, "all")) return INGLE_OK;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (!strncasecmp(word, words[i].start, strlen(words[i].start)))
            return words[i].read(in, word + strlen(words[i].start));
    return ingle_fail(
        in->place.report, INGLE_INVALID,
        "'%.40s' is none of all, rect=, color=, at=, layer=, mask=, to=, rate= and strength=",
        word);
}

const char *where_mask(const char *text) {
    for (; text; text = strchr(text, ',')) {
        text += strspn(text, ", ");
        if (!strncasecmp(text, "mask=", 5)) return text + 5;
    }
    return NULL;
}

ingle_status where_read(const char *text, const input_file *file, const ingle_picture *picture,
                        ingle_effect *effect, ingle_report *report) {
    reading in = {file, {.picture = picture, .report = report}, effect};
    ingle_status status = INGLE_OK;
    while (!status && *(text += strspn(text, ", "))) {
        size_t length = where_mask(text) == text + 5 ? strlen(text) : strcspn(text, ",");
        char *word = calloc(length + 1, 1);
        if (word) memcpy(word, text, length);
        status = word ? read_word(&in, word) : ingle_no_memory(report);
        free(word);
        text += length;
    }
    return status;
}
