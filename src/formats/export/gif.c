// Animated GIF: which frames become images, for how long, and what each must cover.
//
// A frame is held until the next one that is kept, which decides its delay, and whether it must be
// disposed of because pixels turn clear.

#include <string.h>

#include "formats/picture/named_report.h"
#include "gif_blocks.h"
#include "gif_queue.h"

enum {
    MIN_DELAY = 2,  ///< Browsers play less as 10 centiseconds.
    MAX_DELAY = 65535,
};

typedef struct {
    exporter base;
    gif_queue *queue;
    gif_table global;
    gif_canvas canvas;
    snapshot held;
    int held_colors;
    int64_t start, end;  ///< Of the held frame, in centiseconds.
    int64_t total;       ///< The end of the last frame put.
    /// Bounds of where the held frame may differ from the canvas, and the last frame put from it.
    ingle_rect held_damage, damage;
    ingle_rect unlike;  ///< The part of `damage` that may be visible.
    bool begun, begins_clear, slowed;
    gif_losses losses;
} gif_writer;

static ingle_status gif_open(exporter *base, ingle_report *report) {
    gif_writer *self = (gif_writer *)base;
    self->queue = ingle_gif_queue_new(base);
    if (!self->queue) return ingle_no_memory(report);
    self->canvas.cleared = (ingle_rect){0, 0, base->width, base->height};
    self->canvas.still = 1;
    ingle_status status =
        ingle_surface_alloc(base->width, base->height, &self->canvas.shown.surface, report);
    return status ? status
                  : ingle_surface_alloc(base->width, base->height, &self->held.surface, report);
}

static bool has_clear_entry(const snapshot *frame) {
    for (int i = 0; i < 256; i++)
        if (!frame->palette.colors[i].a) return true;
    return false;
}

/// `next` is null for the last frame. Some viewers loop without clearing, so it clears for them.
static void plan_visible(gif_writer *self, gif_image *image, const snapshot *next) {
    gif_canvas *canvas = &self->canvas;
    const snapshot *held = &self->held;
    ingle_rect whole = ingle_surface_rect(held->surface), vanished = {0};
    if (next || (self->begun && self->begins_clear))
        vanished = ingle_vanished_bounds(held, next, next ? self->damage : whole);
    ingle_rect changed =
        self->begun
            ? ingle_rect_union(ingle_visible_change(&canvas->shown, held, self->held_damage),
                               ingle_vanished_bounds(held, NULL, canvas->cleared))
            : whole;
    image->dispose = !ingle_rect_empty(vanished);
    image->rect = ingle_rect_union(changed, vanished);
    if (ingle_rect_empty(image->rect)) image->rect = (ingle_rect){0, 0, 1, 1};
    bool moved = !ingle_rect_empty(canvas->cleared) ||
                 !ingle_rect_empty(
                     ingle_index_change(canvas->shown.surface, held->surface, self->held_damage));
    canvas->still += moved;
    if (moved) canvas->indices = (ingle_index_set){0};
    image->still = moved ? 0 : canvas->still;
    ingle_gif_plan_change(image, canvas, held, &self->global);
}

/// Indices survive a reader's composition only if each pixel is drawn, or keeps its meaning.
static void plan_stored(gif_writer *self, gif_image *image, const snapshot *next) {
    const snapshot *held = &self->held, *shown = &self->canvas.shown;
    image->rect = ingle_surface_rect(held->surface);
    image->dispose = has_clear_entry(held) || (next && has_clear_entry(next));
    if (!image->dispose && ingle_rect_empty(self->canvas.cleared) &&
        !memcmp(&held->palette, &shown->palette, sizeof held->palette))
        image->rect = ingle_index_change(shown->surface, held->surface, self->held_damage);
    if (ingle_rect_empty(image->rect)) image->rect = (ingle_rect){0, 0, 1, 1};
    ingle_gif_plan_stored(image, held, self->held_colors, &self->global);
}

static ingle_status write_image(gif_writer *self, const snapshot *next, int delay,
                                ingle_report *report) {
    gif_image *image = ingle_gif_queue_next(self->queue);
    if (!image) return ingle_no_memory(report);
    image->delay = delay;
    (self->base.keeps ? plan_stored : plan_visible)(self, image, next);
    ingle_snapshot_update(&self->canvas.shown, &self->held, self->held_damage);
    self->canvas.cleared = image->dispose ? image->rect : (ingle_rect){0};
    self->held_damage = (ingle_rect){0};
    self->begun = true;
    self->start += delay;
    return ingle_gif_queue_push(self->queue, report);
}

