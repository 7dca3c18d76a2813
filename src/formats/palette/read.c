// Reading palette files, whose kind is told from their content.

#include <ingle/formats/output.h>
#include <ingle/formats/palettes.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/cursor.h"
#include "formats/picture/aseprite.h"
#include "formats/slurp.h"
#include "system/files.h"

/// The sizes of the two files that have no signature: 256 triples, and Adobe's with its trailer.
enum { TABLE = 768, ACT_TABLE = TABLE + 4 };

// Text: GPL, JASC, HEX and Paint.NET

/// The text, a line at a time.
typedef struct {
    const char *at, *end;
    int number;
    /// Without the blanks around it. Only a colour's name can be longer, and that is cut.
    char line[128];
    ingle_palette_file *file;
    ingle_report *report;
} line_reader;

static bool is_utf16(const uint8_t *data, size_t size) {
    return size > 3 && ((!memcmp(data, "\xff\xfe", 2) && !data[3] && isprint(data[2])) ||
                        (!memcmp(data, "\xfe\xff", 2) && !data[2] && isprint(data[3])));
}

/// Whether `data` is text that could be a palette. UTF-16 counts, so that its refusal can name it.
static bool is_text(const uint8_t *data, size_t size) {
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
static bool next_line(line_reader *in) {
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

static bool starts(const line_reader *in, const char *prefix) {
    return !strncasecmp(in->line, prefix, strlen(prefix));
}

static ingle_status bad_line(const line_reader *in, const char *expected) {
    return ingle_fail(in->report, INGLE_CORRUPT, "line %d: expected %s, not '%.40s'", in->number,
                      expected, in->line);
}

static ingle_status add_color(line_reader *in, const uint8_t rgba[4]) {
    if (in->file->count == 256)
        return ingle_fail(in->report, INGLE_TOO_LARGE,
                          "line %d: a palette holds at most 256 colours", in->number);
    in->file->palette.colors[in->file->count++] = (ingle_color){rgba[0], rgba[1], rgba[2], rgba[3]};
    return INGLE_OK;
}

/// Reads up to `most` numbers from 0 to 255 with blanks between, moves past them and gives how
/// many.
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

static ingle_status read_gpl(line_reader *in) {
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

static ingle_status read_jasc(line_reader *in) {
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
static ingle_status read_hex(line_reader *in) {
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

/// Reads GPL, JASC, HEX or Paint.NET text into a `file` that has no colours yet.
static ingle_status read_text(const uint8_t *data, size_t size, ingle_palette_file *file,
                              ingle_report *report) {
    if (is_utf16(data, size))
        return ingle_fail(report, INGLE_UNSUPPORTED, "the text is UTF-16; save it as UTF-8");
    line_reader in = {
        .at = (const char *)data, .end = (const char *)data + size, .file = file, .report = report};
    if (size >= 3 && !memcmp(data, "\xef\xbb\xbf", 3)) in.at += 3;
    if (!next_line(&in)) return INGLE_OK;
    if (starts(&in, "GIMP Palette")) return read_gpl(&in);
    return starts(&in, "JASC-PAL") ? read_jasc(&in) : read_hex(&in);
}

// Binary: RIFF, ACT and raw

static ingle_status read_riff(cursor in, ingle_palette_file *file, ingle_report *report) {
    file->format = "riff";
    skip_bytes(&in, 12);
    for (const uint8_t *id; (id = take(&in, 4));) {
        uint32_t size = read_le32(&in);
        if (memcmp(id, "data", 4) != 0) {
            skip_bytes(&in, size);
            skip_bytes(&in, size % 2);
            continue;
        }
        skip_bytes(&in, 2);  // version
        file->count = read_le16(&in);
        if (file->count > 256)
            return ingle_fail(report, INGLE_TOO_LARGE, "a palette holds at most 256 colours");
        // An entry's fourth byte is flags, not alpha.
        for (int i = 0; i < file->count; i++) {
            const uint8_t *entry = take(&in, 4);
            if (entry) file->palette.colors[i] = (ingle_color){entry[0], entry[1], entry[2], 255};
        }
        if (!in.exhausted) return INGLE_OK;
    }
    return ingle_fail(report, INGLE_TRUNCATED, "the RIFF palette is cut short");
}

/// Adobe's colour table: 256 triples, and perhaps a count and a clear entry.
static void read_adobe(cursor in, ingle_palette_file *file) {
    cursor triples = take_cursor(&in, TABLE);
    int count = read_be16(&in), clear = read_be16(&in);
    file->format = "act";
    file->count = count && count < 256 ? count : 256;
    for (int i = 0; i < file->count; i++) file->palette.colors[i] = read_rgb(&triples);
    if (!in.exhausted && clear < file->count) file->palette.colors[clear].a = 0;
}

/// Bare triples: a dump of a VGA's registers, part of one, or several.
static void read_raw(cursor in, int choice, ingle_palette_file *file) {
    int bits = 0;
    for (size_t i = 0; i < in.left; i++) bits |= in.at[i];
    file->format = "raw";
    file->held = max_int((int)(in.left / TABLE), 1);
    file->count = min_int((int)(in.left / 3), 256);
    if (choice > 0 && choice < file->held) skip_bytes(&in, (size_t)choice * TABLE);
    // A VGA has six bits a channel.
    if (bits < 64)
        ingle_palette_set_vga(&file->palette, (ingle_span){0, file->count}, in.at);
    else
        for (int i = 0; i < file->count; i++) file->palette.colors[i] = read_rgb(&in);
}

/// A raw palette has no signature, so it is known by not being text, and by its size or its name.
static bool is_raw(cursor in, const char *path) {
    enum { MOST_TABLES = 256 };
    static const char *const text_marks[] = {"JASC", "GIMP", "\xef\xbb\xbf", "\xff\xfeJ",
                                             "\xff\xfeG"};
    if (in.left == TABLE) return !is_text(in.at, in.left);
    for (int i = 0; i < COUNT_OF(text_marks); i++)
        if (has_text(in, 0, text_marks[i])) return false;
    bool binary = false;
    for (size_t i = 0; i < in.left && i < TABLE; i++)
        binary |= in.at[i] < '\t' || (in.at[i] > '\r' && in.at[i] < ' ' && in.at[i] != 0x1a) ||
                  in.at[i] == 0xff;
    if (!binary || in.left % 3 || ingle_path_ends_in(path, ".txt .hex .gpl")) return false;
    if (in.left > TABLE) return in.left % TABLE == 0 && in.left / TABLE <= MOST_TABLES;
    size_t count = in.left / 3;
    return (count >= 16 && !(count & (count - 1))) ||
           ingle_path_ends_in(path, ".raw .lmp .vga .col");
}

// Any file, pictures included

static ingle_status read_picture(const ingle_open_desc *desc, ingle_palette_file *file) {
    ingle_open_desc open = *desc;
    open.accepts = INGLE_ANY_FORM;
    ingle_reel *reel;
    ingle_status status = ingle_open(&open, &reel);
    if (!status && reel->picture.colors && !reel->picture.color_count) {
        // It stores no palette, so one is made from its pixels.
        ingle_reel_destroy(reel);
        open.accepts = INGLE_ONE_PALETTE;
        status = ingle_open(&open, &reel);
    }
    if (status) return status;
    ase_palette stored;
    ingle_aseprite_read_rgb_palette((cursor){desc->data, desc->data ? desc->size : 0, false},
                                    &stored);
    file->palette = stored.count ? stored.entries : reel->picture.palette;
    file->count = stored.count ? stored.count : reel->picture.color_count;
    file->format = reel->format;
    ingle_reel_destroy(reel);
    return INGLE_OK;
}

static ingle_status read_any(const ingle_open_desc *desc, int choice, ingle_palette_file *file) {
    cursor in = {desc->data, desc->size, false};
    bool table_sized = in.left == TABLE || in.left == ACT_TABLE;
    if (ingle_recognize(in.at, in.left)) {
        // A table has no signature, and may begin like a picture by chance.
        ingle_status opened = read_picture(desc, file);
        if (!opened || opened == INGLE_NO_MEMORY || !table_sized) return opened;
    }
    ingle_status status = INGLE_OK;
    if (in.left >= 12 && !memcmp(in.at, "RIFF", 4) && !memcmp(in.at + 8, "PAL ", 4)) {
        status = read_riff(in, file, desc->report);
    } else if (table_sized && (in.left == ACT_TABLE || ingle_path_ends_in(desc->path, ".act")) &&
               !is_text(in.at, in.left)) {
        read_adobe(in, file);
    } else if (is_raw(in, desc->path)) {
        read_raw(in, choice, file);
    } else if (is_text(in.at, in.left)) {
        status = read_text(in.at, in.left, file, desc->report);
    } else {
        status = ingle_fail(desc->report, INGLE_UNSUPPORTED,
                            "not a palette or picture that Ingle reads");
    }
    if (!status && !file->count)
        status = ingle_fail(desc->report, INGLE_CORRUPT, "it has no colours");
    if (status && desc->report)
        ingle_explain(desc->report, "%s: %s", desc->path, desc->report->message);
    return status;
}

static ingle_status read_file(ingle_open_desc whole, int choice, ingle_palette_file *file) {
    if (whole.data) return read_any(&whole, choice, file);
    uint8_t *bytes;
    file_facts about;
    // A large picture is not read whole, unless it comes from a pipe, which cannot be read twice.
    bool regular =
        strcmp(whole.path, "-") != 0 && ingle_file_facts(whole.path, &about) && about.regular;
    size_t limit = regular ? 16 << 20 : 256 << 20;
    ingle_status status = ingle_slurp(whole.path, limit, &bytes, &whole.size, whole.report);
    if (status == INGLE_TOO_LARGE && regular) return read_picture(&whole, file);
    whole.data = bytes;
    if (!status) status = read_any(&whole, choice, file);
    free(bytes);
    return status;
}

/// The colon of a path such as "file:3", which chooses among the palettes in a file; or null.
static const char *find_choice(const ingle_open_desc *desc) {
    const char *colon = desc->path ? strrchr(desc->path, ':') : NULL;
    size_t digits = colon ? strspn(colon + 1, "0123456789") : 0;
    if (!digits || digits > 9 || colon[1 + digits]) return NULL;
    return ingle_file_exists(desc->path) ? NULL : colon;
}

ingle_status ingle_palette_load(const ingle_open_desc *desc, ingle_palette_file *file) {
    *file = (ingle_palette_file){0};
    ingle_palette_clear(&file->palette);
    if (!desc->path && !desc->data)
        return ingle_fail(desc->report, INGLE_INVALID, "a palette needs a path or data");
    const char *colon = find_choice(desc);
    int choice = colon ? (int)strtol(colon + 1, NULL, 10) : 0;
    char name[PATH_SIZE];
    if (colon) snprintf(name, sizeof name, "%.*s", (int)(colon - desc->path), desc->path);
    ingle_open_desc whole = *desc;
    if (colon) whole.path = name;
    if (!whole.path || (whole.data && !*whole.path)) whole.path = "(memory)";
    ingle_status status = read_file(whole, choice, file);
    if (status) return status;
    file->held = max_int(file->held, 1);
    if (choice >= file->held)
        return ingle_fail(desc->report, INGLE_INVALID, "%s: has no palette %d; its last is %d",
                          whole.path, choice, file->held - 1);
    if (!colon && file->held > 1)
        ingle_warn(
            desc->report,
            "%s: holds %d palettes, and the first is used; add :0 to :%d to its name to choose",
            whole.path, file->held, file->held - 1);
    return INGLE_OK;
}
