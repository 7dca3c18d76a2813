// Asks, for each pixel of the screen alone, what lies there. It follows the public headers' rules,
// and takes nothing from the library but a transform's mapping and the viewports as kept.

#include <math.h>

#include "random_scene.h"

/// No random tile covers a pixel further than this from its cell's bottom left corner.
enum { REACH = 16 };

typedef struct {
    int x, y;
} point;

/// What one sprite or layer draws at a point.
typedef struct {
    int index;  ///< -1 for nothing.
    int uses;   ///< USED_ bits.
    int depth, added, sprite, blend;
} find;

static const find nothing = {.index = -1};

static bool painted[USED_END];

bool painted_with(int uses) {
    for (int set = 0; set < USED_END; set++)
        if (painted[set] && (set & uses) == uses) return true;
    return false;
}

static bool inside(ingle_rect rect, int x, int y) {
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

static bool transforms(ingle_transform transform) {
    return transform.scale_x || transform.scale_y || transform.angle;
}

static point mapped(ingle_mapping by, point at) {
    return (point){floor((by.u + (double)at.x * by.ux + (double)at.y * by.uy) / 65536),
                   floor((by.v + (double)at.x * by.vx + (double)at.y * by.vy) / 65536)};
}

/// The pixel of a picture with its corner at (x, y) that shows `at`.
static point untransformed(ingle_transform transform, int x, int y, point at) {
    if (!transforms(transform)) return (point){at.x - x, at.y - y};
    return mapped(ingle_transform_mapping(transform, x, y), at);
}

static int square_start(int position, int origin, int side) {
    return side ? origin + side * (int)floor((position - origin) / (double)side) : position;
}

// Sprites

static const ingle_clip_frame *clip_frame(const random_scene *self, const ingle_sprite *sprite) {
    const ingle_clip_desc *clip = &self->clips[sprite->clip];
    ingle_time end = sprite->clip_start;
    for (int play = 0; !clip->plays || play < clip->plays; play++)
        for (int i = 0; i < clip->count; i++)
            if ((end += clip->frames[i].duration) > self->time) return &clip->frames[i];
    return &clip->frames[clip->count - 1];
}

static ingle_rect part_of(const random_scene *self, int picture, ingle_rect rect) {
    return rect.width ? rect : ingle_surface_rect(self->pictures[picture].surface);
}

/// The size of what a sprite places, once flipped.
static point box_of(const random_scene *self, const ingle_sprite *sprite) {
    const ingle_clip_desc *clip = &self->clips[sprite->clip];
    ingle_rect rect = part_of(self, sprite->picture, sprite->rect);
    point box =
        sprite->clip ? (point){clip->width, clip->height} : (point){rect.width, rect.height};
    for (int i = 0; i < clip->count; i++) {
        rect = part_of(self, clip->frames[i].picture, clip->frames[i].rect);
        box.x = fmax(box.x, clip->frames[i].x + rect.width);
        box.y = fmax(box.y, clip->frames[i].y + rect.height);
    }
    return sprite->flip & INGLE_FLIP_DIAGONAL ? (point){box.y, box.x} : box;
}

/// What `sprite` draws at (x, y), measured from its top left corner; -1 for nothing.
static int sample(const random_scene *self, const ingle_sprite *sprite, int x, int y) {
    point box = box_of(self, sprite);
    if (x < 0 || y < 0 || x >= box.x || y >= box.y) return -1;
    if (sprite->flip & INGLE_FLIP_X) x = box.x - 1 - x;
    if (sprite->flip & INGLE_FLIP_Y) y = box.y - 1 - y;
    point at = sprite->flip & INGLE_FLIP_DIAGONAL ? (point){y, x} : (point){x, y};
    ingle_clip_frame frame = {sprite->picture, sprite->rect};
    if (sprite->clip) frame = *clip_frame(self, sprite);
    ingle_rect rect = part_of(self, frame.picture, frame.rect);
    x = rect.x + at.x - frame.x;
    y = rect.y + at.y - frame.y;
    if (!inside(rect, x, y)) return -1;
    const ingle_art *art = &self->pictures[frame.picture];
    int index = ingle_surface_row(art->surface, y)[x];
    if (art->keyed && index == art->key) return -1;
    if (sprite->remap) index = self->remaps[sprite->remap][index];
    return (index + sprite->offset) & 255;
}

/// The same at a point of the world.
static int sample_sprite(const random_scene *self, const ingle_sprite *sprite, point at) {
    if (!sprite->picture || sprite->hidden) return -1;
    at = untransformed(sprite->transform, sprite->x, sprite->y, at);
    return sample(self, sprite, at.x, at.y);
}

// Layers

static int shown_tile(const random_scene *self, int tile) {
    const ingle_tile_frame *frames = self->frames[tile];
    ingle_time end = 0;
    for (int i = 0; frames[0].tile; i = (i + 1) % RANDOM_FRAMES) {
        end += frames[i].duration;
        if (end > self->time) return frames[i].tile;
    }
    return tile;
}

static int depth_of(const ingle_layer *layer, uint32_t cell) {
    if (!(cell & INGLE_CELL_PRIORITY) || !layer->priority_depth) return layer->depth;
    return layer->priority_depth == INGLE_NONE ? 0 : layer->priority_depth;
}

/// What one cell, perhaps of a repeat, draws at a point of its layer, if it lies at `depth`.
static find sample_cell(const random_scene *self, const ingle_layer_desc *desc, int column, int row,
                        point at, int depth) {
    const ingle_layer *layer = &desc->layer;
    int x = at.x - column * desc->cell_width, y = at.y - (row + 1) * desc->cell_height;
    if (layer->wrap_x) column = (column % desc->columns + desc->columns) % desc->columns;
    if (layer->wrap_y) row = (row % desc->rows + desc->rows) % desc->rows;
    if (column < 0 || row < 0 || column >= desc->columns || row >= desc->rows) return nothing;
    uint32_t cell = desc->cells[row * desc->columns + column];
    if (!(cell & 0xffff) || depth_of(layer, cell) != depth) return nothing;
    const ingle_tile *tile = &self->tiles[shown_tile(self, cell & 0xffff)];
    int flip = cell >> INGLE_CELL_FLIP_SHIFT, palette = cell >> INGLE_CELL_PALETTE_SHIFT & 127;
    x -= tile->x;
    y += (flip & INGLE_FLIP_DIAGONAL ? tile->rect.width : tile->rect.height) - tile->y;
    if (x < 0 || y < 0 || x > REACH || y > REACH) return nothing;
    int step = layer->palette_size ? layer->palette_size : 16;
    ingle_sprite look = {.picture = tile->picture,
                         .rect = tile->rect,
                         .flip = flip,
                         .remap = layer->remap,
                         .offset = layer->offset + palette * step};
    return (find){.index = sample(self, &look, x, y),
                  .uses = (flip ? USED_FLIP : 0) | (palette ? USED_PALETTE : 0) |
                          (depth != layer->depth ? USED_PRIORITY : 0),
                  .depth = depth};
}

static find sample_layer(const random_scene *self, const ingle_layer_desc *desc, point at,
                         int depth) {
    int left = floor((at.x - REACH) / (double)desc->cell_width);
    int right = floor((at.x + 2) / (double)desc->cell_width);
    int top = floor((at.y - 2) / (double)desc->cell_height) - 1;
    int bottom = floor((at.y + REACH) / (double)desc->cell_height);
    for (int down = bottom - top; down >= 0; down--) {
        for (int across = right - left; across >= 0; across--) {
            find found = sample_cell(self, desc, desc->leftward ? right - across : left + across,
                                     desc->upward ? bottom - down : top + down, at, depth);
            if (found.index >= 0) return found;
        }
    }
    return nothing;
}

// The screen

/// One pixel of the screen, in its viewport.
typedef struct {
    point at;    ///< In the world's pixels, from `edge`.
    point edge;  ///< The first of the world's pixels that the screen shows of this viewport.
    bool zoomed;
} sighting;

static int world_under(int pixel, int start, int64_t camera, int zoom) {
    return floor(camera / 65536.0 + ((pixel < 0 ? 0 : pixel) - start + 0.5) * 65536 / zoom);
}

static bool sight(const random_scene *self, int x, int y, sighting *seen) {
    for (int id = ingle_scene_summarize(self->scene).viewport_count; id; id--) {
        ingle_viewport viewport = ingle_scene_viewport(self->scene, id);
        ingle_rect rect = viewport.rect;
        if (!rect.width) rect = (ingle_rect){0, 0, self->width, self->height};
        if (viewport.hidden || !inside(rect, x, y)) continue;
        ingle_camera camera = viewport.camera;
        seen->edge = (point){world_under(rect.x, rect.x, camera.x, camera.zoom),
                             world_under(rect.y, rect.y, camera.y, camera.zoom)};
        seen->at = (point){world_under(x, rect.x, camera.x, camera.zoom) - seen->edge.x,
                           world_under(y, rect.y, camera.y, camera.zoom) - seen->edge.y};
        seen->zoomed = camera.zoom != INGLE_ONE;
        return true;
    }
    return false;
}

static int scrolled(int edge, int parallax) {
    return floor(edge * (parallax == INGLE_NONE ? 0 : parallax ? parallax / 65536.0 : 1));
}

/// A point of the viewport in the world, as it is for something with this parallax.
static point in_world(point at, point edge, ingle_parallax parallax) {
    return (point){at.x + scrolled(edge.x, parallax.x), at.y + scrolled(edge.y, parallax.y)};
}

static bool shows_through(const random_scene *self, int id, point at) {
    if (!id) return true;
    const ingle_clip_window *window = &self->windows[id];
    ingle_rect rect = window->rect;
    if (window->lines && at.y >= rect.y && at.y < rect.y + rect.height) {
        ingle_interval line = window->lines[at.y - rect.y];
        rect = (ingle_rect){line.left, at.y, line.right - line.left, 1};
    }
    return inside(rect, at.x, at.y) != window->outside;
}

static int effects_used(ingle_transform transform, int blend, int mosaic, int window) {
    return (transforms(transform) ? USED_TRANSFORM : 0) | (blend ? USED_BLEND : 0) |
           (mosaic ? USED_MOSAIC : 0) | (window ? USED_WINDOW : 0);
}

static find look_at_sprite(const random_scene *self, int id, sighting seen) {
    const ingle_sprite *sprite = &self->sprites[id];
    if (!sprite->picture || !shows_through(self, sprite->clip_window, seen.at)) return nothing;
    point at = in_world(seen.at, seen.edge, sprite->parallax);
    at = (point){square_start(at.x, sprite->x, sprite->mosaic),
                 square_start(at.y, sprite->y, sprite->mosaic)};
    int uses = effects_used(sprite->transform, sprite->blend, sprite->mosaic, sprite->clip_window) |
               USED_SPRITE | (sprite->clip ? USED_CLIP : 0) | (sprite->flip ? USED_FLIP : 0);
    return (find){sample_sprite(self, sprite, at), uses, sprite->depth,
                  self->sprite_added[id],          id,   sprite->blend};
}

static find look_at_layer(const random_scene *self, int id, sighting seen, int depth) {
    const ingle_layer *layer = &self->layers[id].layer;
    const ingle_raster *raster = &self->rasters[id].raster;
    if (layer->hidden || !shows_through(self, layer->clip_window, seen.at)) return nothing;
    int uses = effects_used(layer->transform, layer->blend, layer->mosaic, layer->clip_window);
    point at = {square_start(seen.at.x, 0, layer->mosaic),
                square_start(seen.at.y, 0, layer->mosaic)};
    int line = at.y - raster->top,
        column = at.x / (raster->column_width ? raster->column_width : 1);
    bool listed = line >= 0 && line < raster->line_count;
    if (raster->mappings) {
        if (!listed) return nothing;
        ingle_line_mapping by = raster->mappings[line];
        at = mapped((ingle_mapping){by.u, by.v, by.ux, by.vx}, at);
        uses |= USED_MAPPINGS;
    } else {
        if (raster->shifts && listed) {
            at = (point){at.x - raster->shifts[line].x, at.y - raster->shifts[line].y};
            uses |= USED_LINES;
        }
        if (raster->column_shifts && column < raster->column_count) {
            at.y -= raster->column_shifts[column];
            uses |= USED_COLUMNS;
        }
        at = untransformed(layer->transform, layer->x, layer->y,
                           in_world(at, seen.edge, layer->parallax));
    }
    find found = sample_layer(self, &self->layers[id], at, depth);
    return (find){found.index, found.uses | uses | USED_LAYER, depth, self->layer_added[id], 0,
                  layer->blend};
}

/// All that is drawn at a pixel, from back to front.
typedef struct {
    find finds[RANDOM_SPRITES + 2 * RANDOM_LAYERS];
    int count;
} pile;

static bool in_front(find a, find b) {
    return a.depth > b.depth || (a.depth == b.depth && a.added > b.added);
}

static void add(pile *to, find next) {
    if (next.index < 0) return;
    int at = to->count++;
    for (; at && in_front(to->finds[at - 1], next); at--) to->finds[at] = to->finds[at - 1];
    to->finds[at] = next;
}

static int paint_pixel(const random_scene *self, int x, int y) {
    sighting seen;
    if (!sight(self, x, y, &seen)) return self->background;
    pile all;
    all.count = 0;
    for (int id = 1; id <= RANDOM_SPRITES; id++) add(&all, look_at_sprite(self, id, seen));
    for (int id = 1; id <= self->layer_count; id++) {
        const ingle_layer *layer = &self->layers[id].layer;
        int raised = depth_of(layer, INGLE_CELL_PRIORITY);
        add(&all, look_at_layer(self, id, seen, layer->depth));
        if (raised != layer->depth) add(&all, look_at_layer(self, id, seen, raised));
    }
    int index = self->background;
    for (const find *next = all.finds; next < all.finds + all.count; next++)
        index = next->blend ? self->blends[next->blend].entries[next->index][index] : next->index;
    if (all.count) painted[all.finds[all.count - 1].uses | (seen.zoomed ? USED_ZOOM : 0)] = true;
    return index;
}

ingle_surface paint_naively(const random_scene *self) {
    ingle_surface screen;
    assert_ok(ingle_surface_alloc(self->width, self->height, &screen, NULL));
    for (int y = 0; y < screen.height; y++)
        for (int x = 0; x < screen.width; x++)
            ingle_surface_row(screen, y)[x] = paint_pixel(self, x, y);
    return screen;
}

static ingle_color color_on_row(const random_scene *self, int index, int y) {
    const ingle_color_change *last = NULL;
    for (const ingle_color_change *change = self->changes;
         change < self->changes + self->change_count; change++) {
        ingle_span span = change->entries;
        bool reached = index >= span.first && (!span.count || index < span.first + span.count);
        if (reached && change->top <= y && (!last || change->top >= last->top)) last = change;
    }
    if (last && last->colors) return last->colors[index - last->entries.first];
    return self->palette.colors[index];
}

void assert_naive_colors(const random_scene *self, ingle_surface indices,
                         const ingle_color *colors) {
    for (int y = 0; y < indices.height; y++) {
        for (int x = 0; x < indices.width; x++, colors++) {
            ingle_color expected = color_on_row(self, ingle_surface_row(indices, y)[x], y);
            if (!ingle_color_equal(*colors, expected))
                fail_msg("(%d, %d) is %08x, not %08x", x, y, color_bits(*colors),
                         color_bits(expected));
        }
    }
}

// Questions

int pick_naively(const random_scene *self, int x, int y) {
    sighting seen;
    if (!sight(self, x, y, &seen)) return 0;
    pile all = {0};
    for (int id = 1; id <= RANDOM_SPRITES; id++) add(&all, look_at_sprite(self, id, seen));
    return all.count ? all.finds[all.count - 1].sprite : 0;
}

int features_naively(const random_scene *self) {
    int uses = 0;
    for (const ingle_sprite *it = self->sprites + 1; it <= self->sprites + RANDOM_SPRITES; it++)
        if (it->picture && !it->hidden)
            uses |= effects_used(it->transform, it->blend, it->mosaic, 0);
    for (int id = 1; id <= self->layer_count; id++) {
        const ingle_layer *it = &self->layers[id].layer;
        if (it->hidden) continue;
        uses |= effects_used(it->transform, it->blend, it->mosaic, 0);
        if (self->rasters[id].raster.mappings) uses |= USED_TRANSFORM;
    }
    return (self->change_count ? INGLE_SCENE_BANDS : 0) |
           (uses & USED_TRANSFORM ? INGLE_SCENE_TRANSFORM : 0) |
           (uses & USED_BLEND ? INGLE_SCENE_BLEND : 0) |
           (uses & USED_MOSAIC ? INGLE_SCENE_MOSAIC : 0);
}

/// The corners of a sprite's box by trigonometry, with two pixels to spare.
static ingle_rect loose_bounds(const random_scene *self, const ingle_sprite *sprite) {
    ingle_transform by = sprite->transform;
    double across = by.scale_x ? by.scale_x / 65536.0 : 1;
    double down = by.scale_y ? by.scale_y / 65536.0 : across, turn = by.angle * 2 * M_PI / 65536;
    point box = box_of(self, sprite);
    ingle_rect bounds = {0};
    for (int corner = 0; corner < 4; corner++) {
        double u = ((corner & 1 ? box.x : 0) - by.pivot_x) * across;
        double v = ((corner & 2 ? box.y : 0) - by.pivot_y) * down;
        int x = sprite->x + by.pivot_x + (int)floor(u * cos(turn) - v * sin(turn));
        int y = sprite->y + by.pivot_y + (int)floor(u * sin(turn) + v * cos(turn));
        bounds = ingle_rect_union(bounds, (ingle_rect){x - 2, y - 2, 5, 5});
    }
    return bounds;
}

static bool layer_draws(const random_scene *self, const ingle_layer_desc *desc, point at) {
    at = (point){at.x - desc->layer.x, at.y - desc->layer.y};
    return sample_layer(self, desc, at, desc->layer.depth).index >= 0 ||
           sample_layer(self, desc, at, depth_of(&desc->layer, INGLE_CELL_PRIORITY)).index >= 0;
}

int assert_naive_contacts(const random_scene *self, int sprite) {
    const ingle_sprite *it = &self->sprites[sprite];
    ingle_rect area = it->picture ? loose_bounds(self, it) : (ingle_rect){0};
    ingle_rect bounds = ingle_scene_sprite_bounds(self->scene, sprite);
    ingle_rect within = ingle_rect_intersect(bounds, area);
    if (!ingle_rect_empty(bounds) &&
        (within.width != bounds.width || within.height != bounds.height))
        fail_msg("the bounds %dx%d%+d%+d pass %dx%d%+d%+d", bounds.width, bounds.height, bounds.x,
                 bounds.y, area.width, area.height, area.x, area.y);
    bool sprites[RANDOM_SPRITES + 1] = {false}, layers[RANDOM_LAYERS + 1] = {false};
    for (point at = {.y = area.y}; at.y < area.y + area.height; at.y++) {
        for (at.x = area.x; at.x < area.x + area.width; at.x++) {
            if (sample_sprite(self, it, at) < 0) continue;
            assert_true(inside(bounds, at.x, at.y));
            for (int id = 1; id <= RANDOM_SPRITES; id++)
                sprites[id] = sprites[id] || sample_sprite(self, &self->sprites[id], at) >= 0;
            for (int id = 1; id <= self->layer_count; id++)
                layers[id] = layers[id] || layer_draws(self, &self->layers[id], at);
        }
    }
    int count = 0;
    for (int id = 1; id <= RANDOM_SPRITES; id++) {
        if (id == sprite) continue;
        assert_int_equal(ingle_scene_sprites_touch(self->scene, sprite, id), sprites[id]);
        count += sprites[id];
    }
    for (int id = 1; id <= RANDOM_LAYERS; id++) {
        assert_int_equal(ingle_scene_touches_layer(self->scene, sprite, id), layers[id]);
        count += layers[id];
    }
    return count;
}
