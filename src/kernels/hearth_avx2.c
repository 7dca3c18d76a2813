#include "kernels/avx2.h"
#include "kernels/hearth.h"

#ifdef HAVE_AVX2

#include <string.h>

#define VECTOR AVX2
enum { LANES = 16 };
typedef __m256i lanes;

#define splat _mm256_set1_epi16
#define load load32
#define store store32
#define add _mm256_add_epi16
#define add_clamped _mm256_adds_epi16
#define subtract _mm256_sub_epi16
#define excess _mm256_subs_epu16
#define scaled _mm256_mulhrs_epi16
#define least _mm256_min_epi16
#define most _mm256_max_epi16
#define both _mm256_and_si256
#define shift_left _mm256_slli_epi16
#define any_set(cells) (!_mm256_testz_si256(cells, cells))

static ALWAYS_INLINE AVX2 lanes choose(lanes value, lanes bit, lanes if_set, lanes if_clear) {
    return _mm256_blendv_epi8(if_clear, if_set, _mm256_cmpeq_epi16(both(value, bit), bit));
}

static ALWAYS_INLINE AVX2 void store_indices(uint8_t *to, lanes light) {
    light = _mm256_srli_epi16(light, 7);
    store16(to,
            _mm_packus_epi16(_mm256_castsi256_si128(light), _mm256_extracti128_si256(light, 1)));
}

static ALWAYS_INLINE AVX2 lanes four_everywhere(const int16_t *from) {
    long long four;
    memcpy(&four, from, sizeof four);
    return _mm256_set1_epi64x(four);
}

/// Two half sums for each of four cells. Broadcasts and blends keep off the busy shuffle port.
static ALWAYS_INLINE AVX2 lanes half_sums(const int16_t *from, const int32_t *firsts,
                                          const spline_weights *weights) {
    lanes low = _mm256_blend_epi32(four_everywhere(from + firsts[0]),
                                   four_everywhere(from + firsts[1]), 0x0c);
    lanes high = _mm256_blend_epi32(four_everywhere(from + firsts[2]),
                                    four_everywhere(from + firsts[3]), 0xc0);
    return _mm256_madd_epi16(_mm256_blend_epi32(low, high, 0xf0), load(weights));
}

static ALWAYS_INLINE AVX2 lanes weigh_fours(const int16_t *from, const int32_t *firsts,
                                            const spline_weights *weights) {
    lanes sums[2];
    for (int i = 0; i < 2; i++, firsts += 8, weights += 8)
        sums[i] = _mm256_srai_epi32(_mm256_hadd_epi32(half_sums(from, firsts, weights),
                                                      half_sums(from, firsts + 4, weights + 4)),
                                    15);
    return _mm256_permutevar8x32_epi32(_mm256_packs_epi32(sums[0], sums[1]),
                                       _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

#include "kernels/hearth_vector.h"

void ingle_hearth_avx2(hearth_kernels *table) {
    *table = vector_kernels;
}

#endif
