// Flames drawn as a pixel artist draws them, since a sprite has too few cells to burn a good one.
//
// A flame is a teardrop that a wave runs up. Smaller teardrops, its licks, climb its flanks, part
// from it and dwindle. Each hotter shade is the same drawing with every teardrop made thinner.
// Lengths are in 256ths of a cell, upward from the bottom edge, and fractions are of ONE.

#include <stdlib.h>

#include "fire/fire.h"

enum {
    CELL = 256,
    ONE = 4096,
    /// A beat is about this many steps. In one beat a wave runs up a flame, and each flank sheds a
    /// lick.
    BEAT = 30,
    LICK_LIFE = ONE * 3 / 2,       ///< In beats.
    SMALLEST_LICK = CELL * 3 / 2,  ///< In radius. A smaller one would be only a speck of rim.
    STRONGEST_WIND = 8,
};

/// The fire that is drawn, and in how many shades.
typedef struct {
    const ingle_fire *fire;
    int shades;
} drawing;

typedef struct {
    int x, foot, radius, height;
    int lean, sway;  ///< How far its tip is from `x` at rest, and how far the wave moves it.
    int core;        ///< How far in from its edge the hottest shade begins, at its widest.
    bool calm;       ///< It has no licks.
    uint64_t key;
    int64_t time;  ///< In beats.
    int beats;     ///< In a loop.
} flame;

/// A round bulb centred at `y`, `x` from the flame's axis, drawn out to a point `length` above.
typedef struct {
    int x, y, radius, length;
    int core;   ///< As for a flame.
    int slant;  ///< How far its point is to the right of its bulb.
} teardrop;

static int part(int64_t length, int64_t fraction) {
    return (int)(length * fraction / ONE);
}

static int percent(int length, int hundredths) {
    return length * hundredths / 100;
}

static int sine(int64_t turns) {
    return swing((unsigned)(turns * (65536 / ONE))) / (16384 / ONE);
}

static int axis_at(const flame *self, int y) {
    int up = clamp_int((int)((int64_t)(y - self->foot) * ONE / self->height), 0, ONE);
    int wave = part(self->sway, sine(up * 9 / 8 - self->time));
    // The bulb keeps still, and so keeps its round outline from frame to frame.
    int freedom = clamp_int((up - ONE / 5) * 3 / 2, 0, ONE);
    return self->x + part(wave + part(self->lean, (up + ONE) / 2), freedom);
}

/// Half the width of `drop` at `above` its centre. The bulb is `depth` deep.
static int half_width(teardrop drop, int depth, int above) {
    int t = (int)((int64_t)above * ONE / (above < 0 ? depth : drop.length));
    if (abs(t) >= ONE) return 0;
    if (t < 0) return part(drop.radius, square_root((ONE - part(t, t)) * ONE));
    return part(part(drop.radius, ONE - t), ONE + t - part(t, t) * 5 / 4);
}

static void fill(const drawing *on, int y, int centre, int reach, int shade) {
    const ingle_fire *fire = on->fire;
    // At least one cell is filled, so that a thin tip does not flicker as it crosses cells.
    reach = max_int(reach, CELL / 2);
    int first = (int)floor_div(centre - reach + CELL / 2, CELL);
    int end = (int)floor_div(centre + reach + CELL / 2, CELL);
    if (!fire_has_bed(fire)) {
        first = max_int(first, 1);
        end = min_int(end, fire->width - 1);
    }
    uint8_t *row = ingle_surface_row(fire->canvas.surface, y);
    for (int x = (int)wrap(first, fire->width), left = end - first; left > 0; left--) {
        row[x] = (uint8_t)max_int(row[x], shade);
        if (++x == fire->width) x = 0;
    }
}

/// How far in `shade` begins, in hundredths of the way to the core.
static int inset_of(int shade, int shades) {
    // The darkest colour of a full ramp is only a rim, or the flame would look sooty.
    static const uint8_t insets[MOST_BANDS][MOST_BANDS] = {
        {0}, {0, 60}, {0, 42, 88}, {0, 24, 58, 96}, {0, 12, 42, 70, 100}};
    return shades <= MOST_BANDS ? insets[shades - 1][shade - 1] : 100 * (shade - 1) / (shades - 1);
}

static void draw_teardrop(const drawing *on, const flame *self, teardrop whole) {
    const ingle_fire *fire = on->fire;
    if (whole.length < CELL) return;
    for (int shade = 1; shade <= on->shades; shade++) {
        int inset = percent(whole.core, inset_of(shade, on->shades));
        teardrop drop = {.x = whole.x, .y = whole.y - inset / 3, .radius = whole.radius - inset};
        // Any smaller, it would be a speck.
        if (drop.radius < (shade > 2 ? CELL * 5 / 4 : CELL * 2 / 3)) return;
        drop.length = max_int((int)((int64_t)whole.length * drop.radius / whole.radius), 1);
        int depth = clamp_int(drop.y - self->foot - inset / 2, 1, drop.radius * 5 / 4);
        int top = min_int((drop.y + drop.length) / CELL, fire->height - 2);
        for (int row = max_int((drop.y - depth) / CELL, 0); row <= top; row++) {
            int y = row * CELL + CELL / 2, reach = half_width(drop, depth, y - drop.y);
            int x = drop.x + (int)((int64_t)whole.slant * (y - whole.y) / whole.length);
            if (reach > CELL / 5)
                fill(on, fire->height - 1 - row, axis_at(self, y) + x, reach, shade);
        }
    }
}

