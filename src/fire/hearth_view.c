// The hearth's picture: its layers spread from the grid to the visible cells, and lit.

#include "fire/hearth.h"

/// The visible rows that the hot rows of any layer reach.
static row_span lit_rows(const ingle_fire *fire, const hearth *self) {
    row_span hot = {0};
    for (int i = 0; i < HEARTH_LAYERS; i++) hot = rows_union(hot, self->layers[i].rows);
    if (rows_empty(hot)) return hot;
    return rows_within((row_span){(hot.top - 2) * fire->height / self->rows,
                                  (hot.bottom + 2) * fire->height / self->rows + 1},
                       0, fire->height);
}

/// Layer `layer` in the visible row at `place`. `*spread` is the first row of the grid that has
/// not been spread over the picture's width; the four before it are kept in a ring.
static const int16_t *layer_line(const ingle_fire *fire, int16_t *lines, int layer, int place,
                                 int *spread) {
    const hearth *self = fire->state;
    int width = self->across.count, first = (place >> SPLINE_BITS) - 2;
    int16_t *ring = lines + layer * LINES_PER_LAYER * width, *line = ring + 4 * width;
    spline_weights weights = spline_at(SPLINE_VALUE, place);
    mix_term terms[4];
    int count = 0;
    for (int i = 0; i < 4; i++) {
        int y = first + i;
        if (!rows_hold(self->layers[layer].rows, y)) continue;
        int16_t *row = ring + y % 4 * width;
        if (y >= *spread)
            ingle_spline_spread(fire, &self->across, row, grid_row(self, self->layers[layer], y));
        if (weights.of[i]) terms[count++] = (mix_term){row, weights.of[i]};
    }
    *spread = first + 4;
    fire->kernels->hearth.mix(line, terms, count, 0, width);
    return line;
}

/// A layer's tone in row `y` of the grid. It dims near the top, so that no tongue is cut off.
static flame_tone tone_at(const ingle_fire *fire, int layer, int y) {
    const hearth *self = fire->state;
    const layer_style *style = &self->style->layers[layer];
    int height = height_of_row(self, y), light = min_int(y * 128 / (24 * self->fineness), 128);
    // A picture coarser than the grid skips cells, and sharp edges would sparkle in it.
    int skipped = clamp_int(16 * self->rows / fire->height - 16, 0, 64);
    int softness = at_height(style->softness, height, HEAT_LEVEL) + skipped * HEAT_LEVEL;
    return (flame_tone){.edge = (int16_t)at_height(style->edge, height, HEAT_LEVEL),
                        .sharpness = (int16_t)(EASED * 32768 / softness),
                        .body = (int16_t)at_height(style->body, height, light),
                        .climb = (int16_t)at_height(style->climb, height, light * 255 / 100),
                        .rim = (int16_t)at_height(style->rim, height, light)};
}

static void draw_share(void *job, row_share share) {
    const ingle_fire *fire = job;
    const hearth *self = fire->state;
    int16_t *own = self->lines + share.index * HEARTH_LAYERS * LINES_PER_LAYER * fire->width;
    int spread[HEARTH_LAYERS] = {0};
    for (int y = share.top; y < share.bottom; y++) {
        int place = spline_place(y, fire->height, self->rows);
        const int16_t *lines[HEARTH_LAYERS];
        flame_tone tones[HEARTH_LAYERS];
        for (int i = 0; i < HEARTH_LAYERS; i++) {
            lines[i] = layer_line(fire, own, i, place, &spread[i]);
            tones[i] = tone_at(fire, i, place >> SPLINE_BITS);
        }
        fire->kernels->hearth.shade(ingle_surface_row(fire->canvas.surface, y), lines, tones,
                                    fire->width);
    }
}

heat_map ingle_hearth_show(ingle_fire *fire) {
    const hearth *self = fire->state;
    heat_map *canvas = &fire->canvas;
    row_span rows = lit_rows(fire, self);
    ingle_heat_confine(canvas, rows);
    share_rows(fire->workers, self->drawing_shares, rows.top, rows.bottom, draw_share, fire);
    if (!rows_empty(rows)) fire->cells_drawn += (uint64_t)((rows.bottom - rows.top) * fire->width);
    canvas->rows = ingle_heat_rows(canvas->surface, rows);
    return *canvas;
}
