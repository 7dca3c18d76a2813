// True colour of few colours becomes indices without loss.

#include <ingle/formats/files.h>

#include <string.h>

enum { SLOT_BITS = 10, SLOTS = 1 << SLOT_BITS };

typedef struct {
    uint32_t keys[SLOTS];
    uint16_t places[SLOTS];  ///< The entry plus 1, or 0 in an empty slot.
    ingle_palette palette;
    int count;
} color_table;

static uint32_t key_of(ingle_color color) {
    uint32_t key;
    memcpy(&key, &color, sizeof key);
    return key;
}

/// The entry of `color`, which is added if it is new; -1 if there is no room.
static int entry_of(color_table *table, ingle_color color) {
    if (!color.a) color = (ingle_color){0};
    uint32_t key = key_of(color), slot = key * UINT32_C(0x9e3779b1) >> (32 - SLOT_BITS);
    while (table->places[slot] && table->keys[slot] != key) slot = (slot + 1) % SLOTS;
    if (!table->places[slot]) {
        if (table->count == 256) return -1;
        table->palette.colors[table->count++] = color;
        table->keys[slot] = key;
        table->places[slot] = (uint16_t)table->count;
    }
    return table->places[slot] - 1;
}

bool ingle_index_exactly(const ingle_color *pixels, ingle_picture *picture) {
    color_table table = {0};
    ingle_palette_clear(&table.palette);
    for (int y = 0; y < picture->surface.height; y++) {
        uint8_t *row = ingle_surface_row(picture->surface, y);
        for (int x = 0, entry = 0; x < picture->surface.width; x++, pixels++) {
            if (!x || key_of(*pixels) != key_of(pixels[-1])) entry = entry_of(&table, *pixels);
            if (entry < 0) return false;
            row[x] = (uint8_t)entry;
        }
    }
    picture->palette = table.palette;
    picture->color_count = table.count;
    return true;
}
