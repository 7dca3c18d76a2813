// Tiles and their animations.

#include <string.h>

#include "draw/scene/scene.h"

/// What a tile covers from its cell's bottom left corner, when its sides are or are not swapped.
static box tile_reach(const held_tile *tile, bool swapped) {
    ingle_quad quad = tile->quad;
    quad.flip = swapped ? INGLE_FLIP_DIAGONAL : 0;
    box covered = quad_box(&quad);
    return box_moved(covered, 0, covered.top - covered.bottom);
}

static ingle_status reserve_tiles(ingle_scene *scene, int count, ingle_report *report) {
    if (count > INGLE_MAX_TILES - scene->tiles.count)
        return ingle_fail(report, INGLE_TOO_LARGE, "a scene is limited to %d tiles",
                          INGLE_MAX_TILES);
    return LIST_RESERVE(scene->tiles, count) ? INGLE_OK : ingle_no_memory(report);
}

static void append_tile(ingle_scene *scene, ingle_quad quad) {
    const ingle_art *art = &scene->pictures.items[quad.picture - 1].art;
    quad.opaque = ingle_scene_is_opaque(scene, &quad);
    bool square = quad.rect.width == quad.rect.height && !quad.x && !quad.y;
    held_tile held = {.quad = quad,
                      .shown = scene->tiles.count + 1,
                      .pixels = canvas_part(art->surface, box_of(quad.rect)),
                      .key = art->key,
                      .fits = square ? quad.rect.width : 0};
    for (int swapped = 0; swapped < 2; swapped++) held.reach[swapped] = tile_reach(&held, swapped);
    scene->tiles.items[scene->tiles.count++] = held;
}

ingle_status ingle_scene_add_tile(ingle_scene *scene, const ingle_tile *tile, int *id,
                                  ingle_report *report) {
    ingle_quad quad = {.picture = tile->picture, .rect = tile->rect, .x = tile->x, .y = tile->y};
    if (!ingle_scene_resolve_part(scene, tile->picture, &quad.rect) ||
        !within(tile->x, INGLE_MAX_SIDE) || !within(tile->y, INGLE_MAX_SIDE))
        return ingle_fail(report, INGLE_INVALID,
                          "a tile's picture, rectangle or position is out of range");
    ingle_status status = reserve_tiles(scene, 1, report);
    if (status) return status;
    append_tile(scene, quad);
    if (id) *id = scene->tiles.count;
    return INGLE_OK;
}

ingle_status ingle_scene_add_sheet(ingle_scene *scene, int picture, int tile_width, int tile_height,
                                   int *first, ingle_report *report) {
    ingle_rect rect = {0, 0, tile_width, tile_height};
    if (ingle_rect_empty(rect) || !ingle_scene_resolve_part(scene, picture, &rect))
        return ingle_fail(report, INGLE_INVALID, "picture %d holds no tile of %dx%d", picture,
                          tile_width, tile_height);
    ingle_surface sheet = scene->pictures.items[picture - 1].art.surface;
    int columns = sheet.width / tile_width, count = sheet.height / tile_height * columns;
    ingle_status status = reserve_tiles(scene, count, report);
    if (status) return status;
    if (first) *first = scene->tiles.count + 1;
    for (int i = 0; i < count; i++) {
        rect.x = i % columns * tile_width;
        rect.y = i / columns * tile_height;
        append_tile(scene, (ingle_quad){.picture = picture, .rect = rect});
    }
    return INGLE_OK;
}

void ingle_scene_refresh_tiles(ingle_scene *scene, int picture) {
    bool any = false;
    for (int i = 0; i < scene->tiles.count; i++) {
        held_tile *tile = &scene->tiles.items[i];
        if (tile->quad.picture == picture) {
            tile->quad.opaque = ingle_scene_is_opaque(scene, &tile->quad);
            tile->key = scene->pictures.items[picture - 1].art.key;
        }
        if (scene->tiles.items[tile->shown - 1].quad.picture != picture) continue;
        tile->revision = scene->revision;
        any = true;
    }
    if (any) ingle_scene_mark_changed_tiles(scene);
}

