#include "values.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "inputs.h"
#include "system/files.h"

bool scan_char(const char **text, char expected) {
    if (**text != expected) return false;
    ++*text;
    return true;
}

bool scan_int(const char **text, int *value) {
    char *end;
    long long number = strtoll(*text, &end, 10);
    if (end == *text || number < -INT_MAX || number > INT_MAX) return false;
    *text = end;
    *value = (int)number;
    return true;
}

/// Reads an unsigned decimal exactly, as `*num / *den`. Digits past the ninth place are dropped.
static bool scan_decimal(const char **text, int64_t *num, int64_t *den) {
    const char *at = *text;
    int digits = 0;
    *num = 0;
    *den = 1;
    for (; isdigit((unsigned char)*at); at++, digits++) {
        *num = *num * 10 + (*at - '0');
        if (*num > INT32_MAX) return false;
    }
    for (bool point = scan_char(&at, '.'); point && isdigit((unsigned char)*at); at++, digits++) {
        if (*den == 1000000000) continue;
        *num = *num * 10 + (*at - '0');
        *den *= 10;
    }
    *text = at;
    return digits;
}

/// Reads a signed decimal or a fraction.
static bool scan_rate(const char **text, ingle_rate *rate) {
    bool negative = scan_char(text, '-');
    if (!negative) scan_char(text, '+');
    int64_t num, den;
    int divisor = 1;
    if (!scan_decimal(text, &num, &den)) return false;
    if (scan_char(text, '/') && (!scan_int(text, &divisor) || divisor < 1)) return false;
    *rate = ingle_rate_of(negative ? -num : num, den * divisor);
    return true;
}

ingle_status parse_flag(const option_spec *option, const char *text, void *field,
                        ingle_report *report) {
    *(bool *)field = true;
    return INGLE_OK;
}

ingle_status parse_text(const option_spec *option, const char *text, void *field,
                        ingle_report *report) {
    if (!*text) return ingle_fail(report, INGLE_INVALID, "it is empty");
    *(const char **)field = text;
    return INGLE_OK;
}

ingle_status parse_int(const option_spec *option, const char *text, void *field,
                       ingle_report *report) {
    int *value = field;
    if (scan_int(&text, value) && !*text && *value >= option->low && *value <= option->high)
        return INGLE_OK;
    return ingle_fail(report, INGLE_INVALID, "expected a whole number from %d to %d", option->low,
                      option->high);
}

ingle_status parse_int_or_none(const option_spec *option, const char *text, void *field,
                               ingle_report *report) {
    ingle_status status = parse_int(option, text, field, report);
    if (!*(int *)field) *(int *)field = INGLE_NONE;
    return status;
}

ingle_status parse_bytes(const option_spec *option, const char *text, void *field,
                         ingle_report *report) {
    static const char prefixes[] = "KMG";
    int64_t num, den, unit = 1, *bytes = field;
    bool sound = scan_decimal(&text, &num, &den);
    const char *prefix = *text ? strchr(prefixes, toupper((unsigned char)*text)) : NULL;
    for (const char *each = prefixes; prefix && each <= prefix; each++) unit *= 1000;
    text += prefix != NULL;
    *bytes = ingle_muldiv(num, unit, den, NULL);
    if (sound && *bytes && (!*text || !strcasecmp(text, "B"))) return INGLE_OK;
    return ingle_fail(report, INGLE_INVALID,
                      "expected a size such as 8M or 500K, counted in thousands");
}

ingle_status parse_seed(const option_spec *option, const char *text, void *field,
                        ingle_report *report) {
    char *end;
    errno = 0;
    *(uint64_t *)field = strtoull(text, &end, 10);
    if (end != text && !*end && !errno) return INGLE_OK;
    return ingle_fail(report, INGLE_INVALID, "expected a whole number that fits 64 bits");
}

ingle_status parse_choice(const option_spec *option, const char *text, void *field,
                          ingle_report *report) {
    int number = option->low + 1;
    for (const char *choice = option->value; *choice; number++) {
        size_t length = strcspn(choice, "|");
        if (length == strlen(text) && !strncasecmp(choice, text, length)) {
            memcpy(field, &number, sizeof number);
            return INGLE_OK;
        }
        choice += length + (choice[length] == '|');
    }
    return ingle_fail(report, INGLE_INVALID, "expected one of %s", option->value);
}

ingle_status parse_size(const option_spec *option, const char *text, void *field,
                        ingle_report *report) {
    size_value *size = field;
    if (!scan_int(&text, &size->width) || !(scan_char(&text, 'x') || scan_char(&text, 'X')) ||
        !scan_int(&text, &size->height) || *text)
        return ingle_fail(report, INGLE_INVALID, "expected WIDTHxHEIGHT, such as 320x200");
    return ingle_size_check(size->width, size->height, report) ? INGLE_INVALID : INGLE_OK;
}

