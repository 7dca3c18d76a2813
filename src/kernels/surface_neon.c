#include "kernels/neon.h"
#include "kernels/surface.h"

#ifdef HAVE_NEON

static void pick(uint8_t *to, const uint8_t *from, const uint16_t *starts, const uint8_t *picks,
                 int groups) {
    for (ptrdiff_t i = 0; i < groups; i++)
        vst1q_u8(to + 16 * i, vqtbl1q_u8(vld1q_u8(from + starts[i]), vld1q_u8(picks + 16 * i)));
}

void ingle_surface_neon(surface_kernels *table) {
    table->pick = pick;
}

#endif
