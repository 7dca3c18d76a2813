#include "random_scene.h"

#include <stdlib.h>

static int between(random_scene *self, int low, int high) {
    return random_between(&self->seed, low, high);
}

static bool one_in(random_scene *self, int odds) {
    return !random_below(&self->seed, odds);
}

/// Paints a picture in a few indices, and keys it on one of them or on one that it lacks.
static void paint_picture(random_scene *self, ingle_art *art) {
    int first = between(self, 0, 250);
    for (int i = 0; i < art->surface.width * art->surface.height; i++)
        art->surface.pixels[i] = first + between(self, 0, 4);
    art->keyed = !one_in(self, 3);
    art->key = first + between(self, 0, 5);
}

static ingle_rect any_part(random_scene *self, int picture, int most) {
    ingle_surface whole = self->pictures[picture].surface;
    ingle_rect rect = {between(self, 0, whole.width - 1), between(self, 0, whole.height - 1),
                       between(self, 1, most), between(self, 1, most)};
    return ingle_rect_intersect(rect, ingle_surface_rect(whole));
}

static ingle_parallax any_parallax(random_scene *self) {
    static const int factors[] = {0, INGLE_NONE, INGLE_ONE / 2, 21845, 2 * INGLE_ONE, -INGLE_ONE};
    if (!one_in(self, 3)) return (ingle_parallax){0};
    return (ingle_parallax){factors[between(self, 0, 5)], factors[between(self, 0, 5)]};
}

static ingle_sprite any_sprite(random_scene *self) {
    ingle_sprite sprite = {.picture = between(self, 1, RANDOM_PICTURES)};
    if (!one_in(self, 3)) sprite.rect = any_part(self, sprite.picture, 40);
    sprite.x = between(self, -40, self->width + 10);
    sprite.y = between(self, -40, self->height + 10);
    sprite.depth = between(self, -1, 3);
    sprite.flip = one_in(self, 2) ? between(self, 0, 7) : 0;
    sprite.remap = one_in(self, 3) ? between(self, 0, RANDOM_REMAPS) : 0;
    sprite.offset = one_in(self, 3) ? between(self, -300, 300) : 0;
    sprite.hidden = one_in(self, 8);
    sprite.parallax = any_parallax(self);
    return sprite;
}

static ingle_layer any_layer(random_scene *self) {
    ingle_layer layer = {.parallax = any_parallax(self)};
    layer.x = between(self, -30, 30);
    layer.y = between(self, -30, 30);
    layer.depth = between(self, -2, 2);
    layer.remap = one_in(self, 3) ? between(self, 0, RANDOM_REMAPS) : 0;
    layer.offset = one_in(self, 3) ? between(self, 0, 255) : 0;
    layer.wrap_x = one_in(self, 2);
    layer.wrap_y = one_in(self, 2);
    layer.hidden = one_in(self, 8);
    return layer;
}

static uint32_t any_cell(random_scene *self) {
    int tile = one_in(self, 5) ? 0 : between(self, 1, RANDOM_TILES);
    return ingle_tile_flipped(tile, one_in(self, 2) ? between(self, 0, 7) : 0);
}

static ingle_camera any_camera(random_scene *self) {
    static const int zooms[] = {0, 0, 0, 2 * INGLE_ONE, 3 * INGLE_ONE, INGLE_ONE / 2, 98304};
    ingle_camera camera = {.x = between(self, -30 * INGLE_ONE, 30 * INGLE_ONE)};
    camera.y = between(self, -30 * INGLE_ONE, 30 * INGLE_ONE);
    camera.zoom =
        one_in(self, 4) ? between(self, INGLE_MIN_ZOOM, 4 * INGLE_ONE) : zooms[between(self, 0, 6)];
    return camera;
}

static ingle_viewport any_viewport(random_scene *self) {
    ingle_viewport viewport = {.camera = any_camera(self)};
    viewport.rect.x = between(self, -10, self->width);
    viewport.rect.y = between(self, -10, self->height);
    viewport.rect.width = between(self, 1, self->width);
    viewport.rect.height = between(self, 1, self->height);
    viewport.hidden = one_in(self, 8);
    return viewport;
}

