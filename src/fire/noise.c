#include "fire/noise.h"

#include <stdlib.h>

bool ingle_noise_create(noise *self, noise_grain grain, int columns, int rows, bool sloped) {
    *self = (noise){.grain = grain,
                    .columns = columns,
                    .knot_columns = max_int((columns + grain.width / 2) / grain.width, 2),
                    .kinds = sloped ? 2 : 1,
                    .pitch = 65536 / grain.height};
    self->knots = calloc((size_t)self->knot_columns + 4, sizeof *self->knots);
    if (!self->knots) return false;
    for (int kind = 0; kind < self->kinds; kind++) {
        self->spread[kind] =
            calloc((size_t)(rows / grain.height + 5) * (size_t)columns, sizeof *self->spread[kind]);
        if (!self->spread[kind] ||
            !ingle_spline_plan(&self->plans[kind], (spline_kind)kind, columns, self->knot_columns))
            return false;
    }
    return true;
}

void ingle_noise_free(noise *self) {
    free(self->knots);
    for (int kind = 0; kind < self->kinds; kind++) {
        free(self->spread[kind]);
        ingle_spline_free(&self->plans[kind]);
    }
}

static void spread_lattice_row(noise *self, const ingle_fire *fire, int row, uint64_t key,
                               unsigned turn) {
    int count = self->knot_columns;
    int16_t *knots = self->knots + 2;
    uint64_t bits = 0;
    for (int x = 0; x < count; x++, bits >>= 16) {
        if (x % 4 == 0) bits = scatter(key + (uint64_t)x);
        knots[x] = swing((unsigned)bits + turn);
    }
    for (int x = 0; x < 2; x++) {
        knots[count + x] = knots[x];
        knots[-1 - x] = knots[count - 1 - x];
    }
    for (int kind = 0; kind < self->kinds; kind++)
        ingle_spline_spread(fire, &self->plans[kind], self->spread[kind] + row * self->columns,
                            knots);
}

static int64_t nearest(int64_t value, int divisor) {
    return (value + divisor / 2) / divisor;
}

void ingle_noise_prepare(noise *self, const ingle_fire *fire, uint64_t key, row_span rows) {
    // To repeat, it must scroll by whole knots and swing whole times in a period.
    int64_t period = fire_cycle(fire), phase = fire_phase(fire);
    int64_t lap = max_i64(nearest(period * self->grain.speed, 10 * self->grain.height), 1);
    int64_t swings = nearest(period, self->grain.swing);
    int64_t scrolled = ingle_muldiv(phase * SPLINE_ONE, lap, period, NULL);
    unsigned turn = (unsigned)(phase * swings % period * 65536 / period);
    self->scroll = (int)(scrolled % SPLINE_ONE);
    int last = (rows.bottom * self->pitch >> 16) + 4;
    for (int row = rows.top * self->pitch >> 16; row <= last; row++) {
        uint64_t lattice_row = (uint64_t)((scrolled / SPLINE_ONE + row) % lap);
        spread_lattice_row(self, fire, row, key + lattice_row * INGLE_MAX_SIDE, turn);
    }
}
