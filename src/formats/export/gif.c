// Animated GIF: which frames become images, for how long, and what each must cover.
//
// A frame is held until the next one that is kept, which decides its delay, and whether it must be
// disposed of because pixels turn clear.
//
// Frames are compared by their indices until one lacks a single palette, and from then on by their
// colours. The canvas holds the colours that were asked for, not those that a reduction gave, so a
// still pixel is never drawn again and errors do not add up.

#include <stdlib.h>
#include <string.h>

#include "core/color_map.h"
#include "formats/picture/reader.h"
#include "gif_blocks.h"
#include "gif_lossy.h"
#include "gif_queue.h"

enum {
    MIN_DELAY = 2,  ///< Browsers play less as 10 centiseconds.
    MAX_DELAY = 65535,
    MOST_REPEATED = 2 << 20,  ///< Pixels; see `gives_up_indices`.
};

typedef struct {
    exporter base;
    gif_queue *queue;
    gif_lossy *lossy;  ///< If not null, it writes the images in place of the queue.
    gif_table global;
    gif_canvas canvas;
    frame_view held;
    frame_view incoming;  ///< The newest frame's colours inside `damage`, once views are expanded.
    int held_colors;
    int64_t start, end;         ///< Of the held frame, in centiseconds.
    int64_t total;              ///< The end of the last frame put.
    ingle_rect held_damage;     ///< Where the held frame may differ from the canvas.
    ingle_rect damage;          ///< Where the newest frame may differ from the held one.
    ingle_rect unlike;          ///< The part of `damage` that may be visible.
    bool begun;                 ///< An image has been written.
    bool begins_clear;          ///< The first frame may have clear pixels.
    bool slowed, second_clear;  ///< Losses to warn of at the end.
    int64_t repeated;           ///< Pixels written again only to keep their indices.
    bool unindexed;  ///< Some frame has had no single palette, so there were no indices to keep.
} gif_writer;

/// A lossy file keeps how the frames look, and nothing of how they were stored.
static ingle_status open_lossy(gif_writer *self, ingle_report *report) {
    exporter *base = &self->base;
    if (base->stored.ranges.count)
        ingle_warn(report,
                   "%s: a lossy GIF renumbers the colours, so the cycling ranges are dropped",
                   base->name);
    base->keeps = base->keeps_indices = false;
    self->lossy = ingle_gif_lossy_new(base->width, base->height, min_int(base->desc->loss, 100));
    return self->lossy ? INGLE_OK : ingle_no_memory(report);
}

static ingle_status gif_open(exporter *base, ingle_report *report) {
    gif_writer *self = (gif_writer *)base;
    self->unindexed = base->desc->stored && base->desc->stored->colors;
    self->queue = ingle_gif_queue_new(base);
    if (!self->queue) return ingle_no_memory(report);
    self->canvas.cleared = (ingle_rect){0, 0, base->width, base->height};
    self->canvas.still = 1;
    ingle_status status = base->desc->loss > 0 ? open_lossy(self, report) : INGLE_OK;
    if (!status)
        status =
            ingle_surface_alloc(base->width, base->height, &self->canvas.shown.surface, report);
    return status ? status
                  : ingle_surface_alloc(base->width, base->height, &self->held.surface, report);
}

static bool has_clear_entry(const frame_view *frame) {
    for (int i = 0; i < 256; i++)
        if (!frame->palette.colors[i].a) return true;
    return false;
}

/// Plans the least image that makes the canvas look like the held frame. `next` is null for the
/// last frame, which is disposed of if the first has clear pixels: some viewers loop without
/// clearing.
static ingle_status plan_visible(gif_writer *self, gif_image *image, const frame_view *next,
                                 ingle_report *report) {
    gif_canvas *canvas = &self->canvas;
    const frame_view *held = &self->held;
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
    image->still = 0;
    if (held->colors) return ingle_gif_plan_colors(image, canvas, held, &self->global, report);
    bool moved = !ingle_rect_empty(canvas->cleared) ||
                 !ingle_rect_empty(
                     ingle_index_change(canvas->shown.surface, held->surface, self->held_damage));
    canvas->still += moved;
    if (moved) canvas->indices = (ingle_index_set){0};
    image->still = moved || self->lossy ? 0 : canvas->still;
    ingle_gif_plan_change(image, canvas, held, &self->global, self->base.workers);
    return INGLE_OK;
}

