#include "stretcher.h"

#include <stdlib.h>
#include <string.h>

/// Which of `from` pixels lies under the centre of pixel `at` of `to`.
static int nearest(int at, int from, int to) {
    return (2 * at + 1) * from / (2 * to);
}

static const ingle_color black = {0, 0, 0, 255};

static ingle_status stretch_colors(stretcher *self, const ingle_frame *frame,
                                   ingle_report *report) {
    ingle_rect area = self->area;
    ingle_color from[INGLE_MAX_SIDE], *to = self->colors + (ptrdiff_t)area.y * self->width + area.x;
    int width = frame->surface.width, last = -1;
    for (int y = 0; y < area.height; y++, to += self->width) {
        int row = nearest(y, frame->surface.height, area.height);
        if (row == last) {
            memcpy(to, to - self->width, (size_t)area.width * sizeof *to);
        } else {
            ingle_frame_read(frame, (ingle_rect){0, row, width, 1}, from, 0);
            for (int x = 0; self->on_black && x < width; x++)
                from[x] = ingle_color_over(from[x], black);
            for (int x = 0; x < area.width; x++) to[x] = from[nearest(x, width, area.width)];
        }
        last = row;
        if (y % 256 == 255 && ingle_progress(report, "enlarging", y, area.height))
            return INGLE_CANCELLED;
    }
    return INGLE_OK;
}

static ingle_status give_colors(stretcher *self, ingle_frame *frame, ingle_report *report) {
    size_t count = (size_t)self->width * (size_t)self->height;
    if (!self->colors) {
        self->colors = malloc(count * sizeof *self->colors);
        if (!self->colors) return ingle_no_memory(report);
        for (size_t i = 0; self->on_black && i < count; i++) self->colors[i] = black;
    }
    bool same = self->was_true_color && ingle_frame_unchanged(frame);
    ingle_status status = same ? INGLE_OK : stretch_colors(self, frame, report);
    *frame = (ingle_frame){.surface = {.width = self->width, .height = self->height},
                           .damage = same ? frame->damage : NULL,
                           .time = frame->time,
                           .until = frame->until,
                           .expanded = self->colors};
    self->was_true_color = true;
    return status;
}

void ingle_stretcher_adopt(stretcher *self, ingle_picture *stored) {
    if (!self->on_black) return;
    self->changing = ingle_ranges_entries(stored->ranges);
    for (int key = 0; key < stored->timeline.count; key++)
        for (int i = 0; i < 256; i++) {
            ingle_color *color = (ingle_color *)&stored->timeline.keys[key].palette.colors[i];
            *color = ingle_color_over(*color, black);
            if (!ingle_color_equal(*color, black)) ingle_index_set_add(&self->changing, (uint8_t)i);
        }
}

/// Fills `palette` from the frame's, and gives a black entry of it: the last one given if that will
/// do, or any that is black, or any that no pixel uses. -1 if there is none.
static int find_black(stretcher *self, const ingle_frame *frame) {
    ingle_color *colors = self->palette.colors;
    for (int i = 0; i < 256; i++) colors[i] = ingle_color_over(frame->palette->colors[i], black);
    ingle_index_set used;
    for (int pass = 0; pass < 2; pass++) {
        if (pass) used = ingle_surface_indices(frame->surface);
        for (int i = 0; i < 256; i++) {
            uint8_t entry = (uint8_t)(self->border + i);
            if (ingle_index_set_has(&self->changing, entry) ||
                (pass ? ingle_index_set_has(&used, entry)
                      : !ingle_color_equal(colors[entry], black)))
                continue;
            colors[entry] = black;
            return entry;
        }
    }
    return -1;
}

static ingle_status stretch_bands(stretcher *self, ingle_frame *frame, ingle_report *report) {
    ingle_bands bands = frame->bands;
    if (bands.count && bands.count > self->band_room) {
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
    if (!frame->palette || (self->on_black && frame->bands.count))
        return give_colors(self, frame, report);
    int border = self->on_black ? find_black(self, frame) : 0;
    if (border < 0 && self->true_color_allowed) return give_colors(self, frame, report);
    if (border < 0) {
        border = ingle_palette_nearest(&self->palette, 256, black);
        if (!self->warned)
            ingle_warn(report,
                       "the palette has no room for black, so the canvas takes its darkest colour");
        self->warned = true;
    }
    ingle_status status = stretch_bands(self, frame, report);
    if (!status && !self->indices.pixels)
        status = ingle_surface_alloc(self->width, self->height, &self->indices, report);
    if (status) return status;
    if (!frame->damage || frame->damage->rect_count || self->was_true_color ||
        border != self->border) {
        if (border != self->border)
            memset(self->indices.pixels, border, (size_t)self->width * (size_t)self->height);
        ingle_surface_stretch(ingle_surface_crop(self->indices, self->area), frame->surface);
        frame->damage = NULL;
    }
    self->border = border;
    self->was_true_color = false;
    if (self->on_black) frame->palette = &self->palette;
    frame->surface = self->indices;
    frame->expanded = NULL;
    return INGLE_OK;
}

void ingle_stretcher_free(stretcher *self) {
    ingle_surface_free(&self->indices);
    free(self->colors);
    free(self->bands);
}
