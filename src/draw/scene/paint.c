// Painting one rectangle from a list of quads, leaving out what opaque ones hide.

#include "core/sharing.h"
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

/// An area whose strokes have been planned. Painting it changes nothing in the scene.
typedef struct {
    const ingle_scene *scene;
    const held_viewport *viewport;
    ingle_surface canvas;
    uncovered open;
    uint64_t drawn[MOST_SHARES];  ///< The pixels that each share went over.
} painting;

/// Draws `area` of a quad, and gives the number of pixels that it went over.
static uint64_t draw_quad(const painting *job, const ingle_quad *quad, box area) {
    const ingle_scene *scene = job->scene;
    if (quad->picture < 0)
        return ingle_scene_paint_item(scene, job->viewport, job->canvas, area, -1 - quad->picture);
    const ingle_art *art = &scene->pictures.items[quad->picture - 1].art;
    ingle_blit(&(ingle_blit_desc){.target = canvas_part(job->canvas, area),
                                  .source = art->surface,
                                  .rect = quad->rect,
                                  .x = quad->x - area.left,
                                  .y = quad->y - area.top,
                                  .keyed = !quad->opaque,
                                  .key = art->key,
                                  .flip = quad->flip,
                                  .remap = remap_of(scene, quad->remap),
                                  .offset = quad->offset});
    return box_pixels(area);
}

/// Cuts `area` down to the rows of a share, and says whether any are left.
static bool keep_rows(box *area, row_share share) {
    area->top = max_int(area->top, share.top);
    area->bottom = min_int(area->bottom, share.bottom);
    return area->top < area->bottom;
}

static void paint_share(void *argument, row_share share) {
    painting *job = argument;
    const ingle_scene *scene = job->scene;
    uint64_t drawn = 0;
    for (int piece = 0; piece < job->open.count; piece++) {
        box area = job->open.pieces[piece];
        if (!keep_rows(&area, share)) continue;
        ingle_fill(job->canvas, rect_of(area), scene->background);
        drawn += box_pixels(area);
    }
    for (int index = scene->strokes.count - 1; index >= 0; index--) {
        stroke next = scene->strokes.items[index];
        if (keep_rows(&next.area, share))
            drawn += draw_quad(job, &scene->quads.items[next.quad], next.area);
    }
    job->drawn[share.index] = drawn;
}

bool ingle_scene_paint(ingle_scene *scene, const held_viewport *viewport, ingle_surface canvas,
                       box area) {
    // Not zeroed: most areas are small patches, for which that would take a measurable time.
    painting job;
    job.scene = scene;
    job.viewport = viewport;
    job.canvas = canvas;
    job.open.pieces[0] = area;
    job.open.count = 1;
    if (!plan_strokes(scene, &job.open)) return false;
    int count = share_count(scene->workers, (int64_t)box_pixels(area), USUAL_SHARES);
    count = share_rows(scene->workers, count, area.top, area.bottom, paint_share, &job);
    for (int i = 0; i < count; i++) scene->pixels_drawn += job.drawn[i];
    return true;
}
