// Fuel that has a shape: masks, wicks and painted strokes.

#include <stdlib.h>
#include <string.h>

#include "fire/fire.h"

/// A stretch of a source's cells, in 256ths of one.
typedef struct {
    int from, to;
} footprint;

/// What lies under cell `i` of `count`. Being at least a cell wide makes an enlargement smooth.
static footprint footprint_of(int i, int count, int source_count) {
    int centre = (int)((2 * (int64_t)i + 1) * source_count * 128 / count);
    int reach = max_int(source_count * 128 / count, 128);
    return (footprint){max_int(centre - reach, 0), min_int(centre + reach, source_count * 256)};
}

static int overlap(footprint under, int cell) {
    return min_int(under.to, cell * 256 + 256) - max_int(under.from, cell * 256);
}

static uint8_t mean_under(ingle_surface source, footprint across, footprint down) {
    int64_t sum = 0, area = (int64_t)(across.to - across.from) * (down.to - down.from);
    for (int y = down.from / 256; y * 256 < down.to; y++) {
        const uint8_t *row = ingle_surface_row(source, y);
        int in_row = 0;
        for (int x = across.from / 256; x * 256 < across.to; x++)
            in_row += row[x] * overlap(across, x);
        sum += (int64_t)in_row * overlap(down, y);
    }
    return (uint8_t)(sum ? (sum + area / 2) / area : 0);
}

void ingle_fuel_scale(ingle_surface target, ingle_surface source, row_span rows) {
    bool same = target.width == source.width && target.height == source.height;
    for (int y = rows.top; y < rows.bottom; y++) {
        uint8_t *to = ingle_surface_row(target, y);
        footprint down = footprint_of(y, target.height, source.height);
        if (same) memcpy(to, ingle_surface_row(source, y), (size_t)target.width);
        for (int x = 0; !same && x < target.width; x++)
            to[x] = mean_under(source, footprint_of(x, target.width, source.width), down);
    }
}

static ingle_rect fitted(const ingle_fire *fire, ingle_surface mask) {
    int width = clamp_int(mask.width * fire->height / mask.height, 1, fire->width);
    int height = clamp_int(mask.height * fire->width / mask.width, 1, fire->height);
    return (ingle_rect){(fire->width - width) / 2, fire->height - height, width, height};
}

static ingle_status need_mask(ingle_fire *fire, ingle_report *report) {
    if (fire->mask.surface.pixels) return INGLE_OK;
    return ingle_surface_alloc(fire->width, fire->height, &fire->mask.surface, report);
}

ingle_status ingle_fire_set_mask(ingle_fire *fire, ingle_surface mask, ingle_report *report) {
    if (!ingle_surface_valid(mask))
        return ingle_fail(report, INGLE_INVALID, "the fire's mask is not a valid surface");
    bool empty = ingle_rect_empty(ingle_surface_rect(mask));
    ingle_status status = empty ? INGLE_OK : need_mask(fire, report);
    if (status) return status;
    fire->mask_changes = rows_union(fire->mask_changes, fire->mask.rows);
    ingle_heat_confine(&fire->mask, (row_span){0});
    if (empty) return INGLE_OK;
    ingle_rect place = fitted(fire, mask);
    ingle_fuel_scale(ingle_surface_crop(fire->mask.surface, place), mask,
                     (row_span){0, place.height});
    fire->mask.rows = ingle_heat_rows(fire->mask.surface, (row_span){place.y, fire->height});
    fire->mask_changes = rows_union(fire->mask_changes, fire->mask.rows);
    return INGLE_OK;
}

/// An ellipse, in 16ths of a cell. Its fuel thins out over the outer `rim` 256ths of its area.
typedef struct {
    int x, y, half_width, half_height, rim;
} blob;

