// The hearth's kernels. They work on rows of 16-bit cells, and `to` overlaps no input.

#ifndef INGLE_KERNELS_HEARTH_H
#define INGLE_KERNELS_HEARTH_H

#include "kernels/target.h"

enum {
    /// A cell takes heat from at most this many cells away. The bound lets a vector choose among
    /// whole loads with three rounds of blends, several times faster than gathering lane by lane.
    CARRY_REACH = 8,
    CARRY_BITS = 11,  ///< Of fraction, in a distance.
    CARRY_FARTHEST = (CARRY_REACH << CARRY_BITS) - 1,
    HEARTH_LAYERS = 3,
};

/// A row, and its weight in 32768ths, which is not -32768.
typedef struct {
    const int16_t *row;
    int16_t weight;
} mix_term;

/// The weights of four neighbours, in 32768ths. Their magnitudes total under 65536.
typedef struct {
    int16_t of[4];
} spline_weights;

/// How a layer's heat becomes light, in 128ths of an index. No field is negative.
///
/// A flame is the heat above `edge`. Its light is `body`, plus `climb` 16384ths for each unit of
/// that heat, plus a `rim` that is gone by RIM_DEPTH. All of it eases in, until that
/// heat times `sharpness` 32768ths comes to EASED.
typedef struct {
    int16_t edge, sharpness, body, climb, rim;
} flame_tone;

enum {
    RIM_BITS = 2,
    RIM_DEPTH = INT16_MAX >> RIM_BITS,
    EASE_BITS = 5,
    EASED = INT16_MAX >> EASE_BITS
};

typedef struct {
    /// to[x] = base + the sum of each term's row[x] * weight, each rounded, modulo 2^16.
    void (*mix)(int16_t *to, const mix_term *terms, int term_count, int16_t base, int count);
    /// to[x] = the four cells from from[firsts[x]] on, times weights[x], rounded down, saturated.
    void (*resample)(int16_t *to, const int16_t *from, const int32_t *firsts,
                     const spline_weights *weights, int count);
    /// to[x] = max(0, heat - max(0, losses[x])), with the heat found distances[x] strides on from
    /// from[x], between two cells. Distances are clamped to 0 to CARRY_FARTHEST, and no heat is
    /// negative. Gives whether any is left in the row.
    bool (*carry)(int16_t *to, const int16_t *from, ptrdiff_t stride, const int16_t *distances,
                  const int16_t *losses, int count);
    /// to[x] = the light of HEARTH_LAYERS rows of heat, none negative, as an index. Each layer
    /// takes its share of what the others leave dark, so highlights ease into white.
    void (*shade)(uint8_t *to, const int16_t *const *layers, const flame_tone *tones, int count);
} hearth_kernels;

void ingle_hearth_scalar(hearth_kernels *table);
void ingle_hearth_avx2(hearth_kernels *table);
void ingle_hearth_avx512(hearth_kernels *table);
void ingle_hearth_neon(hearth_kernels *table);
void ingle_hearth_simd128(hearth_kernels *table);

#endif
