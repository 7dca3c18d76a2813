#include "kernels/hearth.h"
#include "kernels/neon.h"

#ifdef HAVE_NEON

#define VECTOR
enum { LANES = 8 };
typedef int16x8_t lanes;

#define splat vdupq_n_s16
#define load vld1q_s16
#define store vst1q_s16
#define add vaddq_s16
#define add_clamped vqaddq_s16
#define subtract vsubq_s16
#define scaled vqrdmulhq_s16
#define least vminq_s16
#define most vmaxq_s16
#define both vandq_s16
#define shift_left vshlq_n_s16
#define any_set(cells) (vmaxvq_s16(cells) != 0)
#define choose(value, bit, if_set, if_clear) vbslq_s16(vtstq_s16(value, bit), if_set, if_clear)
#define store_indices(to, light) vst1_u8(to, vqshrun_n_s16(light, 7))

static ALWAYS_INLINE lanes excess(lanes value, lanes over) {
    return vreinterpretq_s16_u16(
        vqsubq_u16(vreinterpretq_u16_s16(value), vreinterpretq_u16_s16(over)));
}

static ALWAYS_INLINE lanes weigh_fours(const int16_t *from, const int32_t *firsts,
                                       const spline_weights *weights) {
    int32x4_t sums[LANES];
    for (int i = 0; i < LANES; i++)
        sums[i] = vmull_s16(vld1_s16(from + firsts[i]), vld1_s16(weights[i].of));
    for (int count = LANES / 2; count >= 2; count /= 2)
        for (int i = 0; i < count; i++) sums[i] = vpaddq_s32(sums[2 * i], sums[2 * i + 1]);
    return vcombine_s16(vqshrn_n_s32(sums[0], 15), vqshrn_n_s32(sums[1], 15));
}

#include "kernels/hearth_vector.h"

void ingle_hearth_neon(hearth_kernels *table) {
    *table = vector_kernels;
}

#endif
