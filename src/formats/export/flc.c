// Autodesk FLC. Many players know only the rate in its header, so it takes frames at a steady
// rate, an unchanged one as an empty one. Each frame also states its own delay if that differs.

#include <stdlib.h>

#include "core/over_black.h"
#include "exporter.h"
#include "flc_chunks.h"

enum {
    HEADER_SIZE = 128,
    FRAME_HEADER_SIZE = 16,
    MAX_FRAMES = 65535,
    MAX_SPEED = 2000,  ///< In milliseconds; ffmpeg does not recognise a slower file.
};

typedef struct {
    exporter base;
    snapshot first, shown;
    uint8_t *chunks;
    int speed, first_delay;
    uint32_t first_size;
    bool flattened;
} flc_writer;

static ingle_status flc_open(exporter *base, ingle_report *report) {
    flc_writer *self = (flc_writer *)base;
    if (base->stored.ranges.count)
        ingle_warn(report, "%s: the cycling ranges are dropped", base->name);
    self->chunks = malloc(ingle_flc_bound(base->width, base->height));
    if (!self->chunks) return ingle_no_memory(report);
    ingle_status status =
        ingle_surface_alloc(base->width, base->height, &self->first.surface, report);
    return status ? status
                  : ingle_surface_alloc(base->width, base->height, &self->shown.surface, report);
}

static void emit_zeros(outlet *out, size_t count) {
    emit(out, (uint8_t[HEADER_SIZE]){0}, count);
}

static ingle_status spool_frame(flc_writer *self, const snapshot *next, ingle_rect damage,
                                int delay, ingle_report *report) {
    outlet *spool = &self->base.spool;
    int count;
    size_t size = ingle_flc_encode(self->chunks, self->base.count ? &self->shown : NULL, next,
                                   damage, &count);
    if (self->base.count > MAX_FRAMES - (next != &self->first) ||
        HEADER_SIZE + spool->count + FRAME_HEADER_SIZE + size > UINT32_MAX)
        return ingle_fail(report, INGLE_TOO_LARGE,
                          "%s: an FLC holds at most %d frames and 4 GiB; make it shorter",
                          self->base.name, MAX_FRAMES);
    emit_le32(spool, (uint32_t)(FRAME_HEADER_SIZE + size));
    emit_le16(spool, 0xf1fa);
    emit_le16(spool, count);
    emit_le16(spool, delay == self->speed ? 0 : delay);
    emit_zeros(spool, 6);
    emit(spool, self->chunks, size);
    ingle_snapshot_update(&self->shown, next, damage);
    return INGLE_OK;
}

static int64_t milliseconds(ingle_time time) {
    return add_saturated(time, INGLE_MILLISECOND / 2) / INGLE_MILLISECOND;
}

static ingle_status flc_put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    flc_writer *self = (flc_writer *)base;
    snapshot next = {frame->surface, *frame->palette};
    for (ingle_color *color = next.palette.colors; color < next.palette.colors + 256; color++) {
        self->flattened |= color->a < 255;
        if (!base->keeps) *color = over_black(*color);
    }
    int64_t wanted = milliseconds(frame->until) - milliseconds(frame->time);
    int delay = (int)min_i64(max_i64(wanted, 1), 65535);
    ingle_rect damage = ingle_damage_bounds(frame);
    if (!base->count) {
        self->first_delay = delay;
        self->speed = min_int(delay, MAX_SPEED);
        ingle_snapshot_update(&self->first, &next, damage);
    }
    ingle_status status = spool_frame(self, &next, damage, delay, report);
    if (!base->count) self->first_size = (uint32_t)base->spool.count;
    return status;
}

static void emit_header(flc_writer *self) {
    exporter *base = &self->base;
    outlet *out = &base->out;
    emit_le32(out, (uint32_t)(HEADER_SIZE + base->spool.count));
    emit_le16(out, 0xaf12);
    emit_le16(out, (int)base->count);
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
    emit_le32(out, HEADER_SIZE + self->first_size);
    emit_zeros(out, 40);
}

static ingle_status flc_finish(exporter *base, ingle_report *report) {
    flc_writer *self = (flc_writer *)base;
    // The ring frame turns the last frame into the first.
    ingle_status status = spool_frame(self, &self->first, ingle_surface_rect(self->first.surface),
                                      self->first_delay, report);
    if (status) return status;
    emit_header(self);
    outlet_seek(&base->spool, 0);
    uint8_t block[1 << 16];
    for (uint64_t left = base->spool.count; left && !export_failed(base);) {
        size_t size = left < sizeof block ? (size_t)left : sizeof block;
        recall(&base->spool, block, size);
        if (!base->spool.error) emit(&base->out, block, size);
        left -= size;
    }
    if (self->flattened && !export_failed(base))
        ingle_warn(report, "%s: an FLC has no transparency, so that is dropped", base->name);
    return INGLE_OK;
}

static void flc_close(exporter *base) {
    flc_writer *self = (flc_writer *)base;
    free(self->chunks);
    ingle_surface_free(&self->first.surface);
    ingle_surface_free(&self->shown.surface);
}

const export_kind ingle_export_flc = {
    .name = "flc",
    .endings = ".flc",
    .size = sizeof(flc_writer),
    .spools = true,
    .open = flc_open,
    .put = flc_put,
    .finish = flc_finish,
    .close = flc_close,
};
