#include "kernels/surface.h"
#include "kernels/vector128.h"

#ifdef HAVE_128

static void pick(uint8_t *to, const uint8_t *from, const uint16_t *starts, const uint8_t *picks,
                 int groups) {
    for (ptrdiff_t i = 0; i < groups; i++)
        store16(to + 16 * i, shuffle(load16(from + starts[i]), load16(picks + 16 * i)));
}

void ingle_surface_128(surface_kernels *table) {
    table->pick = pick;
}

#endif
