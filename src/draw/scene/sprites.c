// Sprites: keeping them, and finding the one under a point.

#include "draw/scene/scene.h"

static held_sprite *find_sprite(const ingle_scene *scene, int id) {
    if (!is_id(id, scene->sprites.count)) return NULL;
    held_sprite *held = &scene->sprites.items[id - 1];
    return held->quad.picture ? held : NULL;
}

static void mark_sprite(ingle_scene *scene, const held_sprite *sprite) {
    if (sprite->given.hidden) return;
    scene->revision++;
    for (int i = 0; i < scene->viewport_count; i++) {
        held_viewport *viewport = &scene->viewports[i];
        if (viewport->whole) continue;
        ingle_quad quad = sprite_quad(sprite, viewport);
        viewport_mark(viewport, quad_box(&quad));
    }
}

/// Fills all of `quad` but `opaque`, and says whether the sprite is valid.
static bool make_quad(const ingle_scene *scene, const ingle_sprite *sprite, ingle_quad *quad) {
    *quad = (ingle_quad){.picture = sprite->picture,
                         .rect = sprite->rect,
                         .x = sprite->x,
                         .y = sprite->y,
                         .remap = sprite->remap,
                         .offset = (uint8_t)sprite->offset,
                         .flip = (uint8_t)sprite->flip};
    return ingle_scene_resolve_part(scene, sprite->picture, &quad->rect) &&
           within(sprite->x, INGLE_MAX_WORLD) && within(sprite->y, INGLE_MAX_WORLD) &&
           (unsigned)sprite->flip < 8 && (unsigned)sprite->remap <= (unsigned)scene->remaps.count &&
           parallax_valid(sprite->parallax);
}

ingle_status ingle_scene_add_sprite(ingle_scene *scene, const ingle_sprite *sprite, int *id,
                                    ingle_report *report) {
    held_sprite held = {.given = *sprite};
    if (!make_quad(scene, sprite, &held.quad))
        return ingle_fail(report, INGLE_INVALID,
                          "a sprite's picture, rectangle, position, flip, remap table or parallax "
                          "is out of range");
    int slot = scene->first_free_sprite;
    if (slot) {
        scene->first_free_sprite = scene->sprites.items[slot - 1].next_free;
    } else {
        if (!LIST_RESERVE(scene->sprites, 1)) return ingle_no_memory(report);
        slot = ++scene->sprites.count;
    }
    held.quad.opaque = ingle_scene_is_opaque(scene, &held.quad);
    held.serial = ++scene->revision;
    scene->sprites.items[slot - 1] = held;
    scene->sorted = false;
    mark_sprite(scene, &held);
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
           parallax_equal(was->parallax, sprite->parallax);
}

ingle_status ingle_scene_set_sprite(ingle_scene *scene, int id, const ingle_sprite *sprite) {
    held_sprite *held = find_sprite(scene, id);
    ingle_quad quad;
    if (!held) return ingle_note_failure(INGLE_INVALID, "no sprite has that id");
    if (!make_quad(scene, sprite, &quad))
        return ingle_note_failure(INGLE_INVALID,
                                  "a sprite's picture, rectangle, position, flip, remap table or "
                                  "parallax is out of range");
    bool same_part = quad.picture == held->quad.picture && rect_equal(quad.rect, held->quad.rect);
    if (same_part && same_place_and_look(held, sprite, &quad)) {
        held->given = *sprite;
        return INGLE_OK;
    }
    quad.opaque = same_part ? held->quad.opaque : ingle_scene_is_opaque(scene, &quad);
    if (sprite->depth != held->given.depth) scene->sorted = false;
    mark_sprite(scene, held);
    held->given = *sprite;
    held->quad = quad;
    mark_sprite(scene, held);
    return INGLE_OK;
}

ingle_status ingle_scene_move_sprite(ingle_scene *scene, int id, int x, int y) {
    held_sprite *held = find_sprite(scene, id);
    if (!held) return ingle_note_failure(INGLE_INVALID, "no sprite has that id");
    if (!within(x, INGLE_MAX_WORLD) || !within(y, INGLE_MAX_WORLD))
        return ingle_note_failure(INGLE_INVALID, "a sprite's position is out of range");
    if (x == held->quad.x && y == held->quad.y) return INGLE_OK;
    mark_sprite(scene, held);
    held->given.x = held->quad.x = x;
    held->given.y = held->quad.y = y;
    mark_sprite(scene, held);
    return INGLE_OK;
}

ingle_status ingle_scene_remove_sprite(ingle_scene *scene, int id) {
    held_sprite *held = find_sprite(scene, id);
    if (!held) return ingle_note_failure(INGLE_INVALID, "no sprite has that id");
    mark_sprite(scene, held);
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
        mark_sprite(scene, held);
    }
}

/// Whether `quad` draws the pixel (x, y) of its canvas.
static bool draws(const ingle_scene *scene, const ingle_quad *quad, int x, int y) {
    box covered = quad_box(quad);
    if (box_empty(box_overlap(covered, (box){x, y, x + 1, y + 1}))) return false;
    int across = quad->flip & INGLE_FLIP_X ? covered.right - 1 - x : x - covered.left;
    int down = quad->flip & INGLE_FLIP_Y ? covered.bottom - 1 - y : y - covered.top;
    bool swapped = quad->flip & INGLE_FLIP_DIAGONAL;
    const ingle_art *art = &scene->pictures.items[quad->picture - 1].art;
    const uint8_t *row = ingle_surface_row(art->surface, quad->rect.y + (swapped ? across : down));
    return !art->keyed || row[quad->rect.x + (swapped ? down : across)] != art->key;
}

static bool is_behind(const held_sprite *a, const held_sprite *b) {
    return a->given.depth != b->given.depth ? a->given.depth < b->given.depth
                                            : a->serial < b->serial;
}

int ingle_scene_pick(const ingle_scene *scene, int x, int y) {
    int under = ingle_scene_locate(scene, x, y, &x, &y);
    if (!under) return 0;
    const held_viewport *viewport = &scene->viewports[under - 1];
    int front = 0;
    for (int id = 1; id <= scene->sprites.count; id++) {
        const held_sprite *held = find_sprite(scene, id);
        if (!held || held->given.hidden) continue;
        if (front && is_behind(held, &scene->sprites.items[front - 1])) continue;
        ingle_quad quad = sprite_quad(held, viewport);
        if (draws(scene, &quad, x - viewport->x, y - viewport->y)) front = id;
    }
    return front;
}
