// The doom rule: a cell takes one of the three below it at random, and half the time it cools.

#include <string.h>

#include "core/numbers.h"
#include "fire/cells.h"

enum {
    HOTTEST_LEVEL = 36,
    /// A row keeps its dice for this many steps. Heat that follows heat then takes much the same
    /// path, and makes tongues; with new dice at every step there is only grain.
    HOLD = 24,
};

static uint8_t heat_of(int level) {
    return (uint8_t)(max_int(level, 0) * 255 / HOTTEST_LEVEL);
}

static int level_of(int heat) {
    return times_255ths(heat, HOTTEST_LEVEL);
}

typedef struct {
    cell_field field;
    /// What each heat becomes when it is kept and when it cools: always one of the levels.
    uint8_t after[2][256];
    int decay;  ///< For which `after` was made.
} doom;

static void tabulate(doom *self, int decay) {
    for (int heat = 0; heat < 256; heat++) {
        self->after[0][heat] = heat_of(level_of(heat));
        self->after[1][heat] = heat_of(level_of(heat) - decay);
    }
    self->decay = decay;
}

static void burn(const ingle_fire *fire, const cell_field *field, row_span rows) {
    const doom *self = (const doom *)field;
    static const uint8_t sideways[8] = {0, 1, 1, 1, 1, 1, 1, 2};
    int phase = fire_phase(fire);
    for (int y = rows.top; y < rows.bottom; y++) {
        uint8_t *to = ingle_surface_row(field->next.surface, y);
        const uint8_t *below = ingle_surface_row(field->now.surface, y + 1) - 1;
        int age = (phase + (int)(scatter((uint64_t)y) % HOLD)) % HOLD;
        uint64_t chance = fire_chance_at(fire, (int)wrap(phase - age, fire_cycle(fire)), y),
                 bits = 0;
        for (int x = 0, width = fire->width; x < width; x++, bits >>= 4) {
            if (x % 16 == 0) bits = scatter(chance + (uint64_t)x);
            to[x] = self->after[bits & 1][below[x + sideways[bits >> 1 & 7]]];
        }
    }
}

static void stoke(uint8_t *row, int width, uint64_t key) {
    (void)key;
    memset(row, 255, (size_t)width);
}

static ingle_status create(ingle_fire *fire, const ingle_fire_desc *desc) {
    static const cell_rule rule = {
        .burn = burn, .stoke = stoke, .bed_rows = 1, .coolest_mask = 130, .coolest_wick = 255};
    ingle_status status =
        ingle_cells_create(fire, sizeof(doom), &rule, (cell_reach){1, 1, 1}, desc->report);
    if (!status) tabulate(fire->state, fire->decay);
    return status;
}

static void advance(ingle_fire *fire, int unseen) {
    doom *self = fire->state;
    if (self->decay != fire->decay) tabulate(self, fire->decay);
    ingle_cells_advance(fire, unseen);
}

static int memory(const ingle_fire *fire) {
    return ingle_cells_state(fire).height;
}

const fire_rule ingle_doom_rule = {.create = create,
                                   .destroy = ingle_cells_destroy,
                                   .chill = ingle_cells_chill,
                                   .advance = advance,
                                   .show = ingle_cells_show,
                                   .memory = memory};
