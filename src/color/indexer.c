#include <ingle/core/reduce.h>

#include <stdlib.h>

struct ingle_indexer {
    ingle_picture picture;
};

ingle_status ingle_indexer_create(const ingle_indexer_desc *desc, ingle_indexer **indexer) {
    *indexer = calloc(1, sizeof **indexer);
    return *indexer ? INGLE_OK : ingle_no_memory(desc->report);
}

ingle_status ingle_indexer_apply(ingle_indexer *indexer, ingle_frame *frame, ingle_report *report) {
    ingle_rect whole = ingle_surface_rect(frame->surface);
    ingle_picture_free(&indexer->picture);
    ingle_status status = ingle_picture_alloc(whole.width, whole.height, &indexer->picture, report);
    if (status) return status;
    ingle_color *colors = malloc((size_t)whole.width * (size_t)whole.height * sizeof *colors);
    if (!colors) return ingle_no_memory(report);
    ingle_frame_read(frame, whole, colors, 0);
    bool exact = ingle_index_exactly(colors, &indexer->picture);
    free(colors);
    if (!exact) return ingle_fail(report, INGLE_UNSUPPORTED, "a frame has more than 256 colours");
    *frame = (ingle_frame){.surface = indexer->picture.surface,
                           .palette = &indexer->picture.palette,
                           .time = frame->time,
                           .until = frame->until};
    return INGLE_OK;
}

void ingle_indexer_destroy(ingle_indexer *indexer) {
    if (indexer) ingle_picture_free(&indexer->picture);
    free(indexer);
}
