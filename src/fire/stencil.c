// The stencil rule: new(x + wind, y) = max(0, floor(mean of old(x + dx, y + dy)) - decay).

#include <stdlib.h>
#include <string.h>

#include "fire/cells.h"

typedef struct {
    cell_field field;
    ingle_tap taps[INGLE_MAX_TAPS];
    int count;
} stencil;

// Rows lie end to end, margins and all, so the kernel takes a whole band as one long row.
static void burn(const ingle_fire *fire, const cell_field *field, row_span rows) {
    const stencil *self = (const stencil *)field;
    ingle_surface old = field->now.surface;
    const uint8_t *taps[INGLE_MAX_TAPS];
    for (int i = 0; i < self->count; i++)
        taps[i] = ingle_surface_row(old, rows.top + self->taps[i].dy) + self->taps[i].dx;
    int count = (rows.bottom - rows.top - 1) * (int)old.stride + old.width;
    fire->kernels->stencil.row(ingle_surface_row(field->next.surface, rows.top), taps, self->count,
                               count, (uint8_t)fire->decay);
}

/// Refills a row of the bed. Each cell becomes 0 or 255, by one bit of a hash.
static void stoke(uint8_t *row, int width, uint64_t key) {
    static const uint8_t fours[16][4] = {
#define BIT(bits, i) ((bits) >> (i)&1 ? 255 : 0)
#define FOUR(bits) {BIT(bits, 0), BIT(bits, 1), BIT(bits, 2), BIT(bits, 3)}
        FOUR(0), FOUR(1), FOUR(2),  FOUR(3),  FOUR(4),  FOUR(5),  FOUR(6),  FOUR(7),
        FOUR(8), FOUR(9), FOUR(10), FOUR(11), FOUR(12), FOUR(13), FOUR(14), FOUR(15)};
    for (int x = 0; x < width; x += 64) {
        uint64_t bits = scatter(key + (uint64_t)x);
        uint8_t cells[64];
        for (int i = 0; i < 64; i += 4) memcpy(cells + i, fours[bits >> i & 15], 4);
        memcpy(row + x, cells, (size_t)min_int(64, width - x));
    }
}

/// The stencil of `count` taps, or null. Those of 3, 4 and 5 take the first taps of one list.
static const ingle_tap *built_in_taps(int count) {
    static const ingle_tap below[] = {{-1, 1}, {0, 1}, {0, 2}, {1, 1}, {0, 0}};
    static const ingle_tap around[] = {{-1, 0}, {0, 0},  {1, 0}, {-1, 1},
                                       {1, 1},  {-1, 2}, {0, 2}, {1, 2}};
    if (count >= 3 && count <= COUNT_OF(below)) return below;
    return count == COUNT_OF(around) ? around : NULL;
}

/// Checks the taps, and finds how far they reach from their cell.
static ingle_status measure(const ingle_tap *taps, int count, cell_reach *reach,
                            ingle_report *report) {
    if (!taps)
        return ingle_fail(report, INGLE_INVALID,
                          "there is no %d-tap stencil: use 3, 4, 5, 8 or a list of offsets", count);
    if (count < 1 || count > INGLE_MAX_TAPS)
        return ingle_fail(report, INGLE_INVALID, "a stencil has 1 to %d taps", INGLE_MAX_TAPS);
    *reach = (cell_reach){0, taps[0].dy, taps[0].dy};
    for (int i = 0; i < count; i++) {
        ingle_tap tap = taps[i];
        if (min_int(tap.dx, tap.dy) < -INGLE_MAX_TAPS || max_int(tap.dx, tap.dy) > INGLE_MAX_TAPS)
            return ingle_fail(report, INGLE_INVALID, "a tap reaches at most %d cells",
                              INGLE_MAX_TAPS);
        *reach = (cell_reach){max_int(reach->aside, abs(tap.dx)), min_int(reach->highest, tap.dy),
                              max_int(reach->lowest, tap.dy)};
    }
    return INGLE_OK;
}

static ingle_status create(ingle_fire *fire, const ingle_fire_desc *desc) {
    static const cell_rule rule = {
        .burn = burn, .stoke = stoke, .bed_rows = 2, .coolest_wick = 110};
    int count = desc->offsets ? desc->taps : or_default(desc->taps, fire->preset->taps);
    const ingle_tap *taps = desc->offsets ? desc->offsets : built_in_taps(count);
    cell_reach reach;
    ingle_status status = measure(taps, count, &reach, desc->report);
    if (!status) status = ingle_cells_create(fire, sizeof(stencil), &rule, reach, desc->report);
    if (status) return status;
    stencil *self = fire->state;
    // The kernels want two taps or more, and the mean of one tap taken twice is that tap.
    self->count = max_int(count, 2);
    for (int i = 0; i < self->count; i++) self->taps[i] = taps[i % count];
    return INGLE_OK;
}

static int memory(const ingle_fire *fire) {
    const cell_field *field = fire->state;
    if (field->reach.highest < 1) return 0;
    int rows = field->now.surface.height;
    // However tall the fire, a bed's heat gets only so far before decay has taken it all.
    if (fire->decay && fire_has_bed(fire) && rows_empty(fire->mask.rows))
        return min_int(rows, (255 / fire->decay + 2) * field->reach.lowest);
    return rows;
}

const fire_rule ingle_stencil_rule = {.create = create,
                                      .destroy = ingle_cells_destroy,
                                      .chill = ingle_cells_chill,
                                      .advance = ingle_cells_advance,
                                      .show = ingle_cells_show,
                                      .memory = memory,
                                      .cells = ingle_cells_state};
