// True colour of few colours becomes indices without loss.

#include <ingle/core/reduce.h>

#include "core/color_map.h"

typedef struct {
    color_map entries;
    ingle_palette palette;
    int count;
} color_table;

/// The entry of `color`, which is added if it is new; -1 if there is no room.
static int entry_of(color_table *table, ingle_color color) {
    if (!color.a) color = (ingle_color){0};
    int entry = color_add(&table->entries, color, table->count);
    if (entry < table->count) return entry;
    if (entry == 256) return -1;
    table->palette.colors[table->count++] = color;
    return entry;
}

bool ingle_index_exactly(const ingle_color *pixels, ingle_picture *picture) {
    color_table table = {0};
    ingle_palette_clear(&table.palette);
    for (int y = 0; y < picture->surface.height; y++) {
        uint8_t *row = ingle_surface_row(picture->surface, y);
        for (int x = 0, entry = 0; x < picture->surface.width; x++, pixels++) {
            if (!x || !ingle_color_equal(*pixels, pixels[-1])) entry = entry_of(&table, *pixels);
            if (entry < 0) return false;
            row[x] = (uint8_t)entry;
        }
    }
    picture->palette = table.palette;
    picture->color_count = table.count;
    return true;
}
