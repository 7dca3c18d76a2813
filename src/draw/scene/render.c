// The software renderer: repaints what is marked on each canvas, and brings it to the screen.

#include <string.h>

#include "core/sharing.h"
#include "draw/scene/scene.h"

static bool is_zoomed(const held_viewport *viewport) {
    return viewport->given.camera.zoom != INGLE_ONE;
}

/// The first of `count` entries of a table that is at least `value`, or `count`.
static int first_reaching(const int *table, int count, int value) {
    int low = 0;
    while (low < count) {
        int middle = (low + count) / 2;
        if (table[middle] < value)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/// A canvas on its way to some columns of its viewport, through the viewport's tables.
typedef struct {
    const held_viewport *viewport;
    ingle_surface canvas, target;
    int left, right;
} zooming;

static void zoom_share(void *argument, row_share share) {
    const zooming job = *(zooming *)argument;
    const int *columns = job.viewport->columns.items, *rows = job.viewport->rows.items;
    for (int y = share.top; y < share.bottom; y++) {
        uint8_t *restrict row = ingle_surface_row(job.target, y);
        const uint8_t *from = ingle_surface_row(job.canvas, rows[y]);
        if (y > share.top && rows[y] == rows[y - 1])
            memcpy(row + job.left, ingle_surface_row(job.target, y - 1) + job.left,
                   (size_t)(job.right - job.left));
        else
            for (int x = job.left; x < job.right; x++) row[x] = from[columns[x]];
    }
}

/// Copies `area` of a canvas to the screen, and gives the part of the viewport written.
static box zoom_to_screen(ingle_scene *scene, const held_viewport *viewport, ingle_surface canvas,
                          box area) {
    ingle_surface target = ingle_surface_crop(scene->screen, viewport->rect);
    const int *columns = viewport->columns.items, *rows = viewport->rows.items;
    box to = {first_reaching(columns, target.width, area.left),
              first_reaching(rows, target.height, area.top),
              first_reaching(columns, target.width, area.right),
              first_reaching(rows, target.height, area.bottom)};
    share_rows(scene->workers, share_count(scene->workers, (int64_t)box_pixels(to), USUAL_SHARES),
               to.top, to.bottom, zoom_share,
               &(zooming){viewport, canvas, target, to.left, to.right});
    scene->pixels_drawn += box_pixels(to);
    return to;
}

/// Paints `area` from the scene's quads, and adds it to the frame's damage.
static ingle_status repaint(ingle_scene *scene, const held_viewport *viewport, ingle_surface canvas,
                            box area) {
    if (!ingle_scene_paint(scene, viewport, canvas, area)) return INGLE_NO_MEMORY;
    if (is_zoomed(viewport)) area = zoom_to_screen(scene, viewport, canvas, area);
    if (box_empty(area)) return INGLE_OK;
    ingle_rect rect = rect_of(box_moved(area, viewport->rect.x, viewport->rect.y));
    return LIST_ADD(scene->changed, rect) ? INGLE_OK : INGLE_NO_MEMORY;
}

static ingle_status repaint_patches(ingle_scene *scene, const held_viewport *viewport,
                                    ingle_surface canvas) {
    ingle_status status = INGLE_OK;
    for (int i = 0; !status && i < scene->patches.count; i++) {
        patch next = scene->patches.items[i];
        scene->quads.count = 0;
        for (int link = next.first; !status && link >= 0; link = scene->links.items[link].next)
            status = ingle_scene_list_item(scene, viewport, scene->links.items[link].item,
                                           next.area, false);
        if (!status) status = repaint(scene, viewport, canvas, next.area);
    }
    return status;
}

/// Marks what the viewports behind this one have just painted over.
static void mark_overpainted(const ingle_scene *scene, held_viewport *viewport) {
    const int *columns = viewport->columns.items, *rows = viewport->rows.items;
    for (int i = 0; i < scene->changed.count; i++) {
        box lost = box_overlap(box_of(scene->changed.items[i]), box_of(viewport->rect));
        if (box_empty(lost)) continue;
        lost = box_moved(lost, -viewport->rect.x, -viewport->rect.y);
        if (is_zoomed(viewport))
            lost = (box){columns[lost.left], rows[lost.top], columns[lost.right - 1] + 1,
                         rows[lost.bottom - 1] + 1};
        viewport_mark(viewport, lost);
    }
}

static ingle_status render_viewport(ingle_scene *scene, held_viewport *viewport) {
    ingle_surface canvas = ingle_surface_crop(scene->screen, viewport->rect);
    if (is_zoomed(viewport)) {
        int width = viewport->canvas.right, height = viewport->canvas.bottom;
        if (!ingle_viewport_fill_tables(viewport) ||
            !LIST_RESERVE(viewport->pixels, width * height))
            return INGLE_NO_MEMORY;
        canvas = (ingle_surface){viewport->pixels.items, width, height, width};
    }
    mark_overpainted(scene, viewport);
    if (!viewport->whole && !viewport->dirty.any) return INGLE_OK;
    if (!ingle_scene_sort(scene)) return INGLE_NO_MEMORY;
    if (!viewport->whole && !ingle_scene_find_patches(scene, viewport)) return INGLE_NO_MEMORY;

    ingle_status status = viewport->whole ? ingle_scene_list_all(scene, viewport, false)
                                          : repaint_patches(scene, viewport, canvas);
    if (!status && viewport->whole) status = repaint(scene, viewport, canvas, viewport->canvas);
    if (status) return status;
    viewport->whole =
        !ingle_dirty_grid_reset(&viewport->dirty, viewport->canvas.right, viewport->canvas.bottom);
    return viewport->whole ? INGLE_NO_MEMORY : INGLE_OK;
}

/// Starts the screen again from its background.
static ingle_status clear_screen(ingle_scene *scene) {
    ingle_rect screen = {0, 0, scene->width, scene->height};
    if (!rect_equal(screen, ingle_surface_rect(scene->screen))) {
        ingle_surface_free(&scene->screen);
        if (ingle_surface_alloc(screen.width, screen.height, &scene->screen, NULL))
            return INGLE_NO_MEMORY;
    }
    bool covered = false;
    for (int i = 0; i < scene->viewport_count; i++) {
        scene->viewports[i].whole = true;
        covered |= rect_equal(scene->viewports[i].rect, screen);
    }
    if (covered) return INGLE_OK;
    ingle_fill(scene->screen, screen, scene->background);
    scene->pixels_drawn += (uint64_t)(screen.width * screen.height);
    return LIST_ADD(scene->changed, screen) ? INGLE_OK : INGLE_NO_MEMORY;
}

static ingle_status render(ingle_scene *scene, ingle_rect owed, ingle_frame *frame,
                           ingle_work *work, ingle_report *report) {
    scene->changed.count = 0;
    scene->pixels_drawn = 0;
    ingle_scene_mark_touched(scene);
    ingle_status status = scene->screen_kept ? INGLE_OK : clear_screen(scene);
    for (int i = 0; !status && i < scene->viewport_count; i++)
        if (!ingle_rect_empty(scene->viewports[i].rect))
            status = render_viewport(scene, &scene->viewports[i]);
    owed = ingle_rect_intersect(owed, ingle_surface_rect(scene->screen));
    if (!status && !ingle_rect_empty(owed) && !LIST_ADD(scene->changed, owed))
        status = INGLE_NO_MEMORY;
    scene->screen_kept = !status;
    if (status) return ingle_scene_explain(status, report);

    ingle_scene_pose(scene, frame);
    frame->surface = scene->screen;
    scene->damage.rects = scene->changed.items;
    scene->damage.rect_count = scene->changed.count;
    if (work) work->pixels_drawn += scene->pixels_drawn;
    return INGLE_OK;
}

ingle_status ingle_scene_render(ingle_scene *scene, ingle_frame *frame, ingle_work *work,
                                ingle_report *report) {
    ingle_rect owed = scene->owed.area;
    scene->owed.area = (ingle_rect){0};
    return render(scene, owed, frame, work, report);
}

ingle_status ingle_scene_glance(ingle_scene *scene, bool drawn, ingle_frame *frame,
                                ingle_work *work, ingle_report *report) {
    ingle_status status = drawn ? render(scene, (ingle_rect){0}, frame, work, report) : INGLE_OK;
    if (status) return status;
    if (!drawn) ingle_scene_pose(scene, frame);
    scene->owed.all = !frame->damage;
    scene->owed.colors = scene->damage.colors;
    if (drawn) scene->owed.area = ingle_rect_union(scene->owed.area, ingle_frame_redrawn(frame));
    frame->damage = NULL;
    return INGLE_OK;
}
