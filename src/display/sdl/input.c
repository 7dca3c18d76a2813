// SDL's events and its mouse, as Ingle's.

#include "sdl.h"

#define STILL_AFTER (2 * INGLE_SECOND)

_Static_assert(INGLE_BUTTON_LEFT == SDL_BUTTON_LMASK && INGLE_BUTTON_MIDDLE == SDL_BUTTON_MMASK &&
                   INGLE_BUTTON_RIGHT == SDL_BUTTON_RMASK &&
                   INGLE_BUTTON_BACK == SDL_BUTTON_X1MASK &&
                   INGLE_BUTTON_FORWARD == SDL_BUTTON_X2MASK,
               "SDL's buttons are passed on as they are");

static void locate(const ingle_window *window, int *x, int *y) {
    int width, height;
    SDL_GetWindowSize(window->platform->sdl, &width, &height);
    ingle_window_locate(window, width, height, x, y);
}

/// The whole part of `amount` and `unsent` together, leaving the rest in `unsent`. SDL3 measures in
/// fractions, and slow movement would be lost if each were rounded.
static int whole_part(double amount, double *unsent) {
    *unsent += amount;
    int whole = (int)*unsent;
    *unsent -= whole;
    return whole;
}

static ingle_event pointer_event(const ingle_window *window, ingle_event_type type, double x,
                                 double y) {
    ingle_event event = {.type = type,
                         .x = (int)SDL_floor(x),
                         .y = (int)SDL_floor(y),
                         .buttons = ingle_window_heard_buttons(window, window->platform->buttons)};
    locate(window, &event.x, &event.y);
    return event;
}

static ingle_event motion_event(ingle_window *window, const SDL_MouseMotionEvent *motion) {
    ingle_event event = pointer_event(window, INGLE_EVENT_POINTER_MOVE, motion->x, motion->y);
    event.dx = whole_part(motion->xrel, &window->unsent.dx);
    event.dy = whole_part(motion->yrel, &window->unsent.dy);
    return event;
}

static ingle_event button_event(ingle_window *window, const SDL_MouseButtonEvent *button) {
    if (button->button < SDL_BUTTON_LEFT || button->button > SDL_BUTTON_X2) return (ingle_event){0};
    int bit = 1 << (button->button - SDL_BUTTON_LEFT), *held = &window->platform->buttons;
    bool down = button->type == SDL_EVENT_MOUSE_BUTTON_DOWN;
    *held = down ? *held | bit : *held & ~bit;
    if (!ingle_window_heard_buttons(window, bit)) return (ingle_event){0};
    return pointer_event(window, down ? INGLE_EVENT_POINTER_DOWN : INGLE_EVENT_POINTER_UP,
                         button->x, button->y);
}

static ingle_event wheel_event(ingle_window *window, const SDL_MouseWheelEvent *wheel) {
    int steps = whole_part(wheel->y, &window->unsent.steps);
    if (!steps) return (ingle_event){0};
    ingle_event event = {.type = INGLE_EVENT_WHEEL,
                         .steps = wheel->direction == SDL_MOUSEWHEEL_FLIPPED ? -steps : steps};
    event.buttons = ingle_window_pointer(window, &event.x, &event.y);
    return event;
}

static ingle_event window_event(ingle_window *window, Uint32 type) {
    switch (type) {
    case SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED: {
        window->stale = true;
        view where = ingle_window_view(window);
        return (ingle_event){.type = INGLE_EVENT_RESIZE, .x = where.width, .y = where.height};
    }
    case SDL_EVENT_WINDOW_EXPOSED:
    case SDL_EVENT_WINDOW_RESTORED:
        window->stale = true;
        break;
    case SDL_EVENT_WINDOW_MOVED:
        ingle_window_find_refresh(window);
        break;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
        return (ingle_event){.type = INGLE_EVENT_FOCUS_GAINED};
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        return (ingle_event){.type = INGLE_EVENT_FOCUS_LOST};
    case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
        // SDL follows this with its own quit only if there is no other window, and a GL source
        // has one that is hidden.
        SDL_FlushEvent(SDL_EVENT_QUIT);
        return (ingle_event){.type = INGLE_EVENT_QUIT};
    }
    return (ingle_event){0};
}

