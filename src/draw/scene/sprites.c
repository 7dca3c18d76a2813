// Sprites: keeping them, and marking what they cover.

#include <string.h>

#include "draw/scene/scene.h"

#define OUT_OF_RANGE                                                                               \
    "a sprite's picture, rectangle, clip, position, flip, tables, parallax or effects are out of " \
    "range"

box ingle_special_extent(const held_sprite *sprite, const held_viewport *viewport) {
    const ingle_sprite *given = &sprite->given;
    if (given->hidden) return (box){0};
    return with_mosaic(placed(sprite->bounds, on_canvas(given->x, viewport->x, given->parallax.x),
                              on_canvas(given->y, viewport->y, given->parallax.y)),
                       given->mosaic);
}

void ingle_scene_mark_sprite(ingle_scene *scene, const held_sprite *sprite) {
    if (sprite->given.hidden) return;
    scene->revision++;
    for (int i = 0; i < scene->viewport_count; i++) {
        held_viewport *viewport = &scene->viewports[i];
        if (viewport->whole) continue;
        if (sprite->special) {
            viewport_mark(viewport, ingle_window_limit(scene, sprite->given.clip_window,
                                                       ingle_special_extent(sprite, viewport)));
        } else {
            ingle_quad quad = sprite_quad(sprite, viewport);
            viewport_mark(viewport, quad_box(&quad));
        }
    }
}

/// Makes `quad`, which lies at the corner of a clip's box, show one of its frames.
static void show_frame(const held_clip *clip, int index, ingle_quad *quad) {
    const ingle_clip_frame *frame = &clip->frames[index].frame;
    int left = frame->x, right = clip->width - frame->x - frame->rect.width;
    int above = frame->y, below = clip->height - frame->y - frame->rect.height;
    bool swapped = quad->flip & INGLE_FLIP_DIAGONAL;
    quad->picture = frame->picture;
    quad->rect = frame->rect;
    quad->x += quad->flip & INGLE_FLIP_X ? (swapped ? below : right) : (swapped ? above : left);
    quad->y += quad->flip & INGLE_FLIP_Y ? (swapped ? right : below) : (swapped ? left : above);
}

static bool is_special(const ingle_sprite *sprite) {
    return transforms(&sprite->transform) || sprite->blend || sprite->mosaic > 1 ||
           sprite->clip_window;
}

/// Fills `frame` and all of `quad` but `opaque`, and says whether the sprite is valid.
static bool make_quad(const ingle_scene *scene, const ingle_sprite *sprite, ingle_quad *quad,
                      int *frame) {
    *quad = (ingle_quad){.picture = sprite->picture,
                         .rect = sprite->rect,
                         .x = sprite->x,
                         .y = sprite->y,
                         .remap = sprite->remap,
                         .offset = (uint8_t)sprite->offset,
                         .flip = (uint8_t)sprite->flip};
    *frame = 0;
    if (!within(sprite->x, INGLE_MAX_WORLD) || !within(sprite->y, INGLE_MAX_WORLD) ||
        (unsigned)sprite->flip > 7 || (unsigned)sprite->remap > (unsigned)scene->remaps.count ||
        !parallax_valid(sprite->parallax) ||
        !effects_valid(scene, &sprite->transform, sprite->blend, sprite->mosaic,
                       sprite->clip_window))
        return false;
    if (!sprite->clip) return ingle_scene_resolve_part(scene, sprite->picture, &quad->rect);
    if (!is_id(sprite->clip, scene->clips.count)) return false;
    ingle_time until = INGLE_FOREVER;
    *frame = ingle_clip_frame_of(scene, sprite, &until);
    show_frame(&scene->clips.items[sprite->clip - 1], *frame, quad);
    return true;
}

/// Derives a sprite's `special`, `ordinary` and `bounds` from its `given` and `quad`.
static void measure(ingle_scene *scene, held_sprite *held) {
    held->special = is_special(&held->given);
    held->ordinary = !held->special && !held->given.hidden &&
                     parallax_equal(held->given.parallax, (ingle_parallax){0});
    if (!held->special) return;
    scene->any_special = true;
    held->bounds = ingle_mapped_bounds(
        &held->given.transform, box_moved(quad_box(&held->quad), -held->given.x, -held->given.y));
}

ingle_status ingle_scene_add_sprite(ingle_scene *scene, const ingle_sprite *sprite, int *id,
                                    ingle_report *report) {
    held_sprite held = {.given = *sprite};
    if (!make_quad(scene, sprite, &held.quad, &held.frame))
        return ingle_fail(report, INGLE_INVALID, OUT_OF_RANGE);
    int slot = scene->first_free_sprite;
    if (slot) {
        scene->first_free_sprite = scene->sprites.items[slot - 1].next_free;
    } else {
        if (!LIST_RESERVE(scene->sprites, 1)) return ingle_no_memory(report);
        slot = ++scene->sprites.count;
    }
    held.quad.opaque = ingle_scene_is_opaque(scene, &held.quad);
    measure(scene, &held);
    held.serial = ++scene->revision;
    scene->sprites.items[slot - 1] = held;
    scene->sorted = false;
    ingle_scene_mark_sprite(scene, &held);
    if (id) *id = slot;
    return INGLE_OK;
}

