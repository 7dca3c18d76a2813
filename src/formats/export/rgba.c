// Raw RGBA. Each band of rows has its own mirror, so that bands can be expanded side by side.

#include <stdlib.h>

#include "exporter.h"

typedef struct {
    ingle_mirror *mirror;
    ingle_reflection view;
    ingle_status status;
} band;

typedef struct {
    exporter base;
    band *bands;
    int band_count;
    const ingle_frame *frame;
    ingle_mirror *whole;  ///< For frames that have more palettes than one, or none.
    bool bypassed;        ///< The mirrors did not see the last frame.
} rgba_writer;

/// Damage past this many rectangles in one band joins the last.
enum { MAX_RECTS = 512 };

static ingle_status rgba_open(exporter *base, ingle_report *report) {
    rgba_writer *self = (rgba_writer *)base;
    self->bands = calloc((size_t)ingle_export_band_count(base), sizeof *self->bands);
    if (!self->bands) return ingle_no_memory(report);
    self->band_count = ingle_export_band_count(base);
    ingle_status status = INGLE_OK;
    for (int i = 0; !status && i < self->band_count; i++)
        status = ingle_mirror_create(&(ingle_mirror_desc){.scale = base->scale, .report = report},
                                     &self->bands[i].mirror);
    return status;
}

static ingle_damage damage_within(const ingle_damage *whole, ingle_rect area, ingle_rect *rects) {
    int count = 0;
    for (int i = 0; i < whole->rect_count; i++) {
        ingle_rect rect = ingle_rect_intersect(whole->rects[i], area);
        if (ingle_rect_empty(rect)) continue;
        rect.y -= area.y;
        if (count == MAX_RECTS) rect = ingle_rect_union(rects[--count], rect);
        rects[count++] = rect;
    }
    return (ingle_damage){rects, count, whole->colors};
}

static void expand_band(void *job, int index) {
    rgba_writer *self = job;
    band *own = &self->bands[index];
    ingle_rect area = ingle_export_band(&self->base, index), rects[MAX_RECTS];
    ingle_frame part = {.surface = ingle_surface_crop(self->frame->surface, area),
                        .palette = self->frame->palette};
    ingle_damage damage;
    if (self->frame->damage && !self->bypassed) {
        damage = damage_within(self->frame->damage, area, rects);
        part.damage = &damage;
    }
    own->status = ingle_mirror_update(own->mirror, &part, &own->view, NULL);
}

static ingle_status put_whole(rgba_writer *self, ingle_frame frame, ingle_report *report) {
    ingle_mirror_desc desc = {.scale = self->base.scale, .report = report};
    ingle_status status = self->whole ? INGLE_OK : ingle_mirror_create(&desc, &self->whole);
    if (self->bypassed) frame.damage = NULL;
    self->bypassed = false;
    ingle_reflection view;
    if (!status) status = ingle_mirror_update(self->whole, &frame, &view, report);
    if (status) return status;
    self->base.sink.work.pixels_expanded += view.expanded;
    emit(&self->base.out, view.pixels, (size_t)view.width * (size_t)view.height * 4);
    return INGLE_OK;
}

static ingle_status rgba_put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    rgba_writer *self = (rgba_writer *)base;
    if (frame->expanded && base->scale == 1) {
        self->bypassed = true;
        emit(&base->out, frame->expanded, (size_t)base->width * (size_t)base->height * 4);
        return INGLE_OK;
    }
    if (ingle_frame_form(frame) != INGLE_ONE_PALETTE) return put_whole(self, *frame, report);
    self->frame = frame;
    bool expands = self->bypassed || !ingle_frame_unchanged(frame);
    // Alone, a thread does best to write each band while that is still in its cache.
    bool together = expands && base->workers.threads > 1;
    if (together) ingle_workers_run(base->workers, expand_band, self, self->band_count);
    for (int i = 0; i < self->band_count; i++) {
        const band *each = &self->bands[i];
        if (expands && !together) expand_band(self, i);
        if (each->status) return ingle_no_memory(report);
        if (expands) base->sink.work.pixels_expanded += each->view.expanded;
        emit(&base->out, each->view.pixels,
             (size_t)each->view.width * (size_t)each->view.height * 4);
    }
    self->bypassed = false;
    return INGLE_OK;
}

static void rgba_close(exporter *base) {
    rgba_writer *self = (rgba_writer *)base;
    for (int i = 0; i < self->band_count; i++) ingle_mirror_destroy(self->bands[i].mirror);
    free(self->bands);
    ingle_mirror_destroy(self->whole);
}

const export_ops ingle_rgba_ops = {
    .size = sizeof(rgba_writer),
    .scales = true,
    .open = rgba_open,
    .put = rgba_put,
    .close = rgba_close,
};
