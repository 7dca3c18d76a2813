// A map in its scene: putting it there, lining up its parallax, and taking it out again.

#include "core/box.h"
#include "formats/tiled/loader.h"

/// Gives a look a clip of `frames`, for the sprites that show it.
static ingle_status add_clip(open_map *self, tile_look *look, const ingle_tile_frame *frames,
                             ingle_report *report) {
    ingle_clip_frame *shown = calloc((size_t)look->frame_count, sizeof *shown);
    if (!shown) return ingle_no_memory(report);
    for (int i = 0; i < look->frame_count; i++)
        shown[i] =
            (ingle_clip_frame){.picture = frames[i].tile - self->tile_base + self->picture_base,
                               .duration = frames[i].duration};
    ingle_clip_desc desc = {
        .frames = shown, .count = look->frame_count, .plays = look->stops, .report = report};
    ingle_status status = ingle_scene_add_clip(self->map.scene, &desc, &look->clip);
    free(shown);
    return status;
}

ingle_status ingle_tiled_animate(open_map *self, int look, ingle_time length, ingle_time stretched,
                                 ingle_report *report) {
    tile_look *owner = &self->looks.items[look - 1];
    ingle_tile_frame *frames = calloc((size_t)owner->frame_count, sizeof *frames);
    if (!frames) return ingle_no_memory(report);
    ingle_time passed = 0, start = 0;
    for (int i = 0; i < owner->frame_count; i++) {
        ingle_tile_frame frame = self->frames.items[owner->first_frame + i];
        passed = add_saturated(passed, frame.duration);
        ingle_time end =
            length ? ingle_muldiv(passed, stretched, length, NULL) : start + frame.duration;
        frames[i] =
            (ingle_tile_frame){self->tile_base + frame.tile, min_i64(end - start, INGLE_DAY)};
        start = length ? end : 0;
    }
    ingle_status status = ingle_scene_animate_tile(self->map.scene, self->tile_base + look, frames,
                                                   owner->frame_count, report);
    if (!status && owner->in_object) status = add_clip(self, owner, frames, report);
    free(frames);
    return status;
}

static ingle_status add_looks(open_map *self, ingle_report *report) {
    ingle_map *map = &self->map;
    ingle_status status = INGLE_OK;
    self->picture_base = ingle_scene_summarize(map->scene).picture_count;
    for (int id = 1; id <= self->looks.count && !status; id++) {
        const tile_look *look = &self->looks.items[id - 1];
        ingle_rect area = look->area;
        ingle_art art = {
            {look->indices, area.width, area.height, 0}, map->merger.keyed, map->merger.key};
        ingle_tile tile = {.x = area.x, .y = area.y + area.height};
        int added = id;
        status = ingle_scene_add_picture(map->scene, &art, &tile.picture, report);
        if (!status) status = ingle_scene_add_tile(map->scene, &tile, &added, report);
        self->tile_base = added - id;
    }
    for (int id = 1; id <= self->looks.count && !status; id++) {
        if (!self->looks.items[id - 1].frame_count) continue;
        map->animation_count++;
        status = ingle_tiled_animate(self, id, 0, 0, report);
    }
    return status;
}

static ingle_status add_layer(open_map *self, placement *placed, ingle_report *report) {
    ingle_layer_desc *desc = &placed->desc;
    uint32_t *cells = (uint32_t *)desc->cells;
    for (int i = 0; self->tile_base && i < desc->columns * desc->rows; i++)
        if (cells[i]) cells[i] += (uint32_t)self->tile_base;
    desc->report = report;
    ingle_status status = ingle_scene_add_layer(self->map.scene, desc, &placed->layer);
    self->layers.items[placed->owner].layer = placed->layer;
    return status;
}

static ingle_status add_sprite(open_map *self, placement *placed, ingle_report *report) {
    int id = (int)*placed->desc.cells;
    const tile_look *look = &self->looks.items[id - 1];
    ingle_layer place = placed->desc.layer;
    ingle_sprite sprite = {.picture = self->picture_base + id,
                           .x = place.x + look->area.x,
                           .y = place.y + look->area.y + look->area.height,
                           .depth = place.depth,
                           .hidden = place.hidden,
                           .clip = look->clip,
                           .blend = place.blend};
    ingle_status status = ingle_scene_add_sprite(self->map.scene, &sprite, &placed->sprite, report);
    self->objects.items[placed->object - 1].sprite = placed->sprite;
    return status;
}

static ingle_status create_scene(ingle_map *map, ingle_report *report) {
    ingle_scene_desc desc = {min_int(map->bounds.width, INGLE_MAX_SIDE),
                             min_int(map->bounds.height, INGLE_MAX_SIDE),
                             background_of(&map->merger), report};
    ingle_status status = ingle_scene_create(&desc, &map->scene);
    ingle_viewport viewport = {
        .camera = {(int64_t)map->bounds.x * INGLE_ONE, (int64_t)map->bounds.y * INGLE_ONE, 0},
        .bounds = map->bounds};
    return status ? status : ingle_scene_set_viewport(map->scene, 1, &viewport);
}

static void keep_within_grid(ingle_map *map, int viewport) {
    ingle_viewport view = ingle_scene_viewport(map->scene, viewport);
    view.bounds = map->grid;
    ingle_scene_set_viewport(map->scene, viewport, &view);
}

