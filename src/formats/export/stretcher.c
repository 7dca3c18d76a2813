#include "stretcher.h"

#include <stdlib.h>
#include <string.h>

/// Which of `from` pixels lies under the centre of pixel `at` of `to`.
static int nearest(int at, int from, int to) {
    return (2 * at + 1) * from / (2 * to);
}

static ingle_status stretch_colors(stretcher *self, const ingle_frame *frame,
                                   ingle_report *report) {
    int width = frame->surface.width, last = -1;
    ingle_color *to = self->colors;
    for (int y = 0; y < self->height; y++, to += self->width) {
        int row = nearest(y, frame->surface.height, self->height);
        const ingle_color *from = frame->expanded + (ptrdiff_t)row * width;
        if (row == last)
            memcpy(to, to - self->width, (size_t)self->width * sizeof *to);
        else
            for (int x = 0; x < self->width; x++) to[x] = from[nearest(x, width, self->width)];
        last = row;
        if (y % 256 == 255 && ingle_progress(report, "enlarging", y, self->height))
            return INGLE_CANCELLED;
    }
    return INGLE_OK;
}

static ingle_status stretch_bands(stretcher *self, ingle_frame *frame, ingle_report *report) {
    ingle_bands bands = frame->bands;
    if (bands.count > self->band_room) {
        ingle_band *grown = realloc(self->bands, (size_t)bands.count * sizeof *grown);
        if (!grown) return ingle_no_memory(report);
        self->bands = grown;
        self->band_room = bands.count;
    }
    int y = 0, count = 0;
    for (; count < bands.count; count++) {
        const ingle_band *band = &bands.items[count];
        while (y < self->height && nearest(y, frame->surface.height, self->height) < band->top) y++;
        if (y == self->height) break;
        self->bands[count] = (ingle_band){y, band->palette};
    }
    frame->bands = (ingle_bands){self->bands, count};
    return INGLE_OK;
}

ingle_status ingle_stretch_frame(stretcher *self, ingle_frame *frame, ingle_report *report) {
    bool moved = !frame->damage || frame->damage->rect_count;
    if (moved) frame->damage = NULL;
    if (!frame->palette) {
        if (!self->colors)
            self->colors = malloc((size_t)self->width * (size_t)self->height * sizeof(ingle_color));
        if (!self->colors) return ingle_no_memory(report);
        ingle_status status = moved ? stretch_colors(self, frame, report) : INGLE_OK;
        frame->surface = (ingle_surface){.width = self->width, .height = self->height};
        frame->expanded = self->colors;
        return status;
    }
    ingle_status status = stretch_bands(self, frame, report);
    if (!status && !self->indices.pixels)
        status = ingle_surface_alloc(self->width, self->height, &self->indices, report);
    if (status) return status;
    if (moved) ingle_surface_stretch(self->indices, frame->surface);
    frame->surface = self->indices;
    frame->expanded = NULL;
    return INGLE_OK;
}

void ingle_stretcher_free(stretcher *self) {
    ingle_surface_free(&self->indices);
    free(self->colors);
    free(self->bands);
}
