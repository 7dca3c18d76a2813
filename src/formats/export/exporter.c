// The sink that stands in front of every kind: it owns the file, stretches and paces.

#include "exporter.h"

#include <stdlib.h>

#include "formats/picture/reader.h"

static ingle_status check_outlets(exporter *self, ingle_status status, ingle_report *report) {
    if (!self->kind->opens_files) self->sink.work.bytes_written = self->out.count;
    errno = self->out.error ? self->out.error : self->spool.error;
    if (!status && errno) status = ingle_write_failed(self->name, report);
    self->ended |= status != INGLE_OK;
    return status;
}

static void flush(outlet *out) {
    if (out->stream && !out->error && fflush(out->stream)) outlet_fail(out);
}

static ingle_status hand_over(exporter *self, const ingle_frame *frame, ingle_report *report) {
    ingle_status status = self->kind->put(self, frame, report);
    self->count++;
    if (self->kind->raw) flush(&self->out);
    return check_outlets(self, status, report);
}

/// Hands a stored frame over once for each tick of the output that comes before it ends.
static ingle_status pace(exporter *self, ingle_frame frame, ingle_report *report) {
    static const ingle_damage nothing = {0};
    if (self->skipped) frame.damage = NULL;
    int64_t first = self->count;
    // Rounding to the nearest tick forgives times that are a little off.
    int64_t end = (ingle_rate_count(self->fps, add_saturated(frame.until, frame.until)) + 1) / 2;
    ingle_status status = INGLE_OK;
    while (!status && self->count < max_i64(end, 1)) {
        status = hand_over(self, &frame, report);
        if (!status) status = ingle_progress(report, "writing", self->count, 0);
        frame.damage = &nothing;
    }
    self->skipped = self->count == first;
    return status;
}

static ingle_status already_ended(const exporter *self, ingle_report *report) {
    return ingle_fail(report, INGLE_INVALID, "%s has been finished, or has failed", self->name);
}

static ingle_status put(ingle_sink *sink, const ingle_frame *given, ingle_report *report) {
    exporter *self = (exporter *)sink;
    if (self->ended) return already_ended(self, report);
    if (given->surface.width != self->given_width || given->surface.height != self->given_height)
        return ingle_fail(report, INGLE_INVALID, "%s takes frames of %dx%d, not %dx%d", self->name,
                          self->given_width, self->given_height, given->surface.width,
                          given->surface.height);
    if (given->time < 0 || given->until < given->time ||
        (given->until == INGLE_FOREVER && (sink->timed || self->paced)))
        return ingle_fail(report, INGLE_INVALID, "a frame for %s needs a time and an end",
                          self->name);
    ingle_frame frame = *given;
    if (!self->count) frame.damage = NULL;
    if (self->stretched.pixels) {
        if (!frame.damage || frame.damage->rect_count) {
            ingle_surface_stretch(self->stretched, given->surface);
            frame.damage = NULL;
        }
        frame.surface = self->stretched;
        frame.expanded = NULL;
    }
    return self->paced ? pace(self, frame, report) : hand_over(self, &frame, report);
}

static ingle_status finish(ingle_sink *sink, ingle_report *report) {
    exporter *self = (exporter *)sink;
    if (self->ended) return already_ended(self, report);
    if (!self->count) return ingle_fail(report, INGLE_INVALID, "%s has no frames", self->name);
    self->ended = true;
    ingle_status status = self->kind->finish ? self->kind->finish(self, report) : INGLE_OK;
    if (!status) flush(&self->out);
    status = check_outlets(self, status, report);
    return status || !self->output.stream ? status : ingle_output_commit(&self->output, report);
}

static void destroy(ingle_sink *sink) {
    exporter *self = (exporter *)sink;
    if (self->kind->close) self->kind->close(self);
    ingle_output_discard(&self->output);
    ingle_output_discard(&self->spool_output);
    ingle_surface_free(&self->stretched);
    ingle_picture_free(&self->stored);
    free(self->name);
    free(self);
}

exporter *ingle_export_new(const export_kind *kind) {
    static const ingle_sink_ops ops = {.put = put, .finish = finish, .destroy = destroy};
    exporter *self = calloc(1, kind->size);
    if (!self) return NULL;
    self->sink = (ingle_sink){.ops = &ops, .timed = kind->timed, .single = kind->single};
    self->kind = kind;
    return self;
}

/// The spool lies beside the file if it can: the temporary folder may be small, or in memory.
static ingle_status open_spool(exporter *self, ingle_report *report) {
    ingle_status status = INGLE_OK;
    if (self->output.temporary)
        status = ingle_output_open(self->name, &self->spool_output, report);
    else if (!(self->spool_output.stream = tmpfile()))
        status = ingle_write_failed("a temporary file", report);
    self->spool.stream = self->spool_output.stream;
    return status;
}

ingle_status ingle_export_start(exporter *self, FILE *stream, ingle_report *report) {
    ingle_status status = INGLE_OK;
    if (!stream && !self->kind->opens_files)
        status = ingle_output_open(self->name, &self->output, report);
    self->out.stream = stream ? stream : self->output.stream;
    if (!status && self->kind->spools) status = open_spool(self, report);
    if (!status && self->kind->open) status = self->kind->open(self, report);
    return status;
}

void ingle_export_run(const exporter *self, ingle_task *task, void *job, int count) {
    if (self->workers.run && count > 1)
        self->workers.run(self->workers.user, task, job, count);
    else
        for (int i = 0; i < count; i++) task(job, i);
}

/// A band is at least a megabyte of RGBA, which outweighs waking a thread, and holds whole cells
/// of a mirror. It does not depend on the threads, so neither do the counts of work.
static int band_height(const exporter *self) {
    int64_t row = (int64_t)self->width * self->scale * self->scale;
    return (int)(((INT64_C(1) << 18) / row / 32 + 1) * 32);
}

int ingle_export_band_count(const exporter *self) {
    return (self->height - 1) / band_height(self) + 1;
}

ingle_rect ingle_export_band(const exporter *self, int index) {
    int top = index * band_height(self);
    return (ingle_rect){0, top, self->width, min_int(band_height(self), self->height - top)};
}

ingle_picture ingle_export_picture(const exporter *self, const ingle_frame *frame) {
    ingle_picture picture = self->stored;
    picture.surface = frame->surface;
    picture.palette = *frame->palette;
    // A frame does not say how long its palette is. Only unused black at the end can be left out.
    int count = 256, least = max_int(picture.color_count, 1);
    while (count > least &&
           ingle_color_equal(picture.palette.colors[count - 1], (ingle_color){0, 0, 0, 255}))
        count--;
    picture.color_count = count;
    picture.color_count = ingle_entries_needed(&picture);
    return picture;
}