/// The tile that an animation shows at `time`. Lowers `until` to its next step.
static int frame_at(const held_animation *animation, ingle_time time, ingle_time *until) {
    if (!animation->count) return animation->tile;
    const ingle_tile_frame *frame = animation->frames;
    ingle_time into = time % animation->length;
    for (; into >= frame->duration; frame++) into -= frame->duration;
    if (frame->duration < animation->length)
        *until = min_i64(*until, add_saturated(time, frame->duration - into));
    return frame->tile;
}

/// Moves `count` animations from `first` to the scene's time.
static void animate(ingle_scene *scene, int first, int count) {
    bool any = false;
    for (int i = first; i < first + count; i++) {
        const held_animation *animation = &scene->animations.items[i];
        held_tile *tile = &scene->tiles.items[animation->tile - 1];
        int shown = frame_at(animation, scene->time, &scene->until);
        if (shown == tile->shown) continue;
        tile->shown = shown;
        tile->revision = scene->revision + 1;
        any = true;
    }
    if (!any) return;
    scene->revision++;
    ingle_scene_mark_changed_tiles(scene);
}

void ingle_scene_set_time(ingle_scene *scene, ingle_time time) {
    scene->time = max_i64(time, 0);
    scene->until = INGLE_FOREVER;
    animate(scene, 0, scene->animations.count);
    ingle_scene_play_clips(scene);
}

/// How long the frames last together; 0 if one is not valid.
static ingle_time total_length(const ingle_scene *scene, const ingle_tile_frame *frames,
                               int count) {
    ingle_time length = 0;
    for (int i = 0; i < count; i++) {
        if (!is_id(frames[i].tile, scene->tiles.count) || frames[i].duration < 0 ||
            frames[i].duration > INGLE_DAY)
            return 0;
        length = add_saturated(length, frames[i].duration);
    }
    return length;
}

/// Widens a tile's reach to that of its frames, and says whether it grew.
static bool widen(ingle_scene *scene, held_tile *tile, const held_animation *animation) {
    bool grew = false;
    for (int swapped = 0; swapped < 2; swapped++) {
        box reach = tile->reach[swapped];
        for (int i = 0; i < animation->count; i++)
            reach = box_around(
                reach, tile_reach(&scene->tiles.items[animation->frames[i].tile - 1], swapped));
        grew |= !rect_equal(rect_of(reach), rect_of(tile->reach[swapped]));
        tile->reach[swapped] = reach;
    }
    return grew;
}

ingle_status ingle_scene_animate_tile(ingle_scene *scene, int tile, const ingle_tile_frame *frames,
                                      int count, ingle_report *report) {
    held_animation animation = {
        .tile = tile, .count = count, .length = frames ? total_length(scene, frames, count) : 0};
    if (!is_id(tile, scene->tiles.count) || (count && !animation.length))
        return ingle_fail(report, INGLE_INVALID,
                          "an animation needs known tiles, and frames that take some time");
    if (!LIST_RESERVE(scene->animations, 1)) return ingle_no_memory(report);
    if (count) {
        animation.frames = calloc((size_t)count, sizeof *frames);
        if (!animation.frames) return ingle_no_memory(report);
        memcpy(animation.frames, frames, (size_t)count * sizeof *frames);
    }
    held_tile *held = &scene->tiles.items[tile - 1];
    if (held->animation)
        free(scene->animations.items[held->animation - 1].frames);
    else
        held->animation = ++scene->animations.count;
    scene->animations.items[held->animation - 1] = animation;
    if (widen(scene, held, &animation)) ingle_scene_measure_layers(scene);
    animate(scene, held->animation - 1, 1);
    return INGLE_OK;
}
