// Renumbering and widening a row on its way to a compressor.

#ifndef INGLE_EXPORT_MAP_ROW_H
#define INGLE_EXPORT_MAP_ROW_H

#include <ingle/ingle.h>

#include <string.h>

/// Writes each of `count` indices `scale` times, through `table`. The rows must not overlap.
static inline void map_row(uint8_t *to, const uint8_t *from, int count, int scale,
                           const uint8_t *table) {
    if (scale == 1) {
        ingle_blit(&(ingle_blit_desc){
            .target = {to, count, 1, 0}, .source = {(uint8_t *)from, count, 1, 0}, .remap = table});
        return;
    }
    int x = 0;
    // Each store overshoots, and the next overwrites that.
    for (; scale <= 8 && x + 4 <= count; x++, to += scale) memset(to, table[from[x]], 8);
    for (; x < count; x++, to += scale) memset(to, table[from[x]], (size_t)scale);
}

/// Writes each of `count` RGBA pixels `scale` times. The rows must not overlap.
static inline void widen_colors(uint8_t *to, const uint8_t *from, int count, int scale) {
    for (int x = 0; x < count; x++, from += 4)
        for (int i = 0; i < scale; i++, to += 4) memcpy(to, from, 4);
}

#endif
