#include <ingle/core/picture.h>

#include <stdlib.h>

static void still_destroy(ingle_reel *reel) {
    ingle_picture_free(&reel->picture);
    free(reel);
}

ingle_status ingle_reel_from(ingle_picture *picture, ingle_reel **reel, ingle_report *report) {
    // The only frame is always current, so nothing is ever loaded.
    static const ingle_reel_ops ops = {.destroy = still_destroy};
    *reel = malloc(sizeof **reel);
    if (!*reel) {
        ingle_picture_free(picture);
        return ingle_no_memory(report);
    }
    **reel = (ingle_reel){.ops = &ops, .frame_count = 1, .picture = *picture};
    *picture = (ingle_picture){0};
    return INGLE_OK;
}

ingle_status ingle_reel_seek(ingle_reel *reel, int index, ingle_report *report) {
    if (index < 0 || index >= reel->frame_count)
        return ingle_fail(report, INGLE_INVALID, "there is no frame %d among %d", index,
                          reel->frame_count);
    ingle_rect changed = {0}, whole = ingle_surface_rect(reel->picture.surface);
    while (reel->index != index) {
        int next = reel->ops->seek ? index : index < reel->index ? 0 : reel->index + 1;
        bool spoiled = reel->index == reel->frame_count;
        reel->changed = whole;
        ingle_status status =
            (reel->ops->seek ? reel->ops->seek : reel->ops->load)(reel, next, report);
        if (!status && next != index) status = ingle_progress(report, "seeking", next, index);
        // A frame that failed may be half drawn, so the next seek must start over.
        reel->index = status ? reel->frame_count : next;
        if (status) return status;
        changed = ingle_rect_union(changed, spoiled ? whole : reel->changed);
    }
    reel->changed = changed;
    return INGLE_OK;
}

void ingle_reel_destroy(ingle_reel *reel) {
    if (reel) reel->ops->destroy(reel);
}

ingle_time ingle_reel_duration(const ingle_reel *reel, int index) {
    if (!reel->starts || index < 0 || index >= reel->frame_count) return 0;
    return (index + 1 < reel->frame_count ? reel->starts[index + 1] : reel->length) -
           reel->starts[index];
}
