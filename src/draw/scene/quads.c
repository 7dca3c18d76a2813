// The order of drawing, and the quads that a viewport shows.

#include "draw/scene/scene.h"

static int compare_items(const void *first, const void *second) {
    const item *a = first, *b = second;
    if (a->depth != b->depth) return a->depth < b->depth ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

bool ingle_scene_sort(ingle_scene *scene) {
    if (scene->sorted) return true;
    scene->order.count = 0;
    if (!LIST_RESERVE(scene->order, 2 * scene->layers.count + scene->sprites.count)) return false;
    for (int id = 1; id <= scene->layers.count; id++) {
        const held_layer *layer = &scene->layers.items[id - 1];
        scene->order.items[scene->order.count++] =
            (item){layer->given.depth, -id, layer->serial, false};
        if (is_split(layer))
            scene->order.items[scene->order.count++] =
                (item){or_default(layer->given.priority_depth, 0), -id, layer->serial, true};
    }
    for (int id = 1; id <= scene->sprites.count; id++) {
        const held_sprite *sprite = &scene->sprites.items[id - 1];
        if (sprite->quad.picture)
            scene->order.items[scene->order.count++] =
                (item){sprite->given.depth, id, sprite->serial, false};
    }
    if (scene->order.count)
        qsort(scene->order.items, (size_t)scene->order.count, sizeof(item), compare_items);
    scene->sorted = true;
    return true;
}

static ingle_status add_quad(ingle_scene *scene, ingle_quad quad) {
    return LIST_ADD(scene->quads, quad) ? INGLE_OK : INGLE_NO_MEMORY;
}

/// Cuts `quad` down to its part within `area`, which it must touch.
static void crop(ingle_quad *quad, box area) {
    box whole = quad_box(quad), kept = box_overlap(whole, area);
    int across = quad->flip & INGLE_FLIP_X ? whole.right - kept.right : kept.left - whole.left;
    int down = quad->flip & INGLE_FLIP_Y ? whole.bottom - kept.bottom : kept.top - whole.top;
    int width = kept.right - kept.left, height = kept.bottom - kept.top;
    ingle_rect from = quad->rect;
    quad->rect = quad->flip & INGLE_FLIP_DIAGONAL
                     ? (ingle_rect){from.x + down, from.y + across, height, width}
                     : (ingle_rect){from.x + across, from.y + down, width, height};
    quad->x = kept.left;
    quad->y = kept.top;
}

/// Crops the scene's quads from `first` on.
static void crop_from(ingle_scene *scene, int first, box area) {
    for (int i = first; i < scene->quads.count; i++) crop(&scene->quads.items[i], area);
}

/// Whether a layer with effects draws every pixel of its extent.
static bool fills_extent(const held_layer *layer, const flat_copy *flat) {
    return flat_usable(flat) && !flat->keyed && layer->given.wrap_x && layer->given.wrap_y &&
           !layer->given.blend && !(layer->raster.mapped && layer->given.mosaic > 1);
}

/// Lists an item of a layer that has no effects, as if it had no clip window.
static inline ingle_status list_plain(ingle_scene *scene, const held_viewport *viewport, int index,
                                      box area, bool for_view) {
    item listed = scene->order.items[index];
    const held_layer *layer = &scene->layers.items[-listed.id - 1];
    const ingle_layer *given = &layer->given;
    if (given->hidden) return INGLE_OK;
    placed_layer part = layer_part(layer, listed.priority);
    part.x = on_canvas(given->x, viewport->x, given->parallax.x);
    part.y = on_canvas(given->y, viewport->y, given->parallax.y);
    return for_view ? ingle_scene_list_tiles(scene, &part, area)
                    : ingle_scene_list_rows(scene, &part, area, index);
}

static ingle_status list_layer(ingle_scene *scene, const held_viewport *viewport, int index,
                               box area, bool for_view) {
    item listed = scene->order.items[index];
    held_layer *layer = &scene->layers.items[-listed.id - 1];
    if (!has_effects(layer)) return list_plain(scene, viewport, index, area, for_view);
    area = box_overlap(area, ingle_layer_extent(layer, viewport));
    if (box_empty(area)) return INGLE_OK;
    if (!for_view) {
        if (!ingle_flat_update(scene, layer, listed.priority)) return INGLE_NO_MEMORY;
        return add_quad(scene,
                        stand_in(index, area, fills_extent(layer, &layer->flats[listed.priority])));
    }
    placed_layer part = layer_part(layer, listed.priority);
    layer_slice slice = ingle_layer_slices(layer, viewport, area);
    while (ingle_layer_next_slice(&slice)) {
        int first = scene->quads.count;
        part.x = slice.x;
        part.y = slice.y;
        ingle_status status = ingle_scene_list_tiles(scene, &part, slice.area);
        if (status) return status;
        crop_from(scene, first, slice.area);
    }
    return INGLE_OK;
}

/// Lists a layer or a special sprite as if it had no clip window.
static ingle_status list_unclipped(ingle_scene *scene, const held_viewport *viewport, int index,
                                   box area, bool for_view) {
    int id = scene->order.items[index].id;
    if (id < 0) return list_layer(scene, viewport, index, area, for_view);
    const held_sprite *sprite = &scene->sprites.items[id - 1];
    const ingle_sprite *given = &sprite->given;
    area = box_overlap(area, ingle_special_extent(sprite, viewport));
    if (box_empty(area)) return INGLE_OK;
    bool plain = !transforms(&given->transform) && !given->blend && given->mosaic < 2;
    return add_quad(scene, plain ? sprite_quad(sprite, viewport) : stand_in(index, area, false));
}

static ingle_status list_special(ingle_scene *scene, const held_viewport *viewport, int index,
                                 box area, bool for_view) {
    int id = scene->order.items[index].id;
    int window = id < 0 ? scene->layers.items[-id - 1].given.clip_window
                        : scene->sprites.items[id - 1].given.clip_window;
    if (!window) return list_unclipped(scene, viewport, index, area, for_view);
    area = box_overlap(ingle_window_limit(scene, window, area),
                       id < 0 ? ingle_layer_extent(&scene->layers.items[-id - 1], viewport)
                              : ingle_special_extent(&scene->sprites.items[id - 1], viewport));
    while (!box_empty(area)) {
        box parts[2];
        area.top = ingle_window_strip(&scene->windows.items[window - 1], area, parts);
        for (int i = 0; i < COUNT_OF(parts); i++) {
            if (box_empty(parts[i])) continue;
            if (scene->quads.count > INGLE_MAX_QUADS) return INGLE_TOO_LARGE;
            int first = scene->quads.count;
            ingle_status status = list_unclipped(scene, viewport, index, parts[i], for_view);
            if (status) return status;
            crop_from(scene, first, parts[i]);
        }
    }
    return INGLE_OK;
}

/// Lists one item. It is inlined into the loop over all items, most of which are plain sprites.
static inline ingle_status list_item(ingle_scene *scene, const held_viewport *viewport, int index,
                                     box area, bool for_view) {
    int id = scene->order.items[index].id;
    if (id < 0) {
        const held_layer *layer = &scene->layers.items[-id - 1];
        return has_effects(layer) || layer->given.clip_window
                   ? list_special(scene, viewport, index, area, for_view)
                   : list_plain(scene, viewport, index, area, for_view);
    }
    const held_sprite *sprite = &scene->sprites.items[id - 1];
    if (sprite->special) return list_special(scene, viewport, index, area, for_view);
    ingle_quad quad = sprite_quad(sprite, viewport);
    if ((!sprite->ordinary && sprite->given.hidden) || !boxes_meet(quad_box(&quad), area))
        return INGLE_OK;
    return LIST_ADD(scene->quads, quad) ? INGLE_OK : INGLE_NO_MEMORY;
}

ingle_status ingle_scene_list_item(ingle_scene *scene, const held_viewport *viewport, int index,
                                   box area, bool for_view) {
    return list_item(scene, viewport, index, area, for_view);
}

ingle_status ingle_scene_list_all(ingle_scene *scene, const held_viewport *viewport,
                                  bool for_view) {
    scene->quads.count = 0;
    ingle_status status = INGLE_OK;
    for (int index = 0; !status && index < scene->order.count; index++)
        status = list_item(scene, viewport, index, viewport->canvas, for_view);
    return scene->quads.count > INGLE_MAX_QUADS ? INGLE_TOO_LARGE : status;
}

ingle_status ingle_scene_explain(ingle_status status, ingle_report *report) {
    if (status == INGLE_NO_MEMORY) return ingle_no_memory(report);
    return ingle_fail(report, status,
                      "more than %d tiles and sprites are in view; zoom in or show a smaller part",
                      INGLE_MAX_QUADS);
}

ingle_status ingle_scene_view(ingle_scene *scene, int viewport, ingle_view *view,
                              ingle_report *report) {
    *view = (ingle_view){0};
    if (!is_id(viewport, scene->viewport_count))
        return ingle_fail(report, INGLE_INVALID, "the scene has no viewport %d", viewport);
    held_viewport *held = &scene->viewports[viewport - 1];
    if (ingle_scene_features(scene) & ~INGLE_SCENE_BANDS)
        return ingle_fail(report, INGLE_UNSUPPORTED,
                          "quads cannot describe a scene with a transform, blend or mosaic");
    if (ingle_rect_empty(held->rect)) return INGLE_OK;
    if (!ingle_scene_sort(scene) || !ingle_viewport_fill_tables(held))
        return ingle_no_memory(report);
    ingle_status status = ingle_scene_list_all(scene, held, true);
    if (status) return ingle_scene_explain(status, report);
    *view = (ingle_view){.rect = held->rect,
                         .width = held->canvas.right,
                         .height = held->canvas.bottom,
                         .columns = held->columns.items,
                         .rows = held->rows.items,
                         .quads = scene->quads.items,
                         .quad_count = scene->quads.count};
    return INGLE_OK;
}
