// The kernels of clustering: finding the centre nearest to a vector, and reducing a pixel's
// colours over time to a short vector.

#ifndef INGLE_KERNELS_NEAREST_H
#define INGLE_KERNELS_NEAREST_H

#include "kernels/target.h"

/// A codebook holds centres in blocks of this many. Within a block come the first two components
/// of each centre, then the next two of each, and so on; an odd dimension ends with a zero.
enum { CENTER_BLOCK = 8, MAX_DIMENSION = 32768 };

/// The number of axes onto which a pixel's colours over time are projected.
enum { FEATURES = 32 };

typedef struct {
    int index;
    uint32_t distance;  ///< Squared.
} match;

typedef struct {
    /// The first of the centres nearest to `vector`. Components are from 0 to 255.
    match (*find)(const uint8_t *vector, int dimension, const int16_t *codebook, int blocks);
    /// Each of `count` pixels has FEATURES `sums`. Adds to each sum the pixel's RGBA bytes in all
    /// of the `frames`, 8 at most, times that feature's `weights`. What is added is first shifted
    /// right by `shift`, from 1 to 15, and rounded. The sums wrap.
    void (*project)(uint16_t *sums, int count, const uint8_t *const *frames, int frame_count,
                    const int16_t *weights, int shift);
} nearest_kernels;

void ingle_nearest_scalar(nearest_kernels *table);
void ingle_nearest_avx2(nearest_kernels *table);
void ingle_nearest_neon(nearest_kernels *table);
void ingle_nearest_simd128(nearest_kernels *table);

/// How many 16-bit values a block of centres takes up.
static inline size_t block_size(int dimension) {
    return (size_t)(dimension + dimension % 2) * CENTER_BLOCK;
}

/// Where component `axis` of centre `index` lies in a codebook.
static inline size_t codebook_place(int dimension, int index, int axis) {
    return (size_t)(index / CENTER_BLOCK) * block_size(dimension) +
           (size_t)((axis / 2 * CENTER_BLOCK + index % CENTER_BLOCK) * 2 + axis % 2);
}

/// Where the weight of a frame's channel in `feature` lies: red and blue are paired for each
/// feature, and then green and alpha.
static inline size_t weight_place(int frame, int channel, int feature) {
    int place = ((frame * 2 + channel % 2) * FEATURES + feature) * 2 + channel / 2;
    return (size_t)place;
}

/// Components `axis` and `axis` + 1 as two 16-bit lanes.
static ALWAYS_INLINE uint32_t component_pair(const uint8_t *vector, int dimension, int axis) {
    return vector[axis] | (axis + 1 < dimension ? (uint32_t)vector[axis + 1] << 16 : 0);
}

#endif
