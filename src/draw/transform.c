// The mappings of scaled and turned pictures, and of floors in perspective.

#include <ingle/core/raster.h>
#include <ingle/core/transform.h>

#include "core/numbers.h"

int ingle_sine(int angle) {
    enum { QUARTER = INGLE_ONE / 4, BITS = 30 };
    // Taylor's series for sin(x * pi / 2), from the 11th power down. The signs alternate, and the
    // loop supplies them.
    static const int64_t terms[] = {3864, 172272, 5026995, 85569306, 693598668, 1686629713};
    int within = angle & (2 * QUARTER - 1);
    int64_t x = (int64_t)min_int(within, 2 * QUARTER - within) * ((1 << BITS) / QUARTER);
    int64_t square = x * x >> BITS, sum = 0;
    for (int i = 0; i < COUNT_OF(terms); i++) sum = terms[i] - (sum * square >> BITS);
    int size = (int)(((sum * x >> BITS) + (1 << (BITS - 17))) >> (BITS - 16));
    return angle & 2 * QUARTER ? -size : size;
}

/// Rounds halves away from zero, so that opposite directions get opposite steps.
static int64_t rounded_div(int64_t value, int64_t divisor) {
    return (value + (value < 0 ? -divisor : divisor) / 2) / divisor;
}

static int64_t limited(int64_t value, int64_t limit) {
    return min_i64(max_i64(value, -limit), limit);
}

static int unscaled(int length, int scale) {
    if (!length) return 0;
    return (int)rounded_div((int64_t)length * INGLE_ONE,
                            clamp_int(scale, INGLE_MIN_SCALE, INGLE_MAX_SCALE));
}

ingle_mapping ingle_transform_mapping(ingle_transform transform, int x, int y) {
    int scale_x = transform.scale_x ? transform.scale_x : INGLE_ONE;
    int scale_y = transform.scale_y ? transform.scale_y : scale_x;
    int sine = 0, cosine = INGLE_ONE;
    if (transform.angle) {
        sine = ingle_sine(transform.angle);
        cosine = ingle_cosine(transform.angle);
    }
    ingle_mapping m = {.ux = unscaled(cosine, scale_x),
                       .uy = unscaled(sine, scale_x),
                       .vx = unscaled(-sine, scale_y),
                       .vy = unscaled(cosine, scale_y)};
    int64_t pivot_x = transform.pivot_x, pivot_y = transform.pivot_y;
    int64_t across = x + pivot_x, down = y + pivot_y;
    m.u = pivot_x * INGLE_ONE - across * m.ux - down * m.uy + floor_div(m.ux + m.uy, 2);
    m.v = pivot_y * INGLE_ONE - across * m.vx - down * m.vy + floor_div(m.vx + m.vy, 2);
    return m;
}

// Floors

static const int64_t world_limit = (int64_t)INGLE_MAX_WORLD * INGLE_ONE;

/// `eye` with its default, and within the bounds that keep the sums below from overflowing.
static ingle_eye settled(const ingle_eye *eye) {
    int center = (int)limited(eye->center, INGLE_MAX_SIDE);
    return (ingle_eye){.x = limited(eye->x, world_limit),
                       .y = limited(eye->y, world_limit),
                       .height = eye->height,
                       .angle = eye->angle,
                       .center = center,
                       .focus = clamp_int(eye->focus ? eye->focus : center, 1, INGLE_MAX_SIDE)};
}

void ingle_floor_mappings(const ingle_eye *given, ingle_line_mapping *mappings, int count) {
    if (!given || !mappings) return;
    ingle_eye eye = settled(given);
    int64_t sine = ingle_sine(eye.angle), cosine = ingle_cosine(eye.angle);
    for (int line = 0; line < count; line++) {
        // A column is height / (line + 1/2) wide here, and the line is `focus` such widths away.
        int64_t drop = (2 * (int64_t)line + 1) * (INGLE_ONE / 2);
        int64_t ux = limited(rounded_div(eye.height * cosine, drop), INT_MAX);
        int64_t vx = limited(rounded_div(eye.height * sine, drop), INT_MAX);
        mappings[line] = (ingle_line_mapping){
            limited(eye.x + eye.focus * vx - eye.center * ux, world_limit),
            limited(eye.y - eye.focus * ux - eye.center * vx, world_limit), (int)ux, (int)vx};
    }
}

bool ingle_floor_project(const ingle_eye *given, int x, int y, int *column, int *line, int *scale) {
    if (!given) return false;
    ingle_eye eye = settled(given);
    int64_t sine = ingle_sine(eye.angle), cosine = ingle_cosine(eye.angle);
    int64_t dx = limited(x, INGLE_MAX_WORLD) * INGLE_ONE - eye.x;
    int64_t dy = limited(y, INGLE_MAX_WORLD) * INGLE_ONE - eye.y;
    int64_t ahead = rounded_div(dx * sine - dy * cosine, INGLE_ONE);
    int64_t aside = rounded_div(dx * cosine + dy * sine, INGLE_ONE);
    if (ahead <= 0) return false;
    int64_t size = rounded_div((int64_t)eye.focus * INGLE_ONE * INGLE_ONE, ahead);
    if (size < INGLE_MIN_SCALE || size > INGLE_MAX_SCALE) return false;
    if (column)
        *column = (int)limited(eye.center + rounded_div(aside * eye.focus, ahead), INGLE_MAX_WORLD);
    if (line) *line = (int)floor_div((int64_t)eye.height * eye.focus, ahead);
    if (scale) *scale = (int)size;
    return true;
}
