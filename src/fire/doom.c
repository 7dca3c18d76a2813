// The doom rule: a cell takes one of the three below it at random, and half the time it cools.

#include <string.h>

#include "fire/cells.h"

enum { HOTTEST_LEVEL = 36 };

static uint8_t heat_of(int level) {
    return (uint8_t)(max_int(level, 0) * 255 / HOTTEST_LEVEL);
}

static int level_of(int heat) {
    return (heat * HOTTEST_LEVEL + 127) / 255;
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
    uint64_t chance = fire_chance(fire), bits = 0;
    for (int y = rows.top; y < rows.bottom; y++) {
        uint8_t *to = ingle_surface_row(field->next.surface, y);
        const uint8_t *below = ingle_surface_row(field->now.surface, y + 1) - 1;
        for (int x = 0, width = fire->width; x < width; x++, bits >>= 8) {
            if (x % 8 == 0) bits = scatter(chance + (uint64_t)(y * INGLE_MAX_SIDE + x));
            to[x] = self->after[bits & 1][below[x + (int)(((bits & 255) | 1) * 3 >> 8)]];
        }
    }
}

static void stoke(uint8_t *row, int width, uint64_t key) {
    (void)key;
    memset(row, 255, (size_t)width);
}

static ingle_status create(ingle_fire *fire, const ingle_fire_desc *desc) {
    static const cell_rule rule = {.burn = burn, .stoke = stoke, .bed_rows = 1};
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
