// Viewports and their cameras: which of the world's pixels each pixel of the screen shows.

#include "draw/scene/scene.h"

int ingle_viewport_keep_zoom(const held_viewport *viewport, int zoom) {
    // The centres of the first and last pixels must fit on the largest canvas.
    int apart = max_int(viewport->frame.width, viewport->frame.height) - 1;
    int least = (apart * INGLE_ONE + INGLE_MAX_SIDE - 2) / (INGLE_MAX_SIDE - 1);
    return clamp_int(or_default(zoom, INGLE_ONE), max_int(least, INGLE_MIN_ZOOM), INGLE_MAX_ZOOM);
}

/// Keeps a camera at `position`, which sees `seen`, within `size` pixels from `start`.
static int64_t keep_within(int64_t position, int64_t seen, int64_t start, int64_t size) {
    int64_t spare = size * INGLE_ONE - seen;
    if (spare < 0) return start * INGLE_ONE + spare / 2;
    return max_i64(start * INGLE_ONE, min_i64(position, start * INGLE_ONE + spare));
}

static void keep_camera(held_viewport *viewport) {
    ingle_camera *camera = &viewport->given.camera;
    ingle_rect world = {-INGLE_MAX_WORLD, -INGLE_MAX_WORLD, 2 * INGLE_MAX_WORLD,
                        2 * INGLE_MAX_WORLD};
    ingle_rect bounds = ingle_rect_intersect(viewport->given.bounds, world);
    if (ingle_rect_empty(bounds)) bounds = world;
    camera->zoom = ingle_viewport_keep_zoom(viewport, camera->zoom);
    camera->x = keep_within(camera->x, world_span(viewport->frame.width, camera->zoom), bounds.x,
                            bounds.width);
    camera->y = keep_within(camera->y, world_span(viewport->frame.height, camera->zoom), bounds.y,
                            bounds.height);
}

static int world_column(const held_viewport *viewport, int x) {
    const ingle_camera *camera = &viewport->given.camera;
    return (int)floor_div(camera->x + world_offset(x - viewport->frame.x, camera->zoom), INGLE_ONE);
}

static int world_row(const held_viewport *viewport, int y) {
    const ingle_camera *camera = &viewport->given.camera;
    return (int)floor_div(camera->y + world_offset(y - viewport->frame.y, camera->zoom), INGLE_ONE);
}

/// Derives a viewport's rectangles and canvas from `given`, and keeps its camera within bounds.
static void fit(const ingle_scene *scene, held_viewport *viewport) {
    ingle_rect screen = {0, 0, scene->width, scene->height};
    viewport->frame = ingle_rect_empty(viewport->given.rect) ? screen : viewport->given.rect;
    viewport->rect =
        viewport->given.hidden ? (ingle_rect){0} : ingle_rect_intersect(viewport->frame, screen);
    keep_camera(viewport);
    box shown = box_of(viewport->rect);
    viewport->x = world_column(viewport, shown.left);
    viewport->y = world_row(viewport, shown.top);
    viewport->canvas = (box){0};
    if (!box_empty(shown))
        viewport->canvas = (box){0, 0, world_column(viewport, shown.right - 1) - viewport->x + 1,
                                 world_row(viewport, shown.bottom - 1) - viewport->y + 1};
}

void ingle_scene_fit_viewports(ingle_scene *scene) {
    for (int i = 0; i < scene->viewport_count; i++) {
        fit(scene, &scene->viewports[i]);
        scene->viewports[i].whole = true;
        scene->viewports[i].tables_ready = false;
    }
}

/// Whether two viewports in one place on the screen show the same pixels.
static bool same_picture(const held_viewport *a, const held_viewport *b) {
    const ingle_camera *one = &a->given.camera, *other = &b->given.camera;
    if (one->zoom != other->zoom || a->x != b->x || a->y != b->y) return false;
    // At 1:1, a move within a pixel changes nothing.
    return one->zoom == INGLE_ONE ||
           (one->x == other->x && one->y == other->y && rect_equal(a->frame, b->frame));
}

