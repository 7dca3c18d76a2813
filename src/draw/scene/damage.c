// From the marks that changes leave, to patches that know what lies over them.
//
// A canvas is divided into cells, and each keeps the bounds of what changed within it. So marking
// allocates nothing, overlapping marks are painted once, and a small change stays small.

#include <string.h>

#include "draw/scene/scene.h"

/// What a patch costs besides its pixels, counted in pixels.
enum { PATCH_COST = 128 };

static int cells_across(int pixels) {
    return (pixels + DAMAGE_CELL - 1) / DAMAGE_CELL;
}

/// The cells that `area`, which lies within a canvas, touches.
static box cells_under(box area) {
    return (box){area.left / DAMAGE_CELL, area.top / DAMAGE_CELL, cells_across(area.right),
                 cells_across(area.bottom)};
}

void ingle_viewport_mark(held_viewport *viewport, box area) {
    area = box_overlap(area, viewport->canvas);
    if (viewport->whole || box_empty(area)) return;
    viewport->marked = true;
    box cells = cells_under(area);
    for (int row = cells.top; row < cells.bottom; row++) {
        for (int column = cells.left; column < cells.right; column++) {
            cell_mark *mark = &viewport->marks.items[row * viewport->mark_columns + column];
            box part = box_overlap(box_moved(area, -column * DAMAGE_CELL, -row * DAMAGE_CELL),
                                   (box){0, 0, DAMAGE_CELL, DAMAGE_CELL});
            if (mark->right)
                part = box_around(part, (box){mark->left, mark->top, mark->right, mark->bottom});
            *mark = (cell_mark){(uint8_t)part.left, (uint8_t)part.top, (uint8_t)part.right,
                                (uint8_t)part.bottom};
        }
    }
}

bool ingle_viewport_clear_marks(held_viewport *viewport) {
    viewport->mark_columns = cells_across(viewport->canvas.right);
    int count = viewport->mark_columns * cells_across(viewport->canvas.bottom);
    if (!LIST_RESERVE(viewport->marks, count)) return false;
    memset(viewport->marks.items, 0, (size_t)count * sizeof(cell_mark));
    viewport->whole = viewport->marked = false;
    return true;
}

/// How many of the `count` marks from `first` join into one rectangle with it.
static int run_length(const cell_mark *first, int count) {
    int length = 1;
    while (length < count && first[length - 1].right == DAMAGE_CELL && first[length].right &&
           !first[length].left && first[length].top == first->top &&
           first[length].bottom == first->bottom)
        length++;
    return length;
}

/// Joins `area` to the patch `above` if they make a rectangle, or else makes it one of its own.
/// Gives that patch, or -1 if there is no memory.
static int place_patch(ingle_scene *scene, box area, int above) {
    box *joined = above < 0 ? NULL : &scene->patches.items[above].area;
    if (joined && joined->bottom == area.top && joined->left == area.left &&
        joined->right == area.right) {
        joined->bottom = area.bottom;
        return above;
    }
    return LIST_ADD(scene->patches, (patch){area, -1}) ? scene->patches.count - 1 : -1;
}

/// Makes patches of one row of marks, and notes each cell's patch, or -1, in `cell_patches`.
static bool gather_row(ingle_scene *scene, const held_viewport *viewport, int row) {
    int columns = viewport->mark_columns;
    const cell_mark *marks = viewport->marks.items + row * columns;
    int *patches = scene->cell_patches.items + row * columns;
    for (int column = 0; column < columns;) {
        const cell_mark *first = &marks[column];
        if (!first->right) {
            patches[column++] = -1;
            continue;
        }
        int length = run_length(first, columns - column);
        box area = {first->left, first->top, (length - 1) * DAMAGE_CELL + first[length - 1].right,
                    first->bottom};
        int placed = place_patch(scene, box_moved(area, column * DAMAGE_CELL, row * DAMAGE_CELL),
                                 row ? patches[column - columns] : -1);
        if (placed < 0) return false;
        while (length--) patches[column++] = placed;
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

static bool link_item(ingle_scene *scene, patch *under, int index) {
    if (under->first >= 0 && scene->links.items[under->first].item == index) return true;
    if (!LIST_ADD(scene->links, (item_link){index, under->first})) return false;
    under->first = scene->links.count - 1;
    return true;
}

static bool link_sprite(ingle_scene *scene, const held_viewport *viewport, int index,
                        const held_sprite *sprite) {
    ingle_quad quad = sprite_quad(sprite, viewport);
    box area = box_overlap(quad_box(&quad), viewport->canvas);
    if (sprite->given.hidden || box_empty(area)) return true;
    box cells = cells_under(area);
    for (int row = cells.top; row < cells.bottom; row++) {
        const int *patches = scene->cell_patches.items + row * viewport->mark_columns;
        for (int column = cells.left; column < cells.right; column++) {
            if (patches[column] < 0) continue;
            patch *under = &scene->patches.items[patches[column]];
            if (!box_empty(box_overlap(area, under->area)) && !link_item(scene, under, index))
                return false;
        }
    }
    return true;
}

/// Goes from front to back, so that each patch's links end up running from back to front.
static bool link_items(ingle_scene *scene, const held_viewport *viewport) {
    scene->links.count = 0;
    for (int index = scene->order.count - 1; index >= 0; index--) {
        int id = scene->order.items[index].id;
        if (id > 0 && !link_sprite(scene, viewport, index, &scene->sprites.items[id - 1]))
            return false;
        for (int i = 0; id < 0 && i < scene->patches.count; i++)
            if (!link_item(scene, &scene->patches.items[i], index)) return false;
    }
    return true;
}

bool ingle_scene_find_patches(ingle_scene *scene, held_viewport *viewport) {
    int rows = cells_across(viewport->canvas.bottom);
    if (!LIST_RESERVE(scene->cell_patches, rows * viewport->mark_columns)) return false;
    scene->patches.count = 0;
    for (int row = 0; row < rows; row++)
        if (!gather_row(scene, viewport, row)) return false;
    viewport->whole = patches_cost_more_than_all(scene, viewport);
    return viewport->whole || link_items(scene, viewport);
}