/// Licks leave the left and right flanks by turns, one every half beat.
static void draw_lick(const drawing *on, const flame *self, int64_t number, int bulb) {
    uint64_t dice = scatter(self->key + (uint64_t)wrap(number, 2 * (int64_t)self->beats));
    int age = (int)((self->time - number * (ONE / 2)) * ONE / LICK_LIFE);
    int reach = percent(self->height, 78 + (int)(dice % 12)) - (bulb - self->foot);
    int aside = percent(self->radius, 64 + (int)(dice >> 8 & 15)) - CELL / 2;
    // It swells out of the flank, and is drawn back towards the axis as it dwindles.
    int out = age < ONE / 3 ? ONE / 2 + age * 3 / 2 : ONE + ONE / 9 - age / 3;
    if (number & 1) aside = -aside;
    teardrop lick = {.x = part(aside, out),
                     .y = bulb + part(reach, age),
                     .radius = part(percent(self->radius, 50), ONE - age * 3 / 4),
                     .length = part(percent(self->height, 36), ONE - age * 3 / 4) + CELL,
                     .core = part(self->core, ONE - age * 3 / 4) * 7 / 8,
                     .slant = part(aside, ONE / 2 - age * 2 / 3)};
    if (lick.radius >= SMALLEST_LICK) draw_teardrop(on, self, lick);
}

static void draw_flame(const drawing *on, flame self, int number) {
    const ingle_fire *fire = on->fire;
    self.key = scatter(scatter(fire->seed + 1) + (uint64_t)number);
    self.beats = max_int((fire->period + BEAT / 2) / BEAT, 1);
    self.time = ingle_muldiv(fire_phase(fire), (int64_t)self.beats * ONE, fire_cycle(fire), NULL) +
                (int64_t)(self.key % ONE);
    int usual = fire->usual_decay + 4;
    self.height = max_int(self.height * min_int(usual * 64 / (fire->decay + 4), 72) / 64, CELL);
    int wind = clamp_int(fire->wind, -STRONGEST_WIND, STRONGEST_WIND);
    self.lean += wind * self.radius / STRONGEST_WIND;

    int bulb = self.foot + min_int(self.radius, self.height / 4);
    int tip = percent(self.height, self.calm ? 98 : 97) +
              part(percent(self.height, self.calm ? 4 : 7), sine(self.time));
    draw_teardrop(on, &self,
                  (teardrop){0, bulb, self.radius, self.foot + tip - bulb, self.core, 0});
    int64_t newest = self.time / (ONE / 2);
    for (int i = 0; !self.calm && i < LICK_LIFE / (ONE / 2); i++)
        draw_lick(on, &self, newest - i, bulb);
}

static void draw_bed(const drawing *on) {
    const ingle_fire *fire = on->fire;
    int count = max_int((fire->width * 3 + fire->height / 2) / fire->height, 1);
    int pitch = fire->width * CELL / count, tall = fire->height * CELL;
    for (int i = 0; i < count; i++) {
        int dice = (int)(scatter(fire->seed + (uint64_t)i) % 20);
        draw_flame(on,
                   (flame){.x = (int)((2 * (int64_t)i + 1) * fire->width * CELL / (2 * count)),
                           .foot = -tall / 5,
                           .radius = percent(pitch, 80),
                           .core = percent(pitch, 58),
                           .height = percent(tall, (i % 2 ? 80 : 102) + dice),
                           .sway = percent(pitch, 22)},
                   i);
    }
}

static void draw_campfire(const drawing *on, int wide, int tall) {
    const ingle_fire *fire = on->fire;
    // In hundredths of the whole.
    static const flame heap[] = {
        {.radius = 46, .core = 26, .height = 40, .sway = 2, .calm = true},
        {.radius = 23, .core = 15, .height = 80, .sway = 7},
        {.x = -23, .radius = 17, .core = 18, .height = 56, .lean = -3, .sway = 5},
        {.x = 23, .radius = 17, .core = 18, .height = 61, .lean = 2, .sway = 5},
        {.x = -35, .radius = 12, .core = 13, .height = 36, .lean = -3, .sway = 3, .calm = true},
        {.x = 35, .radius = 12, .core = 13, .height = 32, .lean = 3, .sway = 3, .calm = true}};
    // A small heap has room for only the first few.
    for (int i = 0; i < (wide < 30 * CELL ? 4 : COUNT_OF(heap)); i++)
        draw_flame(on,
                   (flame){.x = fire->width * CELL / 2 + percent(wide, heap[i].x),
                           .foot = -tall / 14,
                           .radius = percent(wide, heap[i].radius),
                           .core = percent(wide, heap[i].core),
                           .calm = heap[i].calm || (i > 1 && wide < 60 * CELL),
                           .height = percent(tall, heap[i].height) + tall / 14,
                           .lean = percent(wide, heap[i].lean),
                           .sway = percent(wide, heap[i].sway)},
                   i);
}

void ingle_fire_draw_tongues(const ingle_fire *fire, int bands) {
    const drawing *on = &(drawing){fire, .shades = bands};
    int wide = min_int(fire_breadth(fire), fire->width - 2) * CELL, tall = (fire->flame - 1) * CELL;
    bool candle = fire->shape == INGLE_SHAPE_CANDLE;
    if (fire_has_bed(fire))
        draw_bed(on);
    else if (fire->shape == INGLE_SHAPE_CAMPFIRE)
        draw_campfire(on, wide, tall);
    else
        draw_flame(on,
                   (flame){.x = fire->width * CELL / 2,
                           .radius = percent(wide, candle ? 36 : 43),
                           .core = percent(wide, candle ? 22 : 30),
                           .height = tall,
                           .sway = percent(wide, candle ? 9 : 12),
                           .calm = candle},
                   0);
}
