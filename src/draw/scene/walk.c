// Listing, reading and marking the cells of a layer.

#include "draw/scene/walk.h"

static ALWAYS_INLINE ingle_status list_cells(ingle_scene *scene, const placed_layer *placement,
                                             box area, axis columns, axis y) {
    placed_layer part = *placement;
    const held_tile *tiles = scene->tiles.items;
    for (; y.count; advance(&y)) {
        if (scene->quads.count > INGLE_MAX_QUADS) return INGLE_TOO_LARGE;
        if (!LIST_RESERVE(scene->quads, columns.count)) return INGLE_NO_MEMORY;
        const uint32_t *cells = part.layer->cells + y.index * part.layer->columns;
        for (axis x = columns; x.count; advance(&x)) {
            uint32_t cell = cells[x.index];
            if (!holds(&part, cell)) continue;
            ingle_quad *quad = &scene->quads.items[scene->quads.count];
            *quad = cell_quad(tiles, &part.layer->given, cell, x.position, y.position);
            scene->quads.count += boxes_meet(quad_box(quad), area);
        }
    }
    return INGLE_OK;
}

ingle_status ingle_scene_list_tiles(ingle_scene *scene, const placed_layer *part, box area) {
    axis columns, rows;
    span_layer(part, area, &columns, &rows);
    return list_cells(scene, part, area, columns, rows);
}

/// Whether opaque tiles fill a row of a grid's cells.
static bool row_is_solid(const held_tile *tiles, const placed_layer *part, int row, axis x) {
    const held_layer *layer = part->layer;
    for (const uint32_t *cells = layer->cells + row * layer->columns; x.count; advance(&x)) {
        if (!holds(part, cells[x.index])) return false;
        const ingle_quad *look = &look_of(tiles, cells[x.index])->quad;
        // It keeps within its cell, so it fills it if it is as large.
        if (!look->opaque ||
            look->rect.width * look->rect.height != (int64_t)layer->cell_width * layer->cell_height)
            return false;
    }
    return true;
}

ingle_status ingle_scene_list_rows(ingle_scene *scene, const placed_layer *part, box area,
                                   int index) {
    // A small patch is listed tile by tile, since each opaque tile may save drawing what is behind
    // it.
    enum { FEWEST_CELLS = 32 };
    const held_layer *layer = part->layer;
    axis columns, y;
    span_layer(part, area, &columns, &y);
    int64_t count = (int64_t)columns.count * y.count;
    if (count < FEWEST_CELLS || count > INGLE_MAX_QUADS || !is_grid(layer))
        return list_cells(scene, part, area, columns, y);

    if (!LIST_RESERVE(scene->quads, y.count)) return INGLE_NO_MEMORY;
    int last = columns.position + (columns.count - 1) * columns.stride;
    int left = min_int(columns.position, last);
    int right = max_int(columns.position, last) + layer->cell_width;
    box strip = {0};
    bool was_solid = false;
    for (; y.count; advance(&y)) {
        box row =
            box_overlap((box){left, y.position - layer->cell_height, right, y.position}, area);
        bool solid = row_is_solid(scene->tiles.items, part, y.index, columns);
        bool joins = !box_empty(strip) && solid == was_solid;
        strip = joins ? box_around(strip, row) : row;
        scene->quads.count += !joins;
        scene->quads.items[scene->quads.count - 1] = stand_in(index, strip, solid);
        was_solid = solid;
    }
    return INGLE_OK;
}

/// The index that a grid draws at (x, y) from its corner, or -1. Only one cell can draw there.
static int grid_pixel(const ingle_scene *scene, const placed_layer *part, int64_t x, int64_t y) {
    const held_layer *layer = part->layer;
    int width = layer->columns * layer->cell_width, height = layer->rows * layer->cell_height;
    if (x < 0 || x >= width) x = layer->given.wrap_x ? wrap(x, width) : -1;
    if (y < 0 || y >= height) y = layer->given.wrap_y ? wrap(y, height) : -1;
    if (x < 0 || y < 0) return -1;
    int column = (int)x / layer->cell_width, row = (int)y / layer->cell_height;
    uint32_t cell = layer->cells[row * layer->columns + column];
    if (!holds(part, cell)) return -1;
    ingle_quad quad = cell_quad(scene->tiles.items, &layer->given, cell, column * layer->cell_width,
                                (row + 1) * layer->cell_height);
    return ingle_quad_pixel(scene, &quad, x, y);
}

int ingle_layer_pixel(const ingle_scene *scene, const placed_layer *part, int64_t x, int64_t y) {
    const held_layer *layer = part->layer;
    if (is_grid(layer)) return grid_pixel(scene, part, x - part->x, y - part->y);
    placed_layer moved = *part;
    moved.x -= x;
    moved.y -= y;
    axis columns, down;
    span_layer(&moved, (box){0, 0, 1, 1}, &columns, &down);
    int front = -1;
    for (; down.count; advance(&down)) {
        for (axis across = columns; across.count; advance(&across)) {
            uint32_t cell = layer->cells[down.index * layer->columns + across.index];
            if (!holds(part, cell)) continue;
            ingle_quad quad =
                cell_quad(scene->tiles.items, &layer->given, cell, across.position, down.position);
            int index = ingle_quad_pixel(scene, &quad, 0, 0);
            if (index >= 0) front = index;
        }
    }
    return front;
}

