// Visiting the cells of a layer that show in part of a canvas, and no others.

#include <string.h>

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
static void span_layer(const placed_layer *part, box area, axis *columns, axis *rows) {
    const held_layer *layer = part->layer;
    *columns = *rows = (axis){0};
    if (box_empty(layer->reach) || box_empty(area)) return;
    *rows = span_axis(part->y + layer->cell_height, layer->cell_height, layer->rows,
                      layer->given.wrap_y, layer->upward, area.top - layer->reach.bottom + 1,
                      area.bottom - layer->reach.top - 1);
    if (!rows->count) return;
    *columns = span_axis(part->x, layer->cell_width, layer->columns, layer->given.wrap_x,
                         layer->leftward, area.left - layer->reach.right + 1,
                         area.right - layer->reach.left - 1);
}

static void span_canvas(const held_layer *layer, const held_viewport *viewport, axis *columns,
                        axis *rows) {
    const ingle_layer *given = &layer->given;
    placed_layer part = {.layer = layer,
                         .x = on_canvas(given->x, viewport->x, given->parallax.x),
                         .y = on_canvas(given->y, viewport->y, given->parallax.y)};
    span_layer(&part, given->hidden ? (box){0} : viewport->canvas, columns, rows);
}

static inline bool holds(const placed_layer *part, uint32_t cell) {
    return ingle_cell_tile(cell) && (cell & part->mask) == part->wanted;
}

/// The look that the tile in a cell has at the scene's time.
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

static ingle_status list_cells(ingle_scene *scene, const placed_layer *placement, box area,
                               axis columns, axis y) {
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
            scene->quads.count += !box_empty(box_overlap(quad_box(quad), area));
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
    // In a small patch, each opaque tile may save drawing what is behind it.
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
        box row = box_overlap((box){left, y.position - layer->cell_height, right, y.position}, area);
        bool solid = row_is_solid(scene->tiles.items, part, y.index, columns);
        bool joins = !box_empty(strip) && solid == was_solid;
        strip = joins ? box_around(strip, row) : row;
        scene->quads.count += !joins;
        scene->quads.items[scene->quads.count - 1] = stand_in(index, strip, solid);
        was_solid = solid;
    }
    return INGLE_OK;
}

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

/// Draws a row of square cells with no tables. Their plain tiles are copied here, which takes less
/// time than setting up a blit.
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

/// Notes a change to a cell in the layer's own terms, for its flat copies and its slices.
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

/// Looks at all of a layer that has effects, since any part of it may show.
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
