// From a descriptor to an exporter: checks, defaults and sizes.

#include <stdlib.h>
#include <string.h>

#include "exporter.h"

/// `side * more / less`, rounded, if that lengthens it.
static int64_t lengthen(int64_t side, int more, int less) {
    if (more <= less) return side;
    return add_saturated(ingle_muldiv(side, 2 * (int64_t)more, less, NULL), 1) / 2;
}

/// The size of a frame at `scale`, with its pixels made square.
static void scaled_size(const ingle_export_desc *desc, int64_t scale, int64_t *across,
                        int64_t *down) {
    ingle_rate aspect = desc->aspect.num ? desc->aspect : (ingle_rate){1, 1};
    aspect.den = or_default(aspect.den, 1);
    *across = lengthen(desc->width * scale, aspect.num, aspect.den);
    *down = lengthen(desc->height * scale, aspect.den, aspect.num);
}

/// Finds the size of each written frame, and the part of it that the picture fills.
static ingle_status lay_out(const ingle_export_desc *desc, stretcher *layout) {
    if (desc->scale < 0 || desc->aspect.num < 0 || desc->aspect.den < 0)
        return ingle_fail(desc->report, INGLE_INVALID, "a scale or aspect cannot be negative");
    bool canvas = desc->canvas_width || desc->canvas_height;
    ingle_status status = ingle_size_check(desc->width, desc->height, desc->report);
    if (!status && canvas)
        status = ingle_size_check(desc->canvas_width, desc->canvas_height, desc->report);
    if (status) return status;
    int widest = desc->canvas_width / max_int(desc->width, 1);
    int64_t across, down, scale = or_default(desc->scale, max_int(widest, 1));
    do scaled_size(desc, scale, &across, &down);
    while (!desc->scale && --scale && (across > desc->canvas_width || down > desc->canvas_height));
    if (canvas && (across > desc->canvas_width || down > desc->canvas_height))
        return ingle_fail(desc->report, INGLE_TOO_LARGE,
                          "%lldx%lld does not fit on a canvas of %dx%d", (long long)across,
                          (long long)down, desc->canvas_width, desc->canvas_height);
    status = ingle_size_check(across, down, desc->report);
    if (status) return status;
    int width = canvas ? desc->canvas_width : (int)across,
        height = canvas ? desc->canvas_height : (int)down;
    *layout = (stretcher){
        .width = width,
        .height = height,
        .on_black = canvas,
        .area = {(width - (int)across) / 2, (height - (int)down) / 2, (int)across, (int)down}};
    return INGLE_OK;
}

ingle_status ingle_export_size(const ingle_export_desc *desc, int *width, int *height) {
    stretcher layout = {0};
    ingle_status status = lay_out(desc, &layout);
    *width = layout.width;
    *height = layout.height;
    return status;
}

/// Decides whether the kind gets the caller's frames or stretched copies.
static ingle_status set_size(exporter *self, const ingle_export_desc *desc) {
    self->width = self->given_width = desc->width;
    self->height = self->given_height = desc->height;
    self->scale = or_default(desc->scale, 1);
    // A web page shapes its own pixels, and may take its size from its first frame.
    bool shapes = self->kind->holds & INGLE_HOLDS_MOTION;
    if (shapes && !desc->width && !desc->height) return INGLE_OK;
    stretcher layout;
    ingle_status status = lay_out(desc, &layout);
    if (status || shapes || !(self->kind->holds & INGLE_HOLDS_PIXELS)) return status;
    int width = layout.width, height = layout.height;
    bool square =
        (int64_t)layout.area.width * self->height == (int64_t)layout.area.height * self->width;
    if (!square) self->stored.aspect = (ingle_rate){0};
    // Frames that wait to be encoded take a few bytes a pixel each.
    int64_t affordable = (INT64_C(32) << 20) / max_i64((int64_t)width * height, 1);
    int wanted = self->workers.threads > 1 ? 2 * min_int(self->workers.threads, MAX_BATCH / 2) : 1;
    self->batch = (int)max_i64(min_i64(wanted, affordable), 1);
    if (square && !layout.on_black && width == self->width * self->scale &&
        (self->scale == 1 || self->ops->scales))
        return INGLE_OK;
    self->width = width;
    self->height = height;
    self->scale = 1;
    self->stretcher = layout;
    self->stretcher.true_color_allowed = self->kind->holds & INGLE_HOLDS_TRUE_COLOR;
    ingle_stretcher_adopt(&self->stretcher, &self->stored);
    return INGLE_OK;
}

