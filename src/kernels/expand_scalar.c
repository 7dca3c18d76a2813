#include <string.h>

#include "kernels/expand.h"

static void expand_row(uint8_t *to, const uint8_t *from, int count, const color_table *table) {
    for (int x = 0; x < count; x++) memcpy(to + 4 * x, &table->colors[from[x]], 4);
}

static void expand_scaled(uint8_t *to, ptrdiff_t stride, const uint8_t *from, int count, int scale,
                          const color_table *table) {
    for (int x = 0; x < count; x++) {
        uint32_t color = table->colors[from[x]];
        for (int i = 0; i < scale; i++) memcpy(to + 4 * (x * scale + i), &color, 4);
    }
    for (int y = 1; y < scale; y++) memcpy(to + y * stride, to, (size_t)count * (size_t)scale * 4);
}

void ingle_expand_scalar(expand_kernels *table) {
    table->row = expand_row;
    table->scaled = expand_scaled;
}
