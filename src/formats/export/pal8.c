// ffmpeg's pal8: the indices, then 256 entries of blue, green, red and alpha.

#include "exporter.h"

static ingle_status pal8_put(exporter *self, const ingle_frame *frame, ingle_report *report) {
    (void)report;
    ingle_surface surface = frame->surface;
    bool packed = !surface.stride || surface.stride == surface.width;
    int rows_at_once = packed ? surface.height : 1;
    for (int y = 0; y < surface.height; y += rows_at_once)
        emit(&self->out, ingle_surface_row(surface, y),
             (size_t)surface.width * (size_t)rows_at_once);
    ingle_color table[256];
    for (int i = 0; i < 256; i++) {
        ingle_color color = frame->palette->colors[i];
        table[i] = (ingle_color){color.b, color.g, color.r, color.a};
    }
    emit(&self->out, table, sizeof table);
    return INGLE_OK;
}

const export_ops ingle_pal8_ops = {
    .size = sizeof(exporter),
    .put = pal8_put,
};
