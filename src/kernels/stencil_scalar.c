#include "kernels/stencil.h"

void ingle_stencil_row(uint8_t *to, const uint8_t *const *taps, int tap_count, int count,
                       uint8_t decay) {
    for (int x = 0; x < count; x++) {
        int sum = 0;
        for (int tap = 0; tap < tap_count; tap++) sum += taps[tap][x];
        int heat = sum / tap_count - decay;
        to[x] = (uint8_t)(heat > 0 ? heat : 0);
    }
}

void ingle_stencil_scalar(stencil_kernels *table) {
    table->row = ingle_stencil_row;
}
