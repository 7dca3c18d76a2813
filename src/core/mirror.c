#include <ingle/core/mirror.h>

#include <stdlib.h>

#include "core/numbers.h"
#include "kernels/expand.h"

enum { CELL = 16 };

struct ingle_mirror {
    int scale;
    ingle_order order;
    int width, height, columns, rows;
    uint8_t *pixels;
    /// The indices in each cell. An empty set means that they are not known: they are learnt only
    /// when a palette change asks, so a frame that is redrawn every time never pays for them.
    ingle_index_set *holds;
    bool *stale;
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
    free(mirror->stale);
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
    mirror->columns = (width + CELL - 1) / CELL;
    mirror->rows = (height + CELL - 1) / CELL;
    size_t cells = (size_t)mirror->columns * (size_t)mirror->rows;
    mirror->pixels = malloc((size_t)(scaled_width * scaled_height * 4));
    mirror->holds = calloc(cells, sizeof *mirror->holds);
    mirror->stale = calloc(cells, sizeof *mirror->stale);
    if (!mirror->pixels || !mirror->holds || !mirror->stale) return ingle_no_memory(report);
    mirror->width = width;
    mirror->height = height;
    return INGLE_OK;
}

static void mark_rect(ingle_mirror *mirror, ingle_rect rect) {
    rect = ingle_rect_intersect(rect, (ingle_rect){0, 0, mirror->width, mirror->height});
    for (int row = rect.y / CELL; row * CELL < rect.y + rect.height; row++) {
        for (int column = rect.x / CELL; column * CELL < rect.x + rect.width; column++) {
            mirror->stale[row * mirror->columns + column] = true;
            mirror->holds[row * mirror->columns + column] = (ingle_index_set){0};
        }
    }
}

static void mark_colors(ingle_mirror *mirror, ingle_surface surface,
                        const ingle_index_set *colors) {
    for (int cell = 0; cell < mirror->columns * mirror->rows; cell++) {
        if (mirror->stale[cell]) continue;
        ingle_index_set *holds = &mirror->holds[cell];
        if (ingle_index_set_empty(holds)) {
            ingle_rect rect = {cell % mirror->columns * CELL, cell / mirror->columns * CELL, CELL,
                               CELL};
            *holds = ingle_surface_indices(ingle_surface_crop(surface, rect));
        }
        uint64_t shared = 0;
        for (int word = 0; word < 4; word++) shared |= holds->words[word] & colors->words[word];
        mirror->stale[cell] = shared;
    }
}

/// Expands each run of stale cells in one row of cells as a single rectangle.
static void refresh_row(ingle_mirror *mirror, int row, ingle_surface surface,
                        const color_table *table, ingle_reflection *out) {
    bool *stale = mirror->stale + row * mirror->columns;
    int scale = mirror->scale;
    ptrdiff_t stride = (ptrdiff_t)out->width * 4;
    for (int column = 0; column < mirror->columns; column++) {
        int first = column;
        while (column < mirror->columns && stale[column]) stale[column++] = false;
        if (column == first) continue;
        ingle_surface run = ingle_surface_crop(
            surface, (ingle_rect){first * CELL, row * CELL, (column - first) * CELL, CELL});
        ingle_rect to = {first * CELL * scale, row * CELL * scale, run.width * scale,
                         run.height * scale};
        ingle_expand_with(table, run, mirror->pixels + to.y * stride + to.x * 4, stride, scale);
        out->changed = ingle_rect_union(out->changed, to);
        out->expanded += (uint64_t)run.width * (uint64_t)run.height;
    }
}

ingle_status ingle_mirror_update(ingle_mirror *mirror, const ingle_frame *frame,
                                 ingle_reflection *out, ingle_report *report) {
    ingle_surface surface = frame->surface;
    if (!frame->palette || !ingle_surface_valid(surface) || !surface.width || !surface.height)
        return ingle_fail(report, INGLE_INVALID, "a frame needs pixels and a palette");
    const ingle_damage *damage = frame->damage;
    if (surface.width != mirror->width || surface.height != mirror->height) {
        ingle_status status = resize(mirror, surface.width, surface.height, report);
        if (status) return status;
        damage = NULL;
    }
    if (damage) {
        for (int i = 0; i < damage->rect_count; i++) mark_rect(mirror, damage->rects[i]);
        if (!ingle_index_set_empty(&damage->colors)) mark_colors(mirror, surface, &damage->colors);
    } else {
        mark_rect(mirror, ingle_surface_rect(surface));
    }

    color_table table;
    ingle_color_table_fill(&table, frame->palette, mirror->order);
    *out = (ingle_reflection){.pixels = mirror->pixels,
                              .width = surface.width * mirror->scale,
                              .height = surface.height * mirror->scale};
    for (int row = 0; row < mirror->rows; row++) refresh_row(mirror, row, surface, &table, out);
    return INGLE_OK;
}
