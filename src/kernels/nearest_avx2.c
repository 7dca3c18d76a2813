#include <string.h>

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
        // Indices only grow, so the maximum keeps that of the latest centre that was nearer.
        found = _mm256_max_epu32(found, indices & _mm256_cmpgt_epi32(least, sums));
        least = _mm256_min_epu32(least, sums);
    }
    __m256i best = least_lane(least);
    found = least_lane(found | _mm256_cmpgt_epi32(least, best));
    return (match){_mm256_cvtsi256_si32(found), (uint32_t)_mm256_cvtsi256_si32(best)};
}

AVX2 static ALWAYS_INLINE __m256i add_pairs(__m256i sums, const __m256i *pairs,
                                            const int16_t *block, int first, int end) {
    for (ptrdiff_t i = first; i < end; i++) {
        __m256i apart = _mm256_sub_epi16(pairs[i], load32(block + i * 2 * CENTER_BLOCK));
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(apart, apart));
    }
    return sums;
}

/// `search` for FEATURES components and at most 256 centres. Features come in order of importance,
/// so the distance over the first few rules out most blocks.
AVX2 static match search_features(const uint8_t *vector, const int16_t *codebook, int blocks) {
    enum { PAIRS = FEATURES / 2, LEADING = 4 };
    __m256i pairs[PAIRS], best = _mm256_set1_epi32(INT32_MAX);
    for (int i = 0; i < PAIRS; i++)
        pairs[i] = _mm256_set1_epi32((int)component_pair(vector, FEATURES, 2 * i));
    const __m256i lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    for (int block = 0; block < blocks; block++, codebook += block_size(FEATURES)) {
        // A distance takes 21 bits, so it and its index are compared as one number.
        __m256i sums = add_pairs(_mm256_setzero_si256(), pairs, codebook, 0, LEADING);
        if (!_mm256_movemask_epi8(_mm256_cmpgt_epi32(best, _mm256_slli_epi32(sums, 8)))) continue;
        sums = _mm256_slli_epi32(add_pairs(sums, pairs, codebook, LEADING, PAIRS), 8);
        best = _mm256_min_epu32(best,
                                least_lane(sums | lanes | _mm256_set1_epi32(block * CENTER_BLOCK)));
    }
    int found = _mm256_cvtsi256_si32(best);
    return (match){found & 255, (uint32_t)found >> 8};
}

AVX2 static match find(const uint8_t *vector, int dimension, const int16_t *codebook, int blocks) {
    if (dimension == FEATURES && blocks * CENTER_BLOCK <= 256)
        return search_features(vector, codebook, blocks);
    return dimension == 4 ? search(vector, 4, codebook, blocks)
                          : search(vector, dimension, codebook, blocks);
}

AVX2 static void project(uint16_t *sums, int count, const uint8_t *const *frames, int frame_count,
                         const int16_t *weights, int shift) {
    const __m256i low_bytes = _mm256_set1_epi16(255), low_halves = _mm256_set1_epi32(0xffff);
    const __m256i half = _mm256_set1_epi32(1 << (shift - 1));
    const __m128i bits = _mm_cvtsi32_si128(shift);
    for (ptrdiff_t pixel = 0; pixel < count; pixel++, sums += FEATURES) {
        __m256i totals[4] = {half, half, half, half};
        for (int frame = 0; frame < frame_count; frame++) {
            int color;
            memcpy(&color, frames[frame] + 4 * pixel, sizeof color);
            __m256i all = _mm256_set1_epi32(color);
            __m256i red_blue = all & low_bytes, green_alpha = _mm256_srli_epi16(all, 8);
            const int16_t *pairs = weights + weight_place(frame, 0, 0);
            for (int i = 0; i < 4; i++) {
                __m256i sum = _mm256_add_epi32(
                    _mm256_madd_epi16(red_blue, load32(pairs + weight_place(0, 0, 8 * i))),
                    _mm256_madd_epi16(green_alpha, load32(pairs + weight_place(0, 1, 8 * i))));
                totals[i] = _mm256_add_epi32(totals[i], sum);
            }
        }
        for (ptrdiff_t i = 0; i < 4; i += 2) {
            __m256i packed =
                _mm256_packus_epi32(_mm256_srl_epi32(totals[i], bits) & low_halves,
                                    _mm256_srl_epi32(totals[i + 1], bits) & low_halves);
            packed = _mm256_permute4x64_epi64(packed, 0xd8);
            store32(sums + 8 * i, _mm256_add_epi16(load32(sums + 8 * i), packed));
        }
    }
}

void ingle_nearest_avx2(nearest_kernels *table) {
    table->find = find;
    table->project = project;
}

#endif
