#include "fire/cells.h"

#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 64,
    /// Rows are burned in bands of about this many bytes: few calls, and all in the nearest cache.
    BAND = 8192,
};

static int round_up(int value, int multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

ingle_status ingle_cells_create(ingle_fire *fire, size_t size, const cell_rule *rule,
                                cell_reach reach, ingle_report *report) {
    cell_field *field = fire->state = calloc(1, size);
    if (!field) return ingle_no_memory(report);
    *field = (cell_field){.rule = rule, .reach = reach};
    int rows = fire->height + fire->preset->hidden_rows;
    int above = 1 + max_int(-reach.highest, 0), below = 1 + max_int(reach.lowest, 0);
    ptrdiff_t stride = round_up(fire->width + 2 * reach.aside, ALIGNMENT / 2);
    ptrdiff_t buffer = stride * (above + rows + below);
    field->memory = calloc((size_t)(2 * buffer + stride + ALIGNMENT), 1);
    if (!field->memory) return ingle_no_memory(report);
    uint8_t *start = field->memory + (ALIGNMENT - (uintptr_t)field->memory % ALIGNMENT);
    field->now.surface = (ingle_surface){start + above * stride, fire->width, rows, stride};
    field->next = field->now;
    field->next.surface.pixels += buffer;
    field->spare_row = start + 2 * buffer;
    if (!fire_has_wick(fire)) return INGLE_OK;
    ingle_status status =
        ingle_surface_alloc(fire->width, fire->height, &field->wick.surface, report);
    if (!status) ingle_fuel_draw_wick(fire, &field->wick);
    return status;
}

void ingle_cells_destroy(void *state) {
    cell_field *field = state;
    ingle_surface_free(&field->wick.surface);
    free(field->memory);
    free(field);
}

/// A view of `cells` with their side margins.
static ingle_surface with_margins(const cell_field *field, ingle_surface cells) {
    cells.pixels -= field->reach.aside;
    cells.width += 2 * field->reach.aside;
    return cells;
}

static void confine(const cell_field *field, heat_map *map, row_span rows) {
    ingle_heat_confine(&(heat_map){with_margins(field, map->surface), map->rows}, rows);
    map->rows = rows;
}

static void repeat_lowest_row(const cell_field *field, ingle_surface cells) {
    ingle_surface wide = with_margins(field, cells);
    for (int i = 0; i < field->reach.lowest; i++)
        memcpy(ingle_surface_row(wide, wide.height + i), ingle_surface_row(wide, wide.height - 1),
               (size_t)wide.width);
}

void ingle_cells_chill(ingle_fire *fire) {
    cell_field *field = fire->state;
    confine(field, &field->now, (row_span){0});
    repeat_lowest_row(field, field->now.surface);
}

static void blow(const ingle_fire *fire, const cell_field *field, row_span rows) {
    int width = fire->width, turn = (int)wrap(fire->wind, width);
    size_t lost = (size_t)min_int(abs(fire->wind), width);
    for (int y = rows.top; y < rows.bottom; y++) {
        uint8_t *row = ingle_surface_row(field->next.surface, y);
        memcpy(field->spare_row, row, (size_t)width);
        memcpy(row + turn, field->spare_row, (size_t)(width - turn));
        memcpy(row, field->spare_row + width - turn, (size_t)turn);
        if (!fire_has_bed(fire)) memset(fire->wind > 0 ? row : row + width - lost, 0, lost);
    }
}

/// Fills a row with blotches of heat, large enough to outlast the smoothing of a stencil.
static void blotch(const ingle_fire *fire, uint8_t *row, int y, int coolest) {
    int size = 1 + fire->flame / 32;
    uint64_t key = fire_chance(fire, y / size);
    for (int x = 0; x < fire->width; x += size)
        memset(row + x, scatter(key + (uint64_t)x) & 1 ? 255 : coolest,
               (size_t)min_int(size, fire->width - x));
}

/// Takes each cell under `fuel` up to a quarter of the way to a heat of `coolest` or 255.
static void feed(const ingle_fire *fire, const cell_field *field, heat_map fuel, int coolest,
                 row_span rows) {
    rows = rows_within(fuel.rows, rows.top, rows.bottom);
    uint8_t *heat = field->spare_row;
    for (int y = rows.top; y < rows.bottom; y++) {
        uint8_t *row = ingle_surface_row(field->next.surface, y);
        const uint8_t *amounts = ingle_surface_row(fuel.surface, y);
        blotch(fire, heat, y, coolest);
        for (int x = 0, width = fire->width; x < width; x++)
            row[x] = (uint8_t)(row[x] + (heat[x] - row[x]) * amounts[x] / 1020);
    }
}

static void fill_margins(const ingle_fire *fire, const cell_field *field, row_span rows) {
    ingle_surface cells = field->next.surface;
    uint8_t kept = fire_has_bed(fire) ? 255 : 0;
    for (int x = 0; x < field->reach.aside; x++) {
        uint8_t *row = ingle_surface_row(cells, rows.top);
        for (int y = rows.top; y < rows.bottom; y++, row += cells.stride) {
            row[cells.width + x] = row[x] & kept;
            row[-1 - x] = row[cells.width - 1 - x] & kept;
        }
    }
}

/// The rows above `bed` that can be hot after this step, and matter `unseen` steps later.
static row_span rows_to_burn(const ingle_fire *fire, const cell_field *field, int bed, int unseen) {
    row_span rows = field->now.rows;
    // The lowest row is read from below the bottom too.
    int bottom =
        rows.bottom == field->now.surface.height ? bed : rows.bottom - field->reach.highest;
    if (!rows_empty(rows)) rows = (row_span){rows.top - field->reach.lowest, bottom};
    if (fire->fuel) rows = rows_union(rows, rows_union(fire->mask.rows, field->wick.rows));
    return rows_within(rows, unseen * max_int(field->reach.highest, 0), bed);
}

void ingle_cells_advance(ingle_fire *fire, int unseen) {
    cell_field *field = fire->state;
    ingle_surface cells = field->next.surface;
    row_span bed = {cells.height - field->rule->bed_rows, cells.height};
    row_span rows = rows_to_burn(fire, field, bed.top, unseen);
    confine(field, &field->next, rows);
    int band_rows = 1 + BAND / (int)cells.stride;
    for (int y = rows.top; y < rows.bottom; y += band_rows) {
        row_span band = rows_within(rows, y, y + band_rows);
        field->rule->burn(fire, field, band);
        if (fire->wind) blow(fire, field, band);
        if (fire->fuel) feed(fire, field, fire->mask, field->rule->coolest_mask, band);
        if (fire->fuel) feed(fire, field, field->wick, field->rule->coolest_wick, band);
        fill_margins(fire, field, band);
        fire->cells_drawn += (uint64_t)((band.bottom - band.top) * cells.width);
    }
    if (fire_stokes_bed(fire)) {
        for (int y = bed.top; y < bed.bottom; y++)
            field->rule->stoke(ingle_surface_row(cells, y), cells.width, fire_chance(fire, y));
        fill_margins(fire, field, bed);
        rows = rows_union(rows, bed);
    }
    repeat_lowest_row(field, cells);
    field->next = field->now;
    field->now = (heat_map){cells, ingle_heat_rows(cells, rows)};
}

/// These rules have no moving air to split a campfire into tongues. So the tongues are drawn, and
/// the rule's heat sets their brightness.
static heat_map part_into_tongues(ingle_fire *fire, heat_map heat) {
    enum { SHADES = 16 };
    heat_map *canvas = &fire->canvas;
    int glow = fire->fuel ? fire->preset->brightest / 2 : 0;
    ingle_heat_confine(canvas, (row_span){0});
    ingle_fire_draw_tongues(fire, SHADES);
    for (int y = 0; y < fire->height; y++) {
        uint8_t *row = ingle_surface_row(canvas->surface, y);
        const uint8_t *from = ingle_surface_row(heat.surface, y);
        for (int x = 0, width = fire->width; x < width; x++) {
            int whole = min_int(from[x] * 2 / 3 + glow, 255);
            row[x] = (uint8_t)(row[x] ? whole * (row[x] + SHADES / 2) / (SHADES * 3 / 2) : 0);
        }
    }
    canvas->rows = ingle_heat_rows(canvas->surface, (row_span){0, fire->height});
    return *canvas;
}

heat_map ingle_cells_show(ingle_fire *fire) {
    heat_map visible = ((const cell_field *)fire->state)->now;
    visible.surface.height = fire->height;
    visible.rows = rows_within(visible.rows, 0, fire->height);
    // Tongues would hide the flames of a mask.
    bool heap = fire->shape == INGLE_SHAPE_CAMPFIRE && !fire->drawn && rows_empty(fire->mask.rows);
    return heap ? part_into_tongues(fire, visible) : visible;
}

ingle_surface ingle_cells_state(const ingle_fire *fire) {
    return ((const cell_field *)fire->state)->now.surface;
}
