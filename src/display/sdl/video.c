#include "video.h"

ingle_status ingle_video_check(SDL_Window *window, ingle_report *report) {
    int linked = sdl_linked_version();
    if (linked != INGLE_SDL)
        return ingle_fail(report, INGLE_UNAVAILABLE,
                          "the program links SDL%d, but ingle-display was built for SDL%d; build "
                          "Ingle with -DINGLE_SDL=%d",
                          linked, INGLE_SDL, linked);
    if (window && !SDL_GetWindowID(window))
        return ingle_fail(report, INGLE_UNAVAILABLE,
                          "sdl_window is not a window of SDL%d, which ingle-display was built for",
                          INGLE_SDL);
    return INGLE_OK;
}

static bool user_named_driver(void) {
    const char *name = SDL_GetHint(SDL_HINT_VIDEO_DRIVER);
    return name && *name;
}

static bool invisible(const char *driver) {
    return !SDL_strcmp(driver, "offscreen") || !SDL_strcmp(driver, "dummy") ||
           !SDL_strcmp(driver, "evdev");
}

/// On X11 SDL reaches even OpenGL ES through libGL, unless it is told as it starts to use EGL.
static bool needs_egl(void) {
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11")) return false;
    const char *named = SDL_getenv("SDL_OPENGL_LIBRARY");
    void *library = SDL_LoadObject(named ? named : "libGL.so.1");
    if (library) SDL_UnloadObject(library);
    return !library;
}

/// Starts the first of `drivers`, a list with commas, that works.
static bool start(const char *drivers) {
    if (SDL_WasInit(SDL_INIT_VIDEO)) return sdl_ok(SDL_InitSubSystem(SDL_INIT_VIDEO));
    // At this priority the program's own hints and the environment both win.
    SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1", SDL_HINT_DEFAULT);
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0", SDL_HINT_DEFAULT);
    bool choose = !user_named_driver();
    if (choose) SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, drivers, SDL_HINT_DEFAULT);
    bool started = sdl_ok(SDL_InitSubSystem(SDL_INIT_VIDEO));
    if (started && needs_egl()) {
        ingle_video_stop();
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_FORCE_EGL, "1", SDL_HINT_DEFAULT);
        started = sdl_ok(SDL_InitSubSystem(SDL_INIT_VIDEO));
    }
    if (choose) SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "", SDL_HINT_DEFAULT);
    // An input method would swallow keys that are not meant as text.
    if (started) sdl_stop_text_input();
    return started;
}

static void list_visible_drivers(char *list, size_t size) {
    // Outside a session, libwayland complains on standard error as soon as it is tried.
    bool session = SDL_getenv("XDG_RUNTIME_DIR") || SDL_getenv("WAYLAND_SOCKET");
    *list = '\0';
    for (int i = 0; i < SDL_GetNumVideoDrivers(); i++) {
        const char *driver = SDL_GetVideoDriver(i);
        if (invisible(driver) || (!session && !SDL_strcmp(driver, "wayland"))) continue;
        if (*list) SDL_strlcat(list, ",", size);
        SDL_strlcat(list, driver, size);
    }
}

ingle_status ingle_video_start_visible(ingle_report *report) {
    char drivers[256];
    list_visible_drivers(drivers, sizeof drivers);
    if (start(drivers)) {
        if (user_named_driver() || !invisible(SDL_GetCurrentVideoDriver())) return INGLE_OK;
        ingle_video_stop();
    }
    if (user_named_driver())
        return ingle_fail(report, INGLE_UNAVAILABLE, "there is no display for SDL_VIDEODRIVER: %s",
                          SDL_GetError());
    return ingle_fail(report, INGLE_UNAVAILABLE, "there is no display to open a window on");
}

ingle_status ingle_video_start_offscreen(ingle_report *report) {
    if (start("offscreen")) return INGLE_OK;
    return ingle_fail(report, INGLE_UNAVAILABLE, "SDL cannot draw off screen: %s", SDL_GetError());
}

void ingle_video_stop(void) {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

#if INGLE_SDL == 3

void ingle_quit_watch_start(quit_watch *watch, SDL_Window *hidden) {
    (void)watch, (void)hidden;
}

void ingle_quit_watch_stop(quit_watch *watch) {
    (void)watch;
}

#else

static int SDLCALL watch_for_close(void *user, SDL_Event *event) {
    quit_watch *watch = user;
    if (event->type != SDL_WINDOWEVENT) return 0;
    Uint32 closing = event->window.windowID;
    watch->last_id = SDL_max(watch->last_id, closing);
    if (event->window.event != SDL_WINDOWEVENT_CLOSE) return 0;
    for (Uint32 id = watch->last_id; id; id--) {
        SDL_Window *other = id == closing ? NULL : SDL_GetWindowFromID(id);
        if (other && !(SDL_GetWindowFlags(other) & SDL_WINDOW_HIDDEN)) return 0;
    }
    if (SDL_GetHintBoolean("SDL_QUIT_ON_LAST_WINDOW_CLOSE", SDL_TRUE) && !SDL_HasEvent(SDL_QUIT))
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    return 0;
}

void ingle_quit_watch_start(quit_watch *watch, SDL_Window *hidden) {
    watch->last_id = SDL_GetWindowID(hidden);
    SDL_AddEventWatch(watch_for_close, watch);
}

void ingle_quit_watch_stop(quit_watch *watch) {
    SDL_DelEventWatch(watch_for_close, watch);
}

#endif