ingle_status parse_rate(const option_spec *option, const char *text, void *field,
                        ingle_report *report) {
    ingle_rate *rate = field;
    if (scan_rate(&text, rate) && !*text && rate->num > 0 &&
        rate->num <= (int64_t)option->high * rate->den)
        return INGLE_OK;
    return ingle_fail(report, INGLE_INVALID, "expected a number or a fraction above 0 and up to %d",
                      option->high);
}

ingle_status parse_seconds(const option_spec *option, const char *text, void *field,
                           ingle_report *report) {
    int64_t minutes = 0, num, den;
    bool sound = scan_decimal(&text, &num, &den);
    for (int colons = 0; sound && den == 1 && colons < 2 && scan_char(&text, ':'); colons++) {
        minutes = minutes * 60 + num;
        sound = minutes < INT32_MAX / 60 && scan_decimal(&text, &num, &den) && num < 60 * den;
    }
    if (sound && !*text) {
        ingle_time time = minutes * 60 * INGLE_SECOND + ingle_muldiv(num, INGLE_SECOND, den, NULL);
        *(time_value *)field = (time_value){time, true};
        if (time >= option->low) return INGLE_OK;
    }
    return ingle_fail(report, INGLE_INVALID, "expected seconds%s, such as 2.5 or 1:30",
                      option->low ? " above 0" : " from 0");
}

ingle_status parse_clock(const option_spec *option, const char *text, void *field,
                         ingle_report *report) {
    int hours, minutes, seconds = 0;
    if (!scan_int(&text, &hours) || !scan_char(&text, ':') || !scan_int(&text, &minutes) ||
        (scan_char(&text, ':') && !scan_int(&text, &seconds)) || *text || (unsigned)minutes > 59 ||
        (unsigned)seconds > 59 || (unsigned)hours > (minutes || seconds ? 23 : 24))
        return ingle_fail(report, INGLE_INVALID, "expected a time of day from 00:00 to 24:00");
    *(time_value *)field =
        (time_value){((hours % 24 * 60 + minutes) * 60 + seconds) * INGLE_SECOND, true};
    return INGLE_OK;
}

// Cycling ranges

static ingle_status cycle_expected(ingle_report *report) {
    return ingle_fail(report, INGLE_INVALID,
                      "expected LO-HI@RATE or a list, such as 16-31@8, 32-47@-2.5 or 3,10-14,7@6");
}

/// Reads entries and runs of them, which may go downwards, as the cells of `range`.
static ingle_status scan_cells(const char **text, ingle_cell cells[256], ingle_range *range,
                               ingle_report *report) {
    bool taken[256] = {0};
    *range = (ingle_range){.low = 255, .cells = cells};
    do {
        int first, last;
        if (!scan_int(text, &first)) return cycle_expected(report);
        last = first;
        if (scan_char(text, '-') && !scan_int(text, &last)) return cycle_expected(report);
        if ((unsigned)first > 255 || (unsigned)last > 255)
            return ingle_fail(report, INGLE_INVALID, "entry %d is not within 0 to 255",
                              (unsigned)first > 255 ? first : last);
        for (int step = first <= last ? 1 : -1, entry = first; entry != last + step;
             entry += step) {
            if (taken[entry])
                return ingle_fail(report, INGLE_INVALID, "entry %d is in the list twice", entry);
            taken[entry] = true;
            cells[range->cell_count++] = (ingle_cell){.index = entry};
            if (entry < range->low) range->low = entry;
            if (entry > range->high) range->high = entry;
        }
    } while (scan_char(text, ','));
    return INGLE_OK;
}

ingle_status parse_cycle(const option_spec *option, const char *text, void *field,
                         ingle_report *report) {
    range_list *list = field;
    ingle_range range = {0};
    ingle_cell cells[256];
    if (strchr(text, ',')) {
        ingle_status status = scan_cells(&text, cells, &range, report);
        if (status) return status;
    } else if (!scan_int(&text, &range.low) || !scan_char(&text, '-') ||
               !scan_int(&text, &range.high)) {
        return cycle_expected(report);
    }
    if (!scan_char(&text, '@') || !scan_rate(&text, &range.rate) || *text)
        return cycle_expected(report);
    if (!range.rate.num) return ingle_fail(report, INGLE_INVALID, "a rate of 0 moves nothing");
    if (!ingle_range_length(&range))
        return ingle_fail(report, INGLE_INVALID,
                          "LO must be below HI, within 0 to 255; a negative RATE reverses");
    int room = sizeof list->cells / sizeof *list->cells;
    if (list->count == INGLE_MAX_RANGES || range.cell_count > room - list->cell_count)
        return ingle_fail(report, INGLE_INVALID,
                          "there is room for %d ranges, and %d entries in lists", INGLE_MAX_RANGES,
                          room);
    if (range.cells)
        range.cells =
            memcpy(list->cells + list->cell_count, cells, (size_t)range.cell_count * sizeof *cells);
    list->cell_count += range.cell_count;
    list->items[list->count++] = range;
    return INGLE_OK;
}

// Colours and palettes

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
