// Both kernels multiply pairs of 16-bit lanes and add each pair, which is one instruction here.

#include "kernels/nearest.h"
#include "kernels/vector128.h"

#ifdef HAVE_SIMD128

enum { LANES = 4 };

/// The least of four lanes, in all of them.
static ALWAYS_INLINE v128_t least_lane(v128_t lanes) {
    lanes = wasm_u32x4_min(lanes, wasm_i32x4_shuffle(lanes, lanes, 2, 3, 0, 1));
    return wasm_u32x4_min(lanes, wasm_i32x4_shuffle(lanes, lanes, 1, 0, 3, 2));
}

static ALWAYS_INLINE v128_t add_squares(v128_t sums, v128_t pair, const int16_t *centers) {
    v128_t apart = wasm_i16x8_sub(pair, wasm_v128_load(centers));
    return wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(apart, apart));
}

static ALWAYS_INLINE match search(const uint8_t *vector, int dimension, const int16_t *codebook,
                                  int blocks) {
    // No distance reaches INT32_MAX, so signed comparisons serve, and x86 has only those.
    v128_t indices = wasm_i32x4_make(0, 1, 2, 3), found = indices;
    v128_t least = wasm_i32x4_splat(INT32_MAX);
    for (int block = 0; block < blocks; block++) {
        v128_t sums[2] = {0};
        for (int axis = 0; axis < dimension; axis += 2, codebook += 2 * CENTER_BLOCK) {
            v128_t pair = wasm_u32x4_splat(component_pair(vector, dimension, axis));
            for (int i = 0; i < 2; i++)
                sums[i] = add_squares(sums[i], pair, codebook + 2 * LANES * i);
        }
        for (int i = 0; i < 2; i++) {
            // Indices only grow, so the maximum keeps that of the latest centre that was nearer.
            found = wasm_i32x4_max(found, indices & wasm_i32x4_gt(least, sums[i]));
            least = wasm_i32x4_min(least, sums[i]);
            indices = wasm_i32x4_add(indices, wasm_i32x4_splat(LANES));
        }
    }
    v128_t best = least_lane(least);
    return (match){least_lane(found | wasm_i32x4_gt(least, best))[0], (uint32_t)best[0]};
}

static match find(const uint8_t *vector, int dimension, const int16_t *codebook, int blocks) {
    return dimension == 4 ? search(vector, 4, codebook, blocks)
                          : search(vector, dimension, codebook, blocks);
}

static void project(uint16_t *sums, int count, const uint8_t *const *frames, int frame_count,
                    const int16_t *weights, int shift) {
    for (int pixel = 0; pixel < count; pixel++, sums += FEATURES) {
        v128_t totals[FEATURES / LANES];
        for (int i = 0; i < FEATURES / LANES; i++) totals[i] = wasm_i32x4_splat(1 << (shift - 1));
        for (int frame = 0; frame < frame_count; frame++) {
            v128_t color = wasm_v128_load32_splat(frames[frame] + 4 * pixel);
            v128_t pairs[2] = {color & wasm_i16x8_splat(255), wasm_u16x8_shr(color, 8)};
            for (int channel = 0; channel < 2; channel++) {
                for (int i = 0; i < FEATURES / LANES; i++) {
                    v128_t weight =
                        wasm_v128_load(weights + weight_place(frame, channel, LANES * i));
                    totals[i] =
                        wasm_i32x4_add(totals[i], wasm_i32x4_dot_i16x8(pairs[channel], weight));
                }
            }
        }
        for (int i = 0; i < FEATURES / LANES; i += 2) {
            v128_t low = wasm_u32x4_shr(totals[i], (uint32_t)shift);
            v128_t high = wasm_u32x4_shr(totals[i + 1], (uint32_t)shift);
            v128_t added = wasm_i16x8_shuffle(low, high, 0, 2, 4, 6, 8, 10, 12, 14);
            wasm_v128_store(sums + LANES * i,
                            wasm_i16x8_add(wasm_v128_load(sums + LANES * i), added));
        }
    }
}

void ingle_nearest_simd128(nearest_kernels *table) {
    table->find = find;
    table->project = project;
}

#endif
