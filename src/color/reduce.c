// One picture in true colour becomes indices: without loss, with chosen colours, or with given
// ones.

#include <ingle/core/reduce.h>

#include <stdlib.h>

#include "color/bayer.h"
#include "color/histogram.h"

typedef struct {
    color_map entries;
    ingle_palette palette;
    int count, most;
} color_table;

/// The entry of `color`, which is added if it is new; -1 if there is no room.
static int entry_of(color_table *table, ingle_color color) {
    if (!color.a) color = (ingle_color){0};
    int entry = color_add(&table->entries, color, table->count);
    if (entry < table->count) return entry;
    if (entry == table->most) return -1;
    table->palette.colors[table->count++] = color;
    return entry;
}

/// Gives INGLE_TOO_LARGE, with no message, if there are more than `most` colours.
static ingle_status index_exactly(const ingle_color *pixels, ingle_picture *picture, int most,
                                  ingle_report *report) {
    color_table table = {.most = most};
    ingle_palette_clear(&table.palette);
    for (int y = 0; y < picture->surface.height; y++) {
        uint8_t *row = ingle_surface_row(picture->surface, y);
        for (int x = 0, entry = 0; x < picture->surface.width; x++, pixels++) {
            if (!x || !ingle_color_equal(*pixels, pixels[-1])) entry = entry_of(&table, *pixels);
            if (entry < 0) return INGLE_TOO_LARGE;
            row[x] = (uint8_t)entry;
        }
        ingle_status status = row_progress(report, "indexing", y, picture->surface.height);
        if (status) return status;
    }
    picture->palette = table.palette;
    picture->color_count = table.count;
    return INGLE_OK;
}

bool ingle_index_exactly(const ingle_color *pixels, ingle_picture *picture) {
    return !index_exactly(pixels, picture, 256, NULL);
}

static ingle_status choose_palette(const ingle_reduce_desc *desc, int most) {
    ingle_picture *picture = desc->picture;
    int width = picture->surface.width, height = picture->surface.height;
    histogram *counts = malloc(sizeof *counts);
    if (!counts) return ingle_no_memory(desc->report);
    ingle_histogram_clear(counts);
    ingle_status status = INGLE_OK;
    for (int y = 0; !status && y < height; y++) {
        ingle_histogram_add(counts, desc->pixels + (ptrdiff_t)y * width, width);
        status = row_progress(desc->report, "counting colours", y, height);
    }
    ingle_palette_clear(&picture->palette);
    picture->color_count = 0;
    if (!status)
        status = ingle_histogram_choose(counts, most, &picture->palette, &picture->color_count,
                                        desc->report);
    free(counts);
    return status;
}

static void adopt_palette(const ingle_reduce_desc *desc) {
    ingle_picture *picture = desc->picture;
    picture->palette = *desc->palette;
    picture->color_count = or_default(desc->palette_count, 256);
    size_t count = (size_t)picture->surface.width * (size_t)picture->surface.height, i = 0;
    while (i < count && desc->pixels[i].a) i++;
    if (i < count) ingle_palette_ensure_clear(&picture->palette, &picture->color_count);
}

static ingle_status match_pixels(const ingle_reduce_desc *desc) {
    const ingle_picture *picture = desc->picture;
    int width = picture->surface.width, height = picture->surface.height;
    matcher *nearest = malloc(sizeof *nearest);
    bool diffuses = desc->dither && !desc->bayer;
    carried_error *errors = diffuses ? calloc(error_rows_size(width), sizeof *errors) : NULL;
    ingle_status status =
        nearest && (errors || !diffuses) ? INGLE_OK : ingle_no_memory(desc->report);
    if (!status)
        ingle_matcher_init(nearest, &picture->palette, picture->color_count, !desc->palette);
    bayer_dither *ordered = !status && desc->bayer ? ingle_bayer_new(nearest, desc->bayer) : NULL;
    if (desc->bayer && !ordered) status = ingle_no_memory(desc->report);
    for (int y = 0; !status && y < height; y++) {
        const ingle_color *pixels = desc->pixels + (ptrdiff_t)y * width;
        uint8_t *row = ingle_surface_row(picture->surface, y);
        if (ordered)
            ingle_bayer_row(ordered, pixels, row, width, 0, y);
        else
            ingle_match_row(nearest, pixels, row, width,
                            errors ? error_row(errors, width, y) : NULL,
                            errors ? fresh_error_row(errors, width, y + 1) : NULL);
        status = row_progress(desc->report, "remapping", y, height);
    }
    free(ordered);
    free(nearest);
    free(errors);
    return status;
}

ingle_status ingle_reduce(const ingle_reduce_desc *desc) {
    if (!desc->pixels || !desc->picture || !ingle_surface_valid(desc->picture->surface))
        return ingle_fail(desc->report, INGLE_INVALID, "a reduction needs pixels and a picture");
    ingle_status status = check_counts(desc->colors, desc->palette_count, desc->report);
    if (!status) status = check_bayer(desc->bayer, desc->report);
    if (status) return status;
    if (desc->palette) {
        adopt_palette(desc);
        return match_pixels(desc);
    }
    int most = or_default(desc->colors, 256);
    status = index_exactly(desc->pixels, desc->picture, most, desc->report);
    if (status != INGLE_TOO_LARGE) return status;
    status = choose_palette(desc, most);
    return status ? status : match_pixels(desc);
}

ingle_status ingle_default_reducer(void *user, const ingle_color *pixels, ingle_picture *picture,
                                   ingle_report *report) {
    (void)user;
    ingle_status status = index_exactly(pixels, picture, 256, report);
    if (status != INGLE_TOO_LARGE) return status;
    status =
        ingle_reduce(&(ingle_reduce_desc){.pixels = pixels, .picture = picture, .report = report});
    if (!status) warn_of_reduction(report, picture->color_count, false);
    return status;
}
