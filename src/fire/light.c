// The light is fitted to the flames as they are seen, so it suits any preset, shape and palette.

#include "fire/light.h"

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"

enum {
    SAMPLES = 8,
    /// In 256ths of the pool's size, the most that it swells or shrinks, and that it sways.
    SWELL = 20,
    SWAY = 12,
};

/// Sums over a fire's cells, each weighted by the light that it gives.
typedef struct {
    int64_t total, x, y, xx, yy;
} moments;

static int value_of(ingle_color color) {
    return max_int(color.r, max_int(color.g, color.b));
}

/// The distance between the cells that are sampled. A sparse sample is enough for a large fire.
static int spacing(ingle_surface heat) {
    return 1 + min_int(heat.width, heat.height) / 128;
}

static void add_moments(const firelight *light, ingle_surface heat, moments *sums) {
    int apart = spacing(heat);
    for (int64_t y = 0; y < heat.height; y += apart) {
        const uint8_t *row = ingle_surface_row(heat, (int)y);
        for (int64_t x = 0; x < heat.width; x += apart) {
            int shine = light->shine[row[x]];
            *sums = (moments){sums->total + shine, sums->x + shine * x, sums->y + shine * y,
                              sums->xx + shine * x * x, sums->yy + shine * y * y};
        }
    }
}

/// A mean position, in 16ths of a pixel.
static int middle(int64_t sum, int64_t total) {
    return (int)(sum * 16 / total) + 8;
}

/// A standard deviation, in 16ths of a pixel.
static int deviation(int64_t sum, int64_t squares, int64_t total) {
    int64_t mean = sum * 256 / total;
    return square_root(ingle_muldiv(squares, 65536, total, NULL) - mean * mean) / 16;
}

static light_pool usual_pool(moments sums, int height, bool grounded) {
    int across = deviation(sums.x, sums.xx, sums.total);
    int down = deviation(sums.y, sums.yy, sums.total);
    int radius = max_int(square_root((int64_t)down * min_int(across, down)) * 13 / 2, 32);
    light_pool pool = {middle(sums.x, sums.total), middle(sums.y, sums.total),
                       max_int(across - down, 0) * 3 / 2, radius, radius};
    // A wall of flame lights less far, for its height, than one flame does.
    if (pool.stretch > radius / 4) pool.half_width = pool.half_height = radius * 5 / 8;
    if (grounded) {
        pool.y = (pool.y + 3 * height * 16) / 4;
        pool.half_width = radius * 5 / 4;
        pool.half_height = radius * 9 / 16;
    }
    return pool;
}

/// Neighbouring levels meet in a narrow checker, as a pixel artist would blend them.
static void fill_falloff(firelight *light, bool smooth) {
    int blend = smooth ? 128 : 52;
    for (int i = 0; i < FALLOFF_SIZE; i++) {
        int nearness = 1024 - square_root((int64_t)i * 1024 * 1024 / FALLOFF_SIZE);
        int level = nearness * light->steps * 5 / 16 + 255;
        light->falloff[0][i] = (uint8_t)min_int(level / 256, light->steps);
        light->falloff[1][i] = (uint8_t)min_int((level - blend) / 256, light->steps);
    }
}

/// Fainter light gets a more saturated tint, like the edge of a flame. Dimming alone looks muddy.
static void fill_tints(firelight *light, const int64_t flame[3], bool grounded) {
    int64_t strongest = max_i64(max_i64(flame[0], flame[1]), max_i64(flame[2], 1));
    for (int level = 0; level <= light->steps; level++) {
        int share = level * 256 / light->steps;
        int strength = share * (110 + share * 140 / 256) / 256;
        // A flame that is not grounded is seen against its own glow, so that must be dimmer.
        if (!grounded) strength = strength * 9 / 16;
        uint8_t tint[3];
        for (int i = 0; i < 3; i++) {
            int pale = (int)(flame[i] * 256 / strongest), deep = pale * pale * pale / 65536;
            tint[i] = (uint8_t)((deep + (pale - deep) * share / 512) * strength / 256);
        }
        light->tints[level] = (ingle_color){tint[0], tint[1], tint[2], (uint8_t)strength};
    }
}

static void add_colors(const firelight *light, const ingle_frame *frame, int64_t sums[3]) {
    ingle_surface heat = frame->surface;
    for (int y = 0, apart = spacing(heat); y < heat.height; y += apart) {
        for (int x = 0; x < heat.width; x += apart) {
            uint8_t index = ingle_surface_row(heat, y)[x];
            ingle_color color = frame->palette->colors[index];
            // Bright, rich colours count most: a white core would make the light too pale, and a
            // dark rim too red.
            int grey = min_int(color.r, min_int(color.g, color.b));
            int luma = (2 * color.r + 5 * color.g + color.b) / 8;
            int64_t weight = (int64_t)light->shine[index] * (1 + value_of(color) - grey) * luma;
            sums[0] += weight * (color.r - grey * 3 / 4);
            sums[1] += weight * (color.g - grey * 3 / 4);
            sums[2] += weight * (color.b - grey * 3 / 4);
        }
    }
}

