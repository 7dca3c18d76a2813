// Pixel art: flat bands of colour with clean outlines.
//
// Until the last pass, the canvas holds the number of each cell's band, from 0 for none.

#include <string.h>

#include "fire/fire.h"

/// Makes a row from the three around it, each of which may be read one cell past either end.
typedef void row_filter(uint8_t *restrict to, const uint8_t *above, const uint8_t *row,
                        const uint8_t *below, int width);

static void blur(uint8_t *restrict to, const uint8_t *above, const uint8_t *row,
                 const uint8_t *below, int width) {
    for (int x = 0; x < width; x++) {
        int corners = above[x - 1] + above[x + 1] + below[x - 1] + below[x + 1];
        int sides = above[x] + below[x] + row[x - 1] + row[x + 1];
        to[x] = (uint8_t)((corners + 2 * sides + 4 * row[x] + 8) / 16);
    }
}

/// Gives each band an unbroken rim of the next cooler one, above it and at its sides.
static void nest(uint8_t *restrict to, const uint8_t *above, const uint8_t *row,
                 const uint8_t *below, int width) {
    for (int x = 0; x < width; x++) {
        int coolest = min_int(min_int(above[x], below[x] + 1), min_int(row[x - 1], row[x + 1]));
        to[x] = (uint8_t)min_int(row[x], coolest + 1);
    }
}

/// Rounds off bands: a cell takes the median of itself and its four neighbours.
static void round_off(uint8_t *restrict to, const uint8_t *above, const uint8_t *row,
                      const uint8_t *below, int width) {
    for (int x = 0; x < width; x++) {
        int low = max_int(min_int(above[x], below[x]), min_int(row[x - 1], row[x + 1]));
        int high = min_int(max_int(above[x], below[x]), max_int(row[x - 1], row[x + 1]));
        to[x] = (uint8_t)clamp_int(row[x], min_int(low, high), max_int(low, high));
    }
}

/// Levels nubs and notches one row high. Flames run upward, so these read as mistakes.
static void comb(uint8_t *restrict to, const uint8_t *above, const uint8_t *row,
                 const uint8_t *below, int width) {
    for (int x = 0; x < width; x++)
        to[x] =
            (uint8_t)clamp_int(row[x], min_int(above[x], below[x]), max_int(above[x], below[x]));
}

/// Levels specks and pinholes: cells hotter, or cooler, than all four neighbours.
static void despeckle(uint8_t *restrict to, const uint8_t *above, const uint8_t *row,
                      const uint8_t *below, int width) {
    for (int x = 0; x < width; x++) {
        int low = min_int(min_int(above[x], below[x]), min_int(row[x - 1], row[x + 1]));
        int high = max_int(max_int(above[x], below[x]), max_int(row[x - 1], row[x + 1]));
        to[x] = (uint8_t)clamp_int(row[x], low, high);
    }
}

/// Copies row `y` into a ring of three lines, with a cell of margin at each end.
static const uint8_t *keep_row(const ingle_fire *fire, int y) {
    int width = fire->width;
    uint8_t *line = ingle_surface_row(fire->lines, (y + 3) % 3) + 1;
    memset(line - 1, 0, (size_t)width + 2);
    // What stands on the ground has no outline there.
    bool grounded = fire_has_bed(fire) || fire->shape == INGLE_SHAPE_CAMPFIRE;
    if (y < 0 || (y == fire->height && !grounded)) return line;
    memcpy(line, ingle_surface_row(fire->canvas.surface, min_int(y, fire->height - 1)),
           (size_t)width);
    if (fire_has_bed(fire)) {
        line[-1] = line[width - 1];
        line[width] = line[0];
    }
    return line;
}

static void filter(const ingle_fire *fire, row_filter *make_row, int passes) {
    for (int pass = 0; pass < passes; pass++) {
        const uint8_t *above = keep_row(fire, -1), *row = keep_row(fire, 0);
        for (int y = 0; y < fire->height; y++) {
            const uint8_t *below = keep_row(fire, y + 1);
            make_row(ingle_surface_row(fire->canvas.surface, y), above, row, below, fire->width);
            above = row;
            row = below;
        }
    }
}

static void look_up(const ingle_fire *fire, const uint8_t *table) {
    for (int y = 0; y < fire->height; y++) {
        uint8_t *row = ingle_surface_row(fire->canvas.surface, y);
        for (int x = 0, width = fire->width; x < width; x++) row[x] = table[row[x]];
    }
}

/// Cuts the rule's heat into bands, up to `hottest`.
static void cut_heat(const ingle_fire *fire, int hottest) {
    heat_range range = fire->preset->banded;
    uint8_t bands[256] = {0};
    for (int heat = range.cold; heat < 256; heat++)
        bands[heat] = (uint8_t)min_int(
            1 + (heat - range.cold) * fire->bands / (range.hot - range.cold), hottest);
    filter(fire, blur, range.blurs);
    look_up(fire, bands);
    filter(fire, round_off, 2);
}

/// The mask is left as it was drawn, in the hottest band.
static void stamp_mask(const ingle_fire *fire) {
    for (int y = fire->mask.rows.top; y < fire->mask.rows.bottom; y++) {
        uint8_t *row = ingle_surface_row(fire->canvas.surface, y);
        const uint8_t *fuel = ingle_surface_row(fire->mask.surface, y);
        for (int x = 0; x < fire->width; x++)
            if (fuel[x] >= 128) row[x] = (uint8_t)fire->bands;
    }
}

void ingle_fire_draw_bands(ingle_fire *fire) {
    bool masked = fire->fuel && !rows_empty(fire->mask.rows);
    // A mask's flames keep to the cooler bands, so that it can be read among them.
    if (!rows_empty(fire->canvas.rows))
        cut_heat(fire, masked ? fire->bands - fire->bands / 3 - (fire->bands == 5) : fire->bands);
    if (fire->drawn && fire->fuel) {
        ingle_fire_draw_tongues(fire, fire->bands);
        filter(fire, comb, 1);
        filter(fire, nest, fire->bands - 1);
        filter(fire, comb, 1);
    }
    filter(fire, despeckle, 2);
    if (masked) stamp_mask(fire);
    uint8_t heats[MOST_BANDS + 1];
    for (int band = 0; band <= fire->bands; band++) heats[band] = heat_of_band(fire, band);
    look_up(fire, heats);
    fire->canvas.rows = ingle_heat_rows(fire->canvas.surface, (row_span){0, fire->height});
}
