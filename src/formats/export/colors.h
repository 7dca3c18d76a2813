// Finding a colour among others, and other small work on colours that several kinds need.

#ifndef INGLE_EXPORT_COLORS_H
#define INGLE_EXPORT_COLORS_H

#include <ingle/ingle.h>

#include <string.h>

enum { COLOR_SLOTS = 1024 };

/// Numbers for up to 512 colours. All zeros is empty.
typedef struct {
    uint32_t keys[COLOR_SLOTS];
    int16_t numbers[COLOR_SLOTS];  ///< One more than the number; 0 marks a free slot.
} color_map;

static inline uint32_t color_key(ingle_color color) {
    uint32_t key;
    memcpy(&key, &color, sizeof key);
    return key;
}

static inline uint32_t color_slot(const color_map *map, ingle_color color) {
    uint32_t key = color_key(color), slot = key * UINT32_C(0x9e3779b1) >> 22;
    while (map->numbers[slot] && map->keys[slot] != key) slot = (slot + 1) % COLOR_SLOTS;
    return slot;
}

/// The number of `color`, or -1.
static inline int color_find(const color_map *map, ingle_color color) {
    return map->numbers[color_slot(map, color)] - 1;
}

/// Gives `color` the `number` unless it has one, and returns the one that it has.
static inline int color_add(color_map *map, ingle_color color, int number) {
    uint32_t slot = color_slot(map, color);
    if (!map->numbers[slot]) {
        map->keys[slot] = color_key(color);
        map->numbers[slot] = (int16_t)(number + 1);
    }
    return map->numbers[slot] - 1;
}

/// How `color` looks in a format that has no transparency.
static inline ingle_color over_black(ingle_color color) {
    return (ingle_color){(uint8_t)((color.r * color.a + 127) / 255),
                         (uint8_t)((color.g * color.a + 127) / 255),
                         (uint8_t)((color.b * color.a + 127) / 255), 255};
}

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

#endif
