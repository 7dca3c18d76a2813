#include "pictures.h"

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
                           .report = report},
        reel);
}

ingle_status reduce_quietly(void *user, const ingle_color *pixels, ingle_picture *picture,
                            ingle_report *report) {
    return ingle_reduce(
        &(ingle_reduce_desc){.pixels = pixels, .picture = picture, .report = report});
}

ingle_status open_map(const char *path, ingle_map **map, ingle_report *report) {
    // The map's reader says for itself that it has reduced the colours.
    ingle_status status = ingle_map_open(
        &(ingle_map_desc){.path = path, .reduce = reduce_quietly, .report = report}, map);
    for (int i = 0; !status && (*map)->files[i]; i++) input_note((*map)->files[i]);
    return status;
}
