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

void ingle_nearest_scalar(nearest_kernels *table) {
    table->find = find;
}
