#include <string.h>

#include "kernels/kernels.h"

void ingle_color_table_fill(color_table *table, const ingle_palette *palette, ingle_order order) {
    if (order == INGLE_RGBA) {
        memcpy(table->colors, palette->colors, sizeof palette->colors);
        return;
    }
    for (int index = 0; index < 256; index++) {
        ingle_color color = palette->colors[index];
        memcpy(&table->colors[index], (uint8_t[]){color.b, color.g, color.r, color.a}, 4);
    }
}

void ingle_expand_with(const color_table *table, ingle_surface source, uint8_t *to,
                       ptrdiff_t stride, int scale) {
    const expand_kernels *expand = &ingle_kernels()->expand;
    for (int y = 0; y < source.height; y++) {
        const uint8_t *from = ingle_surface_row(source, y);
        if (scale == 1)
            expand->row(to + y * stride, from, source.width, table);
        else
            expand->scaled(to + y * scale * stride, stride, from, source.width, scale, table);
    }
}

ingle_status ingle_expand(const ingle_expand_desc *desc) {
    if (!desc || !desc->palette || desc->scale < 0 || (unsigned)desc->order > INGLE_BGRA)
        return INGLE_INVALID;
    int scale = desc->scale ? desc->scale : 1;
    int64_t width = (int64_t)desc->source.width * scale;
    if (width > INGLE_MAX_SIDE || (int64_t)desc->source.height * scale > INGLE_MAX_SIDE)
        return INGLE_TOO_LARGE;
    if (!ingle_surface_valid(desc->source)) return INGLE_INVALID;
    if (!width || !desc->source.height) return INGLE_OK;
    ptrdiff_t stride = desc->stride ? desc->stride : (ptrdiff_t)width * 4;
    if (!desc->pixels || (stride < width * 4 && stride > -width * 4)) return INGLE_INVALID;

    color_table table;
    ingle_color_table_fill(&table, desc->palette, desc->order);
    ingle_expand_with(&table, desc->source, desc->pixels, stride, scale);
    return INGLE_OK;
}
