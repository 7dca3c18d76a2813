// A scene's pictures, and its remap and blend tables.

#include <string.h>

#include "draw/scene/scene.h"

ingle_status ingle_scene_add_picture(ingle_scene *scene, const ingle_art *art, int *picture,
                                     ingle_report *report) {
    ingle_surface surface = art->surface;
    ingle_status status = ingle_size_check(surface.width, surface.height, report);
    if (status) return status;
    if (!ingle_surface_valid(surface))
        return ingle_fail(report, INGLE_INVALID, "a picture needs pixels, and a stride to match");
    int64_t bytes = scene->picture_bytes + (int64_t)surface.width * surface.height;
    if (bytes > INGLE_MAX_BYTES)
        return ingle_fail(report, INGLE_TOO_LARGE, "a scene's pictures are limited to 1 GiB");
    if (!LIST_RESERVE(scene->pictures, 1)) return ingle_no_memory(report);

    held_picture held = {.art = *art};
    status = ingle_surface_alloc(surface.width, surface.height, &held.art.surface, report);
    if (status) return status;
    ingle_surface_stretch(held.art.surface, surface);
    held.revision = ++scene->revision;
    scene->picture_bytes = bytes;
    scene->pictures.items[scene->pictures.count++] = held;
    if (picture) *picture = scene->pictures.count;
    return INGLE_OK;
}

static bool looks_the_same(const ingle_art *a, const ingle_art *b) {
    if (a->keyed != b->keyed || (a->keyed && a->key != b->key)) return false;
    for (int y = 0; y < a->surface.height; y++) {
        if (memcmp(ingle_surface_row(a->surface, y), ingle_surface_row(b->surface, y),
                   (size_t)a->surface.width) != 0)
            return false;
    }
    return true;
}

ingle_status ingle_scene_set_picture(ingle_scene *scene, int picture, const ingle_art *art) {
    if (!is_id(picture, scene->pictures.count))
        return ingle_note_failure(INGLE_INVALID, "no picture has that id");
    if (!ingle_surface_valid(art->surface))
        return ingle_note_failure(INGLE_INVALID, "a picture needs pixels, and a stride to match");
    held_picture *held = &scene->pictures.items[picture - 1];
    if (!rect_equal(ingle_surface_rect(art->surface), ingle_surface_rect(held->art.surface)))
        return ingle_note_failure(INGLE_INVALID, "a picture cannot change its size");
    if (looks_the_same(&held->art, art)) return INGLE_OK;
    // The source may be the scene's own copy, given back with another key.
    if (art->surface.pixels != held->art.surface.pixels)
        ingle_surface_stretch(held->art.surface, art->surface);
    held->art.keyed = art->keyed;
    held->art.key = art->key;
    held->revision = ++scene->revision;
    ingle_scene_refresh_sprites(scene, picture);
    ingle_scene_refresh_tiles(scene, picture);
    return INGLE_OK;
}

ingle_art ingle_scene_picture(const ingle_scene *scene, int picture, uint64_t *revision) {
    held_picture held = {0};
    if (is_id(picture, scene->pictures.count)) held = scene->pictures.items[picture - 1];
    if (revision) *revision = held.revision;
    return held.art;
}

bool ingle_scene_resolve_part(const ingle_scene *scene, int picture, ingle_rect *rect) {
    if (!is_id(picture, scene->pictures.count)) return false;
    ingle_rect whole = ingle_surface_rect(scene->pictures.items[picture - 1].art.surface);
    if (rect_equal(*rect, (ingle_rect){0})) *rect = whole;
    return !ingle_rect_empty(*rect) && rect->x >= 0 && rect->y >= 0 &&
           rect->width <= whole.width - rect->x && rect->height <= whole.height - rect->y;
}

bool ingle_scene_is_opaque(const ingle_scene *scene, const ingle_quad *quad) {
    const ingle_art *art = &scene->pictures.items[quad->picture - 1].art;
    ingle_rect rect = quad->rect;
    for (int y = rect.y; art->keyed && y < rect.y + rect.height; y++)
        if (memchr(ingle_surface_row(art->surface, y) + rect.x, art->key, (size_t)rect.width))
            return false;
    return true;
}

ingle_status ingle_scene_add_remap(ingle_scene *scene, const uint8_t table[256], int *remap,
                                   ingle_report *report) {
    held_remap held;
    memcpy(held.entries, table, sizeof held.entries);
    if (!LIST_ADD(scene->remaps, held)) return ingle_no_memory(report);
    if (remap) *remap = scene->remaps.count;
    return INGLE_OK;
}

const uint8_t *ingle_scene_remap(const ingle_scene *scene, int remap) {
    return is_id(remap, scene->remaps.count) ? scene->remaps.items[remap - 1].entries : NULL;
}

ingle_status ingle_scene_add_blend(ingle_scene *scene, const ingle_blend_table *table, int *blend,
                                   ingle_report *report) {
    if (!LIST_RESERVE(scene->blends, 1)) return ingle_no_memory(report);
    ingle_blend_table *copy = malloc(sizeof *copy);
    if (!copy) return ingle_no_memory(report);
    *copy = *table;
    scene->blends.items[scene->blends.count++].table = copy;
    if (blend) *blend = scene->blends.count;
    return INGLE_OK;
}

ingle_status ingle_scene_set_blend(ingle_scene *scene, int blend, const ingle_blend_table *table) {
    if (!is_id(blend, scene->blends.count))
        return ingle_note_failure(INGLE_INVALID, "no blend table has that id");
    ingle_blend_table *held = scene->blends.items[blend - 1].table;
    if (memcmp(held, table, sizeof *held) == 0) return INGLE_OK;
    *held = *table;
    for (int i = 0; i < scene->sprites.count; i++)
        if (scene->sprites.items[i].given.blend == blend)
            ingle_scene_mark_sprite(scene, &scene->sprites.items[i]);
    for (int i = 0; i < scene->layers.count; i++)
        if (scene->layers.items[i].given.blend == blend)
            ingle_scene_mark_layer(scene, &scene->layers.items[i]);
    return INGLE_OK;
}
