#include "pictures.h"

#include <string.h>

#include "system/files.h"

ingle_status parse_name(const option_spec *option, const char *text, void *field,
                        ingle_report *report) {
    name_list *names = field;
    if (names->count == 256) return ingle_fail(report, INGLE_INVALID, "expected at most 256 names");
    names->items[names->count++] = text;
    return INGLE_OK;
}

/// Reads a palette as `parse_palette` does, except that colours between commas are a plain list and
/// not the stops of a ramp.
static ingle_status parse_swap_side(const char *text, palette_value *side, ingle_report *report) {
    const char *rest = text;
    side->count = 0;
    while (side->count < 256 && scan_color(&rest, &side->palette.colors[side->count++])) {
        if (!*rest && !ingle_file_exists(text)) return INGLE_OK;
        if (!scan_char(&rest, ',')) break;
        rest += strspn(rest, " ");
    }
    return parse_palette(NULL, text, side, report);
}

ingle_status parse_swap(const option_spec *option, const char *text, void *field,
                        ingle_report *report) {
    const char *equals = strchr(text, '=');
    char old_text[PATH_SIZE];
    if (!equals || equals == text || !equals[1] || equals - text >= PATH_SIZE)
        return ingle_fail(report, INGLE_INVALID,
                          "expected OLD=NEW, such as red.hex=blue.hex or f00,800=00f,008");
    snprintf(old_text, sizeof old_text, "%.*s", (int)(equals - text), text);
    palette_value from, to;
    ingle_status status = parse_swap_side(old_text, &from, report);
    if (!status) status = parse_swap_side(equals + 1, &to, report);
    if (status) return status;
    if (from.count != to.count)
        return ingle_fail(report, INGLE_INVALID,
                          "expected as many new colours as old, not %d for %d", to.count,
                          from.count);
    swap_value *swap = field;
    if (swap->count + from.count > 256)
        return ingle_fail(report, INGLE_INVALID, "expected at most 256 colours in all");
    for (int i = 0; i < from.count; i++, swap->count++) {
        swap->from.colors[swap->count] = from.palette.colors[i];
        swap->to.colors[swap->count] = to.palette.colors[i];
    }
    return INGLE_OK;
}

ingle_status edits_check(const edits *changes, ingle_report *report) {
    if (changes->target.count && changes->colors)
        return ingle_fail(report, INGLE_INVALID, "give --palette or --colors, not both");
    if (changes->bayer && changes->dither)
        return ingle_fail(report, INGLE_INVALID, "give --bayer or --dither, not both");
    return INGLE_OK;
}

ingle_status open_chosen(const input_file *file, const edits *changes, ingle_reel **reel) {
    input_file layered = *file;
    if (changes->layers.count) layered.desc.layers = changes->layers.items;
    ingle_status status = input_reel(&layered, reel);
    if (status || !changes->tag) return status;
    ingle_report *report = file->desc.report;
    status = ingle_reel_tag(&(ingle_tag_desc){*reel, changes->tag, changes->tag_as_stored, report},
                            reel);
    if (status) ingle_explain(report, "%s: %s", file->desc.path, report->message);
    return status;
}

ingle_status edit_reel(ingle_reel **reel, const char *name, const edits *changes, bool one_palette,
                       ingle_report *report) {
    return ingle_reel_edit(
        &(ingle_edit_desc){.reel = *reel,
                           .name = name,
                           .key = changes->key.given ? &changes->key.color : NULL,
                           .palette = changes->target.count ? &changes->target.palette : NULL,
                           .palette_count = changes->target.count,
                           .colors = changes->colors,
                           .one_palette = one_palette,
                           .dither = changes->dither,
                           .recolor = changes->recolor.count ? &changes->recolor.palette : NULL,
                           .recolor_count = changes->recolor.count,
                           .report = report,
                           .bayer = changes->bayer ? 1 << changes->bayer : 0,
                           .swap_from = changes->swap.count ? &changes->swap.from : NULL,
                           .swap_to = changes->swap.count ? &changes->swap.to : NULL,
                           .swap_count = changes->swap.count},
        reel);
}

ingle_status reduce_quietly(void *user, const ingle_color *pixels, ingle_picture *picture,
                            ingle_report *report) {
    return ingle_reduce(
        &(ingle_reduce_desc){.pixels = pixels, .picture = picture, .report = report});
}

ingle_status open_map(const char *path, bool stipple, ingle_map **map, ingle_report *report) {
    // The map's reader says for itself that it has reduced the colours.
    ingle_status status = ingle_map_open(&(ingle_map_desc){.path = path,
                                                           .reduce = reduce_quietly,
                                                           .report = report,
                                                           .translucent = !stipple,
                                                           .renumber = stipple},
                                         map);
    for (int i = 0; !status && (*map)->files[i]; i++) input_note((*map)->files[i]);
    return status;
}