ingle_status ingle_light_measure(firelight *light, ingle_source *fire, bool grounded, bool smooth,
                                 ingle_report *report) {
    *light = (firelight){0};
    moments sums = {0};
    int64_t flame[3] = {0};
    for (int sample = 0; sample < SAMPLES; sample++) {
        ingle_frame frame;
        ingle_status status = ingle_progress(report, "measuring the light", sample, SAMPLES);
        if (!status)
            status = ingle_source_frame(fire, sample * INGLE_SECOND / SAMPLES, &frame, report);
        if (status) return status;
        for (int i = 0; i < 256; i++) {
            ingle_color color = frame.palette->colors[i];
            light->shine[i] = (uint8_t)(times_255ths(value_of(color), color.a) / 8);
        }
        add_moments(light, frame.surface, &sums);
        add_colors(light, &frame, flame);
    }
    light->brightness = sums.total / SAMPLES;
    if (light->brightness) light->usual = usual_pool(sums, fire->height, grounded);
    light->steps = smooth ? MOST_LIGHT_STEPS : clamp_int(light->usual.half_height / 160, 4, 8);
    fill_falloff(light, smooth);
    fill_tints(light, flame, grounded);
    // A night scene is dark for want of light, not because its ground is black. So dark colours
    // reflect far more than their share, and the shapes that they hide come out.
    for (int i = 0; i < 256; i++) light->reflectance[i] = (uint8_t)(64 + 165 * i / (i + 9));
    return INGLE_OK;
}

static light_pool swollen(light_pool pool, int swell) {
    pool.half_width += pool.half_width * swell / 256;
    pool.half_height += pool.half_height * swell / 256;
    return pool;
}

light_pool ingle_light_pool(const firelight *light, ingle_surface heat) {
    moments sums = {0};
    add_moments(light, heat, &sums);
    if (!sums.total || !light->brightness) return (light_pool){0};
    // The pool's area is proportional to the fire's brightness. Only a fire that is dying shrinks
    // the pool by more than SWELL.
    int ratio = square_root(sums.total * 65536 / light->brightness);
    int swell =
        ratio < 160 ? (256 - SWELL) * ratio / 160 - 256 : clamp_int(ratio - 256, -SWELL, SWELL);
    light_pool pool = swollen(light->usual, swell);
    int sway = light->usual.half_width * SWAY / 256;
    pool.x += clamp_int(middle(sums.x, sums.total) - pool.x, -sway, sway);
    return pool;
}

light_pool ingle_light_widest(const firelight *light) {
    light_pool pool = swollen(light->usual, SWELL);
    pool.stretch += light->usual.half_width * SWAY / 256;
    return pool;
}

ingle_rect ingle_light_bounds(light_pool pool) {
    if (!pool.half_width) return (ingle_rect){0};
    int aside = pool.stretch + pool.half_width;
    return (ingle_rect){(int)floor_div(pool.x - aside, 16),
                        (int)floor_div(pool.y - pool.half_height, 16), aside / 8 + 2,
                        pool.half_height / 8 + 2};
}

void ingle_light_row(const firelight *light, light_pool pool, int x, int y, int count,
                     uint8_t *levels) {
    memset(levels, 0, (size_t)count);
    int below = abs(y * 16 + 8 - pool.y);
    if (!pool.half_width || below >= pool.half_height) return;
    // Distances are in 65536ths of the way to the rim.
    int64_t down = ((int64_t)below << 16) / pool.half_height;
    int64_t per_step = (INT64_C(1) << 32) / pool.half_width + 1;
    for (int i = 0; i < count; i++) {
        int64_t across = max_int(abs((x + i) * 16 + 8 - pool.x) - pool.stretch, 0) * per_step >> 16;
        int64_t squared = (across * across + down * down) / ((INT64_C(1) << 32) / FALLOFF_SIZE);
        if (squared < FALLOFF_SIZE) levels[i] = light->falloff[(x + i + y) & 1][squared];
    }
}

/// Lights one channel of a colour whose brightest channel is `value`. Channels that the light lacks
/// are dimmed a little, so that warm light on blue does not give grey.
static uint8_t lit(const firelight *light, int channel, int value, int tint, int strength) {
    int gain = times_255ths(tint, light->reflectance[(channel + value) / 2]);
    int kept = channel - times_255ths(channel, (strength - tint) * (255 - value / 2) / 512);
    return (uint8_t)(kept + times_255ths(gain, 255 - kept));
}

ingle_color ingle_light_color(const firelight *light, ingle_color color, int level) {
    if (!level || !color.a) return color;
    ingle_color tint = light->tints[level];
    int value = value_of(color);
    return (ingle_color){lit(light, color.r, value, tint.r, tint.a),
                         lit(light, color.g, value, tint.g, tint.a),
                         lit(light, color.b, value, tint.b, tint.a), color.a};
}
