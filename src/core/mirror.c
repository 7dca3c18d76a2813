#include <ingle/core/mirror.h>

#include <stdlib.h>

#include "core/dirty_grid.h"
#include "kernels/expand.h"

struct ingle_mirror {
    int scale;
    ingle_order order;
    int width, height;
    ingle_form form;
    uint8_t *pixels;
    /// The indices in each cell. An empty set means that they are not known: they are learnt only
    /// when a palette change asks, so a frame that is redrawn every time never pays for them.
    ingle_index_set *holds;
    dirty_grid stale;
};

ingle_status ingle_mirror_create(const ingle_mirror_desc *desc, ingle_mirror **mirror) {
    *mirror = NULL;
    if (desc->scale < 0 || (unsigned)desc->order > INGLE_BGRA)
        return ingle_fail(desc->report, INGLE_INVALID, "a mirror's scale or order is not valid");
    *mirror = calloc(1, sizeof **mirror);
    if (!*mirror) return ingle_no_memory(desc->report);
    (*mirror)->scale = or_default(desc->scale, 1);
    (*mirror)->order = desc->order;
    return INGLE_OK;
}

static void release(ingle_mirror *mirror) {
    free(mirror->pixels);
    free(mirror->holds);
    free(mirror->stale.cells.items);
    *mirror = (ingle_mirror){.scale = mirror->scale, .order = mirror->order};
}

void ingle_mirror_destroy(ingle_mirror *mirror) {
    if (!mirror) return;
    release(mirror);
    free(mirror);
}

static ingle_status resize(ingle_mirror *mirror, int width, int height, ingle_report *report) {
    release(mirror);
    int64_t scaled_width = (int64_t)width * mirror->scale;
    int64_t scaled_height = (int64_t)height * mirror->scale;
    ingle_status status = ingle_size_check(scaled_width, scaled_height, report);
    if (status) return status;
    if (!ingle_dirty_grid_reset(&mirror->stale, width, height)) return ingle_no_memory(report);
    mirror->pixels = malloc((size_t)(scaled_width * scaled_height * 4));
    mirror->holds =
        calloc((size_t)mirror->stale.columns * (size_t)mirror->stale.rows, sizeof *mirror->holds);
    if (!mirror->pixels || !mirror->holds) return ingle_no_memory(report);
    mirror->width = width;
    mirror->height = height;
    return INGLE_OK;
}

static void mark_rect(ingle_mirror *mirror, ingle_rect rect) {
    box area = box_of(ingle_rect_intersect(rect, rect_of(mirror->stale.bounds)));
    ingle_dirty_grid_add(&mirror->stale, area);
    box cells = cells_under(area);
    for (int row = cells.top; row < cells.bottom; row++)
        for (int column = cells.left; column < cells.right; column++)
            mirror->holds[row * mirror->stale.columns + column] = (ingle_index_set){0};
}

static bool share_any(const ingle_index_set *a, const ingle_index_set *b) {
    uint64_t shared = 0;
    for (int word = 0; word < 4; word++) shared |= a->words[word] & b->words[word];
    return shared;
}

static void mark_colors(ingle_mirror *mirror, ingle_surface surface,
                        const ingle_index_set *colors) {
    dirty_grid *stale = &mirror->stale;
    for (int row = 0, cell = 0; row < stale->rows; row++) {
        for (int column = 0; column < stale->columns; column++, cell++) {
            ingle_index_set *holds = &mirror->holds[cell];
            // A cell that is changing costs less to expand than to learn, only to forget.
            bool changing = stale->cells.items[cell].right;
            if (!changing && ingle_index_set_empty(holds))
                *holds = ingle_surface_indices(
                    ingle_surface_crop(surface, (ingle_rect){column * DIRTY_CELL, row * DIRTY_CELL,
                                                             DIRTY_CELL, DIRTY_CELL}));
            if (changing || share_any(holds, colors)) mark_cell(stale, cell);
        }
    }
}

