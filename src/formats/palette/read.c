// Telling the kinds of palette apart, and reading the binary ones.

#include <ingle/formats/output.h>

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "formats/cursor.h"
#include "formats/picture/aseprite.h"
#include "formats/slurp.h"
#include "palette.h"
#include "system/files.h"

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
    if (bits < 64)
        ingle_palette_set_vga(&file->palette, (ingle_span){0, file->count}, in.at);
    else
        for (int i = 0; i < file->count; i++) file->palette.colors[i] = read_rgb(&in);
}

/// A raw palette has no signature, so it must be no text, and have a telling size or name.
static bool is_raw(cursor in, const char *path) {
    enum { MOST_TABLES = 256 };
    static const char *const text_marks[] = {"JASC", "GIMP", "\xef\xbb\xbf", "\xff\xfeJ",
                                             "\xff\xfeG"};
    if (in.left == TABLE) return !ingle_palette_is_text(in.at, in.left);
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
               !ingle_palette_is_text(in.at, in.left)) {
        read_adobe(in, file);
    } else if (is_raw(in, desc->path)) {
        read_raw(in, choice, file);
    } else if (ingle_palette_is_text(in.at, in.left)) {
        status = ingle_palette_read_text(in.at, in.left, file, desc->report);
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

/// The colon of a path that ends in a choice of palette, or null.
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
