// The hearth's rule. Each cell takes the heat that the air brings it from below, then that from
// beside it, and cools. The air's speed and the cooling are sums of noises and of the heat itself.

#include <string.h>

#include "fire/hearth.h"

enum {
    MOST_TERMS = 4 * SWIRLS + 3,
    CELL = 1 << CARRY_BITS,
    FULL_HEAT = 256 * HEAT_LEVEL,
    STRONGEST_WIND = 16,
};

/// One layer's step, in one share of the rows.
typedef struct {
    const ingle_fire *fire;
    const hearth *self;
    hearth_scratch *own;
    const hearth_kernels *kernels;
    heat_grid old;
    int decay;    ///< In the units of a cell.
    int air_row;  ///< The row for which `rise`, `drift` and `losses` were found.
    int aside;    ///< Whole cells that go with every distance in `drift`.
    int height;   ///< Of that row.
} layer_step;

static int here(const layer_step *step, by_height value) {
    return at_height(value, step->height, 1);
}

/// A speed of the style as a distance for the carrying kernel.
static int distance(const layer_step *step, int speed) {
    return speed * step->self->fineness * CELL / 200;
}

/// The weight that makes a row whose values are about `size` come to `wanted`.
static int16_t gain(int wanted, int size) {
    return (int16_t)(clamp_int(wanted, 1 - size, size - 1) * 32768 / size);
}

static void mix(const layer_step *step, int16_t *to, const mix_term *terms, const mix_term *end,
                int base) {
    step->kernels->mix(to, terms, (int)(end - terms), (int16_t)base, step->self->columns);
}

// Sway and surge are the two slopes of one noise, crossed over. Such air turns in eddies, and
// neither piles up nor thins out.
static void find_rise(const layer_step *step, int y, const int16_t *heat) {
    const hearth *self = step->self;
    const hearth_style *style = self->style;
    mix_term terms[MOST_TERMS], *end = terms;
    for (int i = 0; i < SWIRLS; i++)
        end = noise_terms(&step->own->swirls[i], end, y, SPLINE_SLOPE, SPLINE_VALUE,
                          -gain(distance(step, here(step, style->surge[i])), NOISE_DEVIATION));
    *end++ = (mix_term){heat, gain(distance(step, style->lift), FULL_HEAT)};
    mix(step, step->own->rise, terms, end,
        distance(step, here(step, style->rise)) - self->fineness * CELL);
}

static void find_drift(layer_step *step, int y, const int16_t *heat) {
    const hearth *self = step->self;
    const hearth_style *style = self->style;
    mix_term terms[MOST_TERMS], *end = terms;
    for (int i = 0; i < SWIRLS; i++)
        end = noise_terms(&step->own->swirls[i], end, y, SPLINE_VALUE, SPLINE_SLOPE,
                          gain(distance(step, here(step, style->sway[i])), NOISE_DEVIATION));
    int16_t pinch = gain(distance(step, style->pinch), FULL_HEAT);
    *end++ = (mix_term){heat - 5 * self->fineness, pinch};
    *end++ = (mix_term){heat + 5 * self->fineness, (int16_t)-pinch};
    int draw = distance(step, here(step, style->draw));
    if (draw) *end++ = (mix_term){self->offside, gain(draw, 8192)};
    int wind = clamp_int(step->fire->wind, -STRONGEST_WIND, STRONGEST_WIND);
    int upwind = -distance(step, wind * here(step, style->lean));
    mix(step, step->own->drift, terms, end, CARRY_REACH / 2 * CELL + upwind % CELL);
    step->aside = upwind / CELL - CARRY_REACH / 2;
}

static void find_losses(const layer_step *step, int y) {
    const hearth *self = step->self;
    mix_term terms[MOST_TERMS], *end = terms;
    for (int i = 0; i < PATCHES; i++) {
        int deviation = step->decay * here(step, self->style->patches[i]) / 100;
        end = noise_terms(&step->own->patches[i], end, y, SPLINE_VALUE, SPLINE_VALUE,
                          gain(min_int(deviation, NOISE_DEVIATION / 2), NOISE_DEVIATION));
    }
    mix(step, step->own->losses, terms, end,
        min_int(step->decay * here(step, self->style->cooling) / 100, FULL_HEAT - 1));
}

