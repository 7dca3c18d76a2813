#include "extras.h"

#include <ingle/formats.h>

#include <unistd.h>

ingle_status overlay_palette(ingle_frame *frame, ingle_surface *canvas, ingle_report *report) {
    int width = frame->surface.width, height = frame->surface.height;
    if (canvas->width != width || canvas->height != height) {
        ingle_surface_free(canvas);
        ingle_status status = ingle_surface_alloc(width, height, canvas, report);
        if (status) return status;
    }
    ingle_surface_stretch(*canvas, frame->surface);
    int pitch = 1 + (width < height ? width : height) / 40, gap = pitch > 4;
    uint8_t dark = ingle_palette_nearest(frame->palette, 256, (ingle_color){0, 0, 0, 255});
    for (int y = 0; y < 16 * pitch + gap && y < height; y++) {
        uint8_t *row = ingle_surface_row(*canvas, y);
        for (int x = 0; x < 16 * pitch + gap && x < width; x++)
            row[x] =
                (uint8_t)(gap && !(x % pitch && y % pitch) ? dark : y / pitch * 16 + x / pitch);
    }
    frame->surface = *canvas;
    frame->expanded = NULL;
    return INGLE_OK;
}

ingle_status save_snapshot(const ingle_frame *frame, int scale, ingle_report *report) {
    char path[32];
    int number = 0;
    do snprintf(path, sizeof path, "ingle-%03d.png", ++number);
    while (!access(path, F_OK));
    ingle_sink *sink;
    ingle_status status = ingle_export_open(&(ingle_export_desc){.path = path,
                                                                 .width = frame->surface.width,
                                                                 .height = frame->surface.height,
                                                                 .scale = scale,
                                                                 .report = report},
                                            &sink);
    if (status) return status;
    status = ingle_sink_put(
        sink,
        &(ingle_frame){.surface = frame->surface, .palette = frame->palette, .until = INGLE_SECOND},
        report);
    if (!status) status = ingle_sink_finish(sink, report);
    ingle_sink_destroy(sink);
    if (!status) ingle_warn(report, "saved %s", path);
    return status;
}
