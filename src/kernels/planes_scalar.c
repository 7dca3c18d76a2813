#include "kernels/planes.h"

void ingle_planes_write(uint8_t *to, const uint8_t *from, int count, const plane_write *how) {
    // A copy, since for all the compiler knows `to` points into the original.
    const plane_write rule = *how;
    for (int x = 0; x < count; x++) {
        uint8_t value = from[x];
        if ((to[x] & rule.fixed_mask) != rule.fixed_bits) continue;
        if (rule.keyed && value == rule.key) continue;
        to[x] = (uint8_t)((to[x] & ~rule.mask) | rule.low[value & 15] | rule.high[value >> 4]);
    }
}

void ingle_planes_scalar(planes_kernels *table) {
    table->write = ingle_planes_write;
}
