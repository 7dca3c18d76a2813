// Smooth noise that tiles in x, scrolls upward, changes as it goes, and repeats with the fire.
//
// It is a spline over a lattice of knots, each of which swings to and fro from a hashed phase.
// Nothing is kept from one step to the next, so any step costs the same to reach.

#ifndef INGLE_FIRE_NOISE_H
#define INGLE_FIRE_NOISE_H

#include "fire/fire.h"
#include "fire/spline.h"

/// Lengths are in cells of the grid.
typedef struct {
    int width, height;  ///< Between knots.
    int speed;          ///< Upward, in tenths a step.
    int swing;          ///< The steps that a knot takes to swing there and back.
} noise_grain;

typedef struct {
    noise_grain grain;
    int columns, knot_columns;
    int kinds;   ///< 2 if it has slopes as well as values.
    int scroll;  ///< The spline place of row 0 in this step.
    int pitch;   ///< 65536ths of a knot from one row to the next.
    spline_plan plans[SPLINE_KINDS];
    int16_t *knots;                 ///< Scratch: a row of the lattice.
    int16_t *spread[SPLINE_KINDS];  ///< Each row of the lattice, spread over the columns.
} noise;

/// False if there is no memory; the noise must be freed either way.
bool ingle_noise_create(noise *self, noise_grain grain, int columns, int rows, bool sloped);
void ingle_noise_free(noise *self);

/// Makes `rows` of the noise ready, as they are in the fire's present step. Each `key` gives
/// another noise.
void ingle_noise_prepare(noise *self, const ingle_fire *fire, uint64_t key, row_span rows);

/// Appends up to four terms that mix to row `y` of the noise, or of its slope `across` or `down`,
/// times `gain` 32768ths. At full gain the deviation is about NOISE_DEVIATION.
static inline mix_term *noise_terms(const noise *self, mix_term *terms, int y, spline_kind across,
                                    spline_kind down, int gain) {
    int place = self->scroll + (y * self->pitch >> (16 - SPLINE_BITS));
    spline_weights weights = spline_at(down, place);
    const int16_t *row = self->spread[across] + (place >> SPLINE_BITS) * self->columns;
    for (int i = 0; i < 4; i++, row += self->columns) {
        *terms = (mix_term){row, (int16_t)(weights.of[i] * gain >> 15)};
        terms += terms->weight != 0;
    }
    return terms;
}

enum { NOISE_DEVIATION = 6000 };

#endif
