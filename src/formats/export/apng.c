// Animated PNG. Its one palette and its count of frames come first but are known last, so frames
// wait, deflated, in the spool. They are indexed until the colours overflow 256; only then are the
// earlier ones redone in true colour.

#include <stdlib.h>

#include "apng_frame.h"
#include "change.h"
#include "png_chunks.h"

/// The largest numerator or denominator of a frame's delay.
enum { MAX_TERM = 65535 };

typedef struct {
    exporter base;
    frame_view shown;
    frame_view incoming;  ///< The newest frame's colours, once frames are compared by colour.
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
    ingle_apng_deflate(&((apng_writer *)job)->frames[index], NULL);
}

static ingle_status spool_waiting(apng_writer *self, ingle_report *report) {
    // A large frame is alone in its batch, and only then may it use the report, to be stopped.
    ingle_status status = self->waiting == 1 ? ingle_apng_deflate(self->frames, report) : INGLE_OK;
    if (status) return status;
    if (self->waiting > 1)
        ingle_workers_run(self->base.workers, deflate_frame, self, self->waiting);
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

static void take_indices(apng_writer *self, apng_frame *frame, const frame_view *next,
                         bool recolors) {
    ingle_rect rect = frame->record.rect;
    ingle_surface copy = {frame->indices.bytes, rect.width, rect.height, rect.width};
    ingle_surface_stretch(copy, ingle_surface_crop(next->surface, rect));
    frame->palette = next->palette;
    frame->record.blends = recolors && clear_unchanged(self, &frame->palette);
    ingle_shared_palette_map(&self->shared, copy, &frame->palette, frame->map);
}

static void take_colors(apng_writer *self, apng_frame *frame, const frame_view *next) {
    ingle_rect rect = frame->record.rect;
    // A clear colour might be the one that overflows the palette, so it waits for true colour.
    bool blends = frame->record.blends =
        self->shared.overflowed && ingle_blending_pays(&self->shown, next, rect);
    ingle_color *colors = (ingle_color *)frame->colors.bytes, *to = colors;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const ingle_color *old = view_row(&self->shown, y), *now = view_row(next, y);
        for (int x = rect.x; x < rect.x + rect.width; x++)
            *to++ = blends && color_key(old[x]) == color_key(now[x]) ? (ingle_color){0} : now[x];
    }
    ingle_shared_palette_index(&self->shared, colors, (size_t)(to - colors), frame->indices.bytes);
    for (int i = 0; i < 256; i++) frame->map[i] = (uint8_t)i;
}

static ingle_status add_frame(apng_writer *self, const frame_view *next, ingle_rect rect,
                              bool recolors, ingle_report *report) {
    ingle_status status =
        self->waiting == self->base.batch ? spool_waiting(self, report) : INGLE_OK;
    if (status) return status;
    apng_frame *frame = &self->frames[self->waiting++];
    size_t count = (size_t)rect.width * (size_t)rect.height;
    if (!ingle_make_room(&frame->indices, count) ||
        (next->colors && !ingle_make_room(&frame->colors, count * sizeof(ingle_color))))
        return ingle_no_memory(report);
    frame->record.rect = rect;
    if (next->colors)
        take_colors(self, frame, next);
    else
        take_indices(self, frame, next, recolors);
    frame->true_color = next->colors && self->shared.overflowed;
    frame->record.duration = 0;
    frame->record.indexed = !self->shared.overflowed;
    return INGLE_OK;
}

/// From now on, frames are compared by their colours.
static ingle_status expand(apng_writer *self, ingle_report *report) {
    self->shared.renumbered = true;
    self->incoming.surface =
        (ingle_surface){.width = self->base.width, .height = self->base.height};
    ingle_status status = ingle_view_expand(&self->shown, report);
    return status ? status : ingle_view_expand(&self->incoming, report);
}

static ingle_status apng_put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    apng_writer *self = (apng_writer *)base;
    bool expands = !self->shown.colors && ingle_frame_form(frame) != INGLE_ONE_PALETTE;
    ingle_status status = expands ? expand(self, report) : INGLE_OK;
    if (status) return status;
    frame_view next =
        self->shown.colors ? self->incoming : (frame_view){frame->surface, *frame->palette, NULL};
    ingle_rect damage = ingle_damage_bounds(frame), moved = damage, rect = damage;
    if (next.colors) ingle_view_read(&next, frame, damage);
    if (base->count) {
        rect = ingle_visible_change(&self->shown, &next, damage);
        moved = next.colors ? rect : ingle_index_change(self->shown.surface, next.surface, damage);
    }
    if (base->keeps) rect = ingle_rect_union(rect, moved);
    ingle_time duration = frame->until - frame->time;
    if (ingle_rect_empty(rect) &&
        (base->keeps ||
         duration > MAX_TERM * INGLE_SECOND - self->frames[self->waiting - 1].record.duration))
        rect = (ingle_rect){0, 0, 1, 1};
    status = ingle_rect_empty(rect)
                 ? INGLE_OK
                 : add_frame(self, &next, rect, !base->keeps && ingle_rect_empty(moved), report);
    if (status) return status;
    self->frames[self->waiting - 1].record.duration += duration;
    ingle_view_update(&self->shown, &next, moved);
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
    byte_writer *out = &self->base.out;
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
    byte_writer *spool = &self->base.spool;
    apng_frame *frame = self->frames;
    ingle_spool_read(&self->base, &frame->record, sizeof frame->record);
    if (spool->error) return INGLE_OK;
    if (!ingle_make_room(&frame->data, APNG_PREFIX + frame->record.size))
        return ingle_no_memory(report);
    ingle_spool_read(&self->base, frame->data.bytes + APNG_PREFIX, frame->record.size);
    if (spool->error) return INGLE_OK;
    ingle_status status = frame->record.indexed && self->shared.overflowed
                              ? ingle_apng_recolor(frame, &self->shared.palette, report)
                              : INGLE_OK;
    if (!status) emit_frame(self, frame);
    return status;
}

static ingle_status apng_finish(exporter *base, ingle_report *report) {
    apng_writer *self = (apng_writer *)base;
    ingle_status status = spool_waiting(self, report);
    if (status) return status;
    status = ingle_png_emit_header(base, base->width * base->scale, base->height * base->scale,
                                   &self->shared, report);
    uint8_t control[8];
    store_be32(store_be32(control, self->spooled), (uint32_t)base->plays);
    ingle_png_emit_chunk(&base->out, "acTL", control, sizeof control);
    ingle_spool_rewind(base);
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
    ingle_view_free(&self->shown);
    ingle_view_free(&self->incoming);
}

const export_ops ingle_apng_ops = {
    .size = sizeof(apng_writer),
    .timed = true,
    .scales = true,
    .spools = true,
    .open = apng_open,
    .put = apng_put,
    .finish = apng_finish,
    .close = apng_close,
};
