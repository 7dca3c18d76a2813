#include "video.h"

// Spelt out because SDL has a macro for it only from 2.0.22.
static const char driver_hint[] = "SDL_VIDEODRIVER";

static bool user_named_driver(void) {
    const char *name = SDL_GetHint(driver_hint);
    return name && *name;
}

static bool invisible(const char *driver) {
    return !SDL_strcmp(driver, "offscreen") || !SDL_strcmp(driver, "dummy") ||
           !SDL_strcmp(driver, "evdev");
}

/// Starts the first of `drivers`, a list with commas, that works.
static bool start(const char *drivers) {
    if (SDL_WasInit(SDL_INIT_VIDEO)) return !SDL_InitSubSystem(SDL_INIT_VIDEO);
    // At this priority the program's own hints and the environment both win.
    SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1", SDL_HINT_DEFAULT);
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0", SDL_HINT_DEFAULT);
    bool choose = !user_named_driver();
    if (choose) SDL_SetHintWithPriority(driver_hint, drivers, SDL_HINT_DEFAULT);
    bool started = !SDL_InitSubSystem(SDL_INIT_VIDEO);
    if (choose) SDL_SetHintWithPriority(driver_hint, "", SDL_HINT_DEFAULT);
    // An input method would swallow keys, and nothing here takes text.
    if (started) SDL_StopTextInput();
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
