#include "kernels/neon.h"
#include "kernels/planes.h"

#ifdef HAVE_NEON

enum { LANES = 16 };

static void write_row(uint8_t *to, const uint8_t *from, int count, const plane_write *how) {
    if (count < LANES) {
        ingle_planes_write(to, from, count, how);
        return;
    }
    uint8x16_t low = vld1q_u8(how->low), high = vld1q_u8(how->high), mask = vdupq_n_u8(how->mask);
    uint8x16_t fixed_mask = vdupq_n_u8(how->fixed_mask), fixed_bits = vdupq_n_u8(how->fixed_bits);
    uint8x16_t key = vdupq_n_u8(how->key), key_mask = vdupq_n_u8(how->keyed ? 0 : how->mask);
    for (int next = 0; next < count; next += LANES) {
        int x = next < count - LANES ? next : count - LANES;
        uint8x16_t values = vld1q_u8(from + x), old = vld1q_u8(to + x);
        uint8x16_t bits = vorrq_u8(vqtbl1q_u8(low, vandq_u8(values, vdupq_n_u8(15))),
                                   vqtbl1q_u8(high, vshrq_n_u8(values, 4)));
        uint8x16_t chosen = vandq_u8(vceqq_u8(vandq_u8(old, fixed_mask), fixed_bits),
                                     vbslq_u8(vceqq_u8(values, key), key_mask, mask));
        vst1q_u8(to + x, vbslq_u8(chosen, bits, old));
    }
}

void ingle_planes_neon(planes_kernels *table) {
    table->write = write_row;
}

#endif
