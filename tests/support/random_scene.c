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

static bool takes_effect(random_scene *self) {
    return self->effect_odds && one_in(self, self->effect_odds);
}

/// None, or one that surely changes something.
static ingle_transform any_transform(random_scene *self) {
    static const int scales[] = {INGLE_ONE / 2, INGLE_ONE * 3 / 2, INGLE_ONE * 2, INGLE_ONE / 7};
    if (!takes_effect(self)) return (ingle_transform){0};
    ingle_transform transform = {.pivot_x = between(self, -10, 30)};
    transform.pivot_y = between(self, -10, 30);
    int kind = between(self, 0, 3);
    if (kind != 0) transform.scale_x = scales[between(self, 0, 3)];
    if (kind != 0 && one_in(self, 3)) transform.scale_x += between(self, -5000, 5000);
    if (one_in(self, 3)) transform.scale_y = between(self, INGLE_ONE / 3, INGLE_ONE * 5 / 2);
    if (kind < 2)
        transform.angle = one_in(self, 3) ? between(self, 1, 3) * (INGLE_ONE / 4)
                                          : between(self, -INGLE_ONE, 2 * INGLE_ONE) | 1;
    return transform;
}

static int any_blend(random_scene *self) {
    return takes_effect(self) ? between(self, 1, RANDOM_BLENDS) : 0;
}

static int any_mosaic(random_scene *self) {
    return takes_effect(self) ? between(self, 2, one_in(self, 6) ? 40 : 7) : 0;
}

static int any_window(random_scene *self) {
    return one_in(self, 4) ? between(self, 1, RANDOM_WINDOWS) : 0;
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
    sprite.clip = one_in(self, 4) ? between(self, 1, RANDOM_CLIPS) : 0;
    sprite.clip_start = between(self, 0, 15) * 100 * INGLE_MILLISECOND;
    sprite.transform = any_transform(self);
    sprite.blend = any_blend(self);
    sprite.mosaic = any_mosaic(self);
    sprite.clip_window = any_window(self);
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
    layer.priority_depth = one_in(self, 2) ? between(self, -2, 4) : 0;
    layer.palette_size = one_in(self, 2) ? between(self, 1, 64) : 0;
    layer.transform = any_transform(self);
    layer.blend = any_blend(self);
    layer.mosaic = any_mosaic(self);
    layer.clip_window = any_window(self);
    return layer;
}

