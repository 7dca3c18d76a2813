// Opening and closing a window, and the window as a sink.

#include "window.h"

#include <stdlib.h>

#include "core/numbers.h"

enum { MOST_ASPECT = 16, LEAST_SIDE = 32 };

static ingle_status put_scene(ingle_sink *sink, ingle_scene *scene, const ingle_frame *frame,
                              ingle_report *report) {
    ingle_window *window = (ingle_window *)sink;
    ingle_frame next = *frame;
    // Its damage is against the last frame put, and another has been presented since.
    if (window->presenter) next.damage = NULL;
    ingle_status status = ingle_window_load(window, scene, &next, report);
    if (status) return status;
    ingle_window_paint(window);
    return ingle_window_record_frame(window, scene, frame, false, report);
}

static ingle_status put(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    return put_scene(sink, NULL, frame, report);
}

static ingle_status finish(ingle_sink *sink, ingle_report *report) {
    return ingle_window_stop_recording((ingle_window *)sink, report);
}

static void destroy(ingle_sink *sink) {
    ingle_window_close((ingle_window *)sink);
}

static ingle_form accepts(const ingle_sink *sink) {
    (void)sink;
    return INGLE_ANY_FORM;
}

static const ingle_sink_ops software_ops = {.put = put,
                                            .poll = ingle_window_wait,
                                            .finish = finish,
                                            .destroy = destroy,
                                            .accepts = accepts};

static const ingle_sink_ops gl_ops = {.put = put,
                                      .put_scene = put_scene,
                                      .poll = ingle_window_wait,
                                      .finish = finish,
                                      .destroy = destroy,
                                      .accepts = accepts,
                                      .scene_features = INGLE_SCENE_BANDS};

static bool aspect_valid(ingle_rate aspect) {
    int64_t num = aspect.num, den = aspect.den ? aspect.den : 1;
    return !num || (den > 0 && num <= den * MOST_ASPECT && den <= num * MOST_ASPECT);
}

static ingle_status check(const ingle_window_desc *desc) {
    ingle_report *report = desc->report;
    if (desc->scale < 0 || (unsigned)desc->renderer > INGLE_RENDERER_SOFTWARE)
        return ingle_fail(report, INGLE_INVALID, "a window's scale or renderer is not valid");
    if (desc->rate.num < 0 || desc->rate.den < 0)
        return ingle_fail(report, INGLE_INVALID, "a window's rate cannot be negative");
    if (!aspect_valid(desc->aspect))
        return ingle_fail(report, INGLE_INVALID, "a pixel's aspect must be from 1:16 to 16:1");
    return ingle_size_check(desc->width, desc->height, report);
}

/// The size to open at: as asked if the desktop has room, and otherwise most of the desktop.
static ingle_rect first_size(frame_shape shape, int scale) {
    SDL_Rect room = {0, 0, 1024, 768};
    SDL_GetDisplayUsableBounds(0, &room);
    if (scale) {
        ingle_rect asked = ingle_view_scaled(shape, min_int(scale, INGLE_MAX_SIDE / 4));
        if (asked.width <= room.w && asked.height <= room.h) return asked;
    }
    return ingle_view_fit(shape, room.w * 5 / 6, room.h * 5 / 6, false).picture;
}

/// Makes the SDL window, hidden, since a renderer that fails may mean making it again.
static ingle_status make_window(ingle_window *window, const ingle_window_desc *desc, Uint32 flags) {
    ingle_rect size = first_size(window->shape, desc->scale);
    flags |= SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    window->sdl = SDL_CreateWindow(desc->title ? desc->title : "Ingle", SDL_WINDOWPOS_CENTERED,
                                   SDL_WINDOWPOS_CENTERED, max_int(size.width, LEAST_SIDE),
                                   max_int(size.height, LEAST_SIDE), flags);
    if (window->sdl) return INGLE_OK;
    return ingle_fail(desc->report, INGLE_UNAVAILABLE, "cannot open a window: %s", SDL_GetError());
}

static ingle_status start_software(ingle_window *window, const ingle_window_desc *desc) {
    ingle_status status = window->borrowed ? INGLE_OK : make_window(window, desc, 0);
    if (status) return status;
    window->sink.ops = &software_ops;
    window->sink.renderer = "software";
    return ingle_software_screen_create(window->sdl, &window->sink.work, &window->screen,
                                        desc->report);
}

static ingle_status start_gl(ingle_window *window, const ingle_window_desc *desc) {
    if (!window->borrowed) {
        // SDL's defaults would accept 16-bit colour.
        SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
        if (make_window(window, desc, SDL_WINDOW_OPENGL))
            return ingle_fail(desc->report, INGLE_UNAVAILABLE, "OpenGL does not work here: %s",
                              SDL_GetError());
    } else if (SDL_GetRenderer(window->sdl)) {
        return ingle_fail(desc->report, INGLE_UNAVAILABLE,
                          "OpenGL cannot share a window with an SDL_Renderer");
    }
    window->sink.ops = &gl_ops;
    window->sink.renderer = "gl";
    return ingle_gl_screen_create(window->sdl, &window->sink.work, &window->screen, desc->report);
}

