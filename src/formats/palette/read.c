// Telling the kinds of palette apart, and reading the binary ones.

#include <ingle/formats/output.h>

#include <stdlib.h>
#include <string.h>

#include "formats/cursor.h"
#include "formats/slurp.h"
#include "palette.h"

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

/// 256 triples: Adobe's colour table, perhaps with its trailer, or a dump of a VGA's registers.
static void read_table(cursor in, bool adobe, ingle_palette_file *file) {
    const uint8_t *triples = take(&in, TABLE);
    adobe |= in.left > 0;
    int count = read_be16(&in), clear = read_be16(&in), bits = 0;
    file->format = adobe ? "act" : "raw";
    file->count = count && count < 256 ? count : 256;
    for (int i = 0; i < file->count; i++) {
        const uint8_t *rgb = triples + 3 * i;
        file->palette.colors[i] =
            (ingle_color){rgb[0], rgb[1], rgb[2], i == clear && !in.exhausted ? 0 : 255};
        bits |= rgb[0] | rgb[1] | rgb[2];
    }
    if (!adobe && bits < 64) ingle_palette_set_vga(&file->palette, (ingle_span){0}, triples);
}

static ingle_status read_picture(const ingle_open_desc *desc, ingle_palette_file *file) {
    ingle_reel *reel;
    ingle_status status = ingle_open(desc, &reel);
    if (status) return status;
    *file = (ingle_palette_file){reel->picture.palette, reel->picture.color_count, reel->format};
    ingle_reel_destroy(reel);
    return INGLE_OK;
}

static ingle_status read_any(const ingle_open_desc *desc, ingle_palette_file *file) {
    cursor in = {desc->data, desc->size, false};
    bool table_sized = in.left == TABLE || in.left == ACT_TABLE;
    ingle_status status = INGLE_OK;
    if (ingle_recognize(in.at, in.left)) {
        // A table has no signature, and may begin like a picture by chance.
        status = read_picture(desc, file);
        if (!status || status == INGLE_NO_MEMORY || !table_sized) return status;
    }
    if (in.left >= 12 && !memcmp(in.at, "RIFF", 4) && !memcmp(in.at + 8, "PAL ", 4)) {
        status = read_riff(in, file, desc->report);
    } else if (ingle_palette_is_text(in.at, in.left)) {
        status = ingle_palette_read_text(in.at, in.left, file, desc->report);
    } else if (table_sized) {
        read_table(in, ingle_path_ends_in(desc->path, ".act"), file);
        status = INGLE_OK;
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

ingle_status ingle_palette_load(const ingle_open_desc *desc, ingle_palette_file *file) {
    *file = (ingle_palette_file){0};
    ingle_palette_clear(&file->palette);
    if (!desc->path && !desc->data)
        return ingle_fail(desc->report, INGLE_INVALID, "a palette needs a path or data");
    ingle_open_desc whole = *desc;
    if (!whole.path) whole.path = "(memory)";
    uint8_t *bytes = NULL;
    ingle_status status = INGLE_OK;
    if (!whole.data) {
        status = ingle_slurp(desc->path, 16 << 20, &bytes, &whole.size, desc->report);
        // Only a picture can be that large, and pictures are not read whole.
        if (status == INGLE_TOO_LARGE) return read_picture(desc, file);
        whole.data = bytes;
    }
    if (!status) status = read_any(&whole, file);
    free(bytes);
    return status;
}
