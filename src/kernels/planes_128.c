#include "kernels/planes.h"
#include "kernels/vector128.h"

#ifdef HAVE_128

enum { LANES = 16 };

static void write_row(uint8_t *to, const uint8_t *from, int count, const plane_write *how) {
    if (count < LANES) {
        ingle_planes_write(to, from, count, how);
        return;
    }
    byte_lanes low = load16(how->low), high = load16(how->high), mask = splat_byte(how->mask);
    byte_lanes fixed_mask = splat_byte(how->fixed_mask), fixed_bits = splat_byte(how->fixed_bits);
    byte_lanes key = splat_byte(how->key), key_mask = splat_byte(how->keyed ? 0 : how->mask);
    for (int next = 0; next < count; next += LANES) {
        int x = next < count - LANES ? next : count - LANES;
        byte_lanes values = load16(from + x), old = load16(to + x);
        byte_lanes bits = shuffle(low, values & 15) | shuffle(high, values >> 4);
        byte_lanes chosen =
            equal(old & fixed_mask, fixed_bits) & choose_bits(equal(values, key), key_mask, mask);
        store16(to + x, choose_bits(chosen, bits, old));
    }
}

void ingle_planes_128(planes_kernels *table) {
    table->write = write_row;
}

#endif
