// The hearth's vector kernels, written once for every instruction set.
//
// The file that includes this defines VECTOR (the attribute of its functions), LANES, the type
// `lanes` of that many 16-bit cells, and the few operations on it that are used below.

#ifndef INGLE_KERNELS_HEARTH_VECTOR_H
#define INGLE_KERNELS_HEARTH_VECTOR_H

#include <string.h>

#include "core/numbers.h"
#include "kernels/hearth.h"

/// The kernels for a row that is shorter than a vector.
static hearth_kernels narrow(void) {
    hearth_kernels table;
    ingle_hearth_scalar(&table);
    return table;
}

/// Mixes `vectors` vectors from `x` on. Several at a time share the fetching of each term.
static ALWAYS_INLINE VECTOR void mix_block(int16_t *to, const mix_term *terms, int term_count,
                                           int16_t base, int x, int vectors) {
    lanes sums[8];
    for (int v = 0; v < vectors; v++) sums[v] = splat(base);
    for (int i = 0; i < term_count; i++) {
        const int16_t *row = terms[i].row + x;
        lanes weight = splat(terms[i].weight);
        for (int v = 0; v < vectors; v++)
            sums[v] = add(sums[v], scaled(load(row + v * LANES), weight));
    }
    for (int v = 0; v < vectors; v++) store(to + x + v * LANES, sums[v]);
}

static VECTOR void mix(int16_t *to, const mix_term *terms, int term_count, int16_t base,
                       int count) {
    if (count < LANES) {
        narrow().mix(to, terms, term_count, base, count);
        return;
    }
    int x = 0;
    for (; x + 8 * LANES <= count; x += 8 * LANES) mix_block(to, terms, term_count, base, x, 8);
    for (; x + 2 * LANES <= count; x += 2 * LANES) mix_block(to, terms, term_count, base, x, 2);
    // Here and below, a row's last vector overlaps the one before.
    for (; x < count; x += LANES)
        mix_block(to, terms, term_count, base, min_int(x, count - LANES), 1);
}

static VECTOR void resample(int16_t *to, const int16_t *from, const int32_t *firsts,
                            const spline_weights *weights, int count) {
    if (count < LANES) {
        narrow().resample(to, from, firsts, weights, count);
        return;
    }
    for (int next = 0; next < count; next += LANES) {
        int x = min_int(next, count - LANES);
        store(to + x, weigh_fours(from, firsts + x, weights + x));
    }
}

/// The heat `distance` strides on. Each bit of the whole part halves the cells in question.
static ALWAYS_INLINE VECTOR lanes heat_at(const int16_t *from, ptrdiff_t stride, lanes distance) {
    lanes cells[CARRY_REACH + 1];
    for (int i = 0; i <= CARRY_REACH; i++) cells[i] = load(from + i * stride);
    for (int half = CARRY_REACH / 2; half; half /= 2) {
        lanes bit = splat((int16_t)(half << CARRY_BITS));
        for (int i = 0; i <= half; i++) cells[i] = choose(distance, bit, cells[i + half], cells[i]);
    }
    lanes fraction = both(shift_left(distance, 15 - CARRY_BITS), splat(INT16_MAX));
    return add(cells[0], scaled(subtract(cells[1], cells[0]), fraction));
}

static VECTOR bool carry(int16_t *to, const int16_t *from, ptrdiff_t stride,
                         const int16_t *distances, const int16_t *losses, int count) {
    if (count < LANES) return narrow().carry(to, from, stride, distances, losses, count);
    lanes zero = splat(0), hottest = zero;
    for (int next = 0; next < count; next += LANES) {
        int x = min_int(next, count - LANES);
        lanes distance = least(most(load(distances + x), zero), splat(CARRY_FARTHEST));
        lanes heat = excess(heat_at(from + x, stride, distance), most(load(losses + x), zero));
        store(to + x, heat);
        hottest = most(hottest, heat);
    }
    return any_set(hottest);
}

static ALWAYS_INLINE VECTOR lanes light(lanes heat, flame_tone tone) {
    lanes depth = excess(heat, splat(tone.edge));
    lanes near_edge = shift_left(excess(splat(RIM_DEPTH), depth), RIM_BITS);
    lanes rim = scaled(scaled(near_edge, near_edge), splat(tone.rim));
    lanes climbed = scaled(depth, splat(tone.climb));
    lanes full = add_clamped(add_clamped(splat(tone.body), rim), add_clamped(climbed, climbed));
    lanes eased = shift_left(least(scaled(depth, splat(tone.sharpness)), splat(EASED)), EASE_BITS);
    return scaled(full, add(eased, scaled(eased, subtract(splat(INT16_MAX), eased))));
}

static VECTOR void shade(uint8_t *to, const int16_t *const *layers, const flame_tone *tones,
                         int count) {
    if (count < LANES) {
        narrow().shade(to, layers, tones, count);
        return;
    }
    // Copies, since a store of bytes might change the originals for all that the compiler knows.
    const int16_t *rows[HEARTH_LAYERS];
    flame_tone tone[HEARTH_LAYERS];
    memcpy(rows, layers, sizeof rows);
    memcpy(tone, tones, sizeof tone);
    for (int next = 0; next < count; next += LANES) {
        int x = min_int(next, count - LANES);
        lanes sum = splat(0), hottest = sum;
        for (int i = 0; i < HEARTH_LAYERS; i++) hottest = most(hottest, load(rows[i] + x));
        // About half of a fire's picture is the dark between and above its tongues.
        for (int i = 0; any_set(hottest) && i < HEARTH_LAYERS; i++)
            sum = add(sum,
                      scaled(light(load(rows[i] + x), tone[i]), subtract(splat(INT16_MAX), sum)));
        store_indices(to + x, sum);
    }
}

static const hearth_kernels vector_kernels = {
    .mix = mix, .resample = resample, .carry = carry, .shade = shade};

#endif
