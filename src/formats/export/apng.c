// Animated PNG. Its one palette and its count of frames come first but are known last, so frames
// wait, deflated, in the spool. They are indexed until the colours overflow 256; only then are the
// earlier ones redone in true colour.

#include <stdlib.h>

#include "apng_frame.h"
#include "change.h"
#include "png_chunks.h"

enum { MAX_TERM = 65535 };

typedef struct {
    exporter base;
    snapshot shown;
    shared_palette shared;
    apng_frame *frames;
    int waiting;
    uint32_t spooled, sequence;
    ingle_time owed;  ///< What rounding has taken from the delays so far.
    bool hasty;       ///< Some delay is too short for a browser.
} apng_writer;

static ingle_status apng_open(exporter *base, ingle_report *report) {
    apng_writer *self = (apng_writer *)base;
    self->frames = calloc((size_t)base->batch, sizeof *self->frames);
    if (!self->frames) return ingle_no_memory(report);
    for (int i = 0; i < base->batch; i++) self->frames[i].scale = base->scale;
    return ingle_surface_alloc(base->width, base->height, &self->shown.surface, report);
}

static void deflate_frame(void *job, int index) {
    ingle_apng_deflate(&((apng_writer *)job)->frames[index]);
}

static ingle_status spool_waiting(apng_writer *self, ingle_report *report) {
    ingle_export_run(&self->base, deflate_frame, self, self->waiting);
    for (apng_frame *frame = self->frames; self->waiting; self->waiting--, frame++) {
        if (!frame->record.size) return ingle_no_memory(report);
        emit(&self->base.spool, &frame->record, sizeof frame->record);
        emit(&self->base.spool, frame->data.bytes + APNG_PREFIX, frame->record.size);
        self->spooled++;
    }
    return INGLE_OK;
}

/// When only colours changed, makes the others clear, so that long runs of them leave the last
/// frame showing. False if that would not replace the changed ones exactly, or costs too much.
static bool clear_unchanged(const apng_writer *self, ingle_palette *palette) {
    if (!ingle_shared_palette_can_clear(&self->shared, palette)) return false;
    ingle_palette changes = {0};
    for (int i = 0; i < 256; i++) {
        if (ingle_color_equal(palette->colors[i], self->shown.palette.colors[i])) continue;
        if (palette->colors[i].a < 255) return false;
        changes.colors[i] = palette->colors[i];
    }
    *palette = changes;
    return true;
}

static ingle_status add_frame(apng_writer *self, const snapshot *next, ingle_rect rect,
                              bool recolors, ingle_report *report) {
    ingle_status status =
        self->waiting == self->base.batch ? spool_waiting(self, report) : INGLE_OK;
    if (status) return status;
    apng_frame *frame = &self->frames[self->waiting++];
    if (!ingle_make_room(&frame->indices, (size_t)rect.width * (size_t)rect.height))
        return ingle_no_memory(report);
    ingle_surface copy = {frame->indices.bytes, rect.width, rect.height, rect.width};
    ingle_surface_stretch(copy, ingle_surface_crop(next->surface, rect));
    frame->palette = next->palette;
    frame->record.blends = recolors && clear_unchanged(self, &frame->palette);
    ingle_shared_palette_map(&self->shared, copy, &frame->palette, frame->map);
    frame->record.rect = rect;
    frame->record.duration = 0;
    frame->record.indexed = !self->shared.overflowed;
    return INGLE_OK;
}

static ingle_status apng_put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    apng_writer *self = (apng_writer *)base;
    snapshot next = {frame->surface, *frame->palette};
    ingle_rect damage = ingle_damage_bounds(frame), moved = damage, rect = damage;
    if (base->count) {
        moved = ingle_index_change(self->shown.surface, next.surface, damage);
        rect = ingle_visible_change(&self->shown, &next, damage);
    }
    if (base->keeps) rect = ingle_rect_union(rect, moved);
    ingle_time duration = frame->until - frame->time;
    if (ingle_rect_empty(rect) &&
        (base->keeps ||
         duration > MAX_TERM * INGLE_SECOND - self->frames[self->waiting - 1].record.duration))
        rect = (ingle_rect){0, 0, 1, 1};
    ingle_status status =
        ingle_rect_empty(rect)
            ? INGLE_OK
            : add_frame(self, &next, rect, !base->keeps && ingle_rect_empty(moved), report);
    if (status) return status;
    self->frames[self->waiting - 1].record.duration += duration;
    ingle_snapshot_update(&self->shown, &next, moved);
    return INGLE_OK;
}