static ingle_status set_stored(exporter *self, const ingle_picture *stored, ingle_report *report) {
    self->keeps = true;
    self->keeps_indices = !stored->colors && !stored->bands.count;
    self->paced = self->kind->holds & INGLE_HOLDS_RATE ||
                  (self->kind->holds & INGLE_HOLDS_STREAM && self->fps.num);
    self->stored.aspect = stored->aspect;
    if (!self->keeps_indices) return INGLE_OK;
    self->stored.color_count = stored->color_count;
    ingle_status status = ingle_picture_set_ranges(&self->stored, stored->ranges, report);
    if (!(self->kind->holds & INGLE_HOLDS_TIMELINE) || !self->write_picture) return status;
    self->stored.timeline.period = stored->timeline.period;
    self->stored.timeline.loops = stored->timeline.loops;
    for (int i = 0; !status && i < stored->timeline.count; i++)
        status = ingle_picture_add_key(&self->stored, &stored->timeline.keys[i], report);
    return status;
}

static ingle_status set_up(exporter *self, const ingle_export_desc *desc, const char *name) {
    self->name = strdup(name);
    if (!self->name) return ingle_no_memory(desc->report);
    self->fps = desc->fps;
    self->plays = desc->plays;
    self->sink.single |= desc->one_frame;
    self->columns = or_default(desc->columns, 1);
    if (desc->workers.run) self->workers = desc->workers;
    ingle_status status = desc->stored ? set_stored(self, desc->stored, desc->report) : INGLE_OK;
    self->fps = ingle_rate_of(or_default(desc->fps.num, 60), or_default(desc->fps.den, 1));
    if (!status) status = set_size(self, desc);
    return status ? status : ingle_export_start(self, desc);
}

static const char *fault_in(const ingle_export_desc *desc, const export_ops *ops) {
    bool streams = desc->stream || desc->writer.write;
    if (!desc->path && !streams) return "an export needs a path, a stream or a writer";
    if (desc->fps.num < 0 || desc->fps.den < 0 || desc->columns < 0)
        return "a rate or a number of columns cannot be negative";
    if (desc->loss < 0 || desc->loss > 100) return "a loss runs from 0 to 100";
    if (desc->plays < 0 || desc->plays > 65535) return "an animation plays at most 65535 times";
    if (ops && ops->opens_files && streams) return "this kind can go only to files";
    return NULL;
}

ingle_status ingle_export_open(const ingle_export_desc *desc, ingle_sink **sink) {
    *sink = NULL;
    const char *name = desc->path ? desc->path : "the stream";
    chosen_kind chosen = ingle_choose_kind(desc);
    const char *fault = fault_in(desc, chosen.ops);
    if (fault) return ingle_fail(desc->report, INGLE_INVALID, "%s", fault);
    if (!chosen.kind) {
        bool by_ending = desc->kind && !strcmp(desc->kind, "still");
        ingle_explain_unknown_kind(by_ending ? PICTURE_KINDS : ANY_KIND,
                                   by_ending ? NULL : desc->kind, name, desc->report);
        return INGLE_UNSUPPORTED;
    }
    exporter *self = ingle_export_new(chosen);
    if (!self) return ingle_no_memory(desc->report);
    ingle_status status = set_up(self, desc, name);
    if (status)
        ingle_sink_destroy(&self->sink);
    else
        *sink = &self->sink;
    return status;
}

ingle_status ingle_open_recording(const ingle_sink_desc *desc, ingle_sink **sink) {
    return ingle_export_open(&(ingle_export_desc){.path = desc->path,
                                                  .width = desc->width,
                                                  .height = desc->height,
                                                  .aspect = desc->aspect,
                                                  .fps = desc->fps,
                                                  .report = desc->report},
                             sink);
}
