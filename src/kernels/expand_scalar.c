#include "kernels/expand.h"

static void fill_table(color_table *table, const ingle_palette *palette, ingle_order order) {
    for (int index = 0; index < 256; index++) {
        ingle_color color = palette->colors[index];
        uint8_t bytes[] = {order == INGLE_RGBA ? color.r : color.b, color.g,
                           order == INGLE_RGBA ? color.b : color.r, color.a};
        memcpy(&table->colors[index], bytes, 4);
        for (int i = 0; i < 4; i++) table->channels[i][index] = bytes[i];
    }
}

static void plain(const pixel_block *block, const color_table *table, bool stream) {
    (void)stream;
    pixel_block b = *block;
    for (int y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * b.to_stride;
        const uint8_t *from = b.from + y * b.from_stride;
        // Unrolled by hand, or GCC makes vectors of it that are three times slower.
        ptrdiff_t x = 0;
        for (; x + 4 <= b.width; x += 4) expand_singly(to + 4 * x, from + x, 4, table);
        expand_singly(to + 4 * x, from + x, b.width & 3, table);
    }
}

void ingle_expand_scaled(const pixel_block *block, const color_table *table, int scale,
                         bool stream) {
    (void)stream;
    pixel_block b = *block;
    for (int y = 0; y < b.height; y++) {
        uint8_t *to = b.to + y * scale * b.to_stride;
        for (int x = 0; x < b.width; x++) {
            uint32_t color = table->colors[b.from[y * b.from_stride + x]];
            for (int i = 0; i < scale; i++) memcpy(to + 4 * (x * scale + i), &color, 4);
        }
        repeat_row(to, b.to_stride, b.width, scale);
    }
}

static void brief(const pixel_block *block, const ingle_palette *palette, ingle_order order) {
    pixel_block b = *block;
    for (int y = 0; y < b.height; y++) {
        for (int x = 0; x < b.width; x++) {
            ingle_color color = palette->colors[b.from[y * b.from_stride + x]];
            if (order == INGLE_BGRA) color = (ingle_color){color.b, color.g, color.r, color.a};
            memcpy(b.to + y * b.to_stride + 4 * x, &color, 4);
        }
    }
}

void ingle_expand_scalar(expand_kernels *table) {
    *table = (expand_kernels){fill_table, plain, ingle_expand_scaled, brief};
}
