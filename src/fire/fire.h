// What every kind of fire shares, and what each rule must do.

#ifndef INGLE_FIRE_H
#define INGLE_FIRE_H

#include <ingle/core/fire.h>

#include "core/sharing.h"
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

/// The heats that a ramp's bands span, once the rule's grain has been blurred so many times.
typedef struct {
    int cold, hot, blurs;
} heat_range;

typedef struct {
    const char *name;
    const fire_rule *rule;
    int width, height, hidden_rows, scale, taps, decay;
    /// Without a bed, the default decay is this over the height wanted of the flames, if not 0.
    int reach;
    const char *palette;
    int shortest_loop;  ///< In fewer steps than this, its flames would stand still as streaks.
    int brightest;      ///< The heat at which its palette reaches its last colour.
    heat_range banded;
} fire_preset;

struct ingle_fire {
    const fire_preset *preset;
    const kernels *kernels;
    ingle_workers workers;
    void *state;  ///< The rule's own.
    int width, height;
    int flame;  ///< The height, in cells, to which its flames are in proportion.
    ingle_fire_shape shape;
    int decay, usual_decay, wind, sparks;
    bool time_lapse;
    int bands;   ///< The colours of its ramp, besides the cold one; 0 unless it is pixel art.
    bool drawn;  ///< Its shape is drawn as tongues, and the rule burns only the mask.
    bool fuel;
    uint64_t seed, cells_drawn;
    int64_t step;
    int period;       ///< Of its randomness, in steps.
    int pace, tick;   ///< The rule's ticks in a step, 1 but in a short loop, and which this is.
    int64_t settled;  ///< The step from which its heat repeats too, or INT64_MAX.
    heat_map mask;    ///< Of the fire's size, once it has had one.
    row_span mask_changes;  ///< Rows changed since the hearth last copied the mask to its grid.
    heat_map canvas;        ///< Holds the picture, unless that is simply the rule's state.
    heat_map shown;         ///< The picture: a view of the state or of the canvas.
    ingle_surface lines;    ///< Scratch for pixel art: three rows, with a margin at each end.
    ingle_palette palette;
};

/// The period of a fire that was not asked to loop: 207 days.
enum { ENDLESS_PERIOD = 1 << 30 };

enum { MOST_BANDS = 5 };

/// The fire's period in ticks. A tick is one call of the rule's `advance`.
static inline int fire_cycle(const ingle_fire *fire) {
    return fire->period * fire->pace;
}

static inline int fire_phase(const ingle_fire *fire) {
    return (int)(fire->step % fire->period) * fire->pace + fire->tick;
}

/// Two parabolas that pass for a sine, from -16384 to 16384, of an angle in 65536ths of a turn.
static inline int16_t swing(unsigned angle) {
    int along = (int)(angle & 32767), height = along * (32768 - along) >> 14;
    return (int16_t)(angle & 32768 ? -height : height);
}

static inline uint8_t heat_of_band(const ingle_fire *fire, int band) {
    return (uint8_t)(band * 255 / fire->bands);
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

/// Whether the rule is to heat the bed in this step.
static inline bool fire_stokes_bed(const ingle_fire *fire) {
    return fire->fuel && fire_has_bed(fire) && !fire->drawn;
}

/// Whether it is a torch, a candle or a campfire.
static inline bool fire_has_wick(const ingle_fire *fire) {
    return !fire_has_bed(fire) && fire->shape != INGLE_SHAPE_NOTHING;
}

/// The width, in cells, to which a torch, candle or campfire is in proportion.
static inline int fire_breadth(const ingle_fire *fire) {
    int thirds = fire->shape == INGLE_SHAPE_CAMPFIRE ? 5 : 2;
    return clamp_int(fire->flame * thirds / 3, 1, fire->width);
}

// fuel.c

/// Scales all of `source` over all of `target`, smoothly, but writes only `rows`.
void ingle_fuel_scale(ingle_surface target, ingle_surface source, row_span rows);

/// Draws the fuel of a torch, candle or campfire on `target`, which covers the fire at any scale.
void ingle_fuel_draw_wick(const ingle_fire *fire, heat_map *target);

/// Adds a round stroke to the mask, or rubs one out.
ingle_status ingle_fuel_paint(ingle_fire *fire, int from_x, int from_y, int x, int y, bool add);

// ramp.c, bands.c, tongues.c and sparks.c

/// Sets the fire's palette and `bands` from the description's `ramp_from`.
ingle_status ingle_fire_pick_ramp(ingle_fire *fire, const ingle_fire_desc *desc);

/// Turns the rule's heat on the canvas into pixel art, and adds the mask and a drawn shape.
void ingle_fire_draw_bands(ingle_fire *fire);

/// Draws the fire's shape on the canvas, in bands numbered 1 to `bands`.
void ingle_fire_draw_tongues(const ingle_fire *fire, int bands);

void ingle_fire_draw_sparks(ingle_fire *fire);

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
