// Autodesk FLC. Many players know only the rate in its header, so it takes frames at a steady
// rate, an unchanged one as an empty one. Each frame also states its own delay if that differs.

#include <stdlib.h>

#include "exporter.h"
#include "flc_chunks.h"

enum {
    HEADER_SIZE = 128,
    FRAME_HEADER_SIZE = 16,
    MAX_DELAY = 65535,
    MAX_SPEED = 2000,  ///< In milliseconds; ffmpeg does not recognise a slower file.
};

typedef struct {
    exporter base;
    frame_view first, shown;
    uint8_t *chunks;
    int speed, first_delay;
    uint32_t first_end;
    byte_writer *body;  ///< The output, if its header can be filled in later; otherwise the spool.
    int frame_count;
    int64_t end;        ///< Of the frames written, in milliseconds.
    ingle_rect damage;  ///< Since the last of them.
    bool hurried;       ///< Some frame was under a millisecond.
} flc_writer;

static ingle_status flc_open(exporter *base, ingle_report *report) {
    flc_writer *self = (flc_writer *)base;
    self->body = base->out.to.seek ? &base->out : &base->spool;
    emit_zeros(self->body, HEADER_SIZE);
    self->chunks = malloc(ingle_flc_bound(base->width, base->height));
    if (!self->chunks) return ingle_no_memory(report);
    ingle_status status =
        ingle_surface_alloc(base->width, base->height, &self->first.surface, report);
    return status ? status
                  : ingle_surface_alloc(base->width, base->height, &self->shown.surface, report);
}

/// The ring frame, which turns the last frame into the first, is not counted.
static ingle_status emit_frame(flc_writer *self, const frame_view *next, int delay,
                               ingle_report *report) {
    byte_writer *body = self->body;
    int count, most = (int)self->base.kind->most_frames;
    size_t size = ingle_flc_encode(self->chunks, self->frame_count ? &self->shown : NULL, next,
                                   self->damage, &count);
    self->frame_count += next != &self->first;
    if (self->frame_count > most || body->count + FRAME_HEADER_SIZE + size > UINT32_MAX)
        return ingle_fail(report, INGLE_TOO_LARGE,
                          "%s: an FLC holds at most %d frames and 4 GiB; make it shorter",
                          self->base.name, most);
    emit_le32(body, (uint32_t)(FRAME_HEADER_SIZE + size));
    emit_le16(body, 0xf1fa);
    emit_le16(body, count);
    emit_le16(body, delay == self->speed ? 0 : delay);
    emit_zeros(body, 6);
    emit(body, self->chunks, size);
    if (!self->first_end) self->first_end = (uint32_t)body->count;
    ingle_view_update(&self->shown, next, self->damage);
    self->damage = (ingle_rect){0};
    return INGLE_OK;
}

static int64_t milliseconds(ingle_time time) {
    return add_saturated(time, INGLE_MILLISECOND / 2) / INGLE_MILLISECOND;
}

static ingle_status flc_put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    flc_writer *self = (flc_writer *)base;
    frame_view next = {.surface = frame->surface, .palette = *frame->palette};
    for (int i = 0; !base->keeps && i < 256; i++)
        next.palette.colors[i] =
            ingle_color_over(next.palette.colors[i], (ingle_color){0, 0, 0, 255});
    self->damage = ingle_rect_union(self->damage, ingle_damage_bounds(frame));
    int64_t start = milliseconds(frame->time);
    if (!base->keeps) start = max_i64(start, self->end);
    int64_t left = frame->until == INGLE_FOREVER ? MAX_DELAY : milliseconds(frame->until) - start;
    self->hurried |= left < 1;
    if (left < 1 && base->count && !base->keeps) return INGLE_OK;
    left = max_i64(left, 1);
    self->end = start + left;
    if (!base->count) {
        self->first_delay = (int)min_i64(left, MAX_DELAY);
        self->speed = min_int(self->first_delay, MAX_SPEED);
        ingle_view_update(&self->first, &next, self->damage);
    }
    // A frame that outlasts the longest delay goes on as empty frames.
    ingle_status status = INGLE_OK;
    for (; !status && left > 0; left -= MAX_DELAY)
        status = emit_frame(self, &next, (int)min_i64(left, MAX_DELAY), report);
    return status;
}

static void emit_header(const flc_writer *self, uint32_t size) {
    const exporter *base = &self->base;
    byte_writer *out = self->body;
    emit_le32(out, size);
    emit_le16(out, 0xaf12);
    emit_le16(out, self->frame_count);
    emit_le16(out, base->width);
    emit_le16(out, base->height);
    emit_le16(out, 8);  // depth
    emit_le16(out, 3);  // flags: finished, with a ring frame
    emit_le32(out, (uint32_t)self->speed);
    emit_zeros(out, 18);  // dates and serial numbers
    ingle_rate aspect = base->stored.aspect;
    bool shaped = aspect.num > 0 && aspect.num <= 65535 && aspect.den <= 65535;
    emit_le16(out, shaped ? aspect.num : 1);
    emit_le16(out, shaped ? or_default(aspect.den, 1) : 1);
    emit_zeros(out, 38);
    emit_le32(out, HEADER_SIZE);
    emit_le32(out, self->first_end);
    emit_zeros(out, 40);
}

static ingle_status copy_spool(exporter *base, ingle_report *report) {
    enum { BLOCK = 1 << 16 };
    uint8_t block[BLOCK];
    ingle_status status = INGLE_OK;
    int64_t total = (int64_t)base->spool.count;
    ingle_spool_rewind(base);
    for (int64_t done = 0; !status && done < total && !export_failed(base); done += BLOCK) {
        size_t size = (size_t)min_i64(total - done, BLOCK);
        ingle_spool_read(base, block, size);
        if (!base->spool.error) emit(&base->out, block, size);
        status = ingle_progress(report, "finishing", done, total);
    }
    return status;
}

static ingle_status flc_finish(exporter *base, ingle_report *report) {
    flc_writer *self = (flc_writer *)base;
    self->damage = ingle_surface_rect(self->first.surface);
    ingle_status status = emit_frame(self, &self->first, self->first_delay, report);
    if (status) return status;
    uint32_t size = (uint32_t)self->body->count;
    emit_seek(self->body, 0);
    emit_header(self, size);
    emit_seek(self->body, size);
    if (self->hurried && !export_failed(base))
        ingle_warn(report, "%s: an FLC counts in milliseconds, so shorter frames are %s",
                   base->name, base->keeps ? "slowed to one" : "dropped");
    return self->body == &base->spool ? copy_spool(base, report) : INGLE_OK;
}

static void flc_close(exporter *base) {
    flc_writer *self = (flc_writer *)base;
    free(self->chunks);
    ingle_surface_free(&self->first.surface);
    ingle_surface_free(&self->shown.surface);
}

const export_ops ingle_flc_ops = {
    .size = sizeof(flc_writer),
    .spools = true,
    .open = flc_open,
    .put = flc_put,
    .finish = flc_finish,
    .close = flc_close,
};
