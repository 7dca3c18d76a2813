// Tile layers: keeping them and their cells.

#include <string.h>

#include "draw/scene/scene.h"

static bool cell_valid(const ingle_scene *scene, uint32_t cell) {
    return ingle_cell_tile(cell) <= scene->tiles.count;
}

static void forget_flats(held_layer *layer) {
    layer->flats[0].ready = layer->flats[1].ready = false;
}

/// Updates a layer's `reach` and `has_priority` for a cell that it now holds.
static void reach_for(ingle_scene *scene, held_layer *layer, uint32_t cell) {
    if (!ingle_cell_tile(cell)) return;
    layer->reach = box_around(layer->reach, cell_reach(scene, cell));
    if (layer->has_priority || !(cell & INGLE_CELL_PRIORITY)) return;
    layer->has_priority = true;
    scene->sorted = false;
}

static void measure(ingle_scene *scene, held_layer *layer) {
    uint32_t last = 0;
    for (int i = 0; i < layer->columns * layer->rows; i++) {
        if (layer->cells[i] != last) reach_for(scene, layer, layer->cells[i]);
        last = layer->cells[i];
    }
}

void ingle_scene_measure_layers(ingle_scene *scene) {
    for (int i = 0; i < scene->layers.count; i++) measure(scene, &scene->layers.items[i]);
}

box ingle_layer_extent(const held_layer *layer, const held_viewport *viewport) {
    const ingle_layer *given = &layer->given;
    const held_raster *raster = &layer->raster;
    box canvas = viewport->canvas;
    if (given->hidden || box_empty(layer->reach)) return (box){0};
    if (raster->mapped)
        return with_mosaic((box){0, raster->top, canvas.right, raster->top + raster->lines.count},
                           given->mosaic);
    if ((given->wrap_x || given->wrap_y) && transforms(&given->transform)) return canvas;

    wide_box cover = ingle_mapped_bounds(&given->transform, layer_cover(layer));
    cover = (wide_box){cover.left + raster->least.x, cover.top + raster->least.y,
                       cover.right + raster->most.x, cover.bottom + raster->most.y};
    box extent = placed(cover, on_canvas(given->x, viewport->x, given->parallax.x),
                        on_canvas(given->y, viewport->y, given->parallax.y));
    if (given->wrap_x) extent = (box){0, extent.top, canvas.right, extent.bottom};
    if (given->wrap_y) extent = (box){extent.left, 0, extent.right, canvas.bottom};
    return with_mosaic(extent, given->mosaic);
}

void ingle_scene_mark_layer(ingle_scene *scene, const held_layer *layer) {
    if (layer->given.hidden) return;
    scene->revision++;
    for (int i = 0; i < scene->viewport_count; i++) {
        held_viewport *viewport = &scene->viewports[i];
        if (viewport->whole) continue;
        viewport_mark(viewport, ingle_window_limit(scene, layer->given.clip_window,
                                                   ingle_layer_extent(layer, viewport)));
    }
}

static bool layer_valid(const ingle_scene *scene, const ingle_layer *layer) {
    return within(layer->x, INGLE_MAX_WORLD) && within(layer->y, INGLE_MAX_WORLD) &&
           (unsigned)layer->remap <= (unsigned)scene->remaps.count &&
           parallax_valid(layer->parallax) &&
           effects_valid(scene, &layer->transform, layer->blend, layer->mosaic, layer->clip_window);
}

static ingle_status check_layer(const ingle_scene *scene, const ingle_layer_desc *desc) {
    if (desc->columns < 1 || desc->rows < 1 || desc->cell_width < 1 || desc->cell_height < 1 ||
        !layer_valid(scene, &desc->layer))
        return ingle_fail(desc->report, INGLE_INVALID,
                          "a layer's size, position, tables, parallax or effects are out of range");
    if ((int64_t)desc->columns * desc->rows > INGLE_MAX_CELLS ||
        (int64_t)desc->columns * desc->cell_width > INGLE_MAX_WORLD ||
        (int64_t)desc->rows * desc->cell_height > INGLE_MAX_WORLD)
        return ingle_fail(desc->report, INGLE_TOO_LARGE,
                          "a layer is limited to %d cells, and %d pixels a side", INGLE_MAX_CELLS,
                          INGLE_MAX_WORLD);
    for (int i = 0; desc->cells && i < desc->columns * desc->rows; i++) {
        if (!cell_valid(scene, desc->cells[i]))
            return ingle_fail(desc->report, INGLE_INVALID,
                              "a layer holds tile %d, but there are %d",
                              ingle_cell_tile(desc->cells[i]), scene->tiles.count);
    }
    return INGLE_OK;
}