/// The event that `from` amounts to. Its type is 0 if there is none.
static ingle_event translate(ingle_window *window, const SDL_Event *from) {
    char **kept = &window->platform->event_text;
    Uint32 type = sdl_event_type(from);
    switch (type) {
    case SDL_EVENT_QUIT:
        return (ingle_event){.type = INGLE_EVENT_QUIT};
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        return ingle_keyboard_event(&from->key);
    case SDL_EVENT_TEXT_INPUT:
        *kept = SDL_strdup(from->text.text);
        return (ingle_event){.type = *kept ? INGLE_EVENT_TEXT : 0, .text = *kept};
    case SDL_EVENT_MOUSE_MOTION:
        return motion_event(window, &from->motion);
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        return button_event(window, &from->button);
    case SDL_EVENT_MOUSE_WHEEL:
        return wheel_event(window, &from->wheel);
    case SDL_EVENT_DROP_FILE:
        *kept = sdl_take_drop(&from->drop);
        return (ingle_event){.type = *kept ? INGLE_EVENT_DROP : 0, .path = *kept};
    case SDL_EVENT_DROP_TEXT:
        sdl_discard_drop(&from->drop);
        return (ingle_event){0};
    case SDL_EVENT_RENDER_DEVICE_RESET:
        if (window->screen->reset) window->screen->reset(window->screen);
        window->loaded = false;
        return (ingle_event){.type = INGLE_EVENT_REDRAW};
    }
    if (type < SDL_EVENT_WINDOW_FIRST || type > SDL_EVENT_WINDOW_LAST)
        return ingle_gamepads_event(window->gamepads, from);
    bool ours = from->window.windowID == SDL_GetWindowID(window->platform->sdl);
    return ours ? window_event(window, type) : (ingle_event){0};
}

/// Holds the screen saver off only while a picture fills the screen and moves.
static void mind_screen_saver(const ingle_window *window, ingle_time now) {
    bool full = SDL_GetWindowFlags(window->platform->sdl) & SDL_WINDOW_FULLSCREEN ||
                window->platform->windowed.w;
    if (full && now - window->changed < STILL_AFTER)
        SDL_DisableScreenSaver();
    else
        SDL_EnableScreenSaver();
}

// This never waits. On X11, SDL_WaitEvent wakes itself with a message on a second connection. If
// the event is the one that closes the window, that message may find it gone, and Xlib exits.
bool ingle_platform_event(ingle_window *window, ingle_event *event) {
    SDL_free(window->platform->event_text);
    window->platform->event_text = NULL;
    mind_screen_saver(window, ingle_window_clock(window));
    for (SDL_Event from;;) {
        *event = ingle_gamepads_arrival(window->gamepads);
        if (event->type) return true;
        if (!SDL_PollEvent(&from)) return false;
        *event = translate(window, &from);
        if (event->type) return true;
    }
}

ingle_status ingle_platform_set_input(ingle_window *window, int kind, bool on,
                                      ingle_report *report) {
    SDL_Window *sdl = window->platform->sdl;
    if (kind == INGLE_INPUT_GAMEPADS && on) return ingle_gamepads_start(window, report);
    if (kind == INGLE_INPUT_GAMEPADS) ingle_gamepads_stop(window);
    if (kind == INGLE_INPUT_TEXT && !sdl_set_text_input(sdl, on) && on)
        return ingle_fail(report, INGLE_UNAVAILABLE, "cannot take text: %s", SDL_GetError());
    if (kind == INGLE_INPUT_RELATIVE_MOUSE && !sdl_ok(SDL_SetWindowRelativeMouseMode(sdl, on)) &&
        on)
        return ingle_fail(report, INGLE_UNAVAILABLE, "cannot hold the mouse: %s", SDL_GetError());
    return INGLE_OK;
}

int ingle_window_pointer(const ingle_window *window, int *x, int *y) {
    int buttons = (int)sdl_mouse_state(x, y);
    locate(window, x, y);
    return ingle_window_heard_buttons(window, buttons);
}
