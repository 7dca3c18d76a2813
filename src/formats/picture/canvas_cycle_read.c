// Canvas Cycle scenes, and Living Worlds ones, which add palettes by time of day.

#include <stdlib.h>

#include "formats/picture/literals.h"
#include "formats/picture/registry.h"

enum { WIDTH, HEIGHT, COLORS, PIXELS, CYCLES, BASE, PALETTES, TIMELINE, MEMBER_COUNT };

static const char *const member_names[] = {"width", "height",   "colors",   "pixels", "cycles",
                                           "base",  "palettes", "timeline", NULL};

typedef struct {
    cursor name;
    ingle_palette palette;
} named_palette;

/// Other JSON, such as a Tiled map, has a width and height too, but none of the later names.
bool ingle_is_canvas_cycle(cursor head) {
    scanner text;
    if (!ingle_scan_begin(&text, head, NULL)) return false;
    for (; head.left; skip_bytes(&head, 1))
        for (int i = COLORS; i < MEMBER_COUNT; i++) {
            if (!has_text(head, 1, member_names[i]) || !strchr("{,\"' \t\r\n", *head.at)) continue;
            cursor rest = head;
            skip_bytes(&rest, 1 + strlen(member_names[i]));
            while (rest.left && strchr("\"' \t\r\n", *rest.at)) skip_bytes(&rest, 1);
            if (has_text(rest, 0, ":")) return true;
        }
    return false;
}

/// Moves to a member's value, or fails if the object lacked it.
static scanner *at_member(scanner *text, const uint8_t *value, const char *name) {
    if (!value)
        ingle_scan_fail(text, INGLE_CORRUPT, "the object that ends here lacks \"%s\"", name);
    if (!text->status) text->at = value;
    return text;
}

static int whole_member(scanner *text, const uint8_t *value, const char *name, int low, int high) {
    return (int)ingle_scan_number(at_member(text, value, name), name, 1, low, high);
}

static ingle_color read_color(scanner *text) {
    uint8_t rgb[3] = {0};
    int count = 0;
    for (; ingle_scan_more(text, "[]", count); count++)
        rgb[count % 3] = (uint8_t)ingle_scan_number(text, "a colour's level", 1, 0, 255);
    if (count != 3) ingle_scan_fail(text, INGLE_CORRUPT, "a colour must be [red, green, blue]");
    return (ingle_color){rgb[0], rgb[1], rgb[2], 255};
}

static int read_colors(scanner *text, const uint8_t *value, ingle_palette *palette) {
    ingle_palette_clear(palette);
    at_member(text, value, "colors");
    int count = 0;
    for (; ingle_scan_more(text, "[]", count); count++) {
        if (count == 256) ingle_scan_fail(text, INGLE_TOO_LARGE, "there are over 256 colours");
        palette->colors[count % 256] = read_color(text);
    }
    return count;
}

static void read_cycle(scanner *text, ingle_picture *picture) {
    static const char *const names[] = {"low", "high", "rate", "reverse", NULL};
    static const ingle_cycle_mode modes[] = {INGLE_CYCLE_WRAP,      INGLE_CYCLE_WRAP,
                                             INGLE_CYCLE_WRAP,      INGLE_CYCLE_PING_PONG,
                                             INGLE_CYCLE_HALF_SINE, INGLE_CYCLE_SINE};
    const uint8_t *values[4];
    ingle_scan_members(text, names, values);
    const uint8_t *end = text->at;
    ingle_range range = {.low = whole_member(text, values[0], "low", 0, 255)};
    range.high = whole_member(text, values[1], "high", 0, 255);
    int64_t rate =
        ingle_scan_number(at_member(text, values[2], "rate"), "rate", 1000, -1000000, 1000000);
    int reverse = values[3] ? whole_member(text, values[3], "reverse", 0, 5) : 0;
    // The player that defines the format reads 1 as forward too.
    range.rate = ingle_rate_of(reverse == 2 ? -rate : rate, 280 * 1000);
    range.mode = modes[reverse];
    if (!text->status) text->status = ingle_picture_add_range(picture, &range, text->report);
    text->at = end;
}

static void read_pixels(scanner *text, ingle_surface surface) {
    int count = 0, wanted = surface.width * surface.height;
    for (; ingle_scan_more(text, "[]", count); count++) {
        uint8_t index = (uint8_t)ingle_scan_number(text, "a pixel", 1, 0, 255);
        if (count < wanted) surface.pixels[count] = index;
    }
    if (count != wanted)
        ingle_scan_fail(text, INGLE_CORRUPT, "there are %d pixels, but %dx%d needs %d", count,
                        surface.width, surface.height, wanted);
}