ingle_status ingle_scene_add_layer(ingle_scene *scene, const ingle_layer_desc *desc, int *id) {
    ingle_status status = check_layer(scene, desc);
    if (status) return status;
    if (!LIST_RESERVE(scene->layers, 1)) return ingle_no_memory(desc->report);
    size_t count = (size_t)desc->columns * (size_t)desc->rows;
    uint32_t *cells = calloc(count, sizeof *cells);
    if (!cells) return ingle_no_memory(desc->report);
    held_layer *layer = &scene->layers.items[scene->layers.count++];
    *layer = (held_layer){.given = desc->layer,
                          .columns = desc->columns,
                          .rows = desc->rows,
                          .cell_width = desc->cell_width,
                          .cell_height = desc->cell_height,
                          .cells = cells,
                          .leftward = desc->leftward,
                          .upward = desc->upward,
                          .serial = ++scene->revision};
    if (desc->cells) {
        memcpy(cells, desc->cells, count * sizeof *cells);
        measure(scene, layer);
    }
    scene->sorted = false;
    ingle_scene_mark_layer(scene, layer);
    if (id) *id = scene->layers.count;
    return INGLE_OK;
}

ingle_layer ingle_scene_layer(const ingle_scene *scene, int id) {
    return is_id(id, scene->layers.count) ? scene->layers.items[id - 1].given : (ingle_layer){0};
}

static bool same_pixels(const ingle_layer *a, const ingle_layer *b) {
    return a->remap == b->remap && a->offset == b->offset && a->wrap_x == b->wrap_x &&
           a->wrap_y == b->wrap_y &&
           or_default(a->palette_size, 16) == or_default(b->palette_size, 16);
}

static bool same_depths(const ingle_layer *a, const ingle_layer *b) {
    return a->depth == b->depth &&
           or_default(a->priority_depth, a->depth) == or_default(b->priority_depth, b->depth);
}

static bool layer_equal(const ingle_layer *a, const ingle_layer *b) {
    return a->x == b->x && a->y == b->y && same_depths(a, b) && same_pixels(a, b) &&
           a->hidden == b->hidden && parallax_equal(a->parallax, b->parallax) &&
           ingle_transform_same(&a->transform, &b->transform) && a->blend == b->blend &&
           max_int(a->mosaic, 1) == max_int(b->mosaic, 1) && a->clip_window == b->clip_window;
}

ingle_status ingle_scene_set_layer(ingle_scene *scene, int id, const ingle_layer *layer) {
    if (!is_id(id, scene->layers.count))
        return ingle_note_failure(INGLE_INVALID, "no layer has that id");
    if (!layer_valid(scene, layer))
        return ingle_note_failure(
            INGLE_INVALID, "a layer's position, tables, parallax or effects are out of range");
    held_layer *held = &scene->layers.items[id - 1];
    bool changed = !layer_equal(&held->given, layer);
    bool was_split = is_split(held);
    if (!same_depths(&held->given, layer)) scene->sorted = false;
    if (!same_pixels(&held->given, layer)) forget_flats(held);
    if (changed) ingle_scene_mark_layer(scene, held);
    held->given = *layer;
    if (is_split(held) != was_split) forget_flats(held);
    if (changed) ingle_scene_mark_layer(scene, held);
    return INGLE_OK;
}

static uint32_t *find_cell(const ingle_scene *scene, int layer, int column, int row) {
    if (!is_id(layer, scene->layers.count)) return NULL;
    const held_layer *held = &scene->layers.items[layer - 1];
    if (column < 0 || column >= held->columns || row < 0 || row >= held->rows) return NULL;
    return &held->cells[row * held->columns + column];
}

uint32_t ingle_scene_cell(const ingle_scene *scene, int layer, int column, int row) {
    const uint32_t *cell = find_cell(scene, layer, column, row);
    return cell ? *cell : 0;
}

uint32_t ingle_scene_cell_at(const ingle_scene *scene, int layer, int x, int y) {
    if (!is_id(layer, scene->layers.count)) return 0;
    const held_layer *held = &scene->layers.items[layer - 1];
    int64_t column = floor_div((int64_t)x - held->given.x, held->cell_width);
    int64_t row = floor_div((int64_t)y - held->given.y, held->cell_height);
    return ingle_scene_cell(scene, layer,
                            narrowed(held->given.wrap_x ? wrap(column, held->columns) : column),
                            narrowed(held->given.wrap_y ? wrap(row, held->rows) : row));
}

ingle_status ingle_scene_set_cell(ingle_scene *scene, int layer, int column, int row,
                                  uint32_t cell) {
    uint32_t *place = find_cell(scene, layer, column, row);
    if (!place)
        return ingle_note_failure(INGLE_INVALID, "there is no such layer, or no such cell in it");
    if (!cell_valid(scene, cell)) return ingle_note_failure(INGLE_INVALID, "no tile has that id");
    if (*place == cell) return INGLE_OK;
    held_layer *held = &scene->layers.items[layer - 1];
    scene->revision++;
    ingle_scene_mark_cell(scene, held, column, row);
    *place = cell;
    reach_for(scene, held, cell);
    ingle_scene_mark_cell(scene, held, column, row);
    return INGLE_OK;
}
