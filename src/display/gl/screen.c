// The GL renderer in a window.

#include <stdlib.h>

#include "display/sdl/sdl.h"
#include "renderer.h"

typedef struct {
    screen base;
    gl_renderer *renderer;
} gl_screen;

static gl_renderer *renderer_of(screen *base) {
    return ((gl_screen *)base)->renderer;
}

static ingle_status load(screen *base, ingle_scene *scene, const ingle_frame *frame,
                         ingle_report *report) {
    return ingle_gl_renderer_load(renderer_of(base), scene, frame, report);
}

static void measure(screen *base, int *width, int *height) {
    SDL_GL_GetDrawableSize(renderer_of(base)->device.window, width, height);
}

static void paint(screen *base, const view *where) {
    ingle_gl_renderer_paint(renderer_of(base), where);
}

static void destroy(screen *base) {
    ingle_gl_renderer_destroy(renderer_of(base));
    free(base);
}

ingle_status ingle_gl_screen_create(SDL_Window *window, ingle_work *work, screen **out,
                                    ingle_report *report) {
    gl_screen *self = malloc(sizeof *self);
    if (!self) return ingle_no_memory(report);
    self->base = (screen){
        .load = load, .measure = measure, .paint = paint, .destroy = destroy, .draws_scenes = true};
    ingle_status status = ingle_gl_renderer_create(
        &(gl_desc){.window = window, .work = work, .report = report}, &self->renderer);
    if (status)
        free(self);
    else
        *out = &self->base;
    return status;
}