// Marking the cells that change

static void span_canvas(const held_layer *layer, const held_viewport *viewport, axis *columns,
                        axis *rows) {
    const ingle_layer *given = &layer->given;
    placed_layer part = {.layer = layer,
                         .x = on_canvas(given->x, viewport->x, given->parallax.x),
                         .y = on_canvas(given->y, viewport->y, given->parallax.y)};
    span_layer(&part, given->hidden ? (box){0} : viewport->canvas, columns, rows);
}

/// Records a changed cell in the layer's own coordinates. Its flat copies are marked now. If the
/// layer is displaced, `ingle_scene_mark_touched` later finds where the cell shows.
static void touch(const ingle_scene *scene, held_layer *layer, int column, int row) {
    box area = box_moved(cell_reach(scene, layer->cells[row * layer->columns + column]),
                         column * layer->cell_width, (row + 1) * layer->cell_height);
    ingle_flat_mark(layer, area);
    if (layer->given.hidden || !is_displaced(layer)) return;
    if (layer->touched_count < MAX_TOUCHED)
        layer->touched[layer->touched_count++] = area;
    else
        layer->touched[MAX_TOUCHED - 1] = box_around(layer->touched[MAX_TOUCHED - 1], area);
}

static bool has_changed(const ingle_scene *scene, uint32_t cell) {
    int tile = ingle_cell_tile(cell);
    return tile && scene->tiles.items[tile - 1].revision == scene->revision;
}

/// Records the cells whose tile has just changed. A layer with effects is searched in full, since
/// any part of it may show. A large one with no flat copy is taken to have changed all over.
static void touch_changed(ingle_scene *scene, held_layer *layer) {
    enum { MOST_CELLS = 1 << 18 };
    bool displaced = is_displaced(layer);
    if (layer->given.hidden || !has_effects(layer)) {
        layer->flats[0].ready = layer->flats[1].ready = false;
    } else if (layer->flats[0].ready || layer->flats[1].ready ||
               (displaced && layer->columns * layer->rows <= MOST_CELLS)) {
        for (int row = 0; row < layer->rows; row++)
            for (int column = 0; column < layer->columns; column++)
                if (has_changed(scene, layer->cells[row * layer->columns + column]))
                    touch(scene, layer, column, row);
    } else if (displaced) {
        layer->touched[0] = layer_cover(layer);
        layer->touched_count = 1;
    }
}

static void mark_changed(const ingle_scene *scene, held_viewport *viewport,
                         const held_layer *layer) {
    axis columns, y;
    span_canvas(layer, viewport, &columns, &y);
    for (; y.count; advance(&y)) {
        for (axis x = columns; x.count; advance(&x)) {
            uint32_t cell = layer->cells[y.index * layer->columns + x.index];
            if (has_changed(scene, cell))
                viewport_mark(viewport, box_moved(cell_reach(scene, cell), x.position, y.position));
        }
    }
}

void ingle_scene_mark_changed_tiles(ingle_scene *scene) {
    for (int index = 0; index < scene->layers.count; index++) {
        held_layer *layer = &scene->layers.items[index];
        touch_changed(scene, layer);
        for (int i = 0; i < scene->viewport_count && !is_displaced(layer); i++)
            if (!scene->viewports[i].whole) mark_changed(scene, &scene->viewports[i], layer);
    }
}

/// Narrows `along` to the repeats of its cell `index`.
static axis only(axis along, int index) {
    if (!along.count) return along;
    int skipped = (int)wrap((int64_t)(index - along.index) * along.step, along.limit);
    if (skipped >= along.count) return (axis){0};
    return (axis){.count = (along.count - skipped - 1) / along.limit + 1,
                  .position = along.position + skipped * along.stride,
                  .stride = along.stride * along.limit};
}

void ingle_scene_mark_cell(ingle_scene *scene, held_layer *layer, int column, int row) {
    uint32_t cell = layer->cells[row * layer->columns + column];
    if (!ingle_cell_tile(cell)) return;
    touch(scene, layer, column, row);
    for (int i = 0; i < scene->viewport_count && !is_displaced(layer); i++) {
        held_viewport *viewport = &scene->viewports[i];
        if (viewport->whole) continue;
        axis columns, rows;
        span_canvas(layer, viewport, &columns, &rows);
        for (axis y = only(rows, row); y.count; advance(&y))
            for (axis x = only(columns, column); x.count; advance(&x))
                viewport_mark(viewport, box_moved(cell_reach(scene, cell), x.position, y.position));
    }
}
