#include "edits.h"

ingle_status open_edited(const char *path, ingle_reel *opened, const edits *changes,
                         ingle_reel **reel, ingle_report *report) {
    *reel = NULL;
    ingle_open_desc file = {.path = path, .accepts = INGLE_ANY_FORM, .report = report};
    ingle_status status = opened ? INGLE_OK : ingle_open(&file, &opened);
    if (status) return status;
    return ingle_reel_edit(
        &(ingle_edit_desc){.reel = opened,
                           .name = path,
                           .key = changes->key.given ? &changes->key.color : NULL,
                           .palette = changes->target.count ? &changes->target.palette : NULL,
                           .palette_count = changes->target.count,
                           .colors = changes->reduce.colors,
                           .one_palette = !changes->any_form,
                           .dither = changes->reduce.dither,
                           .recolor = changes->recolor.count ? &changes->recolor.palette : NULL,
                           .recolor_count = changes->recolor.count,
                           .report = report},
        reel);
}
