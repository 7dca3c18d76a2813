// One frame, in any format that `ingle_save` writes.

#include <sys/stat.h>

#include "exporter.h"

typedef struct {
    exporter base;
    ingle_picture picture;
} still_writer;

static ingle_status still_put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    if (base->count) return INGLE_OK;
    ingle_picture view = ingle_export_picture(base, frame);
    return ingle_picture_copy(&view, &((still_writer *)base)->picture, report);
}

static ingle_status still_finish(exporter *base, ingle_report *report) {
    ingle_status status = ingle_save(base->name, &((still_writer *)base)->picture, report);
    if (status) return status;
    if (base->count > 1)
        ingle_warn(report, "%s holds one frame, so %lld more are dropped", base->name,
                   (long long)base->count - 1);
    struct stat file;
    if (!stat(base->name, &file)) base->sink.work.bytes_written = (uint64_t)file.st_size;
    return INGLE_OK;
}

static void still_close(exporter *base) {
    ingle_picture_free(&((still_writer *)base)->picture);
}

const export_kind ingle_export_still = {
    .name = "still",
    .endings = ".png .bmp .pcx .iff .lbm",
    .size = sizeof(still_writer),
    .single = true,
    .opens_files = true,
    .put = still_put,
    .finish = still_finish,
    .close = still_close,
};