static void read_scene(scanner *text, const uint8_t *const *values, ingle_picture *picture) {
    for (int i = WIDTH; i <= PIXELS; i++)
        if (!values[i]) at_member(text, NULL, member_names[i]);
    int width = whole_member(text, values[WIDTH], "width", 1, INGLE_MAX_SIDE);
    int height = whole_member(text, values[HEIGHT], "height", 1, INGLE_MAX_SIDE);
    if (!text->status) text->status = ingle_frame_alloc(width, height, picture, NULL, text->report);
    picture->color_count = read_colors(text, values[COLORS], &picture->palette);
    read_pixels(at_member(text, values[PIXELS], "pixels"), picture->surface);
    if (!values[CYCLES]) return;
    at_member(text, values[CYCLES], "cycles");
    for (int count = 0; ingle_scan_more(text, "[]", count); count++) read_cycle(text, picture);
}

/// Fills `palettes`, which has room for INGLE_MAX_KEYS, and gives their number.
static int read_palettes(scanner *text, named_palette *palettes, ingle_picture *picture) {
    int count = 0;
    for (; ingle_scan_more(text, "{}", count); count++) {
        if (count == INGLE_MAX_KEYS) {
            ingle_scan_fail(text, INGLE_TOO_LARGE, "over the limit of %d palettes", count);
            break;
        }
        palettes[count].name = ingle_scan_key(text);
        const uint8_t *values[MEMBER_COUNT];
        ingle_scan_members(text, member_names, values);
        const uint8_t *end = text->at;
        int color_count = read_colors(text, values[COLORS], &palettes[count].palette);
        picture->color_count = max_int(picture->color_count, color_count);
        text->at = end;
    }
    return count;
}

/// The seconds since midnight that a member of the timeline has for its name.
static ingle_time read_time(scanner *text) {
    cursor key = ingle_scan_key(text);
    if (text->status) return 0;
    scanner digits = *text;
    digits.at = key.at;
    int64_t milliseconds = ingle_scan_number(&digits, "a time of day", 1000, 0, 86400);
    if (digits.at != key.at + key.left)
        ingle_scan_fail(&digits, INGLE_CORRUPT, "a time of day must be seconds since midnight");
    text->status = digits.status;
    return milliseconds * INGLE_MILLISECOND % INGLE_DAY;
}

static void read_key(scanner *text, const named_palette *palettes, int count,
                     ingle_picture *picture) {
    ingle_palette_key key = {.time = read_time(text)};
    cursor name = ingle_scan_word(text);
    while (!text->status && count--) {
        const named_palette *named = &palettes[count];
        if (named->name.left != name.left || memcmp(named->name.at, name.at, name.left) != 0)
            continue;
        key.palette = named->palette;
        text->status = ingle_picture_add_key(picture, &key, text->report);
        return;
    }
    ingle_scan_fail(text, INGLE_CORRUPT,
                    "the timeline names a palette that is not in \"palettes\"");
}

static void read_timeline(scanner *text, const uint8_t *const *values, ingle_picture *picture) {
    named_palette *palettes = malloc(INGLE_MAX_KEYS * sizeof *palettes);
    if (!palettes) {
        text->status = ingle_no_memory(text->report);
        return;
    }
    int count = read_palettes(at_member(text, values[PALETTES], "palettes"), palettes, picture);
    at_member(text, values[TIMELINE], "timeline");
    for (int keys = 0; ingle_scan_more(text, "{}", keys); keys++) {
        if (keys == INGLE_MAX_KEYS)
            ingle_scan_fail(text, INGLE_TOO_LARGE, "over the limit of %d times of day", keys);
        read_key(text, palettes, count, picture);
    }
    free(palettes);
}

ingle_status ingle_canvas_cycle_read(reader *in) {
    cursor bytes;
    ingle_status status = view_at(in, 0, in->file.size, &bytes);
    if (status) return status;
    scanner text;
    const uint8_t *outer[MEMBER_COUNT], *base[MEMBER_COUNT];
    ingle_scan_begin(&text, bytes, in->report);
    ingle_scan_members(&text, member_names, outer);
    ingle_scan_finish(&text);
    if (outer[BASE]) ingle_scan_members(at_member(&text, outer[BASE], "base"), member_names, base);
    read_scene(&text, outer[BASE] ? base : outer, &in->reel.picture);
    if (outer[TIMELINE] && !text.status) read_timeline(&text, outer, &in->reel.picture);
    return text.status;
}
