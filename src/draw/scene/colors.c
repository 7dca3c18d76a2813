// Colour changes, and the bands of palettes that they give a frame.

#include <string.h>

#include "draw/scene/scene.h"

static int count_of(ingle_span span) {
    return span.count ? span.count : 256 - span.first;
}

/// The row on which a change takes effect. Rows below the tallest possible screen all count as one.
static int row_of(const held_change *change) {
    return clamp_int(change->top, 0, INGLE_MAX_SIDE);
}

static int compare_changes(const void *first, const void *second) {
    const held_change *a = first, *b = second;
    if (a->top != b->top) return a->top < b->top ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/// Makes room for the changes and for their bands, so that posing cannot fail.
static bool make_room(color_changes *held, int count, int64_t colors) {
    int bands = min_int(count, INGLE_MAX_SIDE);
    return colors <= INT_MAX && LIST_RESERVE(held->changes, count - held->changes.count) &&
           LIST_RESERVE(held->colors, (int)colors - held->colors.count) &&
           (bands <= held->bands.room || LIST_RESERVE(held->spare, bands));
}

ingle_status ingle_scene_set_color_changes(ingle_scene *scene, const ingle_color_change *changes,
                                           int count) {
    if (count < 0 || (count && !changes))
        return ingle_note_failure(INGLE_INVALID, "colour changes need an array and its count");
    int64_t colors = 0;
    bool in_order = true;
    for (int i = 0; i < count; i++) {
        ingle_span span = changes[i].entries;
        if (span.first < 0 || span.first > 255 || span.count < 0 || span.count > 256 - span.first)
            return ingle_note_failure(INGLE_INVALID, "a colour change's entries are out of range");
        if (changes[i].colors) colors += count_of(span);
        if (i && changes[i].top < changes[i - 1].top) in_order = false;
    }
    color_changes *held = &scene->recoloring;
    if (!make_room(held, count, colors))
        return ingle_note_failure(INGLE_NO_MEMORY, "out of memory");
    held->changes.count = count;
    held->colors.count = 0;
    for (int i = 0; i < count; i++) {
        ingle_span span = {changes[i].entries.first, count_of(changes[i].entries)};
        held->changes.items[i] =
            (held_change){changes[i].top, i, span, changes[i].colors ? held->colors.count : -1};
        if (!changes[i].colors) continue;
        memcpy(held->colors.items + held->colors.count, changes[i].colors,
               (size_t)span.count * sizeof(ingle_color));
        held->colors.count += span.count;
    }
    if (!in_order) qsort(held->changes.items, (size_t)count, sizeof(held_change), compare_changes);
    return INGLE_OK;
}

/// Moves the bands into the larger list that `make_room` set aside. That could not be done earlier,
/// since the last frame still pointed to them.
static void take_up_spare(color_changes *held) {
    if (!held->spare.items) return;
    held->spare.count = held->bands.count;
    if (held->bands.count)
        memcpy(held->spare.items, held->bands.items,
               (size_t)held->bands.count * sizeof(ingle_band));
    free(held->bands.items);
    held->bands = held->spare;
    held->spare = (band_list){0};
}

/// Sets band `index`, and says whether the last frame had one there that began on the same row.
static bool set_band(ingle_scene *scene, int index, int top, const ingle_palette *palette) {
    ingle_band *band = &scene->recoloring.bands.items[index];
    if (index >= scene->recoloring.bands.count || band->top != top) {
        *band = (ingle_band){top, *palette};
        return false;
    }
    if (memcmp(&band->palette, palette, sizeof *palette) == 0) return true;
    ingle_index_set_join(&scene->damage.colors, ingle_palette_update(&band->palette, palette));
    return true;
}

bool ingle_scene_band(ingle_scene *scene, ingle_frame *frame) {
    color_changes *held = &scene->recoloring;
    if (!held->changes.count && !held->bands.count) return true;
    take_up_spare(held);
    ingle_palette palette = scene->palette;
    bool same_rows = true;
    int count = 0;
    for (int i = 0; i < held->changes.count; i++) {
        const held_change *change = &held->changes.items[i];
        if (row_of(change) >= scene->height) break;
        memcpy(palette.colors + change->entries.first,
               change->colors < 0 ? scene->palette.colors + change->entries.first
                                  : held->colors.items + change->colors,
               (size_t)change->entries.count * sizeof(ingle_color));
        if (i + 1 == held->changes.count || row_of(change + 1) != row_of(change))
            same_rows &= set_band(scene, count++, row_of(change), &palette);
    }
    // Changes that have all slid off the bottom leave the form of the frames as it was.
    if (held->changes.count && !count) same_rows = set_band(scene, count++, 0, &palette);
    same_rows &= count == held->bands.count;
    held->bands.count = count;
    frame->bands = (ingle_bands){count ? held->bands.items : NULL, count};
    return same_rows;
}
