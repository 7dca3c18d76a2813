// The registry of kinds, and the checking of a descriptor.

#include <stdlib.h>
#include <string.h>

#include "exporter.h"

/// The first whose endings match is chosen.
static const export_kind *const kinds[] = {
    &ingle_export_gif,   &ingle_export_apng,  &ingle_export_flc,
    &ingle_export_y4m,   &ingle_export_rgba,  &ingle_export_pal8,
    &ingle_export_still, &ingle_export_sheet, NULL,
};

static const export_kind *find_kind(const ingle_export_desc *desc) {
    const char *path = desc->path ? desc->path : "";
    if (!desc->kind && desc->columns) return &ingle_export_sheet;
    if (!desc->kind && ingle_export_is_numbered(path)) return &ingle_export_numbered;
    for (int i = 0; kinds[i]; i++)
        if (desc->kind ? !strcmp(desc->kind, kinds[i]->name)
                       : ingle_path_ends_in(path, kinds[i]->endings))
            return kinds[i];
    return !desc->kind && ingle_can_save(path) ? &ingle_export_still : NULL;
}

static ingle_status unknown_kind(const ingle_export_desc *desc, const char *name) {
    if (desc->kind)
        return ingle_fail(desc->report, INGLE_UNSUPPORTED, "'%s' is no kind of export", desc->kind);
    ingle_explain(desc->report, "%.300s: cannot tell what to write; end the name in one of", name);
    for (int i = 0; desc->report && kinds[i]; i++)
        if (*kinds[i]->endings)
            ingle_explain(desc->report, "%s %s", desc->report->message, kinds[i]->endings);
    return INGLE_UNSUPPORTED;
}

/// `side * more / less`, rounded, if that lengthens it.
static int64_t lengthen(int64_t side, int more, int less) {
    if (more <= less) return side;
    return add_saturated(ingle_muldiv(side, 2 * (int64_t)more, less, NULL), 1) / 2;
}

ingle_status ingle_export_size(const ingle_export_desc *desc, int *width, int *height) {
    *width = *height = 0;
    if (desc->scale < 0 || desc->aspect.num < 0 || desc->aspect.den < 0)
        return ingle_fail(desc->report, INGLE_INVALID, "a scale or aspect cannot be negative");
    ingle_status status = ingle_size_check(desc->width, desc->height, desc->report);
    if (status) return status;
    int64_t scale = or_default(desc->scale, 1);
    ingle_rate aspect = desc->aspect.num ? desc->aspect : (ingle_rate){1, 1};
    aspect.den = or_default(aspect.den, 1);
    int64_t across = lengthen(desc->width * scale, aspect.num, aspect.den);
    int64_t down = lengthen(desc->height * scale, aspect.den, aspect.num);
    status = ingle_size_check(across, down, desc->report);
    if (status) return status;
    *width = (int)across;
    *height = (int)down;
    return INGLE_OK;
}

/// Decides whether the kind gets the caller's frames or stretched copies.
static ingle_status set_size(exporter *self, const ingle_export_desc *desc) {
    int width, height;
    ingle_status status = ingle_export_size(desc, &width, &height);
    if (status) return status;
    self->width = self->given_width = desc->width;
    self->height = self->given_height = desc->height;
    self->scale = or_default(desc->scale, 1);
    bool square = width == self->width * self->scale && height == self->height * self->scale;
    if (!square) self->stored.aspect = (ingle_rate){0};
    // Frames that wait to be encoded take a few bytes a pixel each.
    int64_t affordable = (INT64_C(32) << 20) / ((int64_t)width * height);
    int wanted = self->workers.threads > 1 ? 2 * min_int(self->workers.threads, MAX_BATCH / 2) : 1;
    self->batch = (int)max_i64(min_i64(wanted, affordable), 1);
    if (square && (self->scale == 1 || self->kind->scales)) return INGLE_OK;
    self->width = width;
    self->height = height;
    self->scale = 1;
    return ingle_surface_alloc(width, height, &self->stretched, desc->report);
}

static ingle_status set_stored(exporter *self, const ingle_picture *stored, ingle_report *report) {
    self->keeps = true;
    self->paced = self->kind == &ingle_export_y4m || (self->kind->raw && self->fps.num);
    self->stored.color_count = stored->color_count;
    self->stored.aspect = stored->aspect;
    if (stored->timeline.count)
        ingle_warn(report, "%s: the time-of-day palettes are dropped", self->name);
    if (stored->ranges.count && self->kind->raw)
        ingle_warn(report, "%s: the cycling ranges are dropped", self->name);
    return ingle_picture_set_ranges(&self->stored, stored->ranges, report);
}

static ingle_status set_up(exporter *self, const ingle_export_desc *desc, const char *name) {
    self->name = strdup(name);
    if (!self->name) return ingle_no_memory(desc->report);
    self->fps = desc->fps;
    self->plays = desc->plays;
    self->columns = or_default(desc->columns, 1);
    if (desc->workers.run) self->workers = desc->workers;
    ingle_status status = desc->stored ? set_stored(self, desc->stored, desc->report) : INGLE_OK;
    self->fps = ingle_rate_of(or_default(desc->fps.num, 60), or_default(desc->fps.den, 1));
    if (!status) status = set_size(self, desc);
    return status ? status : ingle_export_start(self, desc->stream, desc->report);
}

static const char *fault_in(const ingle_export_desc *desc, const export_kind *kind) {
    if (!desc->path && !desc->stream) return "an export needs a path or a stream";
    if (desc->fps.num < 0 || desc->fps.den < 0 || desc->columns < 0)
        return "a rate or a number of columns cannot be negative";
    if (desc->plays < 0 || desc->plays > 65535) return "an animation plays at most 65535 times";
    if (kind && kind->opens_files && desc->stream) return "this kind cannot go to a stream";
    return NULL;
}

ingle_status ingle_export_open(const ingle_export_desc *desc, ingle_sink **sink) {
    *sink = NULL;
    const char *name = desc->path ? desc->path : "the stream";
    const export_kind *kind = find_kind(desc);
    const char *fault = fault_in(desc, kind);
    if (fault) return ingle_fail(desc->report, INGLE_INVALID, "%s", fault);
    if (!kind) return unknown_kind(desc, name);
    exporter *self = ingle_export_new(kind);
    if (!self) return ingle_no_memory(desc->report);
    ingle_status status = set_up(self, desc, name);
    if (status)
        ingle_sink_destroy(&self->sink);
    else
        *sink = &self->sink;
    return status;
}
