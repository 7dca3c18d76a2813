// A window that SDL shows.

#include <stdlib.h>

#include "core/numbers.h"
#include "display/gl/renderer.h"
#include "sdl.h"

enum { LEAST_SIDE = 32 };

/// The size to open at: as asked if the desktop has room, and otherwise most of the desktop.
static ingle_rect first_size(frame_shape shape, int scale) {
    SDL_Rect room = {0, 0, 1024, 768};
    SDL_GetDisplayUsableBounds(SDL_GetPrimaryDisplay(), &room);
    if (scale) {
        ingle_rect asked = ingle_view_scaled(shape, min_int(scale, INGLE_MAX_SIDE / 4));
        if (asked.width <= room.w && asked.height <= room.h) return asked;
    }
    return ingle_view_fit(shape, room.w * 5 / 6, room.h * 5 / 6, FIT_WHOLE).picture;
}

/// The window starts hidden, since a renderer that fails may mean making it again.
static window_plan plan_window(const ingle_window *window, const ingle_window_desc *desc) {
    ingle_rect size = first_size(window->shape, desc->scale);
    return (window_plan){desc->title ? desc->title : "Ingle", max_int(size.width, LEAST_SIDE),
                         max_int(size.height, LEAST_SIDE),
                         SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY};
}

static ingle_status start_software(ingle_window *window, const ingle_window_desc *desc,
                                   bool no_gpu) {
    platform *self = window->platform;
    window_plan plan = plan_window(window, desc);
    if (!self->sdl) self->sdl = sdl_create_window(plan.title, plan.width, plan.height, plan.flags);
    if (!self->sdl)
        return ingle_fail(desc->report, INGLE_UNAVAILABLE, "cannot open a window: %s",
                          SDL_GetError());
    window->sink.renderer = "software";
    return ingle_software_screen_create(self->sdl, no_gpu, desc->workers, &window->sink.work,
                                        &window->screen, desc->report);
}

static ingle_status start_gl(ingle_window *window, const ingle_window_desc *desc) {
    if (window->borrowed && SDL_GetRenderer(window->platform->sdl))
        return ingle_fail(desc->report, INGLE_UNAVAILABLE,
                          "OpenGL cannot share a window with an SDL_Renderer");
    window->sink.renderer = "gl";
    // A program that made its window for GL has chosen, and may have a context of its own there.
    gl_desc wanted = {.window = window->platform->sdl,
                      .plan = plan_window(window, desc),
                      .work = &window->sink.work,
                      .needs_gpu = desc->renderer == INGLE_RENDERER_AUTO && !window->borrowed,
                      .report = desc->report};
    return ingle_gl_screen_create(&wanted, &window->screen, &window->platform->sdl);
}

static ingle_status start_renderer(ingle_window *window, const ingle_window_desc *desc) {
    if (desc->renderer == INGLE_RENDERER_SOFTWARE) return start_software(window, desc, false);
    ingle_status status = start_gl(window, desc);
    if (!status || desc->renderer == INGLE_RENDERER_GL) return status;
    return start_software(window, desc, status == INGLE_UNSUPPORTED);
}

void ingle_window_find_refresh(ingle_window *window) {
    int rate = sdl_refresh_rate(window->platform->sdl);
    window->sink.refresh = (ingle_rate){rate > 0 ? rate : 60, 1};
}

ingle_status ingle_platform_open(ingle_window *window, const ingle_window_desc *desc) {
    ingle_status status = ingle_video_check(desc->sdl_window, desc->report);
    if (status) return status;
    platform *self = window->platform = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    self->sdl = desc->sdl_window;
    window->borrowed = desc->sdl_window;
    if (!window->borrowed) status = ingle_video_start_visible(desc->report);
    if (status) return status;
    self->started = !window->borrowed;
    status = start_renderer(window, desc);
    if (status) return status;
    if (!window->borrowed) sdl_show_window(self->sdl);
    if (!window->borrowed && desc->fullscreen) ingle_window_set_fullscreen(window, true);
    ingle_window_find_refresh(window);
    return INGLE_OK;
}

void ingle_platform_close(ingle_window *window) {
    platform *self = window->platform;
    if (!self) return;
    SDL_free(self->event_text);
    if (self->started) {
        if (self->sdl) SDL_DestroyWindow(self->sdl);
        ingle_video_stop();
    }
    free(self);
}

bool ingle_platform_hidden(const ingle_window *window) {
    return SDL_GetWindowFlags(window->platform->sdl) & SDL_WINDOW_MINIMIZED;
}

ingle_time ingle_platform_clock(void) {
    return ingle_muldiv((int64_t)SDL_GetPerformanceCounter(), INGLE_SECOND,
                        (int64_t)SDL_GetPerformanceFrequency(), NULL);
}

void ingle_platform_sleep(int milliseconds) {
    SDL_Delay((Uint32)milliseconds);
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
    SDL_Window *sdl = window->platform->sdl;
    SDL_Rect display, *windowed = &window->platform->windowed;
    // SDL3 sets the flag only when a window manager answers.
    if (fullscreen == (windowed->w || SDL_GetWindowFlags(sdl) & SDL_WINDOW_FULLSCREEN)) return;
    if (fullscreen && unmanaged(sdl) &&
        sdl_ok(SDL_GetDisplayBounds(SDL_GetDisplayForWindow(sdl), &display))) {
        SDL_GetWindowPosition(sdl, &windowed->x, &windowed->y);
        SDL_GetWindowSize(sdl, &windowed->w, &windowed->h);
        move_to(sdl, display);
    }
    sdl_set_fullscreen(sdl, fullscreen);
    if (!fullscreen && windowed->w) move_to(sdl, *windowed);
    if (!fullscreen) windowed->w = 0;
}

void ingle_window_set_title(ingle_window *window, const char *title) {
    SDL_SetWindowTitle(window->platform->sdl, title);
}
