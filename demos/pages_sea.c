#include "pages_sea.h"

#include <stdlib.h>

#include "numbers.h"

enum { SHADE = 32, BRIGHTEST = 7 * SHADE, ONE = 256 };
enum { SUN_X = 408, SUN_Y = 150, SUN_RADIUS = 40, TOWER_X = 118, LAMP_Y = 134, BOAT_X = 268 };

const ingle_color sea_colors[8] = {
    {16, 14, 44, 255},   {38, 30, 82, 255},   {78, 44, 112, 255},   {138, 58, 124, 255},
    {204, 82, 114, 255}, {244, 130, 98, 255}, {255, 190, 112, 255}, {255, 244, 200, 255},
};

/// From -ONE to ONE.
static int sine(const seascape *sea, int angle) {
    return sea->sines[(unsigned)angle % SEA_TURN];
}

/// The angle at `step` of something that makes `turns` in a loop.
static int phase(int step, int turns) {
    return step * turns * SEA_TURN / SEA_STEPS;
}

/// Falls from `peak` to half of it at `reach`, given the square of a distance.
static int glow(int peak, int reach, int squared) {
    return peak * reach * reach / (reach * reach + squared);
}

/// Clouds are dark lenses, lit from below.
static int clouded(const seascape *sea, int x, int y, int shade) {
    static const struct {
        int x, y, reach, depth;
    } clouds[] = {{150, 52, 150, 11}, {250, 68, 110, 6}, {540, 84, 140, 10}, {450, 99, 80, 4},
                  {470, 160, 105, 5}, {352, 175, 80, 3}, {590, 34, 80, 5},   {30, 96, 80, 5}};
    for (int i = 0; i < COUNT_OF(clouds); i++) {
        int across = (x - clouds[i].x) * ONE / clouds[i].reach;
        if (abs(across) >= ONE) continue;
        int depth = clouds[i].depth * (ONE - across * across / ONE);
        int puff = 3 * ONE + abs(sine(sea, x * 11 + y)) + sine(sea, x * 7 + clouds[i].x) / 2;
        int below = (y - clouds[i].y) * ONE;
        if (below < -depth * puff / (3 * ONE) || below > depth / 3) continue;
        int body = 44 + clouds[i].y * 5 / 8;
        shade = below > -depth / 8 ? body + 2 * SHADE : body + below / 128;
    }
    return shade;
}

static bool is_headland(const seascape *sea, int x, int y) {
    int height = clamp((178 - x) * 3 / 4, 0, 30 + (178 - x) / 14);
    return height && SEA_HORIZON - y < height + (sine(sea, x * 13) + sine(sea, x * 37) / 2) / 128;
}

static bool is_lighthouse(int x, int y) {
    int down = y - LAMP_Y, aside = abs(x - TOWER_X);
    if (down < -3) return aside <= down + 8;
    return aside <= (down < 3 ? 3 : down < 5 ? 5 : 3 + down / 16);
}

static int sky_shade(const seascape *sea, int x, int y) {
    if (is_lighthouse(x, y)) return abs(y - LAMP_Y) < 3 && abs(x - TOWER_X) < 3 ? BRIGHTEST : 0;
    if (is_headland(sea, x, y)) return clamp((x - 90 - (y - 170) * 2) / 2, 0, SHADE);
    if ((SEA_HORIZON - y) * 32 < 3 * sine(sea, (x - 500) * 3) + sine(sea, x * 17) / 3 && x > 500)
        return 3 * SHADE;
    int dx = x - SUN_X, dy = y - SUN_Y;
    int shade = 22 + y * 104 / SEA_HORIZON + glow(84, 120, dx * dx / 2 + dy * dy);
    if (dx * dx + dy * dy < SUN_RADIUS * SUN_RADIUS + SUN_RADIUS) shade = BRIGHTEST;
    return clouded(sea, x, y, shade);
}