/// Copies a row of true colours, each `scale` times.
static void copy_colors(uint8_t *to, const ingle_color *from, int count, int scale,
                        ingle_order order) {
    // Turning a word by 16 bits swaps red with blue, and green with alpha, in either byte order.
    uint32_t swapped;
    memcpy(&swapped, order == INGLE_BGRA ? "\xff\0\xff" : "\0\0\0", 4);
    for (int x = 0; x < count; x++) {
        uint32_t color;
        memcpy(&color, &from[x], 4);
        color ^= (color ^ (color << 16 | color >> 16)) & swapped;
        if (scale == 1)
            memcpy(to + 4 * x, &color, 4);
        else
            for (int i = 0; i < scale; i++) memcpy(to + 4 * (x * scale + i), &color, 4);
    }
}

/// `table` is needed only for a frame of one palette.
static void refresh(ingle_mirror *mirror, const ingle_frame *frame, const color_table *table,
                    box area, ingle_reflection *out) {
    ingle_rect from = rect_of(area);
    int scale = mirror->scale;
    ingle_rect to = {from.x * scale, from.y * scale, from.width * scale, from.height * scale};
    ptrdiff_t stride = (ptrdiff_t)out->width * 4;
    uint8_t *pixels = mirror->pixels + to.y * stride + to.x * 4;
    if (mirror->form == INGLE_ONE_PALETTE) {
        ingle_expand_with(table, ingle_surface_crop(frame->surface, from), pixels, stride, scale);
    } else if (mirror->form == INGLE_BANDED) {
        ingle_expand_bands(&(ingle_expand_desc){ingle_surface_crop(frame->surface, from),
                                                frame->palette, pixels, stride, scale,
                                                mirror->order, frame->bands},
                           from.y);
    } else {
        for (int y = area.top; y < area.bottom; y++, pixels += stride * scale) {
            copy_colors(pixels, frame->expanded + (ptrdiff_t)y * mirror->width + from.x, from.width,
                        scale, mirror->order);
            repeat_row(pixels, stride, from.width, scale);
        }
    }
    out->changed = rect_of(box_around(box_of(out->changed), box_of(to)));
    if (frame->palette) out->expanded += (uint64_t)(from.width * from.height);
}

/// Expands what is stale. Runs that lie one right below another go as one, as a whole frame does.
static void refresh_stale(ingle_mirror *mirror, const ingle_frame *frame, ingle_reflection *out) {
    color_table table;
    if (mirror->form == INGLE_ONE_PALETTE)
        ingle_color_table_fill(&table, frame->palette, mirror->order);
    box waiting = {0};
    for (int row = 0; row < mirror->stale.rows; row++) {
        for (dirty_run run = {0}; next_run(&mirror->stale, row, &run);) {
            if (box_extend_down(&waiting, run.area)) continue;
            if (!box_empty(waiting)) refresh(mirror, frame, &table, waiting, out);
            waiting = run.area;
        }
    }
    refresh(mirror, frame, &table, waiting, out);
    ingle_dirty_grid_clear(&mirror->stale);
}

ingle_status ingle_mirror_update(ingle_mirror *mirror, const ingle_frame *frame,
                                 ingle_reflection *out, ingle_report *report) {
    ingle_surface surface = frame->surface;
    ingle_status status = ingle_frame_check(frame, report);
    if (status) return status;
    const ingle_damage *damage = ingle_frame_form(frame) == mirror->form ? frame->damage : NULL;
    if (surface.width != mirror->width || surface.height != mirror->height) {
        status = resize(mirror, surface.width, surface.height, report);
        if (status) return status;
        damage = NULL;
    }
    mirror->form = ingle_frame_form(frame);
    if (damage) {
        for (int i = 0; i < damage->rect_count; i++) mark_rect(mirror, damage->rects[i]);
        if (frame->palette && !ingle_index_set_empty(&damage->colors))
            mark_colors(mirror, surface, &damage->colors);
    } else {
        mark_rect(mirror, ingle_surface_rect(surface));
    }

    *out = (ingle_reflection){.pixels = mirror->pixels,
                              .width = surface.width * mirror->scale,
                              .height = surface.height * mirror->scale};
    if (mirror->stale.any) refresh_stale(mirror, frame, out);
    return INGLE_OK;
}