ingle_sprite ingle_scene_sprite(const ingle_scene *scene, int id) {
    const held_sprite *held = find_sprite(scene, id);
    return held ? held->given : (ingle_sprite){0};
}

static bool same_place_and_look(const held_sprite *held, const ingle_sprite *sprite,
                                const ingle_quad *quad) {
    const ingle_sprite *was = &held->given;
    return was->x == sprite->x && was->y == sprite->y && was->depth == sprite->depth &&
           was->flip == sprite->flip && was->remap == sprite->remap &&
           held->quad.offset == quad->offset && was->hidden == sprite->hidden &&
           parallax_equal(was->parallax, sprite->parallax) && held->quad.x == quad->x &&
           held->quad.y == quad->y && ingle_transform_same(&was->transform, &sprite->transform) &&
           was->blend == sprite->blend && max_int(was->mosaic, 1) == max_int(sprite->mosaic, 1) &&
           was->clip_window == sprite->clip_window;
}

static bool identical(const ingle_sprite *a, const ingle_sprite *b) {
    return a->x == b->x && a->y == b->y && a->picture == b->picture &&
           rect_equal(a->rect, b->rect) && a->depth == b->depth && a->flip == b->flip &&
           a->remap == b->remap && a->offset == b->offset && a->hidden == b->hidden &&
           a->parallax.x == b->parallax.x && a->parallax.y == b->parallax.y && a->clip == b->clip &&
           a->clip_start == b->clip_start &&
           memcmp(&a->transform, &b->transform, sizeof a->transform) == 0 && a->blend == b->blend &&
           a->mosaic == b->mosaic && a->clip_window == b->clip_window;
}

ingle_status ingle_scene_set_sprite(ingle_scene *scene, int id, const ingle_sprite *sprite) {
    held_sprite *held = find_sprite(scene, id);
    ingle_quad quad;
    int frame;
    if (!held) return ingle_note_failure(INGLE_INVALID, "no sprite has that id");
    // Many programs set every sprite in every frame. A sprite with a clip is never skipped, since
    // its frame depends on the time too.
    if (!sprite->clip && identical(&held->given, sprite)) return INGLE_OK;
    if (!make_quad(scene, sprite, &quad, &frame))
        return ingle_note_failure(INGLE_INVALID, OUT_OF_RANGE);
    held->frame = frame;
    bool same_part = quad.picture == held->quad.picture && rect_equal(quad.rect, held->quad.rect);
    if (same_part && same_place_and_look(held, sprite, &quad)) {
        held->given = *sprite;
        return INGLE_OK;
    }
    quad.opaque = same_part ? held->quad.opaque : ingle_scene_is_opaque(scene, &quad);
    if (sprite->depth != held->given.depth) scene->sorted = false;
    ingle_scene_mark_sprite(scene, held);
    held->given = *sprite;
    held->quad = quad;
    measure(scene, held);
    ingle_scene_mark_sprite(scene, held);
    return INGLE_OK;
}

ingle_status ingle_scene_move_sprite(ingle_scene *scene, int id, int x, int y) {
    held_sprite *held = find_sprite(scene, id);
    if (!held) return ingle_note_failure(INGLE_INVALID, "no sprite has that id");
    if (!within(x, INGLE_MAX_WORLD) || !within(y, INGLE_MAX_WORLD))
        return ingle_note_failure(INGLE_INVALID, "a sprite's position is out of range");
    if (x == held->given.x && y == held->given.y) return INGLE_OK;
    ingle_scene_mark_sprite(scene, held);
    held->quad.x += x - held->given.x;
    held->quad.y += y - held->given.y;
    held->given.x = x;
    held->given.y = y;
    ingle_scene_mark_sprite(scene, held);
    return INGLE_OK;
}

ingle_status ingle_scene_remove_sprite(ingle_scene *scene, int id) {
    held_sprite *held = find_sprite(scene, id);
    if (!held) return ingle_note_failure(INGLE_INVALID, "no sprite has that id");
    ingle_scene_mark_sprite(scene, held);
    *held = (held_sprite){.next_free = scene->first_free_sprite};
    scene->first_free_sprite = id;
    scene->sorted = false;
    return INGLE_OK;
}

void ingle_scene_refresh_sprites(ingle_scene *scene, int picture) {
    for (int i = 0; i < scene->sprites.count; i++) {
        held_sprite *held = &scene->sprites.items[i];
        if (held->quad.picture != picture) continue;
        held->quad.opaque = ingle_scene_is_opaque(scene, &held->quad);
        ingle_scene_mark_sprite(scene, held);
    }
}

void ingle_scene_play_clips(ingle_scene *scene) {
    for (int i = 0; scene->clips.count && i < scene->sprites.count; i++) {
        const held_sprite *held = &scene->sprites.items[i];
        ingle_time until = INGLE_FOREVER;
        if (!held->given.clip || ingle_clip_frame_of(scene, &held->given, &until) == held->frame)
            continue;
        ingle_sprite again = held->given;
        ingle_scene_set_sprite(scene, i + 1, &again);
    }
}
