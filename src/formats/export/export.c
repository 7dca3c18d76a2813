#include <ingle/formats.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    ingle_sink sink;
    ingle_export_desc desc;
    ingle_surface scaled;
    ingle_mirror *mirror;
} exporter;

static ingle_status put_bytes(exporter *self, const void *bytes, size_t size,
                              ingle_report *report) {
    self->sink.work.bytes_written += size;
    if (fwrite(bytes, 1, size, self->desc.stream) == size) return INGLE_OK;
    return ingle_write_failed("standard output", report);
}

static ingle_status put(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    exporter *self = (exporter *)sink;
    size_t count = (size_t)self->scaled.width * (size_t)self->scaled.height;
    if (self->desc.stream && !strcmp(self->desc.kind, "rgba")) {
        if (frame->expanded && self->desc.scale == 1)
            return put_bytes(self, frame->expanded, count * 4, report);
        ingle_reflection view;
        ingle_status status = ingle_mirror_update(self->mirror, frame, &view, report);
        if (status) return status;
        sink->work.pixels_expanded += view.expanded;
        return put_bytes(self, view.pixels, count * 4, report);
    }
    ingle_surface_stretch(self->scaled, frame->surface);
    if (!self->desc.stream)
        return ingle_save(self->desc.path,
                          &(ingle_picture){.surface = self->scaled,
                                           .palette = *frame->palette,
                                           .color_count = 256},
                          report);
    ingle_color table[256];
    for (int i = 0; i < 256; i++) {
        ingle_color color = frame->palette->colors[i];
        table[i] = (ingle_color){color.b, color.g, color.r, color.a};
    }
    ingle_status status = put_bytes(self, self->scaled.pixels, count, report);
    return status ? status : put_bytes(self, table, sizeof table, report);
}

static void destroy(ingle_sink *sink) {
    exporter *self = (exporter *)sink;
    ingle_surface_free(&self->scaled);
    ingle_mirror_destroy(self->mirror);
    free(self);
}

ingle_status ingle_export_open(const ingle_export_desc *desc, ingle_sink **sink) {
    static const ingle_sink_ops ops = {.put = put, .destroy = destroy};
    *sink = NULL;
    exporter *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    *self = (exporter){.sink = {.ops = &ops, .single = !desc->stream}, .desc = *desc};
    int scale = self->desc.scale = desc->scale ? desc->scale : 1;
    ingle_status status =
        ingle_surface_alloc(desc->width * scale, desc->height * scale, &self->scaled, desc->report);
    if (!status)
        status = ingle_mirror_create(&(ingle_mirror_desc){.scale = scale, .report = desc->report},
                                     &self->mirror);
    if (status)
        destroy(&self->sink);
    else
        *sink = &self->sink;
    return status;
}
