// Finding a colour among others.

#ifndef INGLE_COLOR_MAP_H
#define INGLE_COLOR_MAP_H

#include <ingle/core/color.h>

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

#endif
