// Visiting the cells of a layer that show in part of a canvas, and no others.

#include "draw/scene/scene.h"

/// The cells along one axis whose tiles may touch an area, in the order of drawing.
typedef struct {
    int count;
    int index, step;       ///< The current cell in the layer, and the way to the next: 1 or -1.
    int position, stride;  ///< Where it begins on the canvas, and how far on the next does.
    int limit;             ///< The layer's cells along this axis.
} axis;

/// The cells of `size` pixels, the first at `origin`, that begin from `low` to `high`.
static axis span_axis(int64_t origin, int size, int limit, bool wraps, bool backward, int low,
                      int high) {
    int64_t first = -floor_div(origin - low, size), last = floor_div(high - origin, size);
    if (!wraps) {
        first = max_i64(first, 0);
        last = min_i64(last, limit - 1);
    }
    if (last < first) return (axis){0};
    int64_t start = backward ? last : first;
    return (axis){.count = (int)(last - first + 1),
                  .index = (int)(wraps ? wrap(start, limit) : start),
                  .step = backward ? -1 : 1,
                  .position = (int)(origin + start * size),
                  .stride = backward ? -size : size,
                  .limit = limit};
}

static inline void advance(axis *along) {
    along->count--;
    along->position += along->stride;
    along->index += along->step;
    if (along->index == along->limit) along->index = 0;
    if (along->index < 0) along->index = along->limit - 1;
}

/// The columns and rows over `area`. Their positions are those of bottom left corners.
static void span_layer(const held_layer *layer, const held_viewport *viewport, box area,
                       axis *columns, axis *rows) {
    const ingle_layer *given = &layer->given;
    *columns = *rows = (axis){0};
    if (given->hidden || box_empty(layer->reach) || box_empty(area)) return;
    *rows = span_axis(on_canvas(given->y, viewport->y, given->parallax.y) + layer->cell_height,
                      layer->cell_height, layer->rows, given->wrap_y, layer->upward,
                      area.top - layer->reach.bottom + 1, area.bottom - layer->reach.top - 1);
    if (!rows->count) return;
    *columns = span_axis(on_canvas(given->x, viewport->x, given->parallax.x), layer->cell_width,
                         layer->columns, given->wrap_x, layer->leftward,
                         area.left - layer->reach.right + 1, area.right - layer->reach.left - 1);
}

ingle_status ingle_scene_list_tiles(ingle_scene *scene, const held_viewport *viewport,
                                    const held_layer *layer, box area) {
    axis columns, y;
    span_layer(layer, viewport, area, &columns, &y);
    const held_tile *tiles = scene->tiles.items;
    for (; y.count; advance(&y)) {
        if (scene->quads.count > INGLE_MAX_QUADS) return INGLE_TOO_LARGE;
        if (!LIST_RESERVE(scene->quads, columns.count)) return INGLE_NO_MEMORY;
        const uint32_t *cells = layer->cells + y.index * layer->columns;
        for (axis x = columns; x.count; advance(&x)) {
            uint32_t cell = cells[x.index];
            if (!cell_tile(cell)) continue;
            ingle_quad *quad = &scene->quads.items[scene->quads.count];
            *quad = tiles[tiles[cell_tile(cell) - 1].shown - 1].quad;
            quad->flip = (uint8_t)(cell >> INGLE_CELL_FLIP_SHIFT);
            quad->remap = layer->given.remap;
            quad->offset = (uint8_t)layer->given.offset;
            quad->x += x.position;
            quad->y += y.position -
                       (quad->flip & INGLE_FLIP_DIAGONAL ? quad->rect.width : quad->rect.height);
            scene->quads.count += !box_empty(box_overlap(quad_box(quad), area));
        }
    }
    return INGLE_OK;
}

static void mark_changed(const ingle_scene *scene, held_viewport *viewport,
                         const held_layer *layer) {
    axis columns, y;
    span_layer(layer, viewport, viewport->canvas, &columns, &y);
    for (; y.count; advance(&y)) {
        for (axis x = columns; x.count; advance(&x)) {
            uint32_t cell = layer->cells[y.index * layer->columns + x.index];
            int tile = cell_tile(cell);
            if (tile && scene->tiles.items[tile - 1].revision == scene->revision)
                viewport_mark(viewport, box_moved(cell_reach(scene, cell), x.position, y.position));
        }
    }
}

void ingle_scene_mark_changed_tiles(ingle_scene *scene) {
    for (int i = 0; i < scene->viewport_count; i++)
        for (int layer = 0; layer < scene->layers.count && !scene->viewports[i].whole; layer++)
            mark_changed(scene, &scene->viewports[i], &scene->layers.items[layer]);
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

void ingle_scene_mark_cell(ingle_scene *scene, const held_layer *layer, int column, int row) {
    uint32_t cell = layer->cells[row * layer->columns + column];
    for (int i = 0; cell_tile(cell) && i < scene->viewport_count; i++) {
        held_viewport *viewport = &scene->viewports[i];
        if (viewport->whole) continue;
        axis columns, rows;
        span_layer(layer, viewport, viewport->canvas, &columns, &rows);
        for (axis y = only(rows, row); y.count; advance(&y))
            for (axis x = only(columns, column); x.count; advance(&x))
                viewport_mark(viewport, box_moved(cell_reach(scene, cell), x.position, y.position));
    }
}
