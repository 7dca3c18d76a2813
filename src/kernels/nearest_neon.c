#include "kernels/nearest.h"
#include "kernels/neon.h"

#ifdef HAVE_NEON

enum { LANES = 4 };

/// The distances to half of a block's centres.
static ALWAYS_INLINE uint32x4_t distances(const uint8_t *vector, int dimension,
                                          const int16_t *centers) {
    uint32x4_t sums = vdupq_n_u32(0);
    for (int axis = 0; axis < dimension; axis += 2, centers += (ptrdiff_t)2 * CENTER_BLOCK) {
        int16x8_t pair =
            vreinterpretq_s16_u32(vdupq_n_u32(component_pair(vector, dimension, axis)));
        uint16x8_t apart = vreinterpretq_u16_s16(vabdq_s16(pair, vld1q_s16(centers)));
        sums = vpadalq_u16(sums, vmulq_u16(apart, apart));
    }
    return sums;
}

static ALWAYS_INLINE match search(const uint8_t *vector, int dimension, const int16_t *codebook,
                                  int blocks) {
    uint32x4_t indices = {0, 1, 2, 3}, found = indices, least = vdupq_n_u32(UINT32_MAX);
    for (int block = 0; block < blocks; block++, codebook += block_size(dimension)) {
        for (ptrdiff_t lane = 0; lane < CENTER_BLOCK; lane += LANES) {
            uint32x4_t sums = distances(vector, dimension, codebook + 2 * lane);
            found = vbslq_u32(vcltq_u32(sums, least), indices, found);
            least = vminq_u32(least, sums);
            indices = vaddq_u32(indices, vdupq_n_u32(LANES));
        }
    }
    uint32_t best = vminvq_u32(least);
    return (match){(int)vminvq_u32(vorrq_u32(found, vcgtq_u32(least, vdupq_n_u32(best)))), best};
}

static match find(const uint8_t *vector, int dimension, const int16_t *codebook, int blocks) {
    return dimension == 4 ? search(vector, 4, codebook, blocks)
                          : search(vector, dimension, codebook, blocks);
}

static void project(uint16_t *sums, int count, const uint8_t *const *frames, int frame_count,
                    const int16_t *weights, int shift) {
    const int32x4_t right = vdupq_n_s32(-shift);
    for (ptrdiff_t pixel = 0; pixel < count; pixel++, sums += FEATURES) {
        int32x4_t totals[FEATURES / LANES];
        for (int i = 0; i < FEATURES / LANES; i++) totals[i] = vdupq_n_s32(0);
        for (int frame = 0; frame < frame_count; frame++) {
            const uint8_t *color = frames[frame] + 4 * pixel;
            for (int channel = 0; channel < 2; channel++) {
                for (int i = 0; i < FEATURES / LANES; i++) {
                    int16x4x2_t pairs = vld2_s16(weights + weight_place(frame, channel, LANES * i));
                    totals[i] = vmlal_n_s16(totals[i], pairs.val[0], color[channel]);
                    totals[i] = vmlal_n_s16(totals[i], pairs.val[1], color[channel + 2]);
                }
            }
        }
        for (ptrdiff_t i = 0; i < FEATURES / LANES; i++) {
            uint16x4_t added = vreinterpret_u16_s16(vmovn_s32(vrshlq_s32(totals[i], right)));
            vst1_u16(sums + LANES * i, vadd_u16(vld1_u16(sums + LANES * i), added));
        }
    }
}

void ingle_nearest_neon(nearest_kernels *table) {
    table->find = find;
    table->project = project;
}

#endif