static bool viewport_valid(const ingle_viewport *viewport) {
    ingle_rect rect = viewport->rect;
    return within(rect.x, INGLE_MAX_SIDE) && within(rect.y, INGLE_MAX_SIDE) &&
           (rect_equal(rect, (ingle_rect){0}) || !ingle_size_check(rect.width, rect.height, NULL));
}

ingle_status ingle_scene_set_viewport(ingle_scene *scene, int id, const ingle_viewport *viewport) {
    if (!is_id(id, scene->viewport_count))
        return ingle_note_failure(INGLE_INVALID, "no viewport has that id");
    if (!viewport_valid(viewport))
        return ingle_note_failure(INGLE_INVALID, "a viewport's rectangle is out of range");
    held_viewport *held = &scene->viewports[id - 1], was = *held;
    held->given = *viewport;
    fit(scene, held);
    if (!rect_equal(held->rect, was.rect))
        scene->screen_kept = false;
    else if (ingle_rect_empty(held->rect) || same_picture(held, &was))
        return INGLE_OK;
    held->whole = true;
    held->tables_ready = false;
    scene->revision++;
    return INGLE_OK;
}

ingle_status ingle_scene_add_viewport(ingle_scene *scene, const ingle_viewport *viewport, int *id,
                                      ingle_report *report) {
    if (!viewport_valid(viewport))
        return ingle_fail(report, INGLE_INVALID, "a viewport's rectangle is out of range");
    if (scene->viewport_count == INGLE_MAX_VIEWPORTS)
        return ingle_fail(report, INGLE_TOO_LARGE, "a scene is limited to %d viewports",
                          INGLE_MAX_VIEWPORTS);
    scene->viewports[scene->viewport_count++].whole = true;
    if (id) *id = scene->viewport_count;
    return ingle_scene_set_viewport(scene, scene->viewport_count, viewport);
}

ingle_viewport ingle_scene_viewport(const ingle_scene *scene, int id) {
    return is_id(id, scene->viewport_count) ? scene->viewports[id - 1].given : (ingle_viewport){0};
}

ingle_status ingle_scene_set_camera(ingle_scene *scene, int viewport, ingle_camera camera) {
    ingle_viewport given = ingle_scene_viewport(scene, viewport);
    given.camera = camera;
    return ingle_scene_set_viewport(scene, viewport, &given);
}

ingle_status ingle_scene_look_at(ingle_scene *scene, int viewport, int x, int y, int zoom) {
    if (!is_id(viewport, scene->viewport_count))
        return ingle_note_failure(INGLE_INVALID, "no viewport has that id");
    const held_viewport *held = &scene->viewports[viewport - 1];
    zoom = ingle_viewport_keep_zoom(held, zoom ? zoom : held->given.camera.zoom);
    ingle_camera camera = {(int64_t)x * INGLE_ONE - world_span(held->frame.width / 2, zoom),
                           (int64_t)y * INGLE_ONE - world_span(held->frame.height / 2, zoom), zoom};
    return ingle_scene_set_camera(scene, viewport, camera);
}

int ingle_scene_locate(const ingle_scene *scene, int x, int y, int *world_x, int *world_y) {
    for (int id = scene->viewport_count; id; id--) {
        const held_viewport *viewport = &scene->viewports[id - 1];
        box shown = box_of(viewport->rect);
        if (x < shown.left || x >= shown.right || y < shown.top || y >= shown.bottom) continue;
        if (world_x) *world_x = world_column(viewport, x);
        if (world_y) *world_y = world_row(viewport, y);
        return id;
    }
    return 0;
}

bool ingle_viewport_fill_tables(held_viewport *viewport) {
    if (viewport->tables_ready) return true;
    ingle_rect rect = viewport->rect;
    if (!LIST_RESERVE(viewport->columns, rect.width) || !LIST_RESERVE(viewport->rows, rect.height))
        return false;
    for (int x = 0; x < rect.width; x++)
        viewport->columns.items[x] = world_column(viewport, rect.x + x) - viewport->x;
    for (int y = 0; y < rect.height; y++)
        viewport->rows.items[y] = world_row(viewport, rect.y + y) - viewport->y;
    viewport->tables_ready = true;
    return true;
}
