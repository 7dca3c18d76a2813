// Keeping what an indexed tileset has besides its colours: its indices, and the ranges that cycle.

#include "formats/tiled/loader.h"

static void pin(tiled_image *image, int index, int entry) {
    ingle_index_set_add(&image->pinned, (uint8_t)index);
    image->entries[index] = (uint8_t)entry;
}

static bool ranges_equal(const ingle_range *a, const ingle_range *b) {
    if (a->low != b->low || a->high != b->high || a->rate.num != b->rate.num ||
        a->rate.den != b->rate.den || a->mode != b->mode || a->cell_count != b->cell_count)
        return false;
    for (int i = 0; i < a->cell_count; i++)
        if (a->cells[i].index != b->cells[i].index ||
            !ingle_color_equal(a->cells[i].color, b->cells[i].color))
            return false;
    return true;
}

/// Whether two pictures cycle the same colours, those of `moving`, in the same way.
static bool cycle_alike(const ingle_picture *a, const ingle_picture *b,
                        const ingle_index_set *moving) {
    bool alike = a->ranges.count == b->ranges.count;
    for (int i = 0; alike && i < a->ranges.count; i++)
        alike = ranges_equal(&a->ranges.items[i], &b->ranges.items[i]);
    for (int index = 0; alike && index < 256; index++)
        alike = !ingle_index_set_has(moving, (uint8_t)index) ||
                ingle_color_equal(a->palette.colors[index], b->palette.colors[index]);
    return alike;
}

/// Pictures that were drawn with one palette share their ranges. Says whether `image` does.
static bool share_ranges(const loader *in, tiled_image *image, const ingle_index_set *moving) {
    for (int i = 0; i < in->images.count; i++) {
        const tiled_image *other = &in->images.items[i];
        if (!other->cycles || !cycle_alike(&image->picture, &other->picture, moving)) continue;
        for (int index = 0; index < 256; index++)
            if (ingle_index_set_has(moving, (uint8_t)index))
                pin(image, index, other->entries[index]);
        return true;
    }
    return false;
}

/// Reserves entries for `moving`: their own if all are free, and otherwise the highest that are.
static bool reserve(ingle_merger *merger, tiled_image *image, const ingle_index_set *moving,
                    int spare) {
    int room = 0;
    bool in_place = true;
    for (int index = 0; index < 256; index++) {
        bool moves = ingle_index_set_has(moving, (uint8_t)index);
        room += is_free_entry(merger, index) - moves;
        in_place &= !moves || is_free_entry(merger, index);
    }
    if (room < spare) return false;
    for (int index = 255, entry = 255; index >= 0; index--) {
        if (!ingle_index_set_has(moving, (uint8_t)index)) continue;
        if (in_place) entry = index;
        while (!is_free_entry(merger, entry)) entry--;
        ingle_index_set_add(&merger->reserved, (uint8_t)entry);
        merger->palette.colors[entry] = image->picture.palette.colors[index];
        pin(image, index, entry);
    }
    return true;
}

/// Gives the map a range at the entries that `image` has for it, as cells if they lie apart.
static ingle_status add_range(loader *in, const tiled_image *image, ingle_range range) {
    ingle_cell cells[256];
    int length = ingle_range_length(&range), low = 255, high = 0;
    for (int i = 0; i < length; i++) {
        cells[i] = range.cells ? range.cells[i] : (ingle_cell){.index = range.low + i};
        if (cells[i].index < 0) continue;
        cells[i].index = image->entries[cells[i].index];
        low = min_int(low, cells[i].index);
        high = max_int(high, cells[i].index);
    }
    if (!length) return INGLE_OK;
    if (range.cells || high - low + 1 != length) {
        range.cells = cells;
        range.cell_count = length;
    }
    range.low = low;
    range.high = high;
    return ingle_picture_add_range(&in->out->cycling, &range, in->report);
}

ingle_status ingle_tiled_pin_ranges(loader *in, tiled_image *image, int spare) {
    ingle_ranges ranges = image->picture.ranges;
    if (image->cycles || !ranges.count) return INGLE_OK;
    ingle_index_set moving = ingle_ranges_entries(ranges);
    image->cycles = share_ranges(in, image, &moving);
    if (image->cycles || in->out->cycling.ranges.count + ranges.count > INGLE_MAX_RANGES)
        return INGLE_OK;
    image->cycles = reserve(&in->out->map.merger, image, &moving, spare);
    ingle_status status = INGLE_OK;
    for (int i = 0; image->cycles && i < ranges.count && !status; i++)
        status = add_range(in, image, ranges.items[i]);
    return status;
}

static bool is_waiting(const tiled_image *image, int index) {
    return ingle_index_set_has(&image->used, (uint8_t)index) &&
           !ingle_index_set_has(&image->pinned, (uint8_t)index);
}

/// An index that shows is opaque, though its entry may be partly clear and stippled.
static ingle_color shown_color(const tiled_image *image, int index) {
    ingle_color color = image->picture.palette.colors[index];
    color.a = 255;
    return color;
}

static bool can_stay(const ingle_merger *merger, const tiled_image *image, int index) {
    return is_free_entry(merger, index) ||
           (ingle_index_set_has(&merger->taken, (uint8_t)index) &&
            ingle_color_equal(merger->palette.colors[index], shown_color(image, index)));
}

void ingle_tiled_pin_indices(loader *in, tiled_image *image) {
    ingle_merger *merger = &in->out->map.merger;
    // Keeping only some would be of use to nobody, and could spend two entries on one colour.
    for (int index = 0; index < 256 && !image->kept; index++)
        if (is_waiting(image, index) && !can_stay(merger, image, index)) return;
    image->kept = true;
    for (int index = 0; index < image->picture.color_count; index++) {
        if (is_waiting(image, index) && can_stay(merger, image, index)) {
            ingle_index_set_add(&merger->taken, (uint8_t)index);
            merger->palette.colors[index] = shown_color(image, index);
            pin(image, index, index);
        } else if (!merger->keyed && !image->picture.palette.colors[index].a &&
                   is_free_entry(merger, index)) {
            merger->keyed = true;
            merger->key = (uint8_t)index;
            merger->palette.colors[index] = (ingle_color){0};
        }
    }
}
