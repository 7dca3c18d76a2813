// Merges a viewport's dirty cells into patches to repaint, and finds the items over each patch.

#include "draw/scene/scene.h"

/// The overhead of repainting one more patch, as a number of pixels. The measured overhead is about
/// twice this. It is set lower because smaller damage also saves work in the sink.
enum { PATCH_COST = 448 };

/// Joins `area` to the patch `above` if they make a rectangle, or else makes it one of its own.
/// Gives that patch, or -1 if there is no memory.
static int place_patch(ingle_scene *scene, box area, int above) {
    if (above >= 0 && box_extend_down(&scene->patches.items[above].area, area)) return above;
    return LIST_ADD(scene->patches, (patch){area, -1}) ? scene->patches.count - 1 : -1;
}

/// Makes patches of one row of marks, and notes each cell's patch, or -1, in `cell_patches`.
static bool gather_row(ingle_scene *scene, const dirty_grid *dirty, int row) {
    int *patches = scene->cell_patches.items + row * dirty->columns;
    for (int column = 0; column < dirty->columns; column++) patches[column] = -1;
    for (dirty_run run = {0}; next_run(dirty, row, &run);) {
        int joined = place_patch(scene, run.area, row ? patches[run.first - dirty->columns] : -1);
        if (joined < 0) return false;
        for (int column = run.first; column < run.end; column++) patches[column] = joined;
    }
    return true;
}

static bool patches_cost_more_than_all(const ingle_scene *scene, const held_viewport *viewport) {
    int64_t cost = 0;
    for (int i = 0; i < scene->patches.count; i++) {
        ingle_rect rect = rect_of(scene->patches.items[i].area);
        cost += rect.width * rect.height + (i ? PATCH_COST : 0);
    }
    return cost >= viewport->canvas.right * viewport->canvas.bottom;
}

/// All that an item may cover of a viewport's canvas.
static box extent_of(const ingle_scene *scene, const held_viewport *viewport, int id) {
    if (id < 0) return ingle_layer_extent(&scene->layers.items[-id - 1], viewport);
    const held_sprite *sprite = &scene->sprites.items[id - 1];
    if (sprite->ordinary) return box_moved(quad_box(&sprite->quad), -viewport->x, -viewport->y);
    if (sprite->special) return ingle_special_extent(sprite, viewport);
    ingle_quad quad = sprite_quad(sprite, viewport);
    return sprite->given.hidden ? (box){0} : quad_box(&quad);
}

static inline bool link_if_over(ingle_scene *scene, patch *under, int index, box area) {
    if (!boxes_meet(area, under->area) ||
        (under->first >= 0 && scene->links.items[under->first].item == index))
        return true;
    if (!LIST_ADD(scene->links, (item_link){index, under->first})) return false;
    under->first = scene->links.count - 1;
    return true;
}

/// Links item `index` to the patches under it, trying its cells or the patches, whichever are
/// fewer.
static bool link_item(ingle_scene *scene, const held_viewport *viewport, int index) {
    box area =
        box_overlap(extent_of(scene, viewport, scene->order.items[index].id), viewport->canvas);
    if (box_empty(area)) return true;
    box cells = cells_under(area);
    if ((cells.right - cells.left) * (cells.bottom - cells.top) > scene->patches.count) {
        for (int i = 0; i < scene->patches.count; i++)
            if (!link_if_over(scene, &scene->patches.items[i], index, area)) return false;
        return true;
    }
    for (int row = cells.top; row < cells.bottom; row++) {
        const int *patches = scene->cell_patches.items + row * viewport->dirty.columns;
        for (int column = cells.left; column < cells.right; column++)
            if (patches[column] >= 0 &&
                !link_if_over(scene, &scene->patches.items[patches[column]], index, area))
                return false;
    }
    return true;
}

bool ingle_scene_find_patches(ingle_scene *scene, held_viewport *viewport) {
    const dirty_grid *dirty = &viewport->dirty;
    if (!LIST_RESERVE(scene->cell_patches, dirty->columns * dirty->rows)) return false;
    scene->patches.count = scene->links.count = 0;
    for (int row = 0; row < dirty->rows; row++)
        if (!gather_row(scene, dirty, row)) return false;
    viewport->whole = patches_cost_more_than_all(scene, viewport);
    // From front to back, so that each patch's links end up running from back to front.
    for (int index = scene->order.count - 1; index >= 0 && !viewport->whole; index--)
        if (!link_item(scene, viewport, index)) return false;
    return true;
}