void seascape_prepare(seascape *sea) {
    enum { HALF = SEA_TURN / 2 };
    // Bhaskara's approximation, which needs only integers.
    for (int angle = 0; angle < HALF; angle++) {
        int arch = angle * (HALF - angle);
        sea->sines[angle] = (int16_t)(16 * ONE * arch / (5 * HALF * HALF - 4 * arch));
        sea->sines[angle + HALF] = (int16_t)-sea->sines[angle];
    }
    for (int y = 0; y < SEA_HORIZON; y++)
        for (int x = 0; x < SEA_WIDTH; x++)
            sea->sky[y][x] = (uint8_t)clamp(sky_shade(sea, x, y), 0, BRIGHTEST);
}

/// One row of one step, on its way from shades to values.
typedef struct {
    const seascape *sea;
    int step, y;
    int shades[SEA_WIDTH];
} scanline;

/// Sets the pixels from `left` to `right`, which are in 1/ONE of a pixel.
static void span(scanline *line, int left, int right, int shade) {
    int end = clamp((right + ONE / 2) / ONE, 0, SEA_WIDTH);
    for (int x = clamp((left + ONE / 2) / ONE, 0, SEA_WIDTH); x < end; x++) line->shades[x] = shade;
}

static void add_beam(scanline *line) {
    int reach = sine(line->sea, phase(line->step, 2)), rise = abs(line->y - LAMP_Y);
    for (int along = 5; along < abs(reach); along++) {
        int x = TOWER_X + (reach < 0 ? -along : along), width = 2 + along * 18 / abs(reach);
        if (x >= 0 && rise < width)
            line->shades[x] += 80 * (abs(reach) - along) * (width - rise) / (abs(reach) * width);
    }
}

static void add_birds(scanline *line) {
    static const struct {
        int x, y, wing;
    } birds[] = {{300, 116, 9}, {272, 104, 7}, {255, 126, 8}, {228, 112, 6}, {204, 121, 5}};
    enum { FLIGHT = SEA_WIDTH + 80 };
    for (int i = 0; i < COUNT_OF(birds); i++) {
        int middle = (birds[i].x + line->step * FLIGHT / SEA_STEPS) % FLIGHT - 40;
        int level = birds[i].y * ONE + 7 * sine(line->sea, phase(line->step, 2) + 90 * i);
        for (int dx = -birds[i].wing; dx <= birds[i].wing; dx++) {
            // The tip of a wing lags behind its root.
            int lag = abs(dx) * 200 / birds[i].wing;
            int lift = ONE / 4 + sine(line->sea, phase(line->step, 20 + i) - lag) / 2;
            int under = line->y - (level - abs(dx) * lift) / ONE;
            if (under == 0 || (under == 1 && abs(dx) < birds[i].wing / 2))
                span(line, (middle + dx) * ONE, (middle + dx + 1) * ONE, SHADE);
        }
    }
}

/// Ripples shift what the water mirrors, and grow with nearness.
static void mirror_sky(scanline *line) {
    const seascape *sea = line->sea;
    int near = line->y - SEA_HORIZON, distance = 900000 / (near + 44);
    int sway = sine(sea, distance + phase(line->step, 7)) * (near + 8) / 1400;
    int slow = distance + phase(line->step, 9), quick = distance * 5 / 3 - phase(line->step, 5);
    int pitch = 9000 / (near + 24);
    for (int x = 0; x < SEA_WIDTH; x++) {
        int across = (x - SEA_WIDTH / 2) * pitch / 16;
        int ripple = sine(sea, slow + sine(sea, across / 2 + quick) * 3 / 4) +
                     sine(sea, quick + across / 3) / 2;
        int up = clamp(near + ripple * (near + 6) / 900, 0, SEA_HORIZON - 1);
        int seen = sea->sky[SEA_HORIZON - 1 - up][clamp(x + sway + ripple / 80, 0, SEA_WIDTH - 1)];
        int aside = abs(x - SUN_X + 2 * sway) * ONE / (30 + near / 2);
        line->shades[x] = seen * 3 / 4 - 6 + ripple / 28;
        if (ripple > aside * 3 / 2 - 60) line->shades[x] += ripple > aside + 90 ? 3 * SHADE : SHADE;
    }
}