static uint32_t any_cell(random_scene *self) {
    int tile = one_in(self, 5) ? 0 : between(self, 1, RANDOM_TILES);
    uint32_t cell = ingle_tile_flipped(tile, one_in(self, 2) ? between(self, 0, 7) : 0);
    if (one_in(self, 4)) cell |= (uint32_t)between(self, 1, 127) << INGLE_CELL_PALETTE_SHIFT;
    return one_in(self, 4) ? cell | INGLE_CELL_PRIORITY : cell;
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

/// Gives a stretch of the tables new entries, in runs of equal ones.
static void fill_tables(random_scene *self, random_raster *tables, int from, int to) {
    int run = one_in(self, 2) ? 1 : 9, most = one_in(self, 8) ? 100000 : 12;
    ingle_shift shift = {0};
    for (int i = from, column = 0; i < to; i++) {
        if (one_in(self, run)) shift.x = between(self, -most, most);
        if (one_in(self, run * 3)) shift.y = between(self, -12, 12);
        if (one_in(self, run)) column = between(self, -most, most);
        tables->shifts[i] = shift;
        tables->column_shifts[i] = column;
        ingle_line_mapping *line = &tables->mappings[i];
        line->u = between(self, -60 * INGLE_ONE, 60 * INGLE_ONE);
        line->v = between(self, -20 * INGLE_ONE, 60 * INGLE_ONE);
        line->ux = one_in(self, 5) ? INGLE_ONE : between(self, -3 * INGLE_ONE, 3 * INGLE_ONE);
        line->vx = one_in(self, 3) ? 0 : between(self, -INGLE_ONE, INGLE_ONE);
    }
}

static void set_raster(random_scene *self, int layer) {
    const ingle_raster *raster = &self->rasters[layer].raster;
    bool any = raster->shifts || raster->mappings || raster->column_shifts;
    assert_ok(ingle_scene_set_raster(self->scene, layer, any ? raster : NULL));
}

static void new_raster(random_scene *self, int layer) {
    random_raster *tables = &self->rasters[layer];
    ingle_raster *raster = &tables->raster;
    *raster = (ingle_raster){.top = between(self, 0, 20)};
    fill_tables(self, tables, 0, RANDOM_LINES);
    if (one_in(self, 2)) raster->shifts = tables->shifts;
    if (takes_effect(self)) raster->mappings = tables->mappings;
    if (raster->shifts || raster->mappings) raster->line_count = between(self, 1, RANDOM_LINES);
    if (one_in(self, 3)) {
        raster->column_shifts = tables->column_shifts;
        raster->column_count = between(self, 1, RANDOM_LINES);
        raster->column_width = between(self, 0, 17);
    }
    set_raster(self, layer);
}

/// Replaces a layer's effects, or a few of their lines and columns.
static void change_raster(random_scene *self) {
    if (!self->layer_count) return;
    int layer = between(self, 1, self->layer_count), from = between(self, 0, 30);
    if (one_in(self, 2)) {
        new_raster(self, layer);
        return;
    }
    fill_tables(self, &self->rasters[layer], from, from + between(self, 0, 6));
    if (one_in(self, 5)) self->rasters[layer].raster.top = from;
    set_raster(self, layer);
}

static void add_layer(random_scene *self) {
    if (self->layer_count == RANDOM_LAYERS) return;
    ingle_layer_desc *desc = &self->layers[++self->layer_count];
    desc->columns = between(self, 1, 9);
    desc->rows = between(self, 1, 7);
    desc->cell_width = self->tidy || one_in(self, 2) ? 8 : between(self, 5, 17);
    desc->cell_height = self->tidy || one_in(self, 2) ? 8 : between(self, 5, 17);
    desc->leftward = one_in(self, 3);
    desc->upward = one_in(self, 3);
    desc->layer = any_layer(self);
    uint32_t *cells = calloc(desc->columns * desc->rows, sizeof *cells);
    for (int i = 0; i < desc->columns * desc->rows; i++) cells[i] = any_cell(self);
    desc->cells = cells;
    self->layer_added[self->layer_count] = ++self->additions;
    assert_ok(ingle_scene_add_layer(self->scene, desc, NULL));
    new_raster(self, self->layer_count);
}

static void change_layer(random_scene *self) {
    if (!self->layer_count) return;
    int id = between(self, 1, self->layer_count);
    ingle_layer_desc *desc = &self->layers[id];
    if (one_in(self, 3)) {
        ingle_layer *layer = &desc->layer, other = any_layer(self);
        int field = between(self, 0, 11);
        if (field == 0) layer->priority_depth = other.priority_depth;
        if (field == 1) layer->palette_size = other.palette_size;
        if (field == 2) layer->transform = other.transform;
        if (field == 3) layer->blend = other.blend;
        if (field == 4) layer->mosaic = other.mosaic;
        if (field == 5) layer->clip_window = other.clip_window;
        if (field > 5) *layer = other;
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
        int field = between(self, 0, 14);
        if (field == 0) sprite->depth = other.depth;
        if (field == 1) sprite->flip = other.flip;
        if (field == 2) sprite->remap = other.remap;
        if (field == 3) sprite->offset = other.offset;
        if (field == 4) sprite->hidden = !sprite->hidden;
        if (field == 5) sprite->parallax = other.parallax;
        if (field == 6) sprite->clip = other.clip;
        if (field == 7) sprite->clip_start = other.clip_start;
        if (field == 8) sprite->transform = other.transform;
        if (field == 9) sprite->blend = other.blend;
        if (field == 10) sprite->mosaic = other.mosaic;
        if (field == 11) sprite->clip_window = other.clip_window;
        if (field > 11) *sprite = other;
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

static void shape_window(random_scene *self, int id) {
    ingle_clip_window *window = &self->windows[id];
    window->rect.x = between(self, -10, 40);
    window->rect.y = between(self, -10, 30);
    window->rect.width = between(self, 1, 90);
    window->rect.height = between(self, 0, 70);
    window->outside = one_in(self, 3);
    window->lines = one_in(self, 2) ? self->window_lines[id] : NULL;
    ingle_interval line = {window->rect.x, window->rect.x + window->rect.width};
    for (int y = 0; y < window->rect.height; y++) {
        if (one_in(self, 2)) line.left += between(self, -4, 5);
        if (one_in(self, 2)) line.right += between(self, -5, 4);
        if (line.right < line.left) line.right = line.left;
        self->window_lines[id][y] = line;
    }
}

static void change_window(random_scene *self) {
    int id = between(self, 1, RANDOM_WINDOWS);
    ingle_clip_window *window = &self->windows[id];
    int kind = between(self, 0, 3);
    if (kind == 0) window->outside = !window->outside;
    if (kind == 1) self->window_lines[id][between(self, 0, 20)].right += 9;
    if (kind > 1) shape_window(self, id);
    assert_ok(ingle_scene_set_clip_window(self->scene, id, window));
}

static void change_blend(random_scene *self) {
    int id = between(self, 1, RANDOM_BLENDS);
    random_bytes(&self->seed, &self->blends[id], sizeof self->blends[id]);
    assert_ok(ingle_scene_set_blend(self->scene, id, &self->blends[id]));
}

/// Gives the bands other colours, and at times other rows and entries, or takes them away.
static void change_bands(random_scene *self) {
    bool moved = !self->change_count || one_in(self, 2);
    if (moved) self->change_count = one_in(self, 3) ? 0 : between(self, 1, RANDOM_CHANGES);
    for (int i = 0; i < self->change_count; i++) {
        ingle_color_change *change = &self->changes[i];
        if (moved || one_in(self, 2)) self->change_colors[i] = random_palette(&self->seed);
        if (!moved) continue;
        change->top = i && one_in(self, 4) ? change[-1].top : between(self, 0, self->height + 2);
        change->entries.first = one_in(self, 3) ? 0 : between(self, 0, 255);
        change->entries.count = one_in(self, 3) ? 0 : between(self, 1, 256 - change->entries.first);
        change->colors = one_in(self, 5) ? NULL : self->change_colors[i].colors;
    }
    assert_ok(ingle_scene_set_color_changes(self->scene, self->changes, self->change_count));
}

/// Takes away all that quads cannot describe, or lets it in, so that renderers have to switch.
static void switch_effects(random_scene *self) {
    self->effect_odds = self->effect_odds ? 0 : 2;
    for (int id = 1; id <= RANDOM_SPRITES; id++) {
        ingle_sprite *sprite = &self->sprites[id];
        if (!sprite->picture) continue;
        sprite->transform = any_transform(self);
        sprite->blend = any_blend(self);
        sprite->mosaic = any_mosaic(self);
        assert_ok(ingle_scene_set_sprite(self->scene, id, sprite));
    }
    for (int id = 1; id <= self->layer_count; id++) {
        ingle_layer *layer = &self->layers[id].layer;
        layer->transform = any_transform(self);
        layer->blend = any_blend(self);
        layer->mosaic = any_mosaic(self);
        assert_ok(ingle_scene_set_layer(self->scene, id, layer));
        new_raster(self, id);
    }
}

void random_scene_step(random_scene *self) {
    static const struct {
        void (*change)(random_scene *self);
        int odds;
    } changes[] = {
        {change_sprite, 2}, {change_sprite, 2},   {change_sprite, 3}, {change_layer, 4},
        {change_view, 5},   {change_picture, 15}, {change_time, 5},   {change_colors, 2},
        {animate_tile, 15}, {change_screen, 30},  {add_layer, 30},    {change_raster, 5},
        {change_window, 8}, {change_blend, 20},   {change_bands, 6},  {switch_effects, 12}};
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++)
        if (one_in(self, changes[i].odds)) changes[i].change(self);
}

static void add_art(random_scene *self) {
    for (int id = 1; id <= RANDOM_PICTURES; id++) {
        ingle_art *art = &self->pictures[id];
        int least = self->tidy ? 8 : 1, width = between(self, least, 70);
        assert_ok(ingle_surface_alloc(width, between(self, least, 45), &art->surface, NULL));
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
        if (!self->tidy && one_in(self, 2)) {
            tile->rect = any_part(self, tile->picture, 14);
            tile->x = between(self, -2, 2);
            tile->y = between(self, -2, 2);
        }
        assert_ok(ingle_scene_add_tile(self->scene, tile, NULL, NULL));
    }
}

static void add_clip(random_scene *self, int id) {
    ingle_clip_desc *clip = &self->clips[id];
    *clip = (ingle_clip_desc){.frames = self->clip_frames[id], .count = RANDOM_FRAMES};
    for (int i = 0; i < RANDOM_FRAMES; i++) {
        ingle_clip_frame *frame = &self->clip_frames[id][i];
        frame->picture = between(self, 1, RANDOM_PICTURES);
        if (!one_in(self, 4)) frame->rect = any_part(self, frame->picture, 30);
        frame->x = between(self, 0, 6);
        frame->y = between(self, 0, 6);
        frame->duration = between(self, i == 1 ? 0 : 1, 3) * 100 * INGLE_MILLISECOND;
    }
    clip->plays = between(self, 0, 2);
    if (one_in(self, 3)) {
        clip->width = 77;
        clip->height = 52;
    }
    assert_ok(ingle_scene_add_clip(self->scene, clip, &id));
}

static void add_effects(random_scene *self) {
    self->blends = malloc((RANDOM_BLENDS + 1) * sizeof *self->blends);
    random_bytes(&self->seed, self->blends + 1, RANDOM_BLENDS * sizeof *self->blends);
    int added;
    for (int id = 1; id <= RANDOM_BLENDS; id++)
        assert_ok(ingle_scene_add_blend(self->scene, &self->blends[id], &added, NULL));
    for (int id = 1; id <= RANDOM_WINDOWS; id++) {
        shape_window(self, id);
        assert_ok(ingle_scene_add_clip_window(self->scene, &self->windows[id], &added, NULL));
    }
    for (int id = 1; id <= RANDOM_CLIPS; id++) add_clip(self, id);
    if (one_in(self, 2)) change_bands(self);
}

void random_scene_create(random_scene *self, uint64_t seed) {
    *self = (random_scene){.seed = seed, .effect_odds = seed % 3 * 2, .tidy = seed % 4 == 0};
    self->width = between(self, 33, 131);
    self->height = between(self, 21, 99);
    self->background = between(self, 0, 255);
    assert_ok(ingle_scene_create(&(ingle_scene_desc){self->width, self->height, self->background},
                                 &self->scene));
    self->palette = random_palette(&self->seed);
    ingle_scene_set_palette(self->scene, &self->palette);
    add_art(self);
    add_effects(self);
    for (int count = between(self, 0, 2); count; count--) add_layer(self);
    for (int count = between(self, 0, 3); count; count--) animate_tile(self);
    for (int count = between(self, 0, 30); count; count--) change_sprite(self);
    for (int count = between(self, 0, 3); count; count--) change_view(self);
}

void random_scene_destroy(random_scene *self) {
    ingle_scene_destroy(self->scene);
    free(self->blends);
    for (int id = 1; id <= RANDOM_PICTURES; id++) ingle_surface_free(&self->pictures[id].surface);
    for (int id = 1; id <= self->layer_count; id++) free((void *)self->layers[id].cells);
}
