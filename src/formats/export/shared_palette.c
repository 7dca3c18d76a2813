#include "shared_palette.h"

#include "core/numbers.h"

static int free_entry(const shared_palette *shared) {
    for (int i = 0; i < 256; i++)
        if (!shared->taken[i]) return i;
    return -1;
}

uint8_t ingle_shared_palette_take(shared_palette *shared, ingle_color color, uint8_t wanted) {
    int entry = wanted;
    if (!ingle_color_equal(shared->palette.colors[wanted], color)) {
        entry = color_find(&shared->taken_colors, color);
        if (entry < 0) entry = shared->taken[wanted] ? free_entry(shared) : wanted;
    }
    shared->overflowed |= entry < 0;
    if (shared->overflowed) return 0;
    shared->palette.colors[entry] = color;
    shared->taken[entry] = true;
    shared->count = max_int(shared->count, entry + 1);
    color_add(&shared->taken_colors, color, entry);
    return (uint8_t)entry;
}

bool ingle_shared_palette_can_clear(const shared_palette *shared, const ingle_palette *palette) {
    if (shared->overflowed || color_find(&shared->taken_colors, (ingle_color){0}) >= 0) return true;
    color_map colors = shared->taken_colors;
    int needed = 0;
    for (int i = 0; i < 256; i++)
        needed += shared->taken[i] + (color_add(&colors, palette->colors[i], 256 + i) == 256 + i);
    return needed < 256;
}

void ingle_shared_palette_map(shared_palette *shared, ingle_surface surface,
                              const ingle_palette *palette, uint8_t map[256]) {
    if (!shared->begun) shared->palette = *palette;
    shared->begun = true;
    memset(map, 0, 256);
    if (shared->overflowed) return;
    ingle_index_set used = ingle_surface_indices(surface);
    for (int i = 0; i < 256; i++) {
        if (!ingle_index_set_has(&used, (uint8_t)i)) continue;
        map[i] = ingle_shared_palette_take(shared, palette->colors[i], (uint8_t)i);
        shared->renumbered |= map[i] != i;
    }
}

void ingle_shared_palette_index(shared_palette *shared, const ingle_color *colors, size_t count,
                                uint8_t *indices) {
    shared->begun = true;
    for (size_t i = 0; i < count && !shared->overflowed; i++) {
        int entry = color_find(&shared->taken_colors, colors[i]);
        indices[i] = entry < 0 ? ingle_shared_palette_take(shared, colors[i], 0) : (uint8_t)entry;
    }
}
