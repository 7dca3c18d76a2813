// The colours of a ring. A shade swings towards the colours that the painter put next to it on a
// ramp, so lava brightens to yellow and water to foam, and not merely to white.

#include "animate.h"

enum { SAMPLES = 16 };

/// Heights from -256 to 256, by the time since the crest. All but the last three average near 0.
static const int16_t waves[][SAMPLES] = {
    [WAVE_FLOW] = {256, 215, 150, 80, 20, -25, -60, -85, -100, -110, -110, -100, -85, -60, -30, 70},
    [WAVE_RIPPLE] = {256, 170, 50, 0, -15, -40, -75, -110, -110, -75, -40, -20, -15, -10, 0, 90},
    [WAVE_FLICKER] = {120, -40, 200, 60, -150, -30, 90, 256, 30, -110, -220, -40, 110, -110, 20,
                      -180},
    [WAVE_TWINKLE] = {256, 170, 60, 0, 0, 0, 0, -60, -170, -230, -170, -60, 0, 0, 40, 160},
    [WAVE_GLINT] = {256, 190, 110, 50, 15, 0, 0, 0, 0, 0, 0, 0, 0, 0, 40, 150},
    [WAVE_RAIN] = {256, 80},
    [WAVE_SNOW] = {256},
};

static int height_at(wave_kind wave, int age, int length) {
    // A drop is one step long, however long its ring.
    if (wave >= WAVE_RAIN) return age < SAMPLES ? waves[wave][age] : 0;
    int place = age * SAMPLES * 256 / length, sample = place / 256, part = place % 256;
    return (waves[wave][sample] * (256 - part) + waves[wave][(sample + 1) % SAMPLES] * part) / 256;
}

/// What white has become at this hour, though never so dark as to vanish.
static ingle_color light_of(const shading *how) {
    int64_t noon[3] = {1, 1, 1}, now[3] = {1, 1, 1};
    for (int i = 0; i < 256; i++) {
        ingle_color before = how->noon->colors[i], after = how->now->colors[i];
        int64_t weight = how->uses[i] * (before.a != 0);
        noon[0] += weight * before.r, noon[1] += weight * before.g, noon[2] += weight * before.b;
        now[0] += weight * after.r, now[1] += weight * after.g, now[2] += weight * after.b;
    }
    int levels[3];
    for (int i = 0; i < 3; i++) levels[i] = 110 + (int)min_i64(145 * now[i] / noon[i], 145);
    return clamped_color(levels[0], levels[1], levels[2], 255);
}

/// The next colour of the picture up (`way` 1) or down (-1) a ramp from `from`; `end` if none is.
static ingle_color next_on_ramp(const shading *how, ingle_color from, int way, ingle_color end) {
    ingle_color best = end;
    int least = INT_MAX;
    for (int i = 0; i < 256; i++) {
        ingle_color color = how->now->colors[i];
        int rise = luma(color) - luma(from);
        if (!how->uses[i] || !color.a || rise * way < 6) continue;
        ingle_color level = clamped_color(color.r - rise, color.g - rise, color.b - rise, 255);
        int off_hue = apart(level, from), distance = apart(color, from);
        // A colour that differs far more in hue than in brightness is of another material.
        if (off_hue > (how->place_uses[i] ? 12 : 3) * rise * rise + 150) continue;
        int cost = (distance + 2 * off_hue) * (how->place_uses[i] ? 1 : 3);
        if (cost >= least) continue;
        least = cost;
        best = color;
    }
    return best;
}

/// The colour that lies `distance` from `from`, up or down its ramp, going no further than `end`.
static ingle_color walk(const shading *how, ingle_color from, int way, ingle_color end,
                        int distance) {
    for (;;) {
        ingle_color next = next_on_ramp(how, from, way, end);
        next.a = from.a;
        int gap = square_root(apart(from, next));
        if (gap > distance) return ingle_color_mix(from, next, distance * INGLE_FULL / gap);
        if (!apart(next, end) || !gap) return next;
        distance -= gap;
        from = next;
    }
}

/// Shifts a ring so that its mean is `color`, as nearly as the limits of each channel allow.
static void center_on(ingle_color color, ingle_color *ring, int length) {
    for (int round = 0; round < 2; round++) {
        int r = 0, g = 0, b = 0;
        for (int i = 0; i < length; i++)
            r += color.r - ring[i].r, g += color.g - ring[i].g, b += color.b - ring[i].b;
        for (int i = 0; i < length; i++)
            ring[i] = clamped_color(ring[i].r + r / length, ring[i].g + g / length,
                                    ring[i].b + b / length, color.a);
    }
}

void ingle_shade_ring(const shading *how, int entry, ingle_color *ring) {
    ingle_color color = how->now->colors[entry], light = light_of(how);
    if (luma(light) < luma(color)) light = (ingle_color){255, 255, 255, 255};
    // In dim light, all contrasts are less.
    int dimming = min_int(256, 256 * (luma(color) + 16) / (luma(how->noon->colors[entry]) + 16));
    int swing = how->strength * (how->wave == WAVE_GLINT ? 5 : 2) * dimming / 256 * 3 / 4;
    for (int i = 0; i < how->length; i++) {
        // Colours move to higher entries, so those behind the crest come last.
        int height = height_at(how->wave, (how->length - i) % how->length, how->length);
        if (how->wave >= WAVE_RAIN)
            ring[i] =
                ingle_color_mix(color, light, height * how->strength * (INGLE_FULL / 256) / 100);
        else if (height >= 0)
            ring[i] = walk(how, color, 1, light, swing * height / 256);
        else
            ring[i] = walk(how, color, -1, (ingle_color){0, 0, 0, 255}, swing * -height / 256);
    }
    if (how->wave < WAVE_GLINT) center_on(color, ring, how->length);
}