static bool same_palette(const frame_view *a, const frame_view *b) {
    return !memcmp(&a->palette, &b->palette, sizeof a->palette);
}

/// Plans an image from which a reader gets back the held frame's own indices. So it may leave
/// pixels of the last image showing only if the two have the same palette.
static void plan_stored(gif_writer *self, gif_image *image, const frame_view *next) {
    const frame_view *held = &self->held, *shown = &self->canvas.shown;
    ingle_rect whole = ingle_surface_rect(held->surface), vanished = {0};
    if (next && same_palette(held, next))
        vanished = ingle_vanished_bounds(held, next, self->damage);
    else if (has_clear_entry(held) || (next && has_clear_entry(next)))
        vanished = whole;
    bool builds_on = self->begun && same_palette(held, shown);
    image->dispose = !ingle_rect_empty(vanished);
    image->rect =
        builds_on
            ? ingle_rect_union(ingle_index_change(shown->surface, held->surface, self->held_damage),
                               ingle_rect_union(self->canvas.cleared, vanished))
            : whole;
    if (ingle_rect_empty(image->rect)) image->rect = (ingle_rect){0, 0, 1, 1};
    ingle_gif_plan_stored(image, held, self->held_colors, &self->global);
    builds_on &= ingle_rect_empty(self->canvas.cleared);
    // The image waits in the queue, so it needs a copy, unless no frame will replace the held one.
    if (next || builds_on) ingle_gif_copy_stored(image, builds_on ? &shown->surface : NULL);
}

static ingle_status write_image(gif_writer *self, const frame_view *next, int delay,
                                ingle_report *report) {
    gif_image *image = ingle_gif_queue_next(self->queue);
    if (!image) return ingle_no_memory(report);
    image->delay = delay;
    ingle_status status = INGLE_OK;
    if (self->base.keeps && !self->held.colors)
        plan_stored(self, image, next);
    else
        status = plan_visible(self, image, next, report);
    if (!status && self->lossy)
        status = ingle_gif_lossy_write(
            self->lossy, image, &(gif_context){&self->canvas, &self->held, next, &self->global},
            &self->base.out, report);
    if (status) return status;
    if (next) ingle_view_update(&self->canvas.shown, &self->held, self->held_damage);
    self->canvas.cleared = image->dispose ? image->rect : (ingle_rect){0};
    self->held_damage = (ingle_rect){0};
    self->begun = true;
    self->start += delay;
    return self->lossy ? INGLE_OK : ingle_gif_queue_push(self->queue, report);
}

static ingle_status write_held(gif_writer *self, const frame_view *next, ingle_report *report) {
    ingle_status status = INGLE_OK;
    while (!status && self->end - self->start > MAX_DELAY)
        status = write_image(self, &self->held, MAX_DELAY - MIN_DELAY, report);
    int delay = (int)(self->end - self->start);
    self->slowed |= delay < MIN_DELAY && self->base.keeps && (next || self->begun);
    return status ? status : write_image(self, next, max_int(delay, MIN_DELAY), report);
}

/// Makes the global table that of an expanded frame's colours, if they fit.
static void survey_colors(gif_writer *self, const frame_view *first) {
    ingle_color *colors = self->global.colors;
    color_map seen = {0};
    int count = 0;
    for (const ingle_color *at = first->colors; at < view_row(first, first->surface.height); at++) {
        self->begins_clear |= !at->a;
        if (count <= 256 && color_add(&seen, *at, count) == count && count++ < 256)
            colors[count - 1] = *at;
    }
    self->global.count = count;
    if (count > 256) self->global = (gif_table){.count = 1};
}