ingle_status ingle_tiled_build_scene(open_map *self, const ingle_map_desc *desc,
                                     ingle_report *report) {
    ingle_map *map = &self->map;
    map->scene = desc->scene;
    self->joined = desc->scene;
    ingle_status status = self->joined ? INGLE_OK : create_scene(map, report);
    if (!status) status = add_looks(self, report);
    if (!status) status = ingle_tiled_add_blends(self, report);
    for (int i = 0; i < self->placements.count && !status; i++) {
        placement *placed = &self->placements.items[i];
        if (placed->blend) placed->desc.layer.blend = self->blends.items[placed->blend - 1].id;
        status = (placed->object ? add_sprite : add_layer)(self, placed, report);
        free((void *)placed->desc.cells);
        placed->desc.cells = NULL;
    }
    if (status) return status;
    ingle_scene_set_palette(map->scene, &map->merger.palette);
    if (self->joined) {
        keep_within_grid(map, 1);
        ingle_tiled_align_layers(self, 1);
    }
    return INGLE_OK;
}

/// Whether a placement's sprite is still the map's. If the game removed it, another may have its
/// id.
static bool has_sprite(const open_map *self, const placement *placed) {
    int look = ingle_scene_sprite(self->map.scene, placed->sprite).picture - self->picture_base;
    return placed->sprite && look >= 1 && look <= self->looks.count;
}

void ingle_tiled_renew_clips(open_map *self) {
    for (int i = 0; i < self->placements.count; i++) {
        const placement *placed = &self->placements.items[i];
        if (!has_sprite(self, placed)) continue;
        ingle_sprite sprite = ingle_scene_sprite(self->map.scene, placed->sprite);
        sprite.clip = self->looks.items[sprite.picture - self->picture_base - 1].clip;
        ingle_scene_set_sprite(self->map.scene, placed->sprite, &sprite);
    }
}

void ingle_tiled_leave_scene(open_map *self) {
    ingle_scene *scene = self->map.scene;
    for (int i = 0; i < self->placements.count; i++) {
        const placement *placed = &self->placements.items[i];
        if (has_sprite(self, placed)) ingle_scene_remove_sprite(scene, placed->sprite);
        if (placed->layer)
            ingle_scene_set_layer(scene, placed->layer, &(ingle_layer){.hidden = true});
    }
}

// Parallax

/// The scene measures parallax from the view's corner, and Tiled from its `middle`. This moves
/// `position` by what that comes to, less the `shift` that it has had.
static void shift_axis(int *position, int *shift, int parallax, int64_t middle, int origin) {
    int64_t wanted =
        floor_div((middle - origin) * (INGLE_ONE - parallax) + INGLE_ONE / 2, INGLE_ONE);
    int64_t home = (int64_t)*position - *shift;
    *position = (int)max_i64(-INGLE_MAX_WORLD, min_i64(home + wanted, INGLE_MAX_WORLD));
    *shift = (int)(*position - home);
}

static void align_one(const open_map *self, placement *placed, fixed_point middle, int *x, int *y,
                      ingle_parallax *parallax) {
    ingle_parallax factor = placed->parallax;
    ingle_parallax wanted = {factor.x ? factor.x : INGLE_NONE, factor.y ? factor.y : INGLE_NONE};
    // If the parallax is not as it was left here, the game has set its own.
    ingle_parallax left = placed->aligned ? wanted : (ingle_parallax){0};
    if (parallax->x != left.x || parallax->y != left.y) return;
    *parallax = wanted;
    placed->aligned = true;
    shift_axis(x, &placed->shift_x, factor.x, middle.x, self->parallax_x);
    shift_axis(y, &placed->shift_y, factor.y, middle.y, self->parallax_y);
}

void ingle_tiled_align_layers(open_map *self, int viewport) {
    ingle_scene *scene = self->map.scene;
    ingle_viewport view = ingle_scene_viewport(scene, viewport);
    if (!view.camera.zoom) return;
    ingle_scene_summary screen = ingle_scene_summarize(scene);
    fixed_point middle = {
        (int64_t)or_default(view.rect.width, screen.width) * INGLE_ONE / 2 / view.camera.zoom,
        (int64_t)or_default(view.rect.height, screen.height) * INGLE_ONE / 2 / view.camera.zoom};
    for (int i = 0; i < self->placements.count; i++) {
        placement *placed = &self->placements.items[i];
        if (placed->parallax.x == INGLE_ONE && placed->parallax.y == INGLE_ONE) continue;
        if (placed->layer) {
            ingle_layer layer = ingle_scene_layer(scene, placed->layer);
            align_one(self, placed, middle, &layer.x, &layer.y, &layer.parallax);
            ingle_scene_set_layer(scene, placed->layer, &layer);
        } else if (has_sprite(self, placed)) {
            ingle_sprite sprite = ingle_scene_sprite(scene, placed->sprite);
            align_one(self, placed, middle, &sprite.x, &sprite.y, &sprite.parallax);
            ingle_scene_set_sprite(scene, placed->sprite, &sprite);
        }
    }
}

void ingle_map_align(ingle_map *map, int viewport) {
    if (rect_equal(ingle_scene_viewport(map->scene, viewport).bounds, map->bounds))
        keep_within_grid(map, viewport);
    ingle_tiled_align_layers((open_map *)map, viewport);
}