static void animate_tile(random_scene *self) {
    int tile = between(self, 1, RANDOM_TILES), count = one_in(self, 4) ? 0 : RANDOM_FRAMES;
    ingle_tile_frame *frames = self->frames[tile];
    frames[0].tile = 0;
    for (int i = 0; i < count; i++) {
        frames[i].tile = between(self, 1, RANDOM_TILES);
        frames[i].duration = between(self, i ? 0 : 1, 3) * 100 * INGLE_MILLISECOND;
    }
    assert_ok(ingle_scene_animate_tile(self->scene, tile, frames, count, NULL));
}

static void add_layer(random_scene *self) {
    if (self->layer_count == RANDOM_LAYERS) return;
    ingle_layer_desc *desc = &self->layers[++self->layer_count];
    desc->columns = between(self, 1, 9);
    desc->rows = between(self, 1, 7);
    desc->cell_width = one_in(self, 2) ? 8 : between(self, 5, 17);
    desc->cell_height = one_in(self, 2) ? 8 : between(self, 5, 17);
    desc->leftward = one_in(self, 3);
    desc->upward = one_in(self, 3);
    desc->layer = any_layer(self);
    uint32_t *cells = calloc(desc->columns * desc->rows, sizeof *cells);
    for (int i = 0; i < desc->columns * desc->rows; i++) cells[i] = any_cell(self);
    desc->cells = cells;
    self->layer_added[self->layer_count] = ++self->additions;
    assert_ok(ingle_scene_add_layer(self->scene, desc, NULL));
}

static void change_layer(random_scene *self) {
    if (!self->layer_count) return;
    int id = between(self, 1, self->layer_count);
    ingle_layer_desc *desc = &self->layers[id];
    if (one_in(self, 3)) {
        desc->layer = any_layer(self);
        assert_ok(ingle_scene_set_layer(self->scene, id, &desc->layer));
        return;
    }
    int column = between(self, 0, desc->columns - 1), row = between(self, 0, desc->rows - 1);
    uint32_t cell = ((uint32_t *)desc->cells)[row * desc->columns + column] = any_cell(self);
    assert_ok(ingle_scene_set_cell(self->scene, id, column, row, cell));
}

/// Adds a sprite where there is none; otherwise moves, replaces or removes it.
static void change_sprite(random_scene *self) {
    int id = between(self, 1, RANDOM_SPRITES);
    ingle_sprite *sprite = &self->sprites[id];
    if (!sprite->picture) {
        ingle_sprite added = any_sprite(self);
        assert_ok(ingle_scene_add_sprite(self->scene, &added, &id, NULL));
        assert_in_range(id, 1, RANDOM_SPRITES);
        assert_int_equal(self->sprites[id].picture, 0);
        self->sprites[id] = added;
        self->sprite_added[id] = ++self->additions;
    } else if (one_in(self, 2)) {
        sprite->x += between(self, -3, 3);
        sprite->y += between(self, -3, 3);
        assert_ok(ingle_scene_move_sprite(self->scene, id, sprite->x, sprite->y));
    } else if (one_in(self, 3)) {
        sprite->picture = 0;
        assert_ok(ingle_scene_remove_sprite(self->scene, id));
    } else {
        ingle_sprite other = any_sprite(self);
        switch (between(self, 0, 6)) {
        case 0:
            sprite->depth = other.depth;
            break;
        case 1:
            sprite->flip = other.flip;
            break;
        case 2:
            sprite->remap = other.remap;
            break;
        case 3:
            sprite->offset = other.offset;
            break;
        case 4:
            sprite->hidden = !sprite->hidden;
            break;
        case 5:
            sprite->parallax = other.parallax;
            break;
        default:
            *sprite = other;
        }
        assert_ok(ingle_scene_set_sprite(self->scene, id, sprite));
    }
}

static void change_view(random_scene *self) {
    int count = ingle_scene_summarize(self->scene).viewport_count, id = between(self, 1, count);
    ingle_viewport viewport = any_viewport(self);
    if (one_in(self, 2)) {
        viewport.camera = ingle_scene_viewport(self->scene, id).camera;
        viewport.camera.x += between(self, -INGLE_ONE, INGLE_ONE);
    }
    if (count < 3 && one_in(self, 4))
        assert_ok(ingle_scene_add_viewport(self->scene, &viewport, NULL, NULL));
    else if (one_in(self, id == 1 ? 12 : 3))
        assert_ok(ingle_scene_set_viewport(self->scene, id, &viewport));
    else
        assert_ok(ingle_scene_set_camera(self->scene, id, viewport.camera));
}

