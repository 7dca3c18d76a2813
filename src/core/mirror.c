#include <ingle/core/mirror.h>

#include <stdlib.h>

#include "core/dirty_grid.h"
#include "core/expand.h"
#include "core/sharing.h"

struct ingle_mirror {
    int scale;
    ingle_order order;
    ingle_workers workers;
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
    (*mirror)->workers = desc->workers;
    return INGLE_OK;
}

static void release(ingle_mirror *mirror) {
    free(mirror->pixels);
    free(mirror->holds);
    free(mirror->stale.cells.items);
    *mirror =
        (ingle_mirror){.scale = mirror->scale, .order = mirror->order, .workers = mirror->workers};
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

/// One update. Each share of it has whole rows of cells, and touches no others.
typedef struct {
    const ingle_mirror *mirror;
    const ingle_frame *frame;
    const ingle_damage *damage;  ///< Null if all of the frame is to be expanded.
    color_table table;           ///< Filled only for a frame of one palette.
    bool stream;
    struct share_result {
        box changed;
        uint64_t expanded;
    } results[MOST_SHARES];
} update;

/// Forgets which indices the cells under `area` hold.
static void forget(const ingle_mirror *mirror, box area) {
    if (box_empty(area)) return;
    box cells = cells_under(area);
    for (int row = cells.top; row < cells.bottom; row++)
        memset(&mirror->holds[row * mirror->stale.columns + cells.left], 0,
               (size_t)(cells.right - cells.left) * sizeof *mirror->holds);
}

static bool sets_meet(const ingle_index_set *a, const ingle_index_set *b) {
    uint64_t shared = 0;
    for (int word = 0; word < 4; word++) shared |= a->words[word] & b->words[word];
    return shared;
}

static void mark_colors(const ingle_mirror *mirror, dirty_grid *stale, ingle_surface surface,
                        const ingle_index_set *colors) {
    box cells = cells_under(stale->bounds);
    for (int row = cells.top, cell = row * stale->columns; row < cells.bottom; row++) {
        for (int column = 0; column < stale->columns; column++, cell++) {
            ingle_index_set *holds = &mirror->holds[cell];
            // A cell that is changing costs less to expand than to learn, only to forget.
            bool changing = stale->cells.items[cell].right;
            if (!changing && ingle_index_set_empty(holds))
                *holds = ingle_surface_indices(
                    ingle_surface_crop(surface, (ingle_rect){column * DIRTY_CELL, row * DIRTY_CELL,
                                                             DIRTY_CELL, DIRTY_CELL}));
            if (changing || sets_meet(holds, colors)) mark_cell(stale, cell);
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

static void refresh(const update *job, box area, struct share_result *result) {
    const ingle_mirror *mirror = job->mirror;
    const ingle_frame *frame = job->frame;
    ingle_rect from = rect_of(area);
    int scale = mirror->scale;
    ptrdiff_t stride = (ptrdiff_t)mirror->width * scale * 4;
    uint8_t *pixels = mirror->pixels + (from.y * stride + from.x * 4) * scale;
    bool stream = job->stream && from.width == mirror->width;
    if (mirror->form == INGLE_ONE_PALETTE) {
        ingle_expand_with(&job->table, ingle_surface_crop(frame->surface, from), pixels, stride,
                          scale, stream);
    } else if (mirror->form == INGLE_BANDED) {
        ingle_expand_bands(&(ingle_expand_desc){.source = ingle_surface_crop(frame->surface, from),
                                                .palette = frame->palette,
                                                .pixels = pixels,
                                                .stride = stride,
                                                .scale = scale,
                                                .order = mirror->order,
                                                .bands = frame->bands},
                           from.y, stream);
    } else {
        for (int y = area.top; y < area.bottom; y++, pixels += stride * scale) {
            copy_colors(pixels, frame->expanded + (ptrdiff_t)y * mirror->width + from.x, from.width,
                        scale, mirror->order);
            repeat_row(pixels, stride, from.width, scale);
        }
    }
    result->changed = box_around(result->changed, area);
    if (frame->palette) result->expanded += (uint64_t)(from.width * from.height);
}

/// Expands what is stale. Runs that lie one right below another go as one, as a whole frame does.
static void refresh_stale(const update *job, dirty_grid *stale, struct share_result *result) {
    box waiting = {0}, cells = cells_under(stale->bounds);
    for (int row = cells.top; row < cells.bottom; row++) {
        for (dirty_run run = {0}; next_run(stale, row, &run);) {
            if (box_extend_down(&waiting, run.area)) continue;
            if (!box_empty(waiting)) refresh(job, waiting, result);
            waiting = run.area;
        }
    }
    refresh(job, waiting, result);
    ingle_dirty_grid_clear(stale);
}

static bool recolors(const update *job) {
    return job->frame->palette && !ingle_index_set_empty(&job->damage->colors);
}

static void update_share(void *argument, row_share share) {
    update *job = argument;
    const ingle_mirror *mirror = job->mirror;
    // A copy of the grid that has the same cells, and is bounded to this share's.
    dirty_grid stale = mirror->stale;
    stale.bounds.top = share.top * DIRTY_CELL;
    stale.bounds.bottom = min_int(share.bottom * DIRTY_CELL, mirror->height);
    struct share_result result = {0};
    ingle_rect own = rect_of(stale.bounds);
    const ingle_rect *rects = job->damage ? job->damage->rects : &own;
    int count = job->damage ? job->damage->rect_count : 1;
    for (int i = 0; i < count; i++) {
        box area = box_of(ingle_rect_intersect(rects[i], own));
        forget(mirror, area);
        // Damage to all of a share, as from a fire or a scrolling map, needs no marks.
        if (rect_equal(rect_of(area), own) && !stale.any) {
            refresh(job, area, &job->results[share.index]);
            return;
        }
        ingle_dirty_grid_add(&stale, area);
    }
    if (job->damage && recolors(job))
        mark_colors(mirror, &stale, job->frame->surface, &job->damage->colors);
    if (stale.any) refresh_stale(job, &stale, &result);
    job->results[share.index] = result;
}

/// The most pixels that an update may write.
static int64_t most_written(const update *job) {
    const ingle_mirror *mirror = job->mirror;
    ingle_rect whole = {0, 0, mirror->width, mirror->height};
    int64_t all = (int64_t)whole.width * whole.height;
    int64_t pixels = !job->damage || recolors(job) ? all : 0;
    for (int i = 0; pixels < all && i < job->damage->rect_count; i++) {
        ingle_rect rect = ingle_rect_intersect(job->damage->rects[i], whole);
        pixels += (int64_t)rect.width * rect.height;
    }
    return min_i64(pixels, all) * mirror->scale * mirror->scale;
}

static ingle_reflection run_update(update *job) {
    const ingle_mirror *mirror = job->mirror;
    int scale = mirror->scale;
    ingle_reflection out = {
        .pixels = mirror->pixels, .width = mirror->width * scale, .height = mirror->height * scale};
    int64_t pixels = most_written(job);
    if (!pixels) return out;
    job->stream = worth_streaming(pixels);
    if (mirror->form == INGLE_ONE_PALETTE)
        ingle_kernels()->expand.fill_table(&job->table, job->frame->palette, mirror->order);
    int count = share_rows(mirror->workers, share_count(mirror->workers, pixels, USUAL_SHARES), 0,
                           mirror->stale.rows, update_share, job);
    box changed = {0};
    for (int i = 0; i < count; i++) {
        if (!box_empty(job->results[i].changed))
            changed = box_around(changed, job->results[i].changed);
        out.expanded += job->results[i].expanded;
    }
    out.changed = rect_of((box){changed.left * scale, changed.top * scale, changed.right * scale,
                                changed.bottom * scale});
    return out;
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
    *out = run_update(&(update){.mirror = mirror, .frame = frame, .damage = damage});
    return INGLE_OK;
}
