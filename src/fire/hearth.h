// The hearth: layers of heat that rise on swirling air, each seen as a thin sheet of flame.
//
// The layers burn on a grid of their own, on which a flame is always 180 or 360 rows tall. That
// keeps the fire's proportions, and its cost to start, the same at every size. The picture is made
// by a spline through the grid, and only then turned into light, so edges are sharp at any size.

#ifndef INGLE_FIRE_HEARTH_H
#define INGLE_FIRE_HEARTH_H

#include "fire/noise.h"

enum {
    HEAT_LEVEL = 64,   ///< A cell's units for one of the 255 levels of heat.
    GRID_MARGIN = 32,  ///< Cells that may be read past either side.
    GRID_BELOW = 12,   ///< Rows under the bottom, which hold the bed.
    SWIRLS = 2,        ///< The noises that move the air, coarse and fine.
    PATCHES = 2,       ///< Those that cool it.
    /// A step reads no further than this below the row that it writes.
    SEAM_ROWS = 2 + CARRY_REACH,
};

/// A value that changes evenly from the foot of the flames to their full height.
typedef struct {
    int foot, tip;
} by_height;

/// One sheet of flame. Its tone is as in `flame_tone`, but in levels of heat and light: `softness`
/// is the heat, at least 16, over which it eases in, and `climb` is in hundredths, at most 100.
typedef struct {
    int cooling;  ///< In hundredths of the style's.
    by_height edge, softness, body, climb, rim;
} layer_style;

/// How a kind of flame behaves. Lengths are in 360ths of its height, and speeds in hundredths of
/// those a step. Cooling is in hundredths of the fire's decay.
typedef struct {
    noise_grain swirl_grains[SWIRLS], patch_grains[PATCHES];
    by_height rise;
    by_height lean;  ///< Speed sideways for each unit of wind.
    int lift;        ///< More rise at full heat.
    int pinch;  ///< Speed towards the hotter side, which narrows a tongue and cuts its tip off.
    by_height draw;  ///< Speed towards the middle, a quarter of the flame's height away from it.
    by_height sway[SWIRLS], surge[SWIRLS];  ///< The deviation of speed sideways and upward.
    by_height cooling, patches[PATCHES];    ///< Its mean and deviations.
    int least_cooling;                      ///< What is lost besides, even in the warmest patch.
    int fuel, flicker[PATCHES];  ///< The mean and deviations of the heat of fuel, in levels.
    layer_style layers[HEARTH_LAYERS];
} hearth_style;

/// 16-bit heat. It is all 0 outside `rows`.
typedef struct {
    int16_t *cells;
    row_span rows;
} heat_grid;

/// What one share of the rows works with, so that shares can burn on several threads.
typedef struct {
    noise swirls[SWIRLS], patches[PATCHES];
    int16_t *rise, *drift, *losses, *least_losses, *risen;  ///< Rows of the grid's width.
    /// Layers burn in place, from the top down. A share's first rows wait here until the share
    /// above has read the old ones.
    heat_grid seams[HEARTH_LAYERS];
    row_span hot[HEARTH_LAYERS];  ///< The rows in which it left heat.
    int16_t *memory;
} hearth_scratch;

typedef struct {
    const hearth_style *style;
    int fineness;  ///< 1 or 2: the grid's rows for a 180th of the flame's height.
    int columns, rows;
    ptrdiff_t stride;
    heat_grid layers[HEARTH_LAYERS];
    heat_map fuel;       ///< The mask and the wick, on the grid.
    int16_t *offside;    ///< For each column, its signed distance from the middle.
    spline_plan across;  ///< From the grid's columns to the picture's.
    int burning_shares, drawing_shares;
    hearth_scratch *scratch;  ///< For each burning share.
    int16_t *lines;           ///< Scratch rows of the picture's width, for each drawing share.
    int16_t *memory;
} hearth;

/// How many of a share's `lines` each layer has: four rows of the grid, and their mix.
enum { LINES_PER_LAYER = 5 };

static inline int16_t *grid_row(const hearth *self, heat_grid grid, int y) {
    return grid.cells + y * self->stride;
}

/// Where row `y` of the grid lies, from 0 at the flames' foot to 4096 at their tip.
static inline int height_of_row(const hearth *self, int y) {
    return clamp_int((self->rows - y) * 4096 / (180 * self->fineness), 0, 4096);
}

/// `value` at such a height, times `unit`.
static inline int at_height(by_height value, int height, int unit) {
    return (value.foot * 4096 + (value.tip - value.foot) * height) / 16 * unit / 256;
}

const hearth_style *ingle_hearth_style(ingle_fire_shape shape);

// These are operations of `fire_rule`.
void ingle_hearth_chill(ingle_fire *fire);
void ingle_hearth_advance(ingle_fire *fire, int unseen);
heat_map ingle_hearth_show(ingle_fire *fire);

#endif
