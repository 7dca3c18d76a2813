// From a rule's heat to what is seen: the mask's glow, a single flame's margins, and alpha.

#include <stdlib.h>
#include <string.h>

#include "fire/fire.h"

void ingle_heat_confine(heat_map *map, row_span rows) {
    for (int y = map->rows.top; y < map->rows.bottom; y++)
        if (!rows_hold(rows, y))
            memset(ingle_surface_row(map->surface, y), 0, (size_t)map->surface.width);
    map->rows = rows;
}

static bool row_is_cold(ingle_surface surface, int y) {
    const uint8_t *row = ingle_surface_row(surface, y);
    return !row[0] && !memcmp(row, row + 1, (size_t)surface.width - 1);
}

row_span ingle_heat_rows(ingle_surface surface, row_span rows) {
    while (!rows_empty(rows) && row_is_cold(surface, rows.top)) rows.top++;
    while (!rows_empty(rows) && row_is_cold(surface, rows.bottom - 1)) rows.bottom--;
    return rows;
}

/// How much heat shows, in 256ths, `distance` cells in from an edge of a `side` that long.
static int clearance(int distance, int side) {
    int margin = 1 + side / 48, fade = 1 + side / 8;
    return clamp_int((distance + 1 - margin) * 256 / fade, 0, 256);
}

static void clear_margins(const ingle_fire *fire, uint8_t *row, int y) {
    int width = fire->width, share = clearance(y, fire->height);
    for (int x = 0; share < 256 && x < width; x++) row[x] = (uint8_t)(row[x] * share >> 8);
    for (int x = 0; x < (width + 1) / 2 && (share = clearance(x, width)) < 256; x++) {
        row[x] = (uint8_t)(row[x] * share >> 8);
        row[width - 1 - x] = (uint8_t)(row[width - 1 - x] * share >> 8);
    }
}

/// Lifts the heat under the mask above that of its flames, whose flicker still shows in it.
static void glow(uint8_t *restrict row, const uint8_t *restrict mask, int width) {
    for (int x = 0; x < width; x++) {
        uint8_t lift = (uint8_t)(min_int(160 + row[x] / 2, 255) - row[x]);
        row[x] = (uint8_t)(row[x] + (lift * (mask[x] + 1) >> 8));
    }
}

static row_span glowing_rows(const ingle_fire *fire) {
    return fire->fuel && !fire->bands ? fire->mask.rows : (row_span){0};
}

/// Copies the heat that the rule shows to the canvas, with the mask's glow and any margins.
static void finish_share(void *job, row_share share) {
    const ingle_fire *fire = job;
    row_span glowing = glowing_rows(fire);
    for (int y = share.top; y < share.bottom; y++) {
        uint8_t *row = ingle_surface_row(fire->canvas.surface, y);
        const uint8_t *from = ingle_surface_row(fire->shown.surface, y);
        if (from != row) memcpy(row, from, (size_t)fire->width);
        if (rows_hold(glowing, y)) glow(row, ingle_surface_row(fire->mask.surface, y), fire->width);
        if (fire_has_wick(fire)) clear_margins(fire, row, y);
    }
}

void ingle_fire_show(ingle_fire *fire) {
    fire->shown = fire->preset->rule->show(fire);
    row_span glowing = glowing_rows(fire);
    if (rows_empty(glowing) && !fire_has_wick(fire) && !fire->bands && !fire->sparks) return;
    heat_map *canvas = &fire->canvas;
    ingle_heat_confine(canvas, rows_union(fire->shown.rows, glowing));
    int64_t pixels = (int64_t)(canvas->rows.bottom - canvas->rows.top) * fire->width;
    share_rows(fire->workers, share_count(fire->workers, pixels, USUAL_SHARES), canvas->rows.top,
               canvas->rows.bottom, finish_share, fire);
    if (fire->bands) ingle_fire_draw_bands(fire);
    if (fire->sparks && fire->fuel) ingle_fire_draw_sparks(fire);
    fire->shown = *canvas;
}

static int contrast(ingle_color a, ingle_color b) {
    return max_int(abs(a.r - b.r), max_int(abs(a.g - b.g), abs(a.b - b.b)));
}

// Alpha is read from the colours, by how far they have come from the cold one. So a band of one
// colour has one alpha, and the dark entries that stand for the background in any fire's palette
// fall under the half at which a GIF drops them.
void ingle_fire_clear_cold(ingle_palette *palette) {
    ingle_color cold = palette->colors[0];
    int farthest = 0, so_far = 0;
    for (int i = 0; i < 256; i++) farthest = max_int(farthest, contrast(palette->colors[i], cold));
    for (int i = 0; i < 256; i++) {
        ingle_color *color = &palette->colors[i];
        so_far = max_int(so_far, contrast(*color, cold));
        int come = farthest ? so_far * 255 / farthest : i;
        color->a = (uint8_t)(color->a * clamp_int((come - 32) * 255 / 160, 0, 255) / 255);
    }
}
