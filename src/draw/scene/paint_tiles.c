// Drawing a layer straight from its cells, with no quad for each.

#include <string.h>

#include "draw/scene/walk.h"

enum { LARGEST_COPIED = 16 };

/// One row of cells on its way to a surface.
typedef struct {
    const ingle_scene *scene;
    placed_layer part;
    ingle_surface target;
    const ingle_blend_table *blend;
    const uint32_t *cells;
    int bottom;  ///< Of the cells, on the target.
} cell_row;

/// Draws any cell that the layer's part holds, and gives the number of pixels under it.
static NEVER_INLINE int blit_cell(const cell_row *row, uint32_t cell, int x) {
    const ingle_scene *scene = row->scene;
    ingle_quad quad = cell_quad(scene->tiles.items, &row->part.layer->given, cell, x, row->bottom);
    box shown = box_overlap(quad_box(&quad), (box){0, 0, row->target.width, row->target.height});
    if (box_empty(shown)) return 0;
    const ingle_art *art = &scene->pictures.items[quad.picture - 1].art;
    ingle_blit(&(ingle_blit_desc){.target = row->target,
                                  .source = art->surface,
                                  .rect = quad.rect,
                                  .x = quad.x,
                                  .y = quad.y,
                                  .keyed = !quad.opaque,
                                  .key = art->key,
                                  .flip = quad.flip,
                                  .remap = remap_of(scene, quad.remap),
                                  .offset = quad.offset,
                                  .blend = row->blend});
    return (shown.right - shown.left) * (shown.bottom - shown.top);
}

/// Copies one row of a small tile. With a constant `side`, compilers make a few vector steps of it.
static ALWAYS_INLINE void copy_line(uint8_t *to, const uint8_t *from, int side, bool keyed,
                                    uint8_t key) {
    uint8_t line[LARGEST_COPIED], under[LARGEST_COPIED];
    memcpy(line, from, (size_t)side);
    if (keyed) {
        memcpy(under, to, (size_t)side);
        for (int x = 0; x < side; x++) {
            uint8_t clear = line[x] == key ? 255 : 0;
            line[x] ^= (line[x] ^ under[x]) & clear;
        }
    }
    memcpy(to, line, (size_t)side);
}

static ALWAYS_INLINE void copy_lines(uint8_t *to, ptrdiff_t to_stride, const uint8_t *from,
                                     ptrdiff_t from_stride, int side, int count, bool keyed,
                                     uint8_t key) {
    for (; count >= 4; count -= 4, to += 4 * to_stride, from += 4 * from_stride) {
        copy_line(to, from, side, keyed, key);
        copy_line(to + to_stride, from + from_stride, side, keyed, key);
        copy_line(to + 2 * to_stride, from + 2 * from_stride, side, keyed, key);
        copy_line(to + 3 * to_stride, from + 3 * from_stride, side, keyed, key);
    }
    for (int y = 0; y < count; y++)
        copy_line(to + y * to_stride, from + y * from_stride, side, keyed, key);
}

/// Draws a row of square cells that need no remap, offset or blend. Their plain tiles are copied
/// here, which takes less time than setting up a blit.
static ALWAYS_INLINE uint64_t copy_cells(const cell_row *row, axis x, int side) {
    const uint32_t fancy = UINT32_MAX << INGLE_CELL_PALETTE_SHIFT & ~INGLE_CELL_PRIORITY;
    const held_tile *tiles = row->scene->tiles.items;
    const uint32_t *cells = row->cells;
    placed_layer part = row->part;
    int top = max_int(row->bottom - side, 0), skipped = top - (row->bottom - side);
    int lines = min_int(row->bottom, row->target.height) - top, last = row->target.width - side;
    ptrdiff_t stride = row->target.stride;
    uint8_t *to = row->target.pixels + top * stride;
    uint64_t drawn = 0;
    for (; x.count; advance(&x)) {
        uint32_t cell = cells[x.index];
        if (!holds(&part, cell)) continue;
        const held_tile *look = look_of(tiles, cell);
        if (cell & fancy || look->fits != side || x.position < 0 || x.position > last) {
            drawn += (uint64_t)blit_cell(row, cell, x.position);
            continue;
        }
        const uint8_t *from = look->pixels.pixels + skipped * look->pixels.stride;
        if (look->quad.opaque)
            copy_lines(to + x.position, stride, from, look->pixels.stride, side, lines, false, 0);
        else
            copy_lines(to + x.position, stride, from, look->pixels.stride, side, lines, true,
                       look->key);
        drawn += (uint64_t)(side * lines);
    }
    return drawn;
}

static NEVER_INLINE uint64_t copy_cells_of_8(const cell_row *row, const axis *columns) {
    return copy_cells(row, *columns, 8);
}

static NEVER_INLINE uint64_t copy_cells_of_16(const cell_row *row, const axis *columns) {
    return copy_cells(row, *columns, 16);
}

static uint64_t blit_cells(const cell_row *row, const axis *columns) {
    uint64_t drawn = 0;
    for (axis x = *columns; x.count; advance(&x))
        if (holds(&row->part, row->cells[x.index]))
            drawn += (uint64_t)blit_cell(row, row->cells[x.index], x.position);
    return drawn;
}

uint64_t ingle_layer_draw_tiles(const ingle_scene *scene, const placed_layer *part,
                                ingle_surface target, const ingle_blend_table *blend) {
    const held_layer *layer = part->layer;
    bool plain = !layer->given.remap && !(uint8_t)layer->given.offset && !blend && is_grid(layer);
    int side = plain && layer->cell_width == layer->cell_height ? layer->cell_width : 0;
    cell_row row = {.scene = scene, .part = *part, .target = target, .blend = blend};
    uint64_t drawn = 0;
    axis columns, y;
    span_layer(part, (box){0, 0, target.width, target.height}, &columns, &y);
    for (; y.count; advance(&y)) {
        row.cells = layer->cells + y.index * layer->columns;
        row.bottom = y.position;
        drawn += side == 8    ? copy_cells_of_8(&row, &columns)
                 : side == 16 ? copy_cells_of_16(&row, &columns)
                              : blit_cells(&row, &columns);
    }
    return drawn;
}