static ingle_status start_renderer(ingle_window *window, const ingle_window_desc *desc) {
    if (desc->renderer == INGLE_RENDERER_SOFTWARE) return start_software(window, desc);
    ingle_status status = start_gl(window, desc);
    if (!status || desc->renderer == INGLE_RENDERER_GL) return status;
    if (!window->borrowed && window->sdl) SDL_DestroyWindow(window->sdl);
    return start_software(window, desc);
}

void ingle_window_find_refresh(ingle_window *window) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->sdl), &mode);
    window->sink.refresh = (ingle_rate){mode.refresh_rate > 0 ? mode.refresh_rate : 60, 1};
}

ingle_status ingle_window_open(const ingle_window_desc *desc, ingle_window **window) {
    *window = NULL;
    ingle_status status = check(desc);
    if (status) return status;
    ingle_window *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    self->sdl = desc->sdl_window;
    self->borrowed = desc->sdl_window;
    status = self->borrowed ? INGLE_OK : ingle_video_start_visible(desc->report);
    if (status) {
        free(self);
        return status;
    }
    self->shape = (frame_shape){.width = desc->width, .height = desc->height};
    ingle_window_set_aspect(self, desc->aspect);
    self->smooth = desc->smooth;
    self->pace.rate = desc->rate;
    status = start_renderer(self, desc);
    if (status) {
        ingle_window_close(self);
        return status;
    }
    if (!self->borrowed) SDL_ShowWindow(self->sdl);
    if (!self->borrowed && desc->fullscreen) ingle_window_set_fullscreen(self, true);
    ingle_window_find_refresh(self);
    self->opened = SDL_GetPerformanceCounter();
    *window = self;
    return INGLE_OK;
}

void ingle_window_close(ingle_window *window) {
    if (!window) return;
    ingle_report *report = window->recording.report;
    ingle_status status = ingle_window_stop_recording(window, report);
    if (status) ingle_note_failure(status, "a window's recording could not be finished");
    if (status && report) ingle_warn(report, "%s", report->message);
    if (window->screen) window->screen->destroy(window->screen);
    SDL_free(window->dropped);
    if (!window->borrowed) {
        if (window->sdl) SDL_DestroyWindow(window->sdl);
        ingle_video_stop();
    }
    ingle_kept_frame_free(&window->presented);
    // A window may be closed without passing the gate.
    ingle_kept_frame_free(&window->sink.gate.rendered);
    free(window->bands);
    free(window->colors);
    free(window);
}

ingle_sink *ingle_window_sink(ingle_window *window) {
    return &window->sink;
}

static void move_to(SDL_Window *window, SDL_Rect rect) {
    SDL_SetWindowPosition(window, rect.x, rect.y);
    SDL_SetWindowSize(window, rect.w, rect.h);
}

/// On X11 SDL only asks the window manager for the screen, and a kiosk or a cabinet has none. The
/// sign of that is a window with no frame.
static bool unmanaged(SDL_Window *window) {
    int top = 0;
    SDL_GetWindowBordersSize(window, &top, NULL, NULL, NULL);
    return !top && !SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11");
}

void ingle_window_set_fullscreen(ingle_window *window, bool fullscreen) {
    SDL_Window *sdl = window->sdl;
    if (fullscreen == !!(SDL_GetWindowFlags(sdl) & SDL_WINDOW_FULLSCREEN)) return;
    SDL_Rect display, *windowed = &window->windowed;
    if (fullscreen && unmanaged(sdl) &&
        !SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(sdl), &display)) {
        SDL_GetWindowPosition(sdl, &windowed->x, &windowed->y);
        SDL_GetWindowSize(sdl, &windowed->w, &windowed->h);
        move_to(sdl, display);
    }
    SDL_SetWindowFullscreen(sdl, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    if (!fullscreen && windowed->w) move_to(sdl, *windowed);
    if (!fullscreen) windowed->w = 0;
}

void ingle_window_set_title(ingle_window *window, const char *title) {
    SDL_SetWindowTitle(window->sdl, title);
}

ingle_status ingle_window_set_aspect(ingle_window *window, ingle_rate aspect) {
    if (!aspect_valid(aspect))
        return ingle_note_failure(INGLE_INVALID, "a pixel's aspect must be from 1:16 to 16:1");
    window->shape.aspect =
        aspect.num ? (ingle_rate){aspect.num, max_int(aspect.den, 1)} : (ingle_rate){1, 1};
    window->stale = true;
    return INGLE_OK;
}
