#include "core/numbers.h"
#include "kernels/hearth.h"

/// `value` times `weight` 32768ths, rounded: one instruction on every vector unit.
static int scaled(int value, int weight) {
    return (value * weight + 16384) >> 15;
}

static void mix(int16_t *to, const mix_term *terms, int term_count, int16_t base, int count) {
    for (int x = 0; x < count; x++) to[x] = base;
    for (int i = 0; i < term_count; i++) {
        mix_term term = terms[i];
        for (int x = 0; x < count; x++) to[x] = (int16_t)(to[x] + scaled(term.row[x], term.weight));
    }
}

static void resample(int16_t *to, const int16_t *from, const int32_t *firsts,
                     const spline_weights *weights, int count) {
    for (int x = 0; x < count; x++) {
        int sum = 0;
        for (int i = 0; i < 4; i++) sum += from[firsts[x] + i] * weights[x].of[i];
        to[x] = (int16_t)clamp_int(sum >> 15, INT16_MIN, INT16_MAX);
    }
}

static bool carry(int16_t *to, const int16_t *from, ptrdiff_t stride, const int16_t *distances,
                  const int16_t *losses, int count) {
    int any = 0;
    for (int x = 0; x < count; x++) {
        int distance = clamp_int(distances[x], 0, CARRY_FARTHEST);
        const int16_t *nearer = from + x + (distance >> CARRY_BITS) * stride;
        int fraction = (distance << (15 - CARRY_BITS)) & INT16_MAX;
        int heat = nearer[0] + scaled(nearer[stride] - nearer[0], fraction);
        to[x] = (int16_t)max_int(heat - max_int(losses[x], 0), 0);
        any |= to[x];
    }
    return any;
}

static int light(int heat, const flame_tone *tone) {
    int depth = max_int(heat - tone->edge, 0);
    int near_edge = max_int(RIM_DEPTH - depth, 0) << RIM_BITS;
    int rim = scaled(scaled(near_edge, near_edge), tone->rim);
    int full = min_int(tone->body + 2 * scaled(depth, tone->climb) + rim, INT16_MAX);
    int eased = min_int(scaled(depth, tone->sharpness), EASED) << EASE_BITS;
    return scaled(full, eased + scaled(eased, INT16_MAX - eased));
}

static void shade(uint8_t *to, const int16_t *const *layers, const flame_tone *tones, int count) {
    for (int x = 0; x < count; x++) {
        int sum = 0;
        for (int i = 0; i < HEARTH_LAYERS; i++)
            sum += scaled(light(layers[i][x], &tones[i]), INT16_MAX - sum);
        to[x] = (uint8_t)(sum >> 7);
    }
}

void ingle_hearth_scalar(hearth_kernels *table) {
    *table = (hearth_kernels){.mix = mix, .resample = resample, .carry = carry, .shade = shade};
}