typedef struct {
    int level, height, pitch, turns, shade;
} swell;

static const swell swells[] = {
    {270, 4, 9, 4, 2 * SHADE}, {298, 7, 6, 4, 3 * SHADE / 2}, {330, 11, 4, 3, SHADE}};

/// The top of a swell, in 1/ONE of a pixel: sharp crests, on a longer wave going the other way.
static int crest(const scanline *line, const swell *wave, int x) {
    int angle = x * wave->pitch + phase(line->step, wave->turns) + wave->level * 9;
    angle -= sine(line->sea, angle) / 4;
    int roll = sine(line->sea, x * wave->pitch * 2 / 5 - phase(line->step, 2) + wave->level);
    return wave->level * ONE + wave->height * (sine(line->sea, angle + SEA_TURN / 4) + roll / 2);
}

static void add_swell(scanline *line, const swell *wave) {
    if (line->y < wave->level - 2 * wave->height) return;
    for (int x = 0; x < SEA_WIDTH; x++) {
        int depth = line->y * ONE - crest(line, wave, x);
        if (depth < 0) continue;
        int sunlit = glow(3 * SHADE, 90, (x - SUN_X) * (x - SUN_X));
        line->shades[x] = depth < 3 * ONE / 2
                              ? wave->shade + 3 * SHADE / 2 + sunlit
                              : wave->shade + 12 - depth / 190 + sunlit * ONE / (depth / 5 + ONE);
    }
}

/// The boat rides the first swell, and leans as that slopes.
static void add_boat(scanline *line) {
    enum { MAST = 104, BOOM = 15, DECK = 9 };
    int bow = crest(line, swells, BOAT_X + 20), stern = crest(line, swells, BOAT_X - 20);
    int up = (bow + stern) / (2 * ONE) + 2 - line->y;
    if (up > MAST + 4 || up < -10) return;
    int mast = BOAT_X * ONE + up * (bow - stern) / 110, left = MAST - up;
    if (up <= DECK) {
        span(line, mast - (36 + up / 2) * ONE, mast + (30 + up * 3 / 2) * ONE,
             up == DECK - 2 ? 3 * SHADE : 0);
        return;
    }
    int belly = sine(line->sea, (up - BOOM) * SEA_TURN / (2 * (MAST - BOOM)));
    if (up >= BOOM && up <= MAST) {
        span(line, mast - left * 112 - 7 * belly, mast, SHADE + up / 4);
        span(line, mast - left * 112 - 7 * belly, mast - left * 70 - 4 * belly, SHADE);
        int stay = mast + (left - 12) * 140;
        if (left > 12) span(line, mast + 3 * ONE + 4 * belly, stay + 6 * belly, 6 * SHADE + up / 3);
    }
    if (up == BOOM - 1) span(line, mast - 42 * ONE, mast, 0);
    int flutter = 2 * sine(line->sea, phase(line->step, 31) + up * 120);
    if (up > MAST) span(line, mast - (12 - abs(2 * (up - MAST) - 5) * 2) * ONE + flutter, mast, 0);
    span(line, mast - ONE, mast + ONE, 0);
}

void seascape_row(const seascape *sea, int step, int y, uint8_t values[SEA_WIDTH]) {
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    scanline line = {.sea = sea, .step = step, .y = y};
    if (y < SEA_HORIZON) {
        for (int x = 0; x < SEA_WIDTH; x++) line.shades[x] = sea->sky[y][x];
        add_beam(&line);
        add_birds(&line);
    } else if (y < swells[0].level + 2 * swells[0].height) {
        mirror_sky(&line);
    }
    add_boat(&line);
    for (int i = 0; i < COUNT_OF(swells); i++) add_swell(&line, &swells[i]);
    for (int x = 0; x < SEA_WIDTH; x++)
        values[x] =
            (uint8_t)((clamp(line.shades[x], 0, BRIGHTEST) + 2 * bayer[y % 4][x % 4]) / SHADE);
}