static void change_picture(random_scene *self) {
    int id = between(self, 1, RANDOM_PICTURES);
    paint_picture(self, &self->pictures[id]);
    assert_ok(ingle_scene_set_picture(self->scene, id, &self->pictures[id]));
}

static void change_screen(random_scene *self) {
    if (one_in(self, 2)) {
        self->background = between(self, 0, 255);
        ingle_scene_set_background(self->scene, self->background);
        return;
    }
    self->width = between(self, 1, 131);
    self->height = between(self, 1, 99);
    assert_ok(ingle_scene_resize(self->scene, self->width, self->height, NULL));
}

static void change_time(random_scene *self) {
    self->time = between(self, 0, 3000) * INGLE_MILLISECOND;
    ingle_scene_set_time(self->scene, self->time);
}

static void change_colors(random_scene *self) {
    for (int count = between(self, 1, 30); count; count--)
        self->palette.colors[random_below(&self->seed, 256)].g += 77;
    ingle_scene_set_palette(self->scene, &self->palette);
}

void random_scene_step(random_scene *self) {
    static const struct {
        void (*change)(random_scene *self);
        int odds;
    } changes[] = {{change_sprite, 2}, {change_sprite, 2},   {change_sprite, 3}, {change_layer, 4},
                   {change_view, 5},   {change_picture, 15}, {change_time, 5},   {change_colors, 2},
                   {animate_tile, 15}, {change_screen, 30},  {add_layer, 30}};
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++)
        if (one_in(self, changes[i].odds)) changes[i].change(self);
}

static void add_art(random_scene *self) {
    for (int id = 1; id <= RANDOM_PICTURES; id++) {
        ingle_art *art = &self->pictures[id];
        int width = between(self, 1, 70);
        assert_ok(ingle_surface_alloc(width, between(self, 1, 45), &art->surface, NULL));
        paint_picture(self, art);
        assert_ok(ingle_scene_add_picture(self->scene, art, NULL, NULL));
    }
    for (int id = 1; id <= RANDOM_REMAPS; id++) {
        random_bytes(&self->seed, self->remaps[id], 256);
        assert_ok(ingle_scene_add_remap(self->scene, self->remaps[id], NULL, NULL));
    }
    for (int id = 1; id <= RANDOM_TILES; id++) {
        ingle_tile *tile = &self->tiles[id];
        tile->picture = between(self, 1, RANDOM_PICTURES);
        tile->rect = ingle_rect_intersect(
            (ingle_rect){0, 0, 8, 8}, ingle_surface_rect(self->pictures[tile->picture].surface));
        if (one_in(self, 2)) {
            tile->rect = any_part(self, tile->picture, 14);
            tile->x = between(self, -2, 2);
            tile->y = between(self, -2, 2);
        }
        assert_ok(ingle_scene_add_tile(self->scene, tile, NULL, NULL));
    }
}

void random_scene_create(random_scene *self, uint64_t seed) {
    *self = (random_scene){.seed = seed};
    self->width = between(self, 33, 131);
    self->height = between(self, 21, 99);
    self->background = between(self, 0, 255);
    assert_ok(ingle_scene_create(&(ingle_scene_desc){self->width, self->height, self->background},
                                 &self->scene));
    self->palette = random_palette(&self->seed);
    ingle_scene_set_palette(self->scene, &self->palette);
    add_art(self);
    for (int count = between(self, 0, 2); count; count--) add_layer(self);
    for (int count = between(self, 0, 3); count; count--) animate_tile(self);
    for (int count = between(self, 0, 30); count; count--) change_sprite(self);
    for (int count = between(self, 0, 3); count; count--) change_view(self);
}

void random_scene_destroy(random_scene *self) {
    ingle_scene_destroy(self->scene);
    for (int id = 1; id <= RANDOM_PICTURES; id++) ingle_surface_free(&self->pictures[id].surface);
    for (int id = 1; id <= self->layer_count; id++) free((void *)self->layers[id].cells);
}