static void write_header(gif_writer *self, const frame_view *first, int colors,
                         ingle_report *report) {
    exporter *base = &self->base;
    self->begins_clear = !first->colors && has_clear_entry(first);
    if (first->colors) {
        survey_colors(self, first);
    } else if (base->keeps) {
        self->global.count = colors;
        memcpy(self->global.colors, first->palette.colors, (size_t)colors * sizeof(ingle_color));
    } else {
        ingle_gif_distinct_colors(&first->palette, &self->global);
    }
    if (self->lossy) self->global = (gif_table){.count = 1};  // Each image brings its own.
    ingle_named_report named;
    gif_header header = {base->width * base->scale,
                         base->height * base->scale,
                         &self->global,
                         base->plays,
                         base->stored.aspect,
                         first->colors || self->lossy ? (ingle_ranges){0} : base->stored.ranges};
    ingle_gif_emit_header(&base->out, &header,
                          ingle_named_report_begin(&named, base->name, report));
}

static int64_t centiseconds(ingle_time time) {
    return add_saturated(time, INGLE_SECOND / 200) / (INGLE_SECOND / 100);
}

/// Whether to give up keeping the indices of stored frames. A frame with a new palette and new
/// indices must be written whole, however much it looks like the last, and an optimised GIF is full
/// of those. The indices are given up once such frames have repeated MOST_REPEATED pixels, or at
/// the first such frame if some other has no indices anyway.
static bool gives_up_indices(gif_writer *self, const frame_view *next) {
    const frame_view *held = &self->held;
    if (!self->base.keeps || !self->base.count || self->base.stored.ranges.count ||
        same_palette(held, next) ||
        ingle_rect_empty(ingle_index_change(held->surface, next->surface, self->damage)))
        return false;
    color_match match;
    ingle_match_colors(&held->palette, &next->palette, &match);
    int64_t changed = 0;
    for (int y = 0; y < self->base.height; y++) {
        const uint8_t *old = ingle_surface_row(held->surface, y),
                      *now = ingle_surface_row(next->surface, y);
        for (int x = 0; x < self->base.width; x++)
            changed += match.before[old[x]] != match.after[now[x]];
    }
    int64_t all = (int64_t)self->base.width * self->base.height;
    if (2 * changed < all) self->repeated += all - changed;
    return self->repeated > (self->unindexed ? 0 : MOST_REPEATED);
}

/// From now on, frames are compared by their colours.
static ingle_status expand(gif_writer *self, ingle_report *report) {
    frame_view *all[] = {&self->incoming, &self->held, &self->canvas.shown};
    bool filled[] = {false, self->base.count > 0, self->begun};
    ingle_status status = INGLE_OK;
    for (int i = 0; !status && i < COUNT_OF(filled); i++) {
        if (!filled[i]) {
            ingle_view_free(all[i]);
            all[i]->surface =
                (ingle_surface){.width = self->base.width, .height = self->base.height};
        }
        ingle_gif_fit_palette(&all[i]->palette, false);
        status = ingle_view_expand(all[i], report);
    }
    return status;
}

/// Makes `next` what a GIF can hold of `frame`, in the form of the held one.
static ingle_status take_frame(gif_writer *self, const ingle_frame *frame, frame_view *next,
                               ingle_report *report) {
    self->unindexed |= ingle_frame_form(frame) != INGLE_ONE_PALETTE;
    if (!self->held.colors) {
        if (ingle_frame_form(frame) == INGLE_ONE_PALETTE) {
            *next = (frame_view){frame->surface, *frame->palette, NULL};
            self->second_clear |= ingle_gif_fit_palette(&next->palette, self->base.keeps);
            if (!gives_up_indices(self, next)) return INGLE_OK;
        }
        ingle_status status = expand(self, report);
        if (status) return status;
    }
    // The first frame has none to be compared with, so it goes straight to its place.
    *next = self->base.count ? self->incoming : self->held;
    ingle_view_read(next, frame, self->damage);
    ingle_gif_fit_colors(next, self->damage);
    return INGLE_OK;
}

static ingle_status write_last(gif_writer *self, ingle_report *report) {
    self->end = self->total;
    ingle_status status = write_held(self, NULL, report);
    return status ? status : ingle_gif_queue_flush(self->queue, report);
}

