// Laying out a hearth.

#include "fire/hearth.h"

#include <stdlib.h>

enum { SCRATCH_ROWS = 6, FEWEST_COLUMNS = 32, MOST_COLUMNS = 4096, ALIGNED_CELLS = 32 };

static void choose_grid(hearth *self, const ingle_fire *fire) {
    self->fineness = fire->flame > 240 ? 2 : 1;
    int flame = 180 * self->fineness;
    self->rows = fire->height * flame / fire->flame;
    self->columns = clamp_int(fire->width * flame / fire->flame, FEWEST_COLUMNS, MOST_COLUMNS);
    self->columns = (self->columns + ALIGNED_CELLS / 2) / ALIGNED_CELLS * ALIGNED_CELLS;
    self->stride = self->columns + 2 * GRID_MARGIN;
}

static bool allocate_grids(hearth *self) {
    ptrdiff_t grid = self->stride * (self->rows + GRID_BELOW);
    ptrdiff_t total = (HEARTH_LAYERS + 1) * grid + SCRATCH_ROWS * self->stride + ALIGNED_CELLS;
    int16_t *next = self->memory = calloc((size_t)total, sizeof *self->memory);
    if (!next) return false;
    next += GRID_MARGIN + ALIGNED_CELLS - (uintptr_t)next / sizeof *next % ALIGNED_CELLS;
    for (int i = 0; i <= HEARTH_LAYERS; i++, next += grid)
        (i < HEARTH_LAYERS ? &self->layers[i] : &self->spare)->cells = next;
    int16_t **scratch[SCRATCH_ROWS] = {&self->offside, &self->rise,         &self->drift,
                                       &self->losses,  &self->least_losses, &self->risen};
    for (int i = 0; i < SCRATCH_ROWS; i++, next += self->stride) *scratch[i] = next;
    int quarter = 45 * self->fineness;
    for (int x = 0; x < self->columns; x++)
        self->offside[x] =
            (int16_t)clamp_int((2 * x + 1 - self->columns) * 4096 / quarter, -16384, 16384);
    return true;
}

static bool create_noise(const hearth *self, noise *made, noise_grain grain, bool sloped) {
    grain.width = grain.width * self->fineness / 2;
    grain.height = grain.height * self->fineness / 2;
    grain.speed = grain.speed * self->fineness / 2;
    return ingle_noise_create(made, grain, self->columns, self->rows + GRID_BELOW, sloped);
}

static bool allocate(hearth *self, int width) {
    for (int i = 0; i < SWIRLS; i++)
        if (!create_noise(self, &self->swirls[i], self->style->swirl_grains[i], true)) return false;
    for (int i = 0; i < PATCHES; i++)
        if (!create_noise(self, &self->patches[i], self->style->patch_grains[i], false))
            return false;
    self->lines = calloc((size_t)width * HEARTH_LAYERS * LINES_PER_LAYER, sizeof *self->lines);
    return self->lines && allocate_grids(self) &&
           ingle_spline_plan(&self->across, SPLINE_VALUE, width, self->columns);
}

static ingle_status create(ingle_fire *fire, const ingle_fire_desc *desc) {
    hearth *self = fire->state = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    self->style = ingle_hearth_style(fire->shape);
    choose_grid(self, fire);
    if (!allocate(self, fire->width)) return ingle_no_memory(desc->report);
    ingle_status status =
        ingle_surface_alloc(self->columns, self->rows, &self->fuel.surface, desc->report);
    if (!status && fire_has_wick(fire)) ingle_fuel_draw_wick(fire, &self->fuel);
    return status;
}

static void destroy(void *state) {
    hearth *self = state;
    for (int i = 0; i < SWIRLS; i++) ingle_noise_free(&self->swirls[i]);
    for (int i = 0; i < PATCHES; i++) ingle_noise_free(&self->patches[i]);
    ingle_surface_free(&self->fuel.surface);
    ingle_spline_free(&self->across);
    free(self->lines);
    free(self->memory);
    free(self);
}

/// Every cell reads only rows that are at least `fineness` lower, down to the bed.
static int memory(const ingle_fire *fire) {
    const hearth *self = fire->state;
    return (self->rows + self->fineness - 1) / self->fineness + 1;
}

const fire_rule ingle_hearth_rule = {.create = create,
                                     .destroy = destroy,
                                     .chill = ingle_hearth_chill,
                                     .advance = ingle_hearth_advance,
                                     .show = ingle_hearth_show,
                                     .memory = memory};
