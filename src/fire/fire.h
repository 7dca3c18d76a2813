// What every kind of fire shares, and what each rule must do.

#ifndef INGLE_FIRE_H
#define INGLE_FIRE_H

#include <ingle/core/fire.h>

#include "core/numbers.h"
#include "kernels/kernels.h"

/// The rows from `top` to just above `bottom`.
typedef struct {
    int top, bottom;
} row_span;

static inline bool rows_empty(row_span rows) {
    return rows.top >= rows.bottom;
}

static inline bool rows_hold(row_span rows, int y) {
    return y >= rows.top && y < rows.bottom;
}

static inline row_span rows_within(row_span rows, int top, int bottom) {
    return (row_span){max_int(rows.top, top), min_int(rows.bottom, bottom)};
}

static inline row_span rows_union(row_span a, row_span b) {
    if (rows_empty(a)) return b;
    return rows_empty(b) ? a : (row_span){min_int(a.top, b.top), max_int(a.bottom, b.bottom)};
}

/// Bytes that are all 0 outside some rows.
typedef struct {
    ingle_surface surface;
    row_span rows;
} heat_map;

typedef struct {
    /// Sets the fire's `state`. After a failure, `destroy` is still called.
    ingle_status (*create)(ingle_fire *fire, const ingle_fire_desc *desc);
    void (*destroy)(void *state);
    /// Puts out all heat.
    void (*chill)(ingle_fire *fire);
    /// Takes one step. Since `unseen` more will follow before anyone looks, it may leave out the
    /// rows whose heat will have gone over the top by then.
    void (*advance)(ingle_fire *fire, int unseen);
    /// The visible heat: a view of the state, or the fire's canvas.
    heat_map (*show)(ingle_fire *fire);
    /// The steps after which nothing is left of the state before them; 0 if there is no bound.
    int (*memory)(const ingle_fire *fire);
    /// The whole state, for a rule whose memory may have no bound.
    ingle_surface (*cells)(const ingle_fire *fire);
} fire_rule;

extern const fire_rule ingle_hearth_rule, ingle_stencil_rule, ingle_doom_rule;

typedef struct {
    const char *name;
    const fire_rule *rule;
    int width, height, hidden_rows, scale, taps, decay;
    /// Without a bed, the default decay is this over the height wanted of the flames, if not 0.
    int reach;
    const char *palette;
} fire_preset;

struct ingle_fire {
    const fire_preset *preset;
    const kernels *kernels;
    void *state;  ///< The rule's own.
    int width, height;
    int flame;  ///< The height, in cells, to which its flames are in proportion.
    ingle_fire_shape shape;
    int decay, wind;
    bool fuel;
    uint64_t seed, cells_drawn;
    int64_t step;
    int period;             ///< Of its randomness, in steps.
    int64_t settled;        ///< The step from which its heat repeats too, or INT64_MAX.
    heat_map mask;          ///< Of the fire's size, once it has had one.
    row_span mask_changes;  ///< For a rule that keeps a copy of the mask, and empties this.
    heat_map canvas;        ///< For a picture that is not simply the state.
    heat_map shown;
    ingle_palette palette;
};

/// The period of a fire that was not asked to loop: 207 days.
enum { ENDLESS_PERIOD = 1 << 30 };

static inline int fire_phase(const ingle_fire *fire) {
    return (int)(fire->step % fire->period);
}

/// A key to the randomness of row `y` at `phase`. Hash it with the cell's x added.
static inline uint64_t fire_chance_at(const ingle_fire *fire, int phase, int y) {
    return scatter(scatter(fire->seed + 1) + (uint64_t)phase) + (uint64_t)y * INGLE_MAX_SIDE;
}

static inline uint64_t fire_chance(const ingle_fire *fire, int y) {
    return fire_chance_at(fire, fire_phase(fire), y);
}

static inline bool fire_has_bed(const ingle_fire *fire) {
    return fire->shape == INGLE_SHAPE_BED;
}

/// Whether it is a torch, a candle or a campfire.
static inline bool fire_has_wick(const ingle_fire *fire) {
    return !fire_has_bed(fire) && fire->shape != INGLE_SHAPE_NOTHING;
}

/// The width, in cells, to which a torch, candle or campfire is in proportion.
static inline int fire_breadth(const ingle_fire *fire) {
    int thirds = fire->shape == INGLE_SHAPE_CAMPFIRE ? 4 : 2;
    return clamp_int(fire->flame * thirds / 3, 1, fire->width);
}

// fuel.c

/// Scales all of `source` over all of `target`, smoothly, but writes only `rows`.
void ingle_fuel_scale(ingle_surface target, ingle_surface source, row_span rows);

/// Draws the fuel of a torch, candle or campfire on `target`, which covers the fire at any scale.
void ingle_fuel_draw_wick(const ingle_fire *fire, heat_map *target);

/// Adds a round stroke to the mask, or rubs one out.
ingle_status ingle_fuel_paint(ingle_fire *fire, int from_x, int from_y, int x, int y, bool add);

// picture.c

/// Makes `rows` those of `map` that may be hot, and zeroes any that were and are no longer.
void ingle_heat_confine(heat_map *map, row_span rows);

/// `rows` without the cold ones at either end.
row_span ingle_heat_rows(ingle_surface surface, row_span rows);

/// Brings `shown` up to date with the state.
void ingle_fire_show(ingle_fire *fire);

/// Makes alpha rise with heat.
void ingle_fire_clear_cold(ingle_palette *palette);

#endif
