// Reading sprites pixel by pixel: which one lies under a point, and what they touch.

#include "draw/scene/scene.h"

int ingle_quad_pixel(const ingle_scene *scene, const ingle_quad *quad, int64_t x, int64_t y) {
    box covered = quad_box(quad);
    if (x < covered.left || x >= covered.right || y < covered.top || y >= covered.bottom) return -1;
    int across = (int)(quad->flip & INGLE_FLIP_X ? covered.right - 1 - x : x - covered.left);
    int down = (int)(quad->flip & INGLE_FLIP_Y ? covered.bottom - 1 - y : y - covered.top);
    bool swapped = quad->flip & INGLE_FLIP_DIAGONAL;
    const ingle_art *art = &scene->pictures.items[quad->picture - 1].art;
    const uint8_t *row = ingle_surface_row(art->surface, quad->rect.y + (swapped ? across : down));
    uint8_t index = row[quad->rect.x + (swapped ? down : across)];
    if (art->keyed && index == art->key) return -1;
    if (quad->remap) index = scene->remaps.items[quad->remap - 1].entries[index];
    return (uint8_t)(index + quad->offset);
}

placed_sprite ingle_sprite_place(const held_sprite *sprite, int64_t x, int64_t y, int mosaic) {
    return (placed_sprite){sprite, x, y, mosaic, ingle_mapping_at(&sprite->given.transform, 0, 0)};
}

placed_sprite ingle_sprite_on_canvas(const held_sprite *sprite, const held_viewport *viewport) {
    const ingle_sprite *given = &sprite->given;
    return ingle_sprite_place(sprite, on_canvas(given->x, viewport->x, given->parallax.x),
                              on_canvas(given->y, viewport->y, given->parallax.y), given->mosaic);
}

int ingle_sprite_pixel(const ingle_scene *scene, const placed_sprite *sprite, int x, int y) {
    int64_t across = x - sprite->x, down = y - sprite->y;
    if (sprite->mosaic > 1) {
        across -= wrap(across, sprite->mosaic);
        down -= wrap(down, sprite->mosaic);
    }
    const ingle_mapping *m = &sprite->mapping;
    const held_sprite *held = sprite->sprite;
    return ingle_quad_pixel(
        scene, &held->quad,
        held->given.x + floor_div(m->u + across * m->ux + down * m->uy, INGLE_ONE),
        held->given.y + floor_div(m->v + across * m->vx + down * m->vy, INGLE_ONE));
}

static bool is_behind(const held_sprite *a, const held_sprite *b) {
    return a->given.depth != b->given.depth ? a->given.depth < b->given.depth
                                            : a->serial < b->serial;
}

/// Whether a sprite draws the pixel (x, y) of a viewport's canvas.
static bool draws(const ingle_scene *scene, const held_sprite *held, const held_viewport *viewport,
                  int x, int y) {
    if (!held->special) {
        ingle_quad quad = sprite_quad(held, viewport);
        return ingle_quad_pixel(scene, &quad, x, y) >= 0;
    }
    int window = held->given.clip_window;
    if (window && !ingle_window_shows(&scene->windows.items[window - 1], x, y)) return false;
    placed_sprite sprite = ingle_sprite_on_canvas(held, viewport);
    return ingle_sprite_pixel(scene, &sprite, x, y) >= 0;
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
        if (draws(scene, held, viewport, x - viewport->x, y - viewport->y)) front = id;
    }
    return front;
}

static box in_world(const held_sprite *held) {
    return held->special ? placed(held->bounds, held->given.x, held->given.y)
                         : quad_box(&held->quad);
}

ingle_rect ingle_scene_sprite_bounds(const ingle_scene *scene, int id) {
    const held_sprite *held = find_sprite(scene, id);
    return held ? rect_of(in_world(held)) : (ingle_rect){0};
}

/// The part of `run`, on the world's row `y`, that shows a sprite's quad.
static ingle_interval crossing(const placed_sprite *sprite, ingle_interval run, int y) {
    const ingle_mapping *m = &sprite->mapping;
    int64_t down = y - sprite->y;
    box quad = box_moved(quad_box(&sprite->sprite->quad), (int)-sprite->x, (int)-sprite->y);
    run = ingle_mapped_run(run, m->u - sprite->x * m->ux + down * m->uy, m->ux,
                           (int64_t)quad.left * INGLE_ONE, (int64_t)quad.right * INGLE_ONE);
    return ingle_mapped_run(run, m->v - sprite->x * m->vx + down * m->vy, m->vx,
                            (int64_t)quad.top * INGLE_ONE, (int64_t)quad.bottom * INGLE_ONE);
}

bool ingle_scene_sprites_touch(const ingle_scene *scene, int first, int second) {
    const held_sprite *one = find_sprite(scene, first), *other = find_sprite(scene, second);
    if (!one || !other || one->given.hidden || other->given.hidden) return false;
    box area = box_overlap(in_world(one), in_world(other));
    if (box_empty(area)) return false;
    placed_sprite a = ingle_sprite_place(one, one->given.x, one->given.y, 0);
    placed_sprite b = ingle_sprite_place(other, other->given.x, other->given.y, 0);
    for (int y = area.top; y < area.bottom; y++) {
        ingle_interval run = {area.left, area.right};
        run = crossing(&b, crossing(&a, run, y), y);
        for (int x = run.left; x < run.right; x++)
            if (ingle_sprite_pixel(scene, &a, x, y) >= 0 &&
                ingle_sprite_pixel(scene, &b, x, y) >= 0)
                return true;
    }
    return false;
}

bool ingle_scene_touches_layer(const ingle_scene *scene, int sprite, int layer) {
    const held_sprite *held = find_sprite(scene, sprite);
    if (!held || held->given.hidden || !is_id(layer, scene->layers.count)) return false;
    const held_layer *under = &scene->layers.items[layer - 1];
    placed_layer part = {.layer = under, .x = under->given.x, .y = under->given.y};
    placed_sprite over = ingle_sprite_place(held, held->given.x, held->given.y, 0);
    box area = in_world(held);
    for (int y = area.top; y < area.bottom; y++) {
        ingle_interval run = crossing(&over, (ingle_interval){area.left, area.right}, y);
        for (int x = run.left; x < run.right; x++)
            if (ingle_sprite_pixel(scene, &over, x, y) >= 0 &&
                ingle_layer_pixel(scene, &part, x, y) >= 0)
                return true;
    }
    return false;
}
