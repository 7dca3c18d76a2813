// The GL renderer in a window.

#include <stdlib.h>

#include "renderer.h"

typedef struct {
    screen base;
    gl_renderer *renderer;
} gl_screen;

static gl_renderer *renderer_of(screen *base) {
    return ((gl_screen *)base)->renderer;
}

/// Replaces a renderer whose context is lost. If that fails, the next frame tries again.
static ingle_status renew(gl_screen *self, ingle_report *report) {
    const gl_device *device = &self->renderer->device;
    gl_renderer *fresh;
    ingle_status status = ingle_gl_renderer_create(
        &(gl_desc){.window = device->window, .work = device->work, .report = report}, &fresh);
    if (status) return status;
    ingle_gl_renderer_destroy(self->renderer);
    self->renderer = fresh;
    return INGLE_OK;
}

static ingle_status load(screen *base, ingle_scene *scene, const ingle_frame *frame,
                         ingle_report *report) {
    ingle_status status = ingle_gl_renderer_load(renderer_of(base), scene, frame, report);
    if (!renderer_of(base)->device.lost) return status;
    // A new renderer has no textures, so it takes the whole frame whatever the damage.
    status = renew((gl_screen *)base, report);
    base->lost = status;
    return status ? status : ingle_gl_renderer_load(renderer_of(base), scene, frame, report);
}

static void measure(screen *base, int *width, int *height) {
    sdl_gl_window_size(renderer_of(base)->device.window, width, height);
}

static void paint(screen *base, const view *where) {
    ingle_gl_renderer_paint(renderer_of(base), where);
    base->lost = renderer_of(base)->device.lost;
}

static void destroy(screen *base) {
    ingle_gl_renderer_destroy(renderer_of(base));
    free(base);
}

ingle_status ingle_gl_screen_create(const gl_desc *desc, screen **out, SDL_Window **window) {
    gl_screen *self = malloc(sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    self->base = (screen){
        .load = load, .measure = measure, .paint = paint, .destroy = destroy, .draws_scenes = true};
    ingle_status status = ingle_gl_renderer_create(desc, &self->renderer);
    if (status) {
        free(self);
    } else {
        *out = &self->base;
        *window = self->renderer->device.window;
    }
    return status;
}