/// An exact fraction of a second if one fits. Otherwise the rounding is made up in later frames.
static ingle_rate delay_of(apng_writer *self, ingle_time duration) {
    int64_t common = gcd(duration, INGLE_SECOND);
    if (duration / common <= MAX_TERM && INGLE_SECOND / common <= MAX_TERM)
        return (ingle_rate){(int32_t)(duration / common), (int32_t)(INGLE_SECOND / common)};
    ingle_time wanted = max_i64(min_i64(duration, MAX_TERM * INGLE_SECOND) + self->owed, 0);
    int64_t unit = INGLE_SECOND / 10000;
    while (unit < INGLE_SECOND && wanted / unit >= MAX_TERM) unit *= 10;
    int64_t count = min_i64((wanted + unit / 2) / unit, MAX_TERM);
    self->owed = wanted - count * unit;
    return (ingle_rate){(int32_t)count, (int32_t)(INGLE_SECOND / unit)};
}

static void emit_frame(apng_writer *self, const apng_frame *frame) {
    outlet *out = &self->base.out;
    ingle_rect rect = frame->record.rect;
    ingle_rate delay = delay_of(self, frame->record.duration);
    self->hasty |= delay.num * 1000 < delay.den * 11;
    bool first = !self->sequence;
    uint8_t control[26] = {[25] = frame->record.blends};
    uint8_t *to = store_be32(control, self->sequence++);
    const int sides[] = {rect.width, rect.height, rect.x, rect.y};
    for (int i = 0; i < COUNT_OF(sides); i++)
        to = store_be32(to, (uint32_t)(sides[i] * frame->scale));
    store_be16(store_be16(to, (uint32_t)delay.num), (uint32_t)delay.den);
    ingle_png_emit_chunk(out, "fcTL", control, sizeof control);
    if (first) {
        ingle_png_emit_chunk(out, "IDAT", frame->data.bytes + APNG_PREFIX, frame->record.size);
    } else {
        store_be32(frame->data.bytes, self->sequence++);
        ingle_png_emit_chunk(out, "fdAT", frame->data.bytes, APNG_PREFIX + frame->record.size);
    }
}

static ingle_status unspool_frame(apng_writer *self, ingle_report *report) {
    outlet *spool = &self->base.spool;
    apng_frame *frame = self->frames;
    recall(spool, &frame->record, sizeof frame->record);
    if (spool->error) return INGLE_OK;
    if (!ingle_make_room(&frame->data, APNG_PREFIX + frame->record.size))
        return ingle_no_memory(report);
    recall(spool, frame->data.bytes + APNG_PREFIX, frame->record.size);
    if (spool->error) return INGLE_OK;
    if (frame->record.indexed && self->shared.overflowed)
        ingle_apng_recolor(frame, &self->shared.palette);
    if (!frame->record.size) return ingle_no_memory(report);
    emit_frame(self, frame);
    return INGLE_OK;
}

static ingle_status apng_finish(exporter *base, ingle_report *report) {
    apng_writer *self = (apng_writer *)base;
    ingle_status status = spool_waiting(self, report);
    if (status) return status;
    ingle_png_emit_header(base, base->width * base->scale, base->height * base->scale,
                          &self->shared, report);
    uint8_t control[8];
    store_be32(store_be32(control, self->spooled), (uint32_t)base->plays);
    ingle_png_emit_chunk(&base->out, "acTL", control, sizeof control);
    outlet_seek(&base->spool, 0);
    for (uint32_t i = 0; !status && i < self->spooled && !export_failed(base); i++) {
        status = unspool_frame(self, report);
        if (!status) status = ingle_progress(report, "finishing", i, self->spooled);
    }
    ingle_png_emit_chunk(&base->out, "IEND", NULL, 0);
    if (!status && !export_failed(base) && self->hasty && self->spooled > 1)
        ingle_warn(report, "%s: some frames last 10 ms or less, and browsers show those for longer",
                   base->name);
    return status;
}

static void apng_close(exporter *base) {
    apng_writer *self = (apng_writer *)base;
    for (int i = 0; self->frames && i < base->batch; i++) ingle_apng_frame_free(&self->frames[i]);
    free(self->frames);
    ingle_surface_free(&self->shown.surface);
}

const export_kind ingle_export_apng = {
    .name = "apng",
    .endings = ".apng",
    .size = sizeof(apng_writer),
    .timed = true,
    .scales = true,
    .spools = true,
    .open = apng_open,
    .put = apng_put,
    .finish = apng_finish,
    .close = apng_close,
};
