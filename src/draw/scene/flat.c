// Flat copies: a layer with effects is drawn once as a plain picture, which is quick to sample.

#include <string.h>

#include "draw/scene/scene.h"

enum {
    MOST_FOR_A_LAYER = 1 << 24,
    MOST_FOR_A_SCENE = 1 << 26,
    PIECE = 256,  ///< The columns that are drawn at once.
};

static int64_t area_of(box area) {
    return (int64_t)(area.right - area.left) * (area.bottom - area.top);
}

static box wanted_area(const held_layer *layer) {
    box area = layer_cover(layer);
    if (layer->given.wrap_x)
        area = (box){0, area.top, layer->columns * layer->cell_width, area.bottom};
    if (layer->given.wrap_y)
        area = (box){area.left, 0, area.right, layer->rows * layer->cell_height};
    return area;
}

void ingle_flat_mark(held_layer *layer, box area) {
    for (int i = 0; i < COUNT_OF(layer->flats); i++) {
        flat_copy *flat = &layer->flats[i];
        if (!flat->ready) continue;
        int width = flat->dirty.bounds.right, height = flat->dirty.bounds.bottom;
        box part = box_moved(area, -flat->area.left, -flat->area.top);
        // What runs off one edge of a layer that wraps comes back at the other.
        int across = layer->given.wrap_x, down = layer->given.wrap_y;
        part = box_moved(part, across ? (int)wrap(part.left, width) - part.left : 0,
                         down ? (int)wrap(part.top, height) - part.top : 0);
        for (int y = 0; y <= down; y++)
            for (int x = 0; x <= across; x++)
                ingle_dirty_grid_add(&flat->dirty, box_moved(part, -x * width, -y * height));
    }
}

/// Draws up to PIECE by DIRTY_CELL pixels of a flat copy, and notes which indices they use.
static void draw_piece(const ingle_scene *scene, placed_layer part, flat_copy *flat, box area) {
    int width = flat->dirty.bounds.right;
    ingle_surface target =
        canvas_part((ingle_surface){flat->pixels, width, flat->dirty.bounds.bottom, width}, area);
    part.x = -flat->area.left - area.left;
    part.y = -flat->area.top - area.top;
    // Tiles may draw the key's index too. Drawn over two backgrounds, only the gaps differ.
    uint8_t pixels[DIRTY_CELL][PIECE];
    ingle_surface twin = {pixels[0], target.width, target.height, PIECE};
    ingle_fill(target, ingle_surface_rect(target), flat->key);
    ingle_fill(twin, ingle_surface_rect(twin), (uint8_t)~flat->key);
    ingle_layer_draw_tiles(scene, &part, target, NULL);
    ingle_layer_draw_tiles(scene, &part, twin, NULL);
    bool gaps = false, clashes = false;
    uint8_t key = flat->key;
    for (int y = 0; y < target.height; y++) {
        const uint8_t *row = ingle_surface_row(target, y);
        gaps = gaps || memcmp(row, pixels[y], (size_t)target.width) != 0;
        clashes = clashes || memchr(pixels[y], key, (size_t)target.width);
        bool key_used = flat->used[key];
        for (int x = 0; x < target.width; x++) flat->used[row[x]] = true;
        flat->used[key] = key_used || clashes;
    }
    flat->keyed |= gaps;
}

static void draw_dirty(const ingle_scene *scene, placed_layer part, flat_copy *flat) {
    if (!flat->dirty.any) return;
    for (int row = 0; row < flat->dirty.rows; row++) {
        for (dirty_run run = {0}; next_run(&flat->dirty, row, &run);) {
            for (box piece = run.area; piece.left < run.area.right; piece.left += PIECE) {
                piece.right = min_int(piece.left + PIECE, run.area.right);
                draw_piece(scene, part, flat, piece);
            }
        }
    }
    ingle_dirty_grid_clear(&flat->dirty);
}

static void release(ingle_scene *scene, flat_copy *flat) {
    free(flat->pixels);
    scene->flat_bytes -= area_of(flat->area);
    flat->pixels = NULL;
    flat->area = (box){0};
    flat->ready = false;
}

/// Frees the copies that are not being drawn from, such as those of a game's earlier levels.
static void release_idle(ingle_scene *scene) {
    for (int i = 0; i < scene->layers.count; i++) {
        held_layer *layer = &scene->layers.items[i];
        if (!layer->given.hidden && has_effects(layer)) continue;
        for (int part = 0; part < COUNT_OF(layer->flats); part++)
            release(scene, &layer->flats[part]);
    }
}

/// Gives a flat copy the pixels for `area`, unless it is too large. False if there is no memory.
static bool start_afresh(ingle_scene *scene, flat_copy *flat, box area) {
    int width = area.right - area.left, height = area.bottom - area.top;
    flat->ready = false;
    if (area_of(area) != area_of(flat->area)) release(scene, flat);
    if (width > INGLE_MAX_SIDE || height > INGLE_MAX_SIDE || area_of(area) > MOST_FOR_A_LAYER)
        return true;
    if (!flat->pixels) {
        if (scene->flat_bytes + area_of(area) > MOST_FOR_A_SCENE) release_idle(scene);
        if (scene->flat_bytes + area_of(area) > MOST_FOR_A_SCENE) return true;
        flat->pixels = malloc((size_t)area_of(area));
        if (!flat->pixels) return false;
        scene->flat_bytes += area_of(area);
    }
    flat->area = area;
    if (!ingle_dirty_grid_reset(&flat->dirty, width, height)) return false;
    ingle_dirty_grid_add(&flat->dirty, flat->dirty.bounds);
    memset(flat->used, 0, sizeof flat->used);
    flat->keyed = false;
    flat->ready = true;
    return true;
}

bool ingle_flat_update(ingle_scene *scene, held_layer *layer, bool priority) {
    flat_copy *flat = &layer->flats[priority];
    box area = wanted_area(layer);
    if ((!flat->ready || !rect_equal(rect_of(area), rect_of(flat->area))) &&
        !start_afresh(scene, flat, area))
        return false;
    if (!flat->ready || !flat->dirty.any) return true;
    draw_dirty(scene, layer_part(layer, priority), flat);
    // If tiles use the key's index, the gaps need another. If tiles use all 256, the layer is drawn
    // without its flat copy.
    for (int index = 255; !flat_usable(flat) && index >= 0; index--) {
        if (flat->used[index]) continue;
        flat->key = (uint8_t)index;
        ingle_dirty_grid_add(&flat->dirty, flat->dirty.bounds);
    }
    draw_dirty(scene, layer_part(layer, priority), flat);
    return true;
}
