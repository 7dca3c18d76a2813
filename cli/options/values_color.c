// Colours and palettes as the command line gives them.

#include <stdlib.h>
#include <string.h>

#include "inputs.h"
#include "system/files.h"
#include "values.h"

bool scan_color(const char **text, ingle_color *color) {
    scan_char(text, '#');
    size_t digits = strspn(*text, "0123456789abcdefABCDEF");
    if (digits != 3 && digits != 4 && digits != 6 && digits != 8) return false;
    size_t each = digits > 4 ? 2 : 1;
    uint8_t channels[4] = {[3] = 255};
    for (size_t i = 0; i < digits / each; i++, *text += each)
        channels[i] = (uint8_t)strtol((char[]){(*text)[0], (*text)[each - 1], 0}, NULL, 16);
    *color = (ingle_color){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

ingle_status parse_color(const option_spec *option, const char *text, void *field,
                         ingle_report *report) {
    color_value *value = field;
    value->given = scan_color(&text, &value->color) && !*text;
    if (value->given) return INGLE_OK;
    return ingle_fail(report, INGLE_INVALID, "expected a colour as RRGGBB, such as ff00ff");
}

/// Reads colours between commas, and spaces them evenly over all 256 entries.
static bool scan_ramp(const char *text, palette_value *value) {
    ingle_stop stops[256];
    int count = 0;
    do {
        text += strspn(text, " ");
        if (count == 256 || !scan_color(&text, &stops[count++].color)) return false;
        text += strspn(text, " ");
    } while (scan_char(&text, ','));
    if (*text || count < 2) return false;
    for (int i = 0; i < count; i++) stops[i].index = (255 * i + (count - 1) / 2) / (count - 1);
    value->count = 256;
    return !ingle_palette_ramp(&value->palette, stops, count);
}

bool is_palette_text(const char *text) {
    ingle_palette unused;
    return text[0] == '#' || ingle_palette_named(text, &unused) ||
           (strchr(text, ',') && !strpbrk(text, "./"));
}

static ingle_status refuse_name(ingle_report *report) {
    ingle_explain(report, "expected a file, a ramp such as '#000,#f00,#fff', or one of");
    for (int i = 0; ingle_palette_name(i); i++)
        ingle_explain(report, "%s%s %s", report->message, i ? "," : "", ingle_palette_name(i));
    return INGLE_INVALID;
}

/// Takes the palette that the first frame of `file` has, or is given.
static ingle_status read_first_frame(input_file *file, palette_value *value) {
    file->desc.accepts = INGLE_ONE_PALETTE;
    ingle_reel *reel;
    ingle_status status = input_reel(file, &reel);
    if (!status) *value = (palette_value){reel->picture.palette, reel->picture.color_count};
    ingle_reel_destroy(reel);
    return status;
}

ingle_status parse_palette(const option_spec *option, const char *text, void *field,
                           ingle_report *report) {
    palette_value *value = field;
    value->count = ingle_palette_named(text, &value->palette);
    if (value->count || scan_ramp(text, value)) return INGLE_OK;
    if (!ingle_file_exists(text) && !strpbrk(text, "./:") && strcmp(text, "-") != 0)
        return refuse_name(report);
    input_file file;
    ingle_status status = input_open(text, &file, report);
    if (status) return status;
    if (file.video || file.numbered) return read_first_frame(&file, value);
    ingle_palette_file colors;
    status = ingle_palette_load(&file.desc, &colors);
    *value = (palette_value){colors.palette, colors.count};
    return status;
}