static ingle_status write_held(gif_writer *self, const snapshot *next, ingle_report *report) {
    ingle_status status = INGLE_OK;
    while (!status && self->end - self->start > MAX_DELAY)
        status = write_image(self, &self->held, MAX_DELAY - MIN_DELAY, report);
    int delay = (int)(self->end - self->start);
    self->slowed |= delay < MIN_DELAY && self->base.keeps && (next || self->begun);
    return status ? status : write_image(self, next, max_int(delay, MIN_DELAY), report);
}

static void write_header(gif_writer *self, const snapshot *first, int colors,
                         ingle_report *report) {
    exporter *base = &self->base;
    self->begins_clear = has_clear_entry(first);
    if (base->keeps) {
        self->global.count = colors;
        memcpy(self->global.colors, first->palette.colors, (size_t)colors * sizeof(ingle_color));
    } else {
        ingle_gif_distinct_colors(&first->palette, &self->global);
    }
    named_report named;
    gif_header header = {
        base->width * base->scale, base->height * base->scale, &self->global, base->plays,
        base->stored.aspect,       base->stored.ranges};
    ingle_gif_emit_header(&base->out, &header,
                          ingle_named_report_begin(&named, base->name, report));
}

static int64_t centiseconds(ingle_time time) {
    return add_saturated(time, INGLE_SECOND / 200) / (INGLE_SECOND / 100);
}

static ingle_status gif_put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    gif_writer *self = (gif_writer *)base;
    snapshot next = {frame->surface, *frame->palette};
    ingle_gif_fit_palette(&next.palette, base->keeps, &self->losses);
    ingle_rect damage = ingle_damage_bounds(frame);
    self->damage = ingle_rect_union(self->damage, damage);
    self->unlike = ingle_rect_union(self->unlike, damage);
    int64_t end = self->total = centiseconds(frame->until);
    bool writes = base->count > 0;
    if (writes && !base->keeps) {
        if (ingle_look_alike(&self->held, &next, self->unlike)) {
            self->unlike = (ingle_rect){0};
            self->end = end;
            return INGLE_OK;
        }
        // The time of a frame that is too short goes to the next, so none that is longer is lost.
        writes = self->end - self->start >= MIN_DELAY;
        if (writes && end - self->end < MIN_DELAY) return INGLE_OK;
    }
    int colors = base->keeps ? ingle_export_picture(base, frame).color_count : 256;
    if (!base->count) write_header(self, &next, colors, report);
    ingle_status status = writes ? write_held(self, &next, report) : INGLE_OK;
    ingle_snapshot_update(&self->held, &next, self->damage);
    self->held_colors = colors;
    self->held_damage = ingle_rect_union(self->held_damage, self->damage);
    self->damage = self->unlike = (ingle_rect){0};
    if (!base->count || base->keeps) self->start = centiseconds(frame->time);
    self->end = end;
    return status;
}

static ingle_status gif_finish(exporter *base, ingle_report *report) {
    gif_writer *self = (gif_writer *)base;
    self->end = self->total;
    ingle_status status = write_held(self, NULL, report);
    if (!status) status = ingle_gif_queue_flush(self->queue, report);
    if (status) return status;
    gif_emit_trailer(&base->out);
    named_report named;
    report = ingle_named_report_begin(&named, base->name, report);
    ingle_gif_warn(self->losses, report);
    if (self->slowed) ingle_warn(report, "frames under 20 ms are slowed to that, a GIF's limit");
    return INGLE_OK;
}

static void gif_close(exporter *base) {
    gif_writer *self = (gif_writer *)base;
    ingle_gif_queue_free(self->queue);
    ingle_surface_free(&self->canvas.shown.surface);
    ingle_surface_free(&self->held.surface);
}

const export_kind ingle_export_gif = {
    .name = "gif",
    .endings = ".gif",
    .size = sizeof(gif_writer),
    .timed = true,
    .scales = true,
    .open = gif_open,
    .put = gif_put,
    .finish = gif_finish,
    .close = gif_close,
};
