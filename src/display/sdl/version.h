// SDL2 or SDL3, as INGLE_SDL says. The rest of the library uses SDL3's names, and a function from
// here where a call's arguments or meaning differ.

#ifndef INGLE_SDL_VERSION_H
#define INGLE_SDL_VERSION_H

#include <stdbool.h>

#if INGLE_SDL == 3

#include <SDL3/SDL.h>

/// Whether a call succeeded that gives a status: true in SDL3, and 0 in SDL2.
#define sdl_ok(call) (call)

static inline SDL_Window *sdl_create_window(const char *title, int width, int height,
                                            Uint32 flags) {
    return SDL_CreateWindow(title, width, height, flags);
}

static inline void sdl_show_window(SDL_Window *window) {
    // SDL3 reports a window's first size as a change.
    SDL_FlushEvent(SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED);
    SDL_ShowWindow(window);
}

static inline void sdl_set_fullscreen(SDL_Window *window, bool fullscreen) {
    SDL_SetWindowFullscreen(window, fullscreen);
    // SDL3 only asks, and its flags lag until the system answers.
    SDL_SyncWindow(window);
}

/// The refreshes a second of the window's display, or 0 if that is not known.
static inline int sdl_refresh_rate(SDL_Window *window) {
    const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window));
    return mode ? (int)SDL_lroundf(mode->refresh_rate) : 0;
}

/// Makes a renderer that waits for the refresh if it can: SDL's choice, or if `plain` its CPU one.
static inline SDL_Renderer *sdl_create_renderer(SDL_Window *window, bool plain) {
    SDL_Renderer *renderer = SDL_CreateRenderer(window, plain ? SDL_SOFTWARE_RENDERER : NULL);
    if (renderer) SDL_SetRenderVSync(renderer, 1);
    return renderer;
}

/// The most pixels a side in a texture, or 0 for no limit.
static inline int sdl_texture_limit(SDL_Renderer *renderer) {
    return (int)SDL_GetNumberProperty(SDL_GetRendererProperties(renderer),
                                      SDL_PROP_RENDERER_MAX_TEXTURE_SIZE_NUMBER, 0);
}

/// The size that a renderer pretends to have. All zeros is none.
typedef struct {
    int width, height;
    SDL_RendererLogicalPresentation mode;
} sdl_logical_size;

static inline sdl_logical_size sdl_get_logical_size(SDL_Renderer *renderer) {
    sdl_logical_size size = {0};
    SDL_GetRenderLogicalPresentation(renderer, &size.width, &size.height, &size.mode);
    return size;
}

static inline void sdl_set_logical_size(SDL_Renderer *renderer, sdl_logical_size size) {
    SDL_SetRenderLogicalPresentation(renderer, size.width, size.height, size.mode);
}

/// SDL3 takes text only when asked.
static inline void sdl_stop_text_input(void) {}

#define sdl_gl_window_size SDL_GetWindowSizeInPixels

#else

#include <SDL.h>

#define sdl_ok(call) ((call) >= 0)

#define SDL_GLAttr SDL_GLattr
#define SDL_GL_DestroyContext SDL_GL_DeleteContext
#define SDL_GetDisplayForWindow SDL_GetWindowDisplayIndex
#define SDL_GetPrimaryDisplay() 0
#define SDL_GetRenderClipRect SDL_RenderGetClipRect
#define SDL_GetRenderOutputSize SDL_GetRendererOutputSize
#define SDL_GetRenderScale SDL_RenderGetScale
#define SDL_GetRenderViewport SDL_RenderGetViewport
#define SDL_RenderClipEnabled SDL_RenderIsClipEnabled
#define SDL_RenderTexture SDL_RenderCopyF
#define SDL_RenderFillRect SDL_RenderFillRectF
#define SDL_RenderViewportSet(of) true
#define SDL_SetRenderClipRect SDL_RenderSetClipRect
#define SDL_SetRenderScale SDL_RenderSetScale
#define SDL_SetRenderViewport SDL_RenderSetViewport
#define SDL_SCALEMODE_LINEAR SDL_ScaleModeLinear
#define SDL_SCALEMODE_NEAREST SDL_ScaleModeNearest
#define SDL_WINDOW_HIGH_PIXEL_DENSITY SDL_WINDOW_ALLOW_HIGHDPI
#define SDL_HINT_VIDEO_DRIVER "SDL_VIDEODRIVER"
#define SDL_HINT_VIDEO_FORCE_EGL "SDL_VIDEO_X11_FORCE_EGL"

static inline SDL_Window *sdl_create_window(const char *title, int width, int height,
                                            Uint32 flags) {
    return SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                            flags);
}

static inline void sdl_set_fullscreen(SDL_Window *window, bool fullscreen) {
    SDL_SetWindowFullscreen(window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

static inline int sdl_refresh_rate(SDL_Window *window) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode);
    return mode.refresh_rate;
}

static inline SDL_Renderer *sdl_create_renderer(SDL_Window *window, bool plain) {
    Uint32 kind = plain ? SDL_RENDERER_SOFTWARE : 0;
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, kind | SDL_RENDERER_PRESENTVSYNC);
    return renderer ? renderer : SDL_CreateRenderer(window, -1, kind);
}

static inline const char *SDL_GetRendererName(SDL_Renderer *renderer) {
    SDL_RendererInfo info = {.name = ""};
    SDL_GetRendererInfo(renderer, &info);
    return info.name;
}

static inline int sdl_texture_limit(SDL_Renderer *renderer) {
    SDL_RendererInfo info = {0};
    SDL_GetRendererInfo(renderer, &info);
    return SDL_min(info.max_texture_width, info.max_texture_height);
}

typedef struct {
    int width, height;
} sdl_logical_size;

static inline sdl_logical_size sdl_get_logical_size(SDL_Renderer *renderer) {
    sdl_logical_size size = {0};
    SDL_RenderGetLogicalSize(renderer, &size.width, &size.height);
    return size;
}

static inline void sdl_set_logical_size(SDL_Renderer *renderer, sdl_logical_size size) {
    SDL_RenderSetLogicalSize(renderer, size.width, size.height);
}

#define sdl_show_window SDL_ShowWindow
#define sdl_stop_text_input SDL_StopTextInput
#define sdl_gl_window_size SDL_GL_GetDrawableSize

#endif

/// The version of the SDL that calls reach. The two share names, so it is whichever was linked
/// first. Both take the same arguments here, and SDL2 gives -1 where SDL3 gives false.
static inline int sdl_linked_version(void) {
    return (Uint8)SDL_SetError("%s", "") ? 2 : 3;
}

#endif