static row_span draw_blob(ingle_surface target, blob shape, bool add) {
    ingle_rect box = ingle_rect_intersect(
        (ingle_rect){(shape.x - shape.half_width) / 16, (shape.y - shape.half_height) / 16,
                     shape.half_width / 8 + 2, shape.half_height / 8 + 2},
        ingle_surface_rect(target));
    for (int y = box.y; y < box.y + box.height; y++) {
        uint8_t *row = ingle_surface_row(target, y);
        int down = (y * 16 + 8 - shape.y) * 256 / shape.half_height;
        for (int x = box.x; x < box.x + box.width; x++) {
            int across = (x * 16 + 8 - shape.x) * 256 / shape.half_width;
            int fuel = clamp_int((65536 - across * across - down * down) / shape.rim, 0, 255);
            row[x] = (uint8_t)(add ? max_int(row[x], fuel) : min_int(row[x], 255 - fuel));
        }
    }
    return (row_span){box.y, box.y + box.height};
}

/// A low mound with a knob for each tongue.
static void draw_heap(const ingle_fire *fire, heat_map *target) {
    // In hundredths of the heap's width and of the flames' height; y is up from the bottom.
    static const blob parts[] = {{0, 2, 42, 11, 150},  {0, 15, 10, 14, 220}, {-16, 12, 7, 11, 220},
                                 {16, 12, 7, 11, 220}, {-30, 8, 6, 7, 220},  {30, 8, 6, 7, 220}};
    ingle_surface cells = target->surface;
    int tall = (int)((int64_t)fire->flame * cells.height * 16 / fire->height);
    int wide = (int)((int64_t)fire_breadth(fire) * cells.width * 16 / fire->width);
    for (int i = 0; i < COUNT_OF(parts); i++) {
        blob part = {cells.width * 8 + wide * parts[i].x / 100,
                     cells.height * 16 - tall * parts[i].y / 100,
                     max_int(wide * parts[i].half_width / 100, 16),
                     max_int(tall * parts[i].half_height / 100, 16), parts[i].rim};
        target->rows = rows_union(target->rows, draw_blob(cells, part, true));
    }
}

void ingle_fuel_draw_wick(const ingle_fire *fire, heat_map *target) {
    if (fire->drawn) return;
    if (fire->shape == INGLE_SHAPE_CAMPFIRE) {
        draw_heap(fire, target);
        return;
    }
    ingle_surface cells = target->surface;
    int tall = (int)((int64_t)fire->flame * cells.height * 16 / fire->height);
    int wide =
        (int)min_i64((int64_t)fire->flame * cells.width * 16 / fire->width, cells.width * 24);
    blob wick = {.x = cells.width * 8,
                 .y = cells.height * 16 - tall * 18 / 100,
                 .half_width =
                     max_int(wide * (fire->shape == INGLE_SHAPE_TORCH ? 19 : 11) / 100, 16),
                 .half_height = max_int(tall * 16 / 100, 16),
                 .rim = 200};
    target->rows = rows_union(target->rows, draw_blob(cells, wick, true));
}

ingle_status ingle_fuel_paint(ingle_fire *fire, int from_x, int from_y, int x, int y, bool add) {
    ingle_status status = need_mask(fire, NULL);
    if (status) return status;
    int radius = max_int(fire->height * (add ? 16 : 48) / 50, 20);
    int dabs = 1 + max_int(abs(x - from_x), abs(y - from_y)) * 64 / radius;
    for (int i = 1; i <= dabs; i++) {
        blob dab = {from_x * 16 + 8 + (int)((int64_t)(x - from_x) * 16 * i / dabs),
                    from_y * 16 + 8 + (int)((int64_t)(y - from_y) * 16 * i / dabs), radius, radius,
                    160};
        row_span rows = draw_blob(fire->mask.surface, dab, add);
        fire->mask_changes = rows_union(fire->mask_changes, rows);
    }
    fire->mask.rows =
        ingle_heat_rows(fire->mask.surface, rows_union(fire->mask.rows, fire->mask_changes));
    return INGLE_OK;
}
