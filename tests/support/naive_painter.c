// Asks, for each pixel of the screen alone, what lies in front there.

#include <math.h>

#include "random_scene.h"

/// No random tile covers a pixel further than this from its cell's bottom left corner.
enum { REACH = 16 };

/// The frontmost thing found so far at a point.
typedef struct {
    int index;  ///< -1 for nothing.
    int depth, added, sprite;
} find;

/// What `sprite` draws at (x, y), measured from its top left corner; -1 for nothing.
static int sample(const random_scene *self, const ingle_sprite *sprite, int x, int y) {
    const ingle_art *art = &self->pictures[sprite->picture];
    ingle_rect rect = sprite->rect.width ? sprite->rect : ingle_surface_rect(art->surface);
    bool swapped = sprite->flip & INGLE_FLIP_DIAGONAL;
    int width = swapped ? rect.height : rect.width, height = swapped ? rect.width : rect.height;
    if (x < 0 || y < 0 || x >= width || y >= height) return -1;
    if (sprite->flip & INGLE_FLIP_X) x = width - 1 - x;
    if (sprite->flip & INGLE_FLIP_Y) y = height - 1 - y;
    int index =
        ingle_surface_row(art->surface, rect.y + (swapped ? x : y))[rect.x + (swapped ? y : x)];
    if (art->keyed && index == art->key) return -1;
    if (sprite->remap) index = self->remaps[sprite->remap][index];
    return (index + sprite->offset) & 255;
}

static int shown_tile(const random_scene *self, int tile) {
    const ingle_tile_frame *frames = self->frames[tile];
    ingle_time end = 0;
    for (int i = 0; frames[0].tile; i = (i + 1) % RANDOM_FRAMES) {
        end += frames[i].duration;
        if (end > self->time) return frames[i].tile;
    }
    return tile;
}

/// What one cell, perhaps of a repeat, draws at (x, y) of its layer.
static int sample_cell(const random_scene *self, const ingle_layer_desc *desc, int column, int row,
                       int x, int y) {
    x -= column * desc->cell_width;
    y -= (row + 1) * desc->cell_height;
    if (desc->layer.wrap_x) column = (column % desc->columns + desc->columns) % desc->columns;
    if (desc->layer.wrap_y) row = (row % desc->rows + desc->rows) % desc->rows;
    if (column < 0 || row < 0 || column >= desc->columns || row >= desc->rows) return -1;
    uint32_t cell = desc->cells[row * desc->columns + column];
    if (!(cell & 0xffff)) return -1;
    const ingle_tile *tile = &self->tiles[shown_tile(self, cell & 0xffff)];
    ingle_sprite look = {.picture = tile->picture,
                         .rect = tile->rect,
                         .flip = cell >> INGLE_CELL_FLIP_SHIFT,
                         .remap = desc->layer.remap,
                         .offset = desc->layer.offset};
    int height = look.flip & INGLE_FLIP_DIAGONAL ? tile->rect.width : tile->rect.height;
    return sample(self, &look, x - tile->x, y - tile->y + height);
}

static int sample_layer(const random_scene *self, const ingle_layer_desc *desc, int x, int y) {
    int left = floor((x - REACH) / (double)desc->cell_width);
    int right = floor((x + 2) / (double)desc->cell_width);
    int top = floor((y - 2) / (double)desc->cell_height) - 1;
    int bottom = floor((y + REACH) / (double)desc->cell_height);
    for (int down = bottom - top; down >= 0; down--) {
        for (int across = right - left; across >= 0; across--) {
            int index = sample_cell(self, desc, desc->leftward ? right - across : left + across,
                                    desc->upward ? bottom - down : top + down, x, y);
            if (index >= 0) return index;
        }
    }
    return -1;
}

/// One axis of a viewport at one pixel of the screen.
typedef struct {
    int world;  ///< The world's pixel there.
    int edge;   ///< The first that the screen shows of this viewport.
} sighting;

static sighting sight(int pixel, int start, int64_t camera, int zoom) {
    double first = start < 0 ? -start : 0;
    return (sighting){floor(camera / 65536.0 + (pixel - start + 0.5) * 65536 / zoom),
                      floor(camera / 65536.0 + (first + 0.5) * 65536 / zoom)};
}

/// The point seen, measured from something at `position`.
static int relative(sighting seen, int position, int parallax) {
    double factor = parallax == INGLE_NONE ? 0 : parallax ? parallax / 65536.0 : 1;
    return seen.world - seen.edge + (int)floor(seen.edge * factor) - position;
}

static void consider(find *front, find next) {
    if (next.index >= 0 && (front->index < 0 || next.depth > front->depth ||
                            (next.depth == front->depth && next.added > front->added)))
        *front = next;
}

static find look(const random_scene *self, sighting x, sighting y, bool at_layers) {
    find front = {.index = -1};
    for (int id = 1; id <= RANDOM_SPRITES; id++) {
        const ingle_sprite *sprite = &self->sprites[id];
        if (!sprite->picture || sprite->hidden) continue;
        int index = sample(self, sprite, relative(x, sprite->x, sprite->parallax.x),
                           relative(y, sprite->y, sprite->parallax.y));
        consider(&front, (find){index, sprite->depth, self->sprite_added[id], id});
    }
    for (int id = 1; at_layers && id <= self->layer_count; id++) {
        const ingle_layer *layer = &self->layers[id].layer;
        if (layer->hidden) continue;
        int index = sample_layer(self, &self->layers[id], relative(x, layer->x, layer->parallax.x),
                                 relative(y, layer->y, layer->parallax.y));
        consider(&front, (find){index, layer->depth, self->layer_added[id], 0});
    }
    return front;
}

static find look_at_screen(const random_scene *self, int x, int y, bool at_layers) {
    for (int id = ingle_scene_summarize(self->scene).viewport_count; id; id--) {
        ingle_viewport viewport = ingle_scene_viewport(self->scene, id);
        ingle_rect rect = viewport.rect;
        if (!rect.width) rect = (ingle_rect){0, 0, self->width, self->height};
        if (viewport.hidden || x < rect.x || y < rect.y || x >= rect.x + rect.width ||
            y >= rect.y + rect.height)
            continue;
        return look(self, sight(x, rect.x, viewport.camera.x, viewport.camera.zoom),
                    sight(y, rect.y, viewport.camera.y, viewport.camera.zoom), at_layers);
    }
    return (find){.index = -1};
}

ingle_surface paint_naively(const random_scene *self) {
    ingle_surface screen;
    assert_ok(ingle_surface_alloc(self->width, self->height, &screen, NULL));
    for (int y = 0; y < screen.height; y++) {
        for (int x = 0; x < screen.width; x++) {
            int index = look_at_screen(self, x, y, true).index;
            ingle_surface_row(screen, y)[x] = index < 0 ? self->background : index;
        }
    }
    return screen;
}

int pick_naively(const random_scene *self, int x, int y) {
    return look_at_screen(self, x, y, false).sprite;
}