/// Fills `to` with `share` hundredths of the heat that fuel has in row `y`.
static void find_fuel_heat(const layer_step *step, int16_t *to, int y, int share) {
    const hearth *self = step->self;
    int level = HEAT_LEVEL * share / 100;
    mix_term terms[MOST_TERMS], *end = terms;
    for (int i = 0; i < PATCHES; i++)
        end = noise_terms(&step->own->patches[i], end, y, SPLINE_VALUE, SPLINE_VALUE,
                          -gain(self->style->flicker[i] * level, NOISE_DEVIATION));
    mix(step, to, terms, end, self->style->fuel * level);
    for (int x = 0, columns = self->columns; x < columns; x++) to[x] = to[x] > 0 ? to[x] : 0;
}

static void wrap_margins(const layer_step *step, int16_t *row) {
    if (!fire_has_bed(step->fire)) return;
    int columns = step->self->columns;
    memcpy(row + columns, row, GRID_MARGIN * sizeof *row);
    memcpy(row - GRID_MARGIN, row + columns - GRID_MARGIN, GRID_MARGIN * sizeof *row);
}

/// Air changes slowly with height, so on the finer grid two rows share that of the lower.
static void find_air(layer_step *step, int y) {
    const hearth *self = step->self;
    y |= self->fineness - 1;
    if (y == step->air_row) return;
    step->air_row = y;
    step->height = height_of_row(self, y);
    const int16_t *arriving = grid_row(self, step->old, y + 2 * self->fineness);
    find_rise(step, y, arriving);
    find_drift(step, y, arriving);
    find_losses(step, y);
}

/// Gives whether the row has any heat.
static bool burn_row(layer_step *step, int16_t *to, int y) {
    const hearth *self = step->self;
    find_air(step, y);
    step->kernels->carry(step->own->risen, grid_row(self, step->old, y + self->fineness),
                         self->stride, step->own->rise, step->own->losses, self->columns);
    wrap_margins(step, step->own->risen);
    return step->kernels->carry(to, step->own->risen + step->aside, 1, step->own->drift,
                                step->own->least_losses, self->columns);
}

static void feed_row(const layer_step *step, int16_t *restrict to, int y) {
    const hearth *self = step->self;
    // At a bed's full heat, a mask would be lost in its own flames.
    find_fuel_heat(step, step->own->risen, y, fire_has_bed(step->fire) ? 55 : 100);
    const int16_t *heat = step->own->risen;
    const uint8_t *amounts = ingle_surface_row(self->fuel.surface, y);
    for (int x = 0, columns = self->columns; x < columns; x++) {
        int16_t fed = (int16_t)(heat[x] / 256 * amounts[x]);
        to[x] = fed > to[x] ? fed : to[x];
    }
}

static void confine(const hearth *self, heat_grid *grid, row_span rows) {
    for (int y = grid->rows.top; y < grid->rows.bottom; y++)
        if (!rows_hold(rows, y))
            memset(grid_row(self, *grid, y) - GRID_MARGIN, 0,
                   (size_t)self->stride * sizeof *grid->cells);
    grid->rows = rows;
}

/// Each layer has noises of its own, but for the coarse swirl.
static uint64_t noise_key(const ingle_fire *fire, int layer, int number) {
    return scatter(scatter(fire->seed + 1) + (uint64_t)(layer * 16 + number));
}

static void prepare_noises(const layer_step *step, int layer, row_span rows) {
    const ingle_fire *fire = step->fire;
    for (int i = 1; i < SWIRLS; i++)
        ingle_noise_prepare(&step->own->swirls[i], fire, noise_key(fire, layer, i), rows);
    for (int i = 0; i < PATCHES; i++)
        ingle_noise_prepare(&step->own->patches[i], fire, noise_key(fire, layer, SWIRLS + i), rows);
}

/// A step of the whole hearth.
typedef struct {
    const ingle_fire *fire;
    row_span fuel, bed;
    row_span rows[HEARTH_LAYERS];  ///< Those of each layer that may have heat after it.
} hearth_step;

