#include "kernels/avx2.h"
#include "kernels/nearest.h"

#ifdef HAVE_AVX2

AVX2 static ALWAYS_INLINE __m256i distances(const uint8_t *vector, int dimension,
                                            const int16_t *block) {
    __m256i sums = _mm256_setzero_si256();
    for (int axis = 0; axis < dimension; axis += 2, block += (ptrdiff_t)2 * CENTER_BLOCK) {
        __m256i pair = _mm256_set1_epi32((int)component_pair(vector, dimension, axis));
        __m256i apart = _mm256_sub_epi16(pair, load32(block));
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(apart, apart));
    }
    return sums;
}

/// The least lane, in every lane.
AVX2 static ALWAYS_INLINE __m256i least_lane(__m256i values) {
    values = _mm256_min_epu32(values, _mm256_permute2x128_si256(values, values, 1));
    values = _mm256_min_epu32(values, _mm256_shuffle_epi32(values, 0x4e));
    return _mm256_min_epu32(values, _mm256_shuffle_epi32(values, 0xb1));
}

AVX2 static ALWAYS_INLINE match search(const uint8_t *vector, int dimension,
                                       const int16_t *codebook, int blocks) {
    __m256i indices = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), found = indices;
    __m256i least = distances(vector, dimension, codebook);
    for (int block = 1; block < blocks; block++) {
        codebook += block_size(dimension);
        indices = _mm256_add_epi32(indices, _mm256_set1_epi32(CENTER_BLOCK));
        __m256i sums = distances(vector, dimension, codebook);
        // Indices rise, so the latest improvement is the greatest.
        found = _mm256_max_epu32(found, indices & _mm256_cmpgt_epi32(least, sums));
        least = _mm256_min_epu32(least, sums);
    }
    __m256i best = least_lane(least);
    found = least_lane(found | _mm256_cmpgt_epi32(least, best));
    return (match){_mm256_cvtsi256_si32(found), (uint32_t)_mm256_cvtsi256_si32(best)};
}

AVX2 static match find(const uint8_t *vector, int dimension, const int16_t *codebook, int blocks) {
    return dimension == 4 ? search(vector, 4, codebook, blocks)
                          : search(vector, dimension, codebook, blocks);
}

void ingle_nearest_avx2(nearest_kernels *table) {
    table->find = find;
}

#endif
