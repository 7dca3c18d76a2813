// Painting one rectangle from a list of quads, leaving out what opaque ones hide.

#include "draw/scene/scene.h"

/// The most pieces that an area is cut into. Past that, hidden pixels are cheaper drawn than found.
enum { MAX_PIECES = 8 };

/// What no opaque quad is known to cover yet.
typedef struct {
    box pieces[MAX_PIECES];
    int count;
} uncovered;

/// Takes `hole` out of piece `index`, if there is room for what is left. Only that piece and those
/// after it change.
static void cut(uncovered *open, int index, box hole) {
    box piece = open->pieces[index];
    const box around[] = {{piece.left, piece.top, piece.right, hole.top},
                          {piece.left, hole.bottom, piece.right, piece.bottom},
                          {piece.left, hole.top, hole.left, hole.bottom},
                          {hole.right, hole.top, piece.right, hole.bottom}};
    int count = open->count - 1;
    for (int side = 0; side < 4; side++) count += !box_empty(around[side]);
    if (count > MAX_PIECES) return;
    open->pieces[index] = open->pieces[--open->count];
    for (int side = 0; side < 4; side++)
        if (!box_empty(around[side])) open->pieces[open->count++] = around[side];
}

/// Lists the strokes from front to back, and leaves in `open` where the background may show.
static bool plan_strokes(ingle_scene *scene, uncovered *open) {
    scene->strokes.count = 0;
    for (int index = scene->quads.count - 1; index >= 0 && open->count; index--) {
        if (!LIST_RESERVE(scene->strokes, MAX_PIECES)) return false;
        const ingle_quad *quad = &scene->quads.items[index];
        box covered = quad_box(quad);
        for (int piece = open->count - 1; piece >= 0; piece--) {
            if (!boxes_meet(covered, open->pieces[piece])) continue;
            box part = box_overlap(covered, open->pieces[piece]);
            scene->strokes.items[scene->strokes.count++] = (stroke){index, part};
            if (quad->opaque) cut(open, piece, part);
        }
    }
    return true;
}

/// The part of a canvas that is about to be written, which is counted.
static ingle_surface claim(ingle_scene *scene, ingle_surface canvas, box area) {
    ingle_surface part = canvas_part(canvas, area);
    scene->pixels_drawn += (uint64_t)(part.width * part.height);
    return part;
}

static void draw_stroke(ingle_scene *scene, const held_viewport *viewport, ingle_surface canvas,
                        stroke part) {
    const ingle_quad *quad = &scene->quads.items[part.quad];
    if (quad->picture < 0) {
        ingle_scene_paint_item(scene, viewport, canvas, part.area, -1 - quad->picture);
        return;
    }
    const ingle_art *art = &scene->pictures.items[quad->picture - 1].art;
    ingle_blit(&(ingle_blit_desc){.target = claim(scene, canvas, part.area),
                                  .source = art->surface,
                                  .rect = quad->rect,
                                  .x = quad->x - part.area.left,
                                  .y = quad->y - part.area.top,
                                  .keyed = !quad->opaque,
                                  .key = art->key,
                                  .flip = quad->flip,
                                  .remap = remap_of(scene, quad->remap),
                                  .offset = quad->offset});
}

bool ingle_scene_paint(ingle_scene *scene, const held_viewport *viewport, ingle_surface canvas,
                       box area) {
    uncovered open;
    open.pieces[0] = area;
    open.count = 1;
    if (!plan_strokes(scene, &open)) return false;
    for (int piece = 0; piece < open.count; piece++) {
        ingle_surface target = claim(scene, canvas, open.pieces[piece]);
        ingle_fill(target, ingle_surface_rect(target), scene->background);
    }
    for (int index = scene->strokes.count - 1; index >= 0; index--)
        draw_stroke(scene, viewport, canvas, scene->strokes.items[index]);
    return true;
}
