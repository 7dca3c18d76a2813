// Moving a camera by pointer, wheel and keys.

#include "draw/scene/scene.h"

/// The zooms that the wheel stops at, in 24ths.
static const int stops[] = {3, 4, 6, 8, 12, 18, 24, 36, 48, 72, 96, 144, 192, 288, 384};

static int stop_zoom(int stop) {
    return stops[stop] * INGLE_ONE / 24;
}

static bool shows_all(const held_viewport *viewport, int zoom) {
    ingle_rect bounds = viewport->given.bounds;
    return !ingle_rect_empty(bounds) &&
           world_span(viewport->frame.width, zoom) >= (int64_t)bounds.width * INGLE_ONE &&
           world_span(viewport->frame.height, zoom) >= (int64_t)bounds.height * INGLE_ONE;
}

static int zoom_after(const held_viewport *viewport, int steps) {
    int zoom = viewport->given.camera.zoom;
    for (int stop = 0; steps > 0 && stop < COUNT_OF(stops); stop++) {
        if (stop_zoom(stop) <= zoom) continue;
        zoom = stop_zoom(stop);
        steps--;
    }
    for (int stop = COUNT_OF(stops) - 1; steps < 0 && stop >= 0; stop--) {
        if (stop_zoom(stop) >= zoom || shows_all(viewport, zoom)) continue;
        zoom = stop_zoom(stop);
        steps++;
    }
    return ingle_viewport_keep_zoom(viewport, zoom);
}

static const held_viewport *steered(const ingle_scene *scene) {
    return &scene->viewports[scene->steering.viewport - 1];
}

/// Zooms by `steps`, keeping the world still under a pixel of the viewport.
static void zoom_about(ingle_scene *scene, int x, int y, int steps) {
    ingle_camera camera = steered(scene)->given.camera;
    int zoom = zoom_after(steered(scene), steps);
    camera.x += world_offset(x, camera.zoom) - world_offset(x, zoom);
    camera.y += world_offset(y, camera.zoom) - world_offset(y, zoom);
    camera.zoom = zoom;
    ingle_scene_set_camera(scene, scene->steering.viewport, camera);
}

/// Moves the camera by pixels of the screen.
static void pan(ingle_scene *scene, int64_t x, int64_t y) {
    ingle_camera camera = steered(scene)->given.camera;
    camera.x += world_span(narrowed(x), camera.zoom);
    camera.y += world_span(narrowed(y), camera.zoom);
    ingle_scene_set_camera(scene, scene->steering.viewport, camera);
}

static bool press(ingle_scene *scene, int key) {
    ingle_rect frame = steered(scene)->frame;
    int stride = max_int(min_int(frame.width, frame.height) / 16, 1);
    int right = (key == INGLE_KEY_RIGHT) - (key == INGLE_KEY_LEFT);
    int down = (key == INGLE_KEY_DOWN) - (key == INGLE_KEY_UP);
    int steps = (key == '+' || key == '=') - (key == '-');
    if (right || down) pan(scene, right * stride, down * stride);
    if (steps) zoom_about(scene, frame.width / 2, frame.height / 2, steps);
    return right || down || steps;
}

/// Makes the viewport under the pointer the one that is steered, and says whether there is one.
static bool grasp(ingle_scene *scene, const ingle_event *event) {
    int viewport = ingle_scene_locate(scene, event->x, event->y, NULL, NULL);
    if (!viewport) return false;
    scene->steering.viewport = viewport;
    scene->steering.x = event->x;
    scene->steering.y = event->y;
    return true;
}

static bool drag(ingle_scene *scene, const ingle_event *event) {
    if (!scene->steering.dragging) return false;
    // A move with no button held means that the release was missed, and moves nothing.
    if (event->buttons || event->type == INGLE_EVENT_POINTER_UP)
        pan(scene, (int64_t)scene->steering.x - event->x, (int64_t)scene->steering.y - event->y);
    scene->steering.x = event->x;
    scene->steering.y = event->y;
    scene->steering.dragging = event->buttons;
    return true;
}

bool ingle_scene_steer(ingle_scene *scene, const ingle_event *event) {
    switch (event->type) {
    case INGLE_EVENT_KEY_DOWN:
        return press(scene, event->key);
    case INGLE_EVENT_POINTER_DOWN:
        return scene->steering.dragging = grasp(scene, event);
    case INGLE_EVENT_POINTER_MOVE:
    case INGLE_EVENT_POINTER_UP:
        return drag(scene, event);
    case INGLE_EVENT_WHEEL:
        if (!grasp(scene, event)) return false;
        zoom_about(scene, event->x - steered(scene)->frame.x, event->y - steered(scene)->frame.y,
                   event->steps);
        return true;
    default:
        return false;
    }
}
