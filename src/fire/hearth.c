// Laying out a hearth.

#include "fire/hearth.h"

#include <stdlib.h>

enum { FEWEST_COLUMNS = 32, MOST_COLUMNS = 4096, ALIGNED_CELLS = 32 };

static void choose_grid(hearth *self, const ingle_fire *fire) {
    self->fineness = fire->flame > 240 ? 2 : 1;
    int flame = 180 * self->fineness;
    self->rows = fire->height * flame / fire->flame;
    self->columns = clamp_int(fire->width * flame / fire->flame, FEWEST_COLUMNS, MOST_COLUMNS);
    self->columns = (self->columns + ALIGNED_CELLS / 2) / ALIGNED_CELLS * ALIGNED_CELLS;
    self->stride = self->columns + 2 * GRID_MARGIN;
}

/// Allocates `*memory`, and gives the first cell of as many zeroed rows, or null.
static int16_t *allocate_rows(const hearth *self, int rows, int16_t **memory) {
    int16_t *start = *memory = calloc((size_t)(rows * self->stride + ALIGNED_CELLS), sizeof *start);
    if (!start) return NULL;
    return start + GRID_MARGIN + ALIGNED_CELLS - (uintptr_t)start / sizeof *start % ALIGNED_CELLS;
}

static bool allocate_grids(hearth *self) {
    int rows = self->rows + GRID_BELOW;
    int16_t *next = allocate_rows(self, HEARTH_LAYERS * rows + 1, &self->memory);
    if (!next) return false;
    for (int i = 0; i < HEARTH_LAYERS; i++, next += rows * self->stride)
        self->layers[i].cells = next;
    self->offside = next;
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

static bool allocate_scratch(const hearth *self, hearth_scratch *own) {
    for (int i = 0; i < SWIRLS; i++)
        if (!create_noise(self, &own->swirls[i], self->style->swirl_grains[i], true)) return false;
    for (int i = 0; i < PATCHES; i++)
        if (!create_noise(self, &own->patches[i], self->style->patch_grains[i], false))
            return false;
    int16_t **rows[] = {&own->rise, &own->drift, &own->losses, &own->least_losses, &own->risen};
    int16_t *next = allocate_rows(self, COUNT_OF(rows) + HEARTH_LAYERS * SEAM_ROWS, &own->memory);
    if (!next) return false;
    for (int i = 0; i < COUNT_OF(rows); i++, next += self->stride) *rows[i] = next;
    for (int i = 0; i < HEARTH_LAYERS; i++, next += SEAM_ROWS * self->stride)
        own->seams[i].cells = next;
    return true;
}

static void free_scratch(hearth_scratch *own) {
    for (int i = 0; i < SWIRLS; i++) ingle_noise_free(&own->swirls[i]);
    for (int i = 0; i < PATCHES; i++) ingle_noise_free(&own->patches[i]);
    free(own->memory);
}

/// Every share has noise or splines to prepare, so there are few. The rows of the grid all cost
/// the same to burn, but the dark top of the picture is quicker to draw than its foot.
static void choose_shares(hearth *self, const ingle_fire *fire) {
    enum { CELL_COST = 16, PIXEL_COST = 4, FEWEST_ROWS = 24 };
    int most = max_int(self->rows / FEWEST_ROWS, 1);
    self->burning_shares = min_int(
        share_count(fire->workers, (int64_t)self->columns * self->rows * CELL_COST, 1), most);
    self->drawing_shares = min_int(
        share_count(fire->workers, (int64_t)fire->width * fire->height * PIXEL_COST, USUAL_SHARES),
        most);
}

static bool allocate(hearth *self, int width) {
    self->scratch = calloc((size_t)self->burning_shares, sizeof *self->scratch);
    if (!self->scratch) return false;
    for (int i = 0; i < self->burning_shares; i++)
        if (!allocate_scratch(self, &self->scratch[i])) return false;
    self->lines = calloc((size_t)width * HEARTH_LAYERS * LINES_PER_LAYER,
                         (size_t)self->drawing_shares * sizeof *self->lines);
    return self->lines && allocate_grids(self) &&
           ingle_spline_plan(&self->across, SPLINE_VALUE, width, self->columns);
}

static ingle_status create(ingle_fire *fire, const ingle_fire_desc *desc) {
    hearth *self = fire->state = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    self->style = ingle_hearth_style(fire->shape);
    choose_grid(self, fire);
    choose_shares(self, fire);
    if (!allocate(self, fire->width)) return ingle_no_memory(desc->report);
    ingle_status status =
        ingle_surface_alloc(self->columns, self->rows, &self->fuel.surface, desc->report);
    if (!status && fire_has_wick(fire)) ingle_fuel_draw_wick(fire, &self->fuel);
    return status;
}

static void destroy(void *state) {
    hearth *self = state;
    for (int i = 0; self->scratch && i < self->burning_shares; i++) free_scratch(&self->scratch[i]);
    free(self->scratch);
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
