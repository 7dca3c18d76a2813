// A small hash table from colours to numbers.

#ifndef INGLE_COLOR_MAP_H
#define INGLE_COLOR_MAP_H

#include <ingle/core/color.h>

#include <string.h>

enum { COLOR_SLOT_BITS = 10, COLOR_SLOTS = 1 << COLOR_SLOT_BITS };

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

/// A number of `bits` bits that depends on all of `color`.
static inline uint32_t color_hash(ingle_color color, int bits) {
    return color_key(color) * UINT32_C(0x9e3779b1) >> (32 - bits);
}

static inline uint32_t color_slot(const color_map *map, ingle_color color) {
    uint32_t key = color_key(color), slot = color_hash(color, COLOR_SLOT_BITS);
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
