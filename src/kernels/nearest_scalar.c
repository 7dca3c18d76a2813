#include "kernels/nearest.h"

static ALWAYS_INLINE match search(const uint8_t *vector, int dimension, const int16_t *codebook,
                                  int blocks) {
    match best = {0, UINT32_MAX};
    for (int block = 0; block < blocks; block++, codebook += block_size(dimension)) {
        for (int lane = 0; lane < CENTER_BLOCK; lane++) {
            uint32_t distance = 0;
            for (int axis = 0; axis < dimension; axis++) {
                int apart = vector[axis] - codebook[codebook_place(dimension, lane, axis)];
                distance += (uint32_t)(apart * apart);
            }
            if (distance < best.distance) best = (match){block * CENTER_BLOCK + lane, distance};
        }
    }
    return best;
}

static match find(const uint8_t *vector, int dimension, const int16_t *codebook, int blocks) {
    return dimension == 4 ? search(vector, 4, codebook, blocks)
                          : search(vector, dimension, codebook, blocks);
}

static void project(uint16_t *sums, int count, const uint8_t *const *frames, int frame_count,
                    const int16_t *weights, int shift) {
    for (ptrdiff_t pixel = 0; pixel < count; pixel++, sums += FEATURES) {
        int32_t totals[FEATURES] = {0};
        for (int frame = 0; frame < frame_count; frame++) {
            const uint8_t *color = frames[frame] + 4 * pixel;
            for (int channel = 0; channel < 2; channel++) {
                const int16_t *pairs = weights + weight_place(frame, channel, 0);
                for (ptrdiff_t i = 0; i < FEATURES; i++)
                    totals[i] +=
                        color[channel] * pairs[2 * i] + color[channel + 2] * pairs[2 * i + 1];
            }
        }
        for (int i = 0; i < FEATURES; i++)
            sums[i] = (uint16_t)(sums[i] + (((uint32_t)totals[i] + (1u << (shift - 1))) >> shift));
    }
}

void ingle_nearest_scalar(nearest_kernels *table) {
    table->find = find;
    table->project = project;
}
