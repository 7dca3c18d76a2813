#include "kernels/avx512.h"
#include "kernels/hearth.h"

#ifdef HAVE_AVX512

#include <string.h>

#define VECTOR AVX512
enum { LANES = 32 };
typedef __m512i lanes;

#define splat _mm512_set1_epi16
#define load _mm512_loadu_si512
#define store _mm512_storeu_si512
#define add _mm512_add_epi16
#define add_clamped _mm512_adds_epi16
#define subtract _mm512_sub_epi16
#define excess _mm512_subs_epu16
#define scaled _mm512_mulhrs_epi16
#define least _mm512_min_epi16
#define most _mm512_max_epi16
#define both _mm512_and_si512
#define shift_left _mm512_slli_epi16
#define any_set(cells) (_mm512_test_epi16_mask(cells, cells) != 0)
#define choose(value, bit, if_set, if_clear)                                                       \
    _mm512_mask_blend_epi16(_mm512_test_epi16_mask(value, bit), if_clear, if_set)
#define store_indices(to, light)                                                                   \
    _mm256_storeu_si256((void *)(to), _mm512_cvtepi16_epi8(_mm512_srli_epi16(light, 7)))

/// The sums for eight cells, each in the low half of 64 bits.
static ALWAYS_INLINE AVX512 lanes eight_sums(const int16_t *from, const int32_t *firsts,
                                             const spline_weights *weights) {
    lanes fours = _mm512_setzero_si512();
    for (int i = 0; i < 8; i++) {
        long long four;
        memcpy(&four, from + firsts[i], sizeof four);
        fours = _mm512_mask_set1_epi64(fours, (uint8_t)(1 << i), four);
    }
    lanes halves = _mm512_madd_epi16(fours, load(weights));
    return _mm512_add_epi32(halves, _mm512_srli_epi64(halves, 32));
}

static ALWAYS_INLINE AVX512 lanes weigh_fours(const int16_t *from, const int32_t *firsts,
                                              const spline_weights *weights) {
    // Packing takes four sums from each vector in turn, which `order` undoes.
    static const int32_t evens[16] = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    static const int64_t order[8] = {0, 2, 4, 6, 1, 3, 5, 7};
    lanes sums[2];
    for (int i = 0; i < 2; i++, firsts += 16, weights += 16)
        sums[i] = _mm512_srai_epi32(
            _mm512_permutex2var_epi32(eight_sums(from, firsts, weights), load(evens),
                                      eight_sums(from, firsts + 8, weights + 8)),
            15);
    return _mm512_permutexvar_epi64(load(order), _mm512_packs_epi32(sums[0], sums[1]));
}

#include "kernels/hearth_vector.h"

void ingle_hearth_avx512(hearth_kernels *table) {
    *table = vector_kernels;
}

#endif
