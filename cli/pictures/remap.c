#include "remap.h"

#include <stdlib.h>

/// The last of the entries that differ least from another, which a palette would miss least.
static int most_redundant(const ingle_palette *palette) {
    int found = 0, least = INT_MAX;
    for (int i = 1; i < 256; i++) {
        ingle_color color = palette->colors[i];
        ingle_color other = palette->colors[ingle_palette_nearest(palette, i, color)];
        int apart = abs(color.r - other.r) + abs(color.g - other.g) + abs(color.b - other.b);
        if (apart > least) continue;
        least = apart;
        found = i;
    }
    return found;
}

static void adopt(ingle_picture *picture, const palette_value *target, bool needs_clear) {
    picture->palette = target->palette;
    picture->color_count = target->count;
    for (int i = 0; i < target->count; i++) needs_clear &= target->palette.colors[i].a != 0;
    if (!needs_clear) return;
    int clear = target->count < 256 ? picture->color_count++ : most_redundant(&target->palette);
    picture->palette.colors[clear].a = 0;
}

static void renumber(ingle_surface surface, const uint8_t table[256]) {
    for (int y = 0; y < surface.height; y++) {
        uint8_t *row = ingle_surface_row(surface, y);
        for (int x = 0; x < surface.width; x++) row[x] = table[row[x]];
    }
}

void remap_indices(ingle_picture *picture, const palette_value *target) {
    ingle_palette old = picture->palette;
    ingle_index_set used = ingle_surface_indices(picture->surface);
    bool needs_clear = false;
    for (int i = 0; i < 256; i++)
        needs_clear |= !old.colors[i].a && ingle_index_set_has(&used, (uint8_t)i);
    adopt(picture, target, needs_clear);
    uint8_t table[256];
    for (int i = 0; i < 256; i++) {
        bool same = i < picture->color_count &&
                    ingle_color_equal(old.colors[i], picture->palette.colors[i]);
        table[i] =
            same ? (uint8_t)i
                 : ingle_palette_nearest(&picture->palette, picture->color_count, old.colors[i]);
    }
    renumber(picture->surface, table);
}

/// Sixteenths of a level that a pixel owes in red, green and blue.
typedef int owed[3];

static uint8_t with_debt(uint8_t value, int debt) {
    int sum = value + debt / 16;
    return (uint8_t)(sum < 0 ? 0 : sum > 255 ? 255 : sum);
}

/// Floyd and Steinberg's shares of an error: 7/16 to the right, and 3, 5 and 1 below.
static void pass_on(ingle_color wanted, ingle_color got, owed *here, owed *below) {
    const int errors[] = {wanted.r - got.r, wanted.g - got.g, wanted.b - got.b};
    for (int i = 0; i < 3; i++) {
        here[1][i] += 7 * errors[i];
        below[-1][i] += 3 * errors[i];
        below[0][i] += 5 * errors[i];
        below[1][i] = errors[i];
    }
}

ingle_status remap_pixels(const ingle_color *pixels, ingle_picture *picture,
                          const palette_value *target, bool dither, ingle_report *report) {
    int width = picture->surface.width, height = picture->surface.height;
    bool needs_clear = false;
    for (int i = 0; i < width * height; i++) needs_clear |= !pixels[i].a;
    adopt(picture, target, needs_clear);
    owed *debts = calloc(2 * ((size_t)width + 2), sizeof *debts);
    if (!debts) return ingle_no_memory(report);
    ingle_status status = INGLE_OK;
    for (int y = 0; !status && y < height; y++) {
        owed *here = debts + 1 + y % 2 * (width + 2),
             *below = debts + 1 + (y + 1) % 2 * (width + 2);
        uint8_t *row = ingle_surface_row(picture->surface, y);
        for (int i = 0; i < 3; i++) below[-1][i] = below[0][i] = 0;
        for (int x = 0; x < width; x++) {
            ingle_color color = *pixels++;
            color = (ingle_color){with_debt(color.r, here[x][0]), with_debt(color.g, here[x][1]),
                                  with_debt(color.b, here[x][2]), color.a};
            row[x] = ingle_palette_nearest(&picture->palette, picture->color_count, color);
            if (dither)
                pass_on(color, color.a ? picture->palette.colors[row[x]] : color, here + x,
                        below + x);
        }
        status = ingle_progress(report, "remapping", y + 1, height);
    }
    free(debts);
    return status;
}

void drop_unused_colors(ingle_picture *picture) {
    ingle_index_set used = ingle_surface_indices(picture->surface);
    ingle_palette old = picture->palette;
    uint8_t table[256] = {0};
    ingle_palette_clear(&picture->palette);
    picture->color_count = 0;
    for (int i = 0; i < 256; i++) {
        if (!ingle_index_set_has(&used, (uint8_t)i)) continue;
        table[i] = (uint8_t)picture->color_count;
        picture->palette.colors[picture->color_count++] = old.colors[i];
    }
    renumber(picture->surface, table);
}
