#include "palette_overlay.h"

/// Draws a grid of the colours of `indexed` into `canvas`, the overlay's own copy of the frame. In
/// an indexed canvas each swatch is just an index, so it cycles and fades with the picture.
static void draw_swatches(const ingle_frame *canvas, const ingle_frame *indexed) {
    int width = canvas->surface.width, height = canvas->surface.height;
    int pitch = 1 + (width < height ? width : height) / 40, gap = pitch > 4;
    for (int y = 0; y < 16 * pitch + gap && y < height; y++) {
        const ingle_palette *palette = ingle_frame_palette(indexed, y);
        uint8_t dark = ingle_palette_nearest(palette, 256, (ingle_color){0, 0, 0, 255});
        for (int x = 0; x < 16 * pitch + gap && x < width; x++) {
            uint8_t index =
                (uint8_t)(gap && !(x % pitch && y % pitch) ? dark : y / pitch * 16 + x / pitch);
            if (canvas->palette)
                ingle_surface_row(canvas->surface, y)[x] = index;
            else
                ((ingle_color *)canvas->expanded)[(ptrdiff_t)y * width + x] =
                    palette->colors[index];
        }
    }
}

static ingle_status give_frame(ingle_filter *filter, ingle_time time, ingle_frame *frame,
                               ingle_report *report) {
    palette_overlay *self = (palette_overlay *)filter;
    ingle_status status = ingle_source_frame(filter->inner, time, frame, report);
    if (status) return status;
    // The lines between swatches may take another index whenever a colour changes.
    frame->damage = NULL;
    status = ingle_frame_keep(&self->canvas, frame, NULL, report);
    if (!status && !frame->palette) {
        // This reduction is not what is shown, so its warning would mislead.
        ingle_report quiet = {.progress = report->progress, .user = report->user};
        if (!self->indexer)
            status = ingle_indexer_create(&(ingle_indexer_desc){.report = &quiet}, &self->indexer);
        if (!status) status = ingle_indexer_apply(self->indexer, frame, &quiet);
        if (status) ingle_explain(report, "%s", quiet.message);
    }
    if (status) return status;
    draw_swatches(&self->canvas.frame, frame);
    *frame = self->canvas.frame;
    return INGLE_OK;
}

static void destroy(ingle_filter *filter) {
    overlay_free((palette_overlay *)filter);
}

ingle_source *overlay_wrap(palette_overlay *overlay, ingle_source *inner) {
    static const ingle_filter_ops ops = {.frame = give_frame, .destroy = destroy};
    return ingle_filter_init(&overlay->filter, &ops, inner);
}

void overlay_free(palette_overlay *overlay) {
    ingle_kept_frame_free(&overlay->canvas);
    ingle_indexer_destroy(overlay->indexer);
    overlay->indexer = NULL;
}