static ingle_status gif_put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    gif_writer *self = (gif_writer *)base;
    ingle_rect damage = ingle_damage_bounds(frame);
    self->damage = ingle_rect_union(self->damage, damage);
    self->unlike = ingle_rect_union(self->unlike, damage);
    frame_view next;
    ingle_status status = take_frame(self, frame, &next, report);
    if (status) return status;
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
    int colors = base->keeps && !next.colors ? ingle_export_picture(base, frame).color_count : 256;
    if (!base->count) write_header(self, &next, colors, report);
    if (writes) status = write_held(self, &next, report);
    // A file's only frame is written before this returns, so it need not be copied.
    bool borrows = base->sink.single && !next.colors;
    if (!borrows && (base->count || !next.colors))
        ingle_view_update(&self->held, &next, self->damage);
    self->held_colors = colors;
    self->held_damage = ingle_rect_union(self->held_damage, self->damage);
    self->damage = self->unlike = (ingle_rect){0};
    if (!base->count || base->keeps) self->start = centiseconds(frame->time);
    self->end = end;
    if (!base->sink.single) return status;
    frame_view own = self->held;
    if (borrows) self->held = next;
    status = write_last(self, report);
    self->held = own;
    return status;
}

static void warn_of_second_clear(ingle_report *report) {
    ingle_warn(report, "a GIF has one transparent index, so all clear pixels take the first");
}

static ingle_status gif_finish(exporter *base, ingle_report *report) {
    gif_writer *self = (gif_writer *)base;
    ingle_status status = base->sink.single ? INGLE_OK : write_last(self, report);
    if (status) return status;
    gif_emit_trailer(&base->out);
    ingle_named_report named;
    report = ingle_named_report_begin(&named, base->name, report);
    if (self->second_clear) warn_of_second_clear(report);
    if (self->canvas.reduced)
        ingle_warn(report,
                   "some frames add more colours than a GIF's table holds, so those are reduced");
    if (self->held.colors && base->stored.ranges.count)
        ingle_warn(report,
                   "the frames have no single palette, so the cycling ranges no longer apply");
    if (self->repeated > MOST_REPEATED && !self->unindexed)
        ingle_warn(report,
                   "the palette keeps changing while the picture hardly does, so to stay small "
                   "the file keeps the colours and not the indices");
    if (self->slowed) ingle_warn(report, "frames under 20 ms are slowed to that, a GIF's limit");
    return INGLE_OK;
}

static void gif_close(exporter *base) {
    gif_writer *self = (gif_writer *)base;
    ingle_gif_queue_free(self->queue);
    ingle_gif_lossy_free(self->lossy);
    ingle_view_free(&self->canvas.shown);
    ingle_view_free(&self->held);
    ingle_view_free(&self->incoming);
}

/// Writes a still picture: indices, palette, aspect, one clear entry and GrafX2's ranges.
static ingle_status write_still(byte_writer *out, const ingle_picture *picture,
                                ingle_report *report) {
    frame_view frame = {picture->surface, picture->palette, NULL};
    if (ingle_gif_fit_palette(&frame.palette, true)) warn_of_second_clear(report);
    gif_image image = {.rect = ingle_surface_rect(frame.surface), .scale = 1};
    lzw_encoder *encoder = ingle_lzw_new();
    lzw_stream codes = {0};
    ingle_gif_plan_stored(&image, &frame, ingle_entries_needed(picture), &(gif_table){0});
    ingle_status status =
        encoder ? ingle_gif_compress(&image, encoder, &codes, report) : ingle_no_memory(report);
    free(encoder);
    if (!status) {
        gif_table global = image.local;
        image.local.count = 0;
        gif_header header = {image.rect.width, image.rect.height, &global,
                             .plays = 1,       picture->aspect,   picture->ranges};
        ingle_gif_emit_header(out, &header, report);
        ingle_gif_emit_image(out, &image, &codes);
        gif_emit_trailer(out);
    }
    free(codes.bytes);
    return status;
}

const export_ops ingle_gif_ops = {
    .write_picture = write_still,
    .size = sizeof(gif_writer),
    .timed = true,
    .scales = true,
    .open = gif_open,
    .put = gif_put,
    .finish = gif_finish,
    .close = gif_close,
};
