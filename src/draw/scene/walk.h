// Visiting the cells of a layer that show in part of a canvas, and no others.

#ifndef INGLE_SCENE_WALK_H
#define INGLE_SCENE_WALK_H

#include "draw/scene/scene.h"
#include "kernels/target.h"

/// The cells along one axis whose tiles may touch an area, in the order of drawing.
typedef struct {
    int count;
    int index, step;       ///< The current cell in the layer, and the way to the next: 1 or -1.
    int position, stride;  ///< Where it begins on the canvas, and how far on the next does.
    int limit;             ///< The layer's cells along this axis.
} axis;

/// The cells of `size` pixels, the first at `origin`, that begin from `low` to `high`.
static inline axis span_axis(int64_t origin, int size, int limit, bool wraps, bool backward,
                             int low, int high) {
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
static inline void span_layer(const placed_layer *part, box area, axis *columns, axis *rows) {
    const held_layer *layer = part->layer;
    *columns = *rows = (axis){0};
    if (box_empty(layer->reach) || box_empty(area)) return;
    *rows = span_axis(part->y + layer->cell_height, layer->cell_height, layer->rows,
                      layer->given.wrap_y, layer->upward, area.top - layer->reach.bottom + 1,
                      area.bottom - layer->reach.top - 1);
    if (!rows->count) return;
    *columns =
        span_axis(part->x, layer->cell_width, layer->columns, layer->given.wrap_x, layer->leftward,
                  area.left - layer->reach.right + 1, area.right - layer->reach.left - 1);
}

/// Whether `cell` has a tile, and belongs to this part of its layer.
static inline bool holds(const placed_layer *part, uint32_t cell) {
    return ingle_cell_tile(cell) && (cell & part->mask) == part->wanted;
}

/// The tile that a cell shows at the scene's time: its own, or a frame of its animation.
static inline const held_tile *look_of(const held_tile *tiles, uint32_t cell) {
    return &tiles[tiles[ingle_cell_tile(cell) - 1].shown - 1];
}

/// The quad of a cell whose bottom left corner lies at (x, y).
static ALWAYS_INLINE ingle_quad cell_quad(const held_tile *tiles, const ingle_layer *layer,
                                          uint32_t cell, int x, int y) {
    ingle_quad quad = look_of(tiles, cell)->quad;
    uint32_t palette = cell >> INGLE_CELL_PALETTE_SHIFT & 127;
    quad.flip = (uint8_t)(cell >> INGLE_CELL_FLIP_SHIFT);
    quad.remap = layer->remap;
    quad.offset = (uint8_t)layer->offset;
    if (palette) quad.offset += (uint8_t)(palette * (uint32_t)or_default(layer->palette_size, 16));
    quad.x += x;
    quad.y += y - (quad.flip & INGLE_FLIP_DIAGONAL ? quad.rect.width : quad.rect.height);
    return quad;
}

#endif
