#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "palette.h"

/// The text, a line at a time.
typedef struct {
    const char *at, *end;
    int number;
    /// Without the blanks around it. Only a colour's name can be longer, and that is cut.
    char line[128];
    ingle_palette_file *file;
    ingle_report *report;
} reader;

static bool is_utf16(const uint8_t *data, size_t size) {
    return size > 3 && ((!memcmp(data, "\xff\xfe", 2) && !data[3] && isprint(data[2])) ||
                        (!memcmp(data, "\xfe\xff", 2) && !data[2] && isprint(data[3])));
}

bool ingle_palette_is_text(const uint8_t *data, size_t size) {
    // Text of a table's size must look like text throughout; any other, only in its first line.
    bool table_sized = size == TABLE || size == ACT_TABLE;
    size_t line_ends = 0;
    for (size_t i = 0; i < size && (table_sized || !line_ends); i++) {
        if (data[i] < ' ' && !isspace(data[i])) return !table_sized && is_utf16(data, size);
        line_ends += data[i] == '\n' || data[i] == '\r';
    }
    return line_ends || !table_sized;
}

/// Moves to the next line that is not blank, if there is one.
static bool next_line(reader *in) {
    while (in->at < in->end) {
        const char *first = in->at;
        while (in->at < in->end && *in->at != '\n' && *in->at != '\r') in->at++;
        const char *last = in->at;
        if (in->end - in->at > 1 && !memcmp(in->at, "\r\n", 2)) in->at++;
        if (in->at < in->end) in->at++;
        in->number++;
        while (first < last && isspace((unsigned char)*first)) first++;
        while (first < last && isspace((unsigned char)last[-1])) last--;
        size_t length =
            (size_t)(last - first) < sizeof in->line ? (size_t)(last - first) : sizeof in->line - 1;
        for (size_t i = 0; i < length; i++) in->line[i] = (char)(first[i] ? first[i] : '?');
        in->line[length] = 0;
        if (length) return true;
    }
    return false;
}

static bool starts(const reader *in, const char *prefix) {
    return !strncasecmp(in->line, prefix, strlen(prefix));
}

static ingle_status bad_line(const reader *in, const char *expected) {
    return ingle_fail(in->report, INGLE_CORRUPT, "line %d: expected %s, not '%.40s'", in->number,
                      expected, in->line);
}

static ingle_status add_color(reader *in, const uint8_t rgba[4]) {
    if (in->file->count == 256)
        return ingle_fail(in->report, INGLE_TOO_LARGE,
                          "line %d: a palette holds at most 256 colours", in->number);
    in->file->palette.colors[in->file->count++] = (ingle_color){rgba[0], rgba[1], rgba[2], rgba[3]};
    return INGLE_OK;
}

/// Reads up to `most` numbers from 0 to 255 that stand alone, and gives how many. Leaves the rest.
static int scan_channels(const char **text, uint8_t *channels, int most) {
    int count = 0;
    while (count < most && isdigit((unsigned char)**text)) {
        char *end;
        long value = strtol(*text, &end, 10);
        if (value > 255 || (*end && !isspace((unsigned char)*end))) break;
        channels[count++] = (uint8_t)value;
        *text = end + strspn(end, " \t");
    }
    return count;
}

static ingle_status read_gpl(reader *in) {
    in->file->format = "gpl";
    int channels = 3;
    ingle_status status = INGLE_OK;
    while (!status && next_line(in)) {
        if (starts(in, "Channels:")) {
            channels = tolower((unsigned char)in->line[strlen(in->line) - 1]) == 'a' ? 4 : 3;
        } else if (!starts(in, "#") && !starts(in, "Name:") && !starts(in, "Columns:")) {
            const char *text = in->line;
            uint8_t rgba[4] = {[3] = 255};
            bool sound = scan_channels(&text, rgba, channels) == channels;
            status = sound ? add_color(in, rgba)
                           : bad_line(in, channels == 4 ? "R G B A from 0 to 255"
                                                        : "R G B from 0 to 255");
        }
    }
    return status;
}

static ingle_status read_jasc(reader *in) {
    in->file->format = "jasc";
    if (!next_line(in) || (strcmp(in->line, "0100") != 0 && strcmp(in->line, "100") != 0))
        return bad_line(in, "the version 0100");
    if (!next_line(in) || in->line[strspn(in->line, "0123456789")])
        return bad_line(in, "the number of colours");
    long promised = strtol(in->line, NULL, 10);
    ingle_status status = INGLE_OK;
    while (!status && next_line(in)) {
        const char *text = in->line;
        uint8_t rgba[4] = {[3] = 255};
        bool sound = scan_channels(&text, rgba, 4) >= 3 && !*text;
        status = sound ? add_color(in, rgba) : bad_line(in, "R G B from 0 to 255");
    }
    if (status || promised == in->file->count) return status;
    return ingle_fail(in->report, promised > in->file->count ? INGLE_TRUNCATED : INGLE_CORRUPT,
                      "it promises %ld colours and holds %d", promised, in->file->count);
}

/// HEX has RRGGBB or #RRGGBB, or #RRGGBBAA as in CSS. Paint.NET has AARRGGBB.
static ingle_status read_hex(reader *in) {
    do {
        if (starts(in, ";")) continue;
        bool hashed = starts(in, "#");
        const char *digits = in->line + hashed;
        size_t length = strspn(digits, "0123456789abcdefABCDEF");
        const char *after = digits + length + strspn(digits + length, " \t");
        if ((length != 6 && length != 8) || (*after && *after != ';')) {
            if (in->file->count) return bad_line(in, "a colour in hexadecimal");
            return ingle_fail(in->report, INGLE_UNSUPPORTED,
                              "not a palette that Ingle reads: line %d is '%.40s'", in->number,
                              in->line);
        }
        bool alpha_first = length == 8 && !hashed;
        const char *format = alpha_first ? "paint.net" : "hex";
        if (in->file->count && strcmp(format, in->file->format) != 0)
            return bad_line(in, alpha_first ? "RRGGBB like the lines above"
                                            : "AARRGGBB like the lines above");
        in->file->format = format;
        uint32_t bits = (uint32_t)strtoul(digits, NULL, 16);
        bits = length == 6 ? bits << 8 | 255 : alpha_first ? bits << 8 | bits >> 24 : bits;
        ingle_status status =
            add_color(in, (uint8_t[]){(uint8_t)(bits >> 24), (uint8_t)(bits >> 16),
                                      (uint8_t)(bits >> 8), (uint8_t)bits});
        if (status) return status;
    } while (next_line(in));
    return INGLE_OK;
}

ingle_status ingle_palette_read_text(const uint8_t *data, size_t size, ingle_palette_file *file,
                                     ingle_report *report) {
    if (is_utf16(data, size))
        return ingle_fail(report, INGLE_UNSUPPORTED, "the text is UTF-16; save it as UTF-8");
    reader in = {
        .at = (const char *)data, .end = (const char *)data + size, .file = file, .report = report};
    if (size >= 3 && !memcmp(data, "\xef\xbb\xbf", 3)) in.at += 3;
    if (!next_line(&in)) return INGLE_OK;
    if (starts(&in, "GIMP Palette")) return read_gpl(&in);
    return starts(&in, "JASC-PAL") ? read_jasc(&in) : read_hex(&in);
}
