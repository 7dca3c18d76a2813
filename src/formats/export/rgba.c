// Raw RGBA, from a mirror of the frames.

#include "exporter.h"

typedef struct {
    exporter base;
    ingle_mirror *mirror;
    bool bypassed;  ///< The mirror did not see the last frame.
} rgba_writer;

static ingle_status rgba_open(exporter *base, ingle_report *report) {
    ingle_mirror_desc desc = {.scale = base->scale, .report = report, .workers = base->workers};
    return ingle_mirror_create(&desc, &((rgba_writer *)base)->mirror);
}

static ingle_status rgba_put(exporter *base, const ingle_frame *given, ingle_report *report) {
    rgba_writer *self = (rgba_writer *)base;
    ingle_frame frame = *given;
    if (self->bypassed) frame.damage = NULL;
    self->bypassed = frame.expanded && base->scale == 1;
    ingle_reflection view = {
        .pixels = (const uint8_t *)frame.expanded, .width = base->width, .height = base->height};
    ingle_status status =
        self->bypassed ? INGLE_OK : ingle_mirror_update(self->mirror, &frame, &view, report);
    if (status) return status;
    base->sink.work.pixels_expanded += view.expanded;
    emit(&base->out, view.pixels, (size_t)view.width * (size_t)view.height * 4);
    return INGLE_OK;
}

static void rgba_close(exporter *base) {
    ingle_mirror_destroy(((rgba_writer *)base)->mirror);
}

const export_ops ingle_rgba_ops = {
    .size = sizeof(rgba_writer),
    .scales = true,
    .open = rgba_open,
    .put = rgba_put,
    .close = rgba_close,
};
