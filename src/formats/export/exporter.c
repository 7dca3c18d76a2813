// The sink that stands in front of every kind: it owns the file, warns, stretches and paces.

#include "exporter.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "formats/picture/reader.h"
#include "frame_colors.h"
#include "system/files.h"

static bool holds(const exporter *self, unsigned flags) {
    return self->kind->holds & flags;
}

static void warn_of_losses(exporter *self, ingle_report *report) {
    ingle_warn_of_losses(self->kind, self->name, self->needs, &self->warned, report);
}

static ingle_status check_writes(exporter *self, ingle_status status, ingle_report *report) {
    if (!self->ops->opens_files) self->sink.work.bytes_written = self->out.count;
    if (!status)
        status = ingle_emit_status(self->out.error ? &self->out : &self->spool, self->name, report);
    self->ended |= status != INGLE_OK;
    return status;
}

static void flush(exporter *self) {
    if (self->stream && !self->out.error && fflush(self->stream)) self->out.error = errno;
}

static ingle_status hand_over(exporter *self, const ingle_frame *frame, ingle_report *report) {
    ingle_status status = self->ops->put(self, frame, report);
    self->count++;
    if (holds(self, INGLE_HOLDS_STREAM)) flush(self);
    return check_writes(self, status, report);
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
    if (self->skipped) self->needs |= INGLE_HOLDS_TIMES;
    return status;
}

static ingle_status already_ended(const exporter *self, ingle_report *report) {
    return ingle_fail(report, INGLE_INVALID, "%s has been finished, or has failed", self->name);
}

static ingle_status check_frame(exporter *self, const ingle_frame *frame, ingle_report *report) {
    ingle_surface surface = frame->surface;
    if (!self->given_width) {
        self->width = self->given_width = surface.width;
        self->height = self->given_height = surface.height;
    }
    if (surface.width != self->given_width || surface.height != self->given_height)
        return ingle_fail(report, INGLE_INVALID, "%s takes frames of %dx%d, not %dx%d", self->name,
                          self->given_width, self->given_height, surface.width, surface.height);
    // A picture that moves by itself has no need of an end.
    if (holds(self, INGLE_HOLDS_MOTION)) return INGLE_OK;
    if (frame->time < 0 || frame->until < frame->time ||
        (frame->until == INGLE_FOREVER && (self->sink.timed || self->paced)))
        return ingle_fail(report, INGLE_INVALID, "a frame for %s needs a time and an end",
                          self->name);
    return INGLE_OK;
}

/// What `frame` needs of the kind. Its pixels are searched only if that could lead to a warning.
static unsigned needs_of_frame(const exporter *self, const ingle_frame *frame) {
    unsigned needs = self->keeps && self->count && !self->paced ? INGLE_HOLDS_TIMES : 0;
    if (self->keeps && frame->bands.count) needs |= ROW_PALETTES;
    if (self->stored.ranges.count + self->stored.timeline.count &&
        ingle_frame_form(frame) != INGLE_ONE_PALETTE)
        needs |= RENUMBERED_CYCLING;
    unsigned unheld = holds(self, INGLE_HOLDS_CLEAR) ? INGLE_HOLDS_ALPHA : INGLE_HOLDS_CLEAR;
    if ((self->kind->holds | self->needs) & unheld || self->stretcher.on_black ||
        ingle_frame_unchanged(frame))
        return needs;
    bool keeps_palette = !holds(self, INGLE_HOLDS_PIXELS) ||
                         (self->keeps_indices && holds(self, INGLE_HOLDS_INDICES));
    return needs | ingle_redrawn_transparency(frame, keeps_palette);
}

static ingle_status put(ingle_sink *sink, const ingle_frame *given, ingle_report *report) {
    exporter *self = (exporter *)sink;
    if (self->ended) return already_ended(self, report);
    ingle_status status = check_frame(self, given, report);
    if (status) return status;
    if (self->count && sink->single) {
        self->needs |= INGLE_HOLDS_FRAMES;
        return INGLE_OK;
    }
    ingle_frame frame = *given;
    if (!self->count) frame.damage = NULL;
    self->needs |= needs_of_frame(self, &frame);
    // A stream may never be finished.
    if (holds(self, INGLE_HOLDS_STREAM)) warn_of_losses(self, report);
    if (self->stretcher.width) status = ingle_stretch_frame(&self->stretcher, &frame, report);
    if (status) return check_writes(self, status, report);
    return self->paced ? pace(self, frame, report) : hand_over(self, &frame, report);
}

static ingle_status finish(ingle_sink *sink, ingle_report *report) {
    exporter *self = (exporter *)sink;
    if (self->ended) return already_ended(self, report);
    if (!self->count) return ingle_fail(report, INGLE_INVALID, "%s has no frames", self->name);
    self->ended = true;
    ingle_status status = self->ops->finish ? self->ops->finish(self, report) : INGLE_OK;
    if (!status) flush(self);
    status = check_writes(self, status, report);
    if (!status && self->output.stream) status = ingle_output_commit(&self->output, report);
    if (!status) warn_of_losses(self, report);
    return status;
}

