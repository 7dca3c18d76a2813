#include <ingle/core/picture.h>

#include <stdlib.h>
#include <string.h>

ingle_status ingle_picture_alloc(int width, int height, ingle_picture *picture,
                                 ingle_report *report) {
    *picture = (ingle_picture){0};
    ingle_status status = ingle_surface_alloc(width, height, &picture->surface, report);
    if (status) return status;
    ingle_palette_clear(&picture->palette);
    picture->color_count = 256;
    return INGLE_OK;
}

static ingle_status copy_pixels(const ingle_picture *original, ingle_picture *copy,
                                ingle_report *report) {
    int width = original->surface.width, height = original->surface.height;
    if (!original->colors) {
        ingle_status status = ingle_surface_alloc(width, height, &copy->surface, report);
        if (!status) ingle_surface_stretch(copy->surface, original->surface);
        return status;
    }
    ingle_status status = ingle_size_check(width, height, report);
    if (status) return status;
    size_t size = (size_t)width * (size_t)height * sizeof *copy->colors;
    copy->colors = malloc(size);
    if (!copy->colors) return ingle_no_memory(report);
    memcpy(copy->colors, original->colors, size);
    copy->surface = (ingle_surface){.width = width, .height = height};
    return INGLE_OK;
}

ingle_status ingle_picture_copy(const ingle_picture *original, ingle_picture *copy,
                                ingle_report *report) {
    *copy = (ingle_picture){0};
    ingle_status status = copy_pixels(original, copy, report);
    if (status) return status;
    copy->palette = original->palette;
    copy->color_count = original->color_count;
    copy->aspect = original->aspect;
    copy->timeline.period = original->timeline.period;
    copy->timeline.loops = original->timeline.loops;
    status = ingle_picture_set_ranges(copy, original->ranges, report);
    if (!status) status = ingle_picture_set_bands(copy, original->bands, report);
    for (int i = 0; !status && i < original->timeline.count; i++)
        status = ingle_picture_add_key(copy, &original->timeline.keys[i], report);
    if (status) ingle_picture_free(copy);
    return status;
}

ingle_status ingle_picture_add_range(ingle_picture *picture, const ingle_range *range,
                                     ingle_report *report) {
    if (!ingle_range_length(range)) return INGLE_OK;
    int count = picture->ranges.count;
    if (count == INGLE_MAX_RANGES)
        return ingle_fail(report, INGLE_TOO_LARGE, "there are more than %d cycling ranges", count);
    ingle_range copy = *range;
    ingle_range *items =
        realloc((void *)picture->ranges.items, (size_t)(count + 1) * sizeof *items);
    if (!items) return ingle_no_memory(report);
    picture->ranges.items = items;
    if (copy.cells) {
        size_t size = (size_t)copy.cell_count * sizeof *copy.cells;
        ingle_cell *cells = malloc(size);
        if (!cells) return ingle_no_memory(report);
        copy.cells = memcpy(cells, copy.cells, size);
    }
    items[picture->ranges.count++] = copy;
    return INGLE_OK;
}

static void free_ranges(ingle_ranges *ranges) {
    for (int i = 0; i < ranges->count; i++) free((void *)ranges->items[i].cells);
    free((void *)ranges->items);
    *ranges = (ingle_ranges){0};
}

ingle_status ingle_picture_set_ranges(ingle_picture *picture, ingle_ranges ranges,
                                      ingle_report *report) {
    free_ranges(&picture->ranges);
    ingle_status status = INGLE_OK;
    for (int i = 0; !status && i < ranges.count; i++)
        status = ingle_picture_add_range(picture, &ranges.items[i], report);
    return status;
}

ingle_status ingle_picture_add_key(ingle_picture *picture, const ingle_palette_key *key,
                                   ingle_report *report) {
    ingle_timeline *timeline = &picture->timeline;
    ingle_palette_key *keys = (ingle_palette_key *)timeline->keys;
    int place = timeline->count;
    while (place && keys[place - 1].time >= key->time) place--;
    if (place == timeline->count || keys[place].time != key->time) {
        if (timeline->count == INGLE_MAX_KEYS)
            return ingle_fail(report, INGLE_TOO_LARGE, "the timeline has more than %d palettes",
                              INGLE_MAX_KEYS);
        keys = realloc(keys, (size_t)(timeline->count + 1) * sizeof *keys);
        if (!keys) return ingle_no_memory(report);
        memmove(keys + place + 1, keys + place, (size_t)(timeline->count++ - place) * sizeof *keys);
        timeline->keys = keys;
    }
    keys[place] = *key;
    return INGLE_OK;
}

ingle_status ingle_picture_set_bands(ingle_picture *picture, ingle_bands bands,
                                     ingle_report *report) {
    if (bands.count < 0 || bands.count > INGLE_MAX_SIDE)
        return ingle_fail(report, INGLE_INVALID, "a picture cannot have %d bands", bands.count);
    size_t size = (size_t)bands.count * sizeof *bands.items;
    if (bands.count != picture->bands.count) {
        ingle_band *items = size ? malloc(size) : NULL;
        if (size && !items) return ingle_no_memory(report);
        free((void *)picture->bands.items);
        picture->bands = (ingle_bands){items, bands.count};
    }
    if (size) memcpy((void *)picture->bands.items, bands.items, size);
    return INGLE_OK;
}

ingle_frame ingle_picture_frame(const ingle_picture *picture) {
    ingle_surface surface = picture->surface;
    if (picture->colors)
        return (ingle_frame){.surface = {.width = surface.width, .height = surface.height},
                             .expanded = picture->colors};
    return (ingle_frame){.surface = surface, .palette = &picture->palette, .bands = picture->bands};
}

void ingle_picture_free(ingle_picture *picture) {
    free(picture->colors);
    free((void *)picture->bands.items);
    ingle_surface_free(&picture->surface);
    free_ranges(&picture->ranges);
    free((void *)picture->timeline.keys);
    *picture = (ingle_picture){0};
}
