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
    if (!LIST_RESERVE(scene->order, scene->layers.count + scene->sprites.count)) return false;
    for (int id = 1; id <= scene->layers.count; id++) {
        const held_layer *layer = &scene->layers.items[id - 1];
        scene->order.items[scene->order.count++] = (item){layer->given.depth, -id, layer->serial};
    }
    for (int id = 1; id <= scene->sprites.count; id++) {
        const held_sprite *sprite = &scene->sprites.items[id - 1];
        if (sprite->quad.picture)
            scene->order.items[scene->order.count++] =
                (item){sprite->given.depth, id, sprite->serial};
    }
    if (scene->order.count)
        qsort(scene->order.items, (size_t)scene->order.count, sizeof(item), compare_items);
    scene->sorted = true;
    return true;
}

ingle_status ingle_scene_list_item(ingle_scene *scene, const held_viewport *viewport, int index,
                                   box area) {
    int id = scene->order.items[index].id;
    if (id < 0) return ingle_scene_list_tiles(scene, viewport, &scene->layers.items[-id - 1], area);
    const held_sprite *sprite = &scene->sprites.items[id - 1];
    ingle_quad quad = sprite_quad(sprite, viewport);
    if (sprite->given.hidden || box_empty(box_overlap(quad_box(&quad), area))) return INGLE_OK;
    return LIST_ADD(scene->quads, quad) ? INGLE_OK : INGLE_NO_MEMORY;
}

ingle_status ingle_scene_list_all(ingle_scene *scene, const held_viewport *viewport) {
    scene->quads.count = 0;
    ingle_status status = INGLE_OK;
    for (int index = 0; !status && index < scene->order.count; index++)
        status = ingle_scene_list_item(scene, viewport, index, viewport->canvas);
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
    if (ingle_rect_empty(held->rect)) return INGLE_OK;
    if (!ingle_scene_sort(scene) || !ingle_viewport_fill_tables(held))
        return ingle_no_memory(report);
    ingle_status status = ingle_scene_list_all(scene, held);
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