static void destroy(ingle_sink *sink) {
    exporter *self = (exporter *)sink;
    if (self->ops->close) self->ops->close(self);
    ingle_output_discard(&self->output);
    ingle_output_discard(&self->spool_file);
    ingle_buffer_free(&self->spool_memory);
    ingle_stretcher_free(&self->stretcher);
    ingle_picture_free(&self->stored);
    free(self->name);
    free(self);
}

static ingle_form accepts(const ingle_sink *sink) {
    return holds((const exporter *)sink, INGLE_HOLDS_TRUE_COLOR) ? INGLE_ANY_FORM
                                                                 : INGLE_ONE_PALETTE;
}

/// A still picture or a palette is written straight from its frame, which is never copied.
static ingle_status put_still(exporter *self, const ingle_frame *frame, ingle_report *report) {
    ingle_picture picture = ingle_export_picture(self, frame);
    ingle_named_report named;
    ingle_status status = self->write_picture(&self->out, &picture,
                                              ingle_named_report_begin(&named, self->name, report));
    return self->out.error ? INGLE_OK : ingle_named_report_end(&named, status);
}

exporter *ingle_export_new(chosen_kind chosen) {
    static const export_ops still = {.size = sizeof(exporter), .put = put_still};
    static const ingle_sink_ops sink_ops = {
        .put = put, .finish = finish, .destroy = destroy, .accepts = accepts};
    const export_ops *ops = chosen.ops ? chosen.ops : &still;
    exporter *self = calloc(1, ops->size);
    if (!self) return NULL;
    self->sink = (ingle_sink){.ops = &sink_ops,
                              .timed = ops->timed,
                              .single = !(chosen.kind->holds & INGLE_HOLDS_FRAMES),
                              .capacity = chosen.kind->most_frames};
    self->kind = chosen.kind;
    self->ops = ops;
    self->write_picture = chosen.write_picture;
    return self;
}

/// The spool lies beside the file if it can: the temporary folder may be small, or in memory.
static ingle_status open_spool(exporter *self, ingle_report *report) {
    ingle_status status = INGLE_OK;
    if (self->output.temporary)
        status = ingle_output_open(self->name, &self->spool_file, report);
    else if (self->stream && !(self->spool_file.stream = ingle_temporary_open()))
        status = ingle_write_failed("a temporary file", report);
    self->spool.to = self->stream ? ingle_file_writer(self->spool_file.stream)
                                  : ingle_buffer_writer(&self->spool_memory);
    return status;
}

void ingle_spool_rewind(exporter *self) {
    emit_seek(&self->spool, 0);
}

void ingle_spool_read(exporter *self, void *bytes, size_t size) {
    ingle_buffer *memory = &self->spool_memory;
    if (self->spool.error || !size) return;
    if (self->spool_file.stream) {
        if (fread(bytes, 1, size, self->spool_file.stream) < size) self->spool.error = EIO;
    } else {
        memcpy(bytes, memory->bytes + memory->position, size);
        memory->position += size;
    }
}

ingle_status ingle_spool_copy(exporter *self, ingle_report *report) {
    enum { BLOCK = 1 << 16 };
    uint8_t block[BLOCK];
    ingle_status status = INGLE_OK;
    int64_t total = (int64_t)self->spool.count;
    ingle_spool_rewind(self);
    for (int64_t done = 0; !status && done < total && !export_failed(self); done += BLOCK) {
        size_t size = (size_t)min_i64(total - done, BLOCK);
        ingle_spool_read(self, block, size);
        if (!self->spool.error) emit(&self->out, block, size);
        status = ingle_progress(report, "finishing", done, total);
    }
    return status;
}

static ingle_status open_output(exporter *self, const ingle_export_desc *desc) {
    self->out.to = desc->writer;
    if (desc->writer.write || self->ops->opens_files) return INGLE_OK;
    ingle_status status =
        desc->stream ? INGLE_OK : ingle_output_open(self->name, &self->output, desc->report);
    self->stream = desc->stream ? desc->stream : self->output.stream;
    self->out.to = (self->output.temporary ? ingle_file_writer : ingle_stream_writer)(self->stream);
    return status;
}

static unsigned needs_of_desc(const exporter *self, const ingle_export_desc *desc) {
    unsigned needs = desc->stored ? ingle_needs_of(desc->stored) : 0;
    // The stored aspect is gone if the pixels are being made square.
    if (!self->stored.aspect.num) needs &= ~(unsigned)INGLE_HOLDS_ASPECT;
    bool loops = holds(self, INGLE_HOLDS_TIMES);
    return needs | (desc->plays > !loops ? INGLE_HOLDS_PLAYS : 0);
}

ingle_status ingle_export_start(exporter *self, const ingle_export_desc *desc) {
    ingle_status status = open_output(self, desc);
    if (!status && self->ops->spools) status = open_spool(self, desc->report);
    self->desc = desc;
    if (!status && self->ops->open) status = self->ops->open(self, desc->report);
    self->desc = NULL;
    self->needs = needs_of_desc(self, desc);
    if (!status) warn_of_losses(self, desc->report);
    return status;
}

ingle_picture ingle_export_picture(const exporter *self, const ingle_frame *frame) {
    ingle_picture picture = self->stored;
    picture.surface = frame->surface;
    picture.bands = frame->bands;
    if (!frame->palette) {
        picture.colors = (ingle_color *)frame->expanded;
        return picture;
    }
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
