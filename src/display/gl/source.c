// A source drawn by GL off screen, and read back.

#include <ingle/display/gl.h>

#include <stdlib.h>

#include "display/sdl/video.h"
#include "renderer.h"

typedef struct {
    ingle_filter filter;
    SDL_Window *window;
    quit_watch watch;
    gl_renderer *renderer;

    bool follows;           ///< The last frame was read back, so the next one's damage applies.
    ingle_surface indices;  ///< Always of the frame's size, but filled only for a scene.
    ingle_color *colors;
    /// A copy of a scene's last frame. Damage is found by comparing with it, since another renderer
    /// may have taken the scene's own.
    ingle_kept_frame tracked;
} gl_source;

static ingle_status make_room(gl_source *self, ingle_surface size, ingle_report *report) {
    if (self->colors && size.width == self->indices.width && size.height == self->indices.height)
        return INGLE_OK;
    self->follows = false;
    ingle_surface_free(&self->indices);
    free(self->colors);
    self->colors = NULL;
    ingle_status status = ingle_surface_alloc(size.width, size.height, &self->indices, report);
    if (status) return status;
    self->colors = malloc((size_t)size.width * (size_t)size.height * sizeof *self->colors);
    return self->colors ? INGLE_OK : ingle_no_memory(report);
}

/// Has GL look up the colours of a frame that has pixels.
static ingle_status look_up(gl_source *self, ingle_frame *frame, ingle_report *report) {
    if (!self->follows || self->renderer->scene || ingle_frame_form(frame) != self->renderer->form)
        frame->damage = NULL;
    ingle_status status = ingle_gl_renderer_load(self->renderer, NULL, frame, report);
    frame->expanded = self->colors;
    if (status || ingle_frame_unchanged(frame)) return status;
    return ingle_gl_renderer_read(self->renderer, self->colors, NULL, report);
}

static ingle_status track(gl_source *self, ingle_frame *frame, ingle_report *report) {
    ingle_status status = ingle_frame_track(&self->tracked, frame, report);
    frame->damage = self->follows ? self->tracked.frame.damage : NULL;
    return status;
}

static ingle_status draw_in_software(gl_source *self, ingle_scene *scene, ingle_frame *frame,
                                     ingle_report *report) {
    ingle_frame rendered;
    ingle_status status = ingle_scene_glance(scene, true, &rendered, &self->filter.work, report);
    if (status) return status;
    frame->surface = rendered.surface;
    status = track(self, frame, report);
    return status ? status : look_up(self, frame, report);
}

static ingle_status draw(gl_source *self, ingle_scene *scene, ingle_frame *frame,
                         ingle_report *report) {
    if (ingle_scene_features(scene) & ~INGLE_SCENE_BANDS)
        return draw_in_software(self, scene, frame, report);
    gl_renderer *renderer = self->renderer;
    if (!self->follows) frame->damage = NULL;
    ingle_scene_summary summary = ingle_scene_summarize(scene);
    bool redrawn = !frame->damage || summary.identity != renderer->scene ||
                   summary.revision != renderer->revision;
    ingle_status status = ingle_gl_renderer_load(renderer, scene, frame, report);
    if (!status && redrawn)
        status = ingle_gl_renderer_read(renderer, self->colors, self->indices.pixels, report);
    frame->surface = self->indices;
    frame->expanded = self->colors;
    if (!status) status = track(self, frame, report);
    if (status || redrawn || ingle_frame_unchanged(frame)) return status;
    return ingle_gl_renderer_read(renderer, self->colors, NULL, report);
}

static ingle_status give_frame(ingle_filter *filter, ingle_time time, ingle_frame *frame,
                               ingle_report *report) {
    gl_source *self = (gl_source *)filter;
    ingle_scene *scene;
    ingle_status status = ingle_source_pose(filter->inner, time, frame, &scene, report);
    if (status == INGLE_UNSUPPORTED) {
        scene = NULL;
        ingle_kept_frame_free(&self->tracked);
        status = ingle_source_frame(filter->inner, time, frame, report);
        if (!status) status = ingle_frame_check(frame, report);
    }
    if (!status) status = make_room(self, frame->surface, report);
    if (!status) status = scene ? draw(self, scene, frame, report) : look_up(self, frame, report);
    self->follows = !status;
    return status;
}

static void destroy(ingle_filter *filter) {
    gl_source *self = (gl_source *)filter;
    ingle_gl_renderer_destroy(self->renderer);
    if (self->window) {
        ingle_quit_watch_stop(&self->watch);
        SDL_DestroyWindow(self->window);
        ingle_video_stop();
    }
    ingle_surface_free(&self->indices);
    ingle_kept_frame_free(&self->tracked);
    free(self->colors);
    free(self);
}

/// Makes the renderer on a hidden window of the video driver that has just been started.
static ingle_status attach(gl_source *self, ingle_report *report) {
    gl_desc desc = {
        .plan = {"", 1, 1, SDL_WINDOW_HIDDEN}, .work = &self->filter.work, .report = report};
    ingle_status status = ingle_gl_renderer_create(&desc, &self->renderer);
    if (!status) {
        self->window = self->renderer->device.window;
        ingle_quit_watch_start(&self->watch, self->window);
        return INGLE_OK;
    }
    ingle_video_stop();
    return status;
}

static ingle_status start_gl(gl_source *self, ingle_report *report) {
    ingle_status status = ingle_video_start_offscreen(report);
    if (!status) status = attach(self, report);
    // Without EGL, as on macOS, a hidden window on the desktop does as well.
    if (status == INGLE_UNAVAILABLE && !ingle_video_start_visible(NULL))
        status = attach(self, report);
    return status;
}

ingle_status ingle_gl_source_create(ingle_source *inner, ingle_source **source,
                                    ingle_report *report) {
    *source = NULL;
    gl_source *self = calloc(1, sizeof *self);
    if (!self) {
        ingle_source_destroy(inner);
        return ingle_no_memory(report);
    }
    static const ingle_filter_ops ops = {.frame = give_frame, .destroy = destroy};
    ingle_source *made = ingle_filter_init(&self->filter, &ops, inner);
    ingle_status status = ingle_video_check(NULL, report);
    if (!status) status = start_gl(self, report);
    if (status)
        ingle_source_destroy(made);
    else
        *source = made;
    return status;
}