static void burn_layer(const hearth_step *job, int layer, row_share share) {
    const ingle_fire *fire = job->fire;
    const hearth *self = fire->state;
    hearth_scratch *own = &self->scratch[share.index];
    row_span rows = rows_within(job->rows[layer], share.top, share.bottom), hot = {0};
    heat_grid *seam = &own->seams[layer];
    seam->rows = rows_within(rows, share.top, share.top + (share.index ? SEAM_ROWS : 0));
    layer_step step = {.fire = fire,
                       .self = self,
                       .own = own,
                       .kernels = &fire->kernels->hearth,
                       .old = self->layers[layer],
                       .decay = fire->decay * HEAT_LEVEL * self->style->layers[layer].cooling / 100,
                       .air_row = -1};
    step.kernels->mix(own->least_losses, NULL, 0,
                      (int16_t)(step.decay * self->style->least_cooling / 100), self->columns);
    if (!rows_empty(rows)) prepare_noises(&step, layer, rows);
    for (int y = rows.top; y < rows.bottom; y++) {
        int16_t *to = rows_hold(seam->rows, y) ? grid_row(self, *seam, y - seam->rows.top)
                                               : grid_row(self, step.old, y);
        if (rows_hold(job->bed, y)) find_fuel_heat(&step, to, y, 100);
        bool burning = rows_hold(job->bed, y) || burn_row(&step, to, y);
        if (rows_hold(job->fuel, y)) feed_row(&step, to, y);
        if (burning || rows_hold(job->fuel, y)) hot = rows_union(hot, (row_span){y, y + 1});
        wrap_margins(&step, to);
    }
    own->hot[layer] = hot;
}

static void burn_share(void *argument, row_share share) {
    const hearth_step *job = argument;
    const hearth *self = job->fire->state;
    // One coarse swirl moves all the layers, so that they read as one body of fire.
    ingle_noise_prepare(&self->scratch[share.index].swirls[0], job->fire,
                        noise_key(job->fire, 0, 0), (row_span){share.top, share.bottom});
    for (int i = 0; i < HEARTH_LAYERS; i++) burn_layer(job, i, share);
}

/// Puts the seams of `count` shares in place, and finds which rows of the layer are now hot.
static void join_shares(hearth *self, int layer, row_span burnt, int count) {
    heat_grid *grid = &self->layers[layer];
    confine(self, grid, burnt);
    grid->rows = (row_span){0};
    for (const hearth_scratch *own = self->scratch; own < self->scratch + count; own++) {
        heat_grid seam = own->seams[layer];
        if (!rows_empty(seam.rows))
            memcpy(grid_row(self, *grid, seam.rows.top) - GRID_MARGIN, seam.cells - GRID_MARGIN,
                   (size_t)((seam.rows.bottom - seam.rows.top) * self->stride) *
                       sizeof *seam.cells);
        grid->rows = rows_union(grid->rows, own->hot[layer]);
    }
}

static void follow_mask(ingle_fire *fire, hearth *self) {
    row_span changed = fire->mask_changes;
    if (rows_empty(changed)) return;
    changed = rows_within((row_span){(changed.top - 1) * self->rows / fire->height - 1,
                                     (changed.bottom + 1) * self->rows / fire->height + 2},
                          0, self->rows);
    ingle_fuel_scale(self->fuel.surface, fire->mask.surface, changed);
    if (fire_has_wick(fire)) ingle_fuel_draw_wick(fire, &self->fuel);
    self->fuel.rows = ingle_heat_rows(self->fuel.surface, rows_union(self->fuel.rows, changed));
    fire->mask_changes = (row_span){0};
}

void ingle_hearth_advance(ingle_fire *fire, int unseen) {
    hearth *self = fire->state;
    follow_mask(fire, self);
    hearth_step job = {.fire = fire,
                       .fuel = fire->fuel ? self->fuel.rows : (row_span){0},
                       .bed = {self->rows, self->rows + (fire_stokes_bed(fire) ? GRID_BELOW : 0)}};
    row_span all = {0};
    for (int i = 0; i < HEARTH_LAYERS; i++) {
        row_span rows = self->layers[i].rows;
        if (!rows_empty(rows)) rows.top -= self->fineness + CARRY_REACH;
        rows = rows_within(rows_union(rows, job.fuel), unseen * self->fineness, self->rows);
        job.rows[i] = rows_union(rows, job.bed);
        all = rows_union(all, job.rows[i]);
    }
    int count =
        share_rows(fire->workers, self->burning_shares, all.top, all.bottom, burn_share, &job);
    for (int i = 0; i < HEARTH_LAYERS; i++) join_shares(self, i, job.rows[i], count);
}

void ingle_hearth_chill(ingle_fire *fire) {
    hearth *self = fire->state;
    for (int i = 0; i < HEARTH_LAYERS; i++) confine(self, &self->layers[i], (row_span){0});
}
