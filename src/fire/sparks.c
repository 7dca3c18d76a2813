// Sparks. Each is placed from the step alone, so they seek and loop as the fire does.

#include "fire/fire.h"

enum {
    ONE = 4096,
    USUAL_LIFE = 80,    ///< In steps.
    LONGEST_TRAIN = 3,  ///< Sparks that share a path, in a loop shorter than their lives.
    STRONGEST_WIND = 16,
};

/// Hands out the bits of a hash as numbers below `sides`.
static int roll(uint64_t *dice, int sides) {
    *dice = scatter(*dice + 1);
    return (int)(*dice % (uint64_t)sides);
}

/// Chooses the cell that a spark leaves from; false if it finds no fuel.
static bool find_source(const ingle_fire *fire, uint64_t *dice, int *x, int *y) {
    row_span rows = fire->mask.rows;
    bool shaped = fire->shape != INGLE_SHAPE_NOTHING;
    for (int tries = rows_empty(rows) ? 0 : shaped ? 2 : 64; tries; tries--) {
        *x = roll(dice, fire->width);
        *y = rows.top + roll(dice, rows.bottom - rows.top);
        if (ingle_surface_row(fire->mask.surface, *y)[*x] >= 128) return true;
    }
    int spread = fire_has_bed(fire) ? fire->width : (fire_breadth(fire) * 2 + 2) / 3;
    *x = (fire->width - spread) / 2 + roll(dice, spread);
    *y = fire->height - 1 - fire->flame * (35 + roll(dice, 20)) / 100;
    return shaped;
}

static void plot(ingle_fire *fire, int x, int y, uint8_t heat) {
    int margin = fire_has_wick(fire);
    if (fire_has_bed(fire)) x = (int)wrap(x, fire->width);
    if (x < margin || x >= fire->width - margin || y < margin || y >= fire->height) return;
    uint8_t *cell = ingle_surface_row(fire->canvas.surface, y) + x;
    // In pixel art, a spark inside the flame would be a blemish.
    if (fire->bands ? *cell : *cell >= heat) return;
    *cell = heat;
    fire->canvas.rows = rows_union(fire->canvas.rows, (row_span){y, y + 1});
}

static uint8_t heat_at(const ingle_fire *fire, int age) {
    if (!fire->bands)
        return (uint8_t)(fire->preset->brightest * (ONE - age * age / ONE * 3 / 5) / ONE);
    int coolest = min_int(2, fire->bands), hottest = max_int(fire->bands - 1, coolest);
    return heat_of_band(fire, hottest - age * age / ONE * (hottest - coolest + 1) / ONE);
}

static void draw_spark(ingle_fire *fire, uint64_t dice, int age) {
    int x, y;
    if (!find_source(fire, &dice, &x, &y)) return;
    int climb = min_int(y, fire->flame * 3 / 2) * (75 + roll(&dice, 26)) / 100;
    int scale = fire_has_wick(fire) ? fire_breadth(fire) : fire->flame;
    int wind = clamp_int(fire->wind, -STRONGEST_WIND, STRONGEST_WIND);
    // In hundredths of the scale: a steady drift, and a weave that widens as the spark slows.
    int drift = roll(&dice, 33) - 16 + 4 * wind;
    if (fire_has_wick(fire)) drift += (2 * x + 1 - fire->width) * 15 / scale;
    int weave = 4 + roll(&dice, 6), turn = roll(&dice, 65536);
    int aside = drift * age + weave * age * swing((unsigned)(turn + age * 20)) / 16384;
    x += (int)floor_div((int64_t)aside * scale + 50 * ONE, 100 * ONE);
    y -= climb * (age * (5 * ONE - age) / (4 * ONE)) / ONE;

    // A young spark is fast, and so a streak; an old one is a dot.
    int size = 1 + fire->flame * (ONE + roll(&dice, ONE) - age / 2) / (210 * ONE);
    int length = size + size * (ONE - age) * 2 / ONE;
    for (int down = 0; down < length; down++) {
        uint8_t heat = heat_at(fire, down < size ? age : min_int(age + ONE / 4, ONE - 1));
        for (int across = 0; across < size; across++) plot(fire, x + across, y + down, heat);
    }
}

void ingle_fire_draw_sparks(ingle_fire *fire) {
    // In a short loop, each spark of a train ends the loop where the one ahead of it began.
    int train = clamp_int(USUAL_LIFE / fire->period, 1, LONGEST_TRAIN);
    for (int i = 0; i < fire->sparks; i++) {
        int number = i / train, members = min_int(train, fire->sparks - number * train);
        uint64_t key = scatter(scatter(~fire->seed) + (uint64_t)number), dice = key;
        int life = USUAL_LIFE * (75 + roll(&dice, 50)) / 100;
        int64_t lives = max_int((fire->period + life / 2) / life, 1);
        // Steps of the golden ratio keep any number of sparks evenly spread in age.
        int64_t time =
            ingle_muldiv(fire_phase(fire), lives * ONE, fire_cycle(fire), NULL) + number * 2531;
        int age = (int)(time % ONE + i % train * ONE) / members;
        draw_spark(fire, key + (uint64_t)(time / ONE % lives) * 2, age);
    }
}
