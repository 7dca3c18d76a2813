// SDL's events and input state, as Ingle's.

#include "core/numbers.h"
#include "sdl.h"

#define STILL_AFTER (2 * INGLE_SECOND)

_Static_assert(INGLE_BUTTON_LEFT == SDL_BUTTON_LMASK && INGLE_BUTTON_MIDDLE == SDL_BUTTON_MMASK &&
                   INGLE_BUTTON_RIGHT == SDL_BUTTON_RMASK,
               "SDL's buttons are passed on as they are");
enum { BUTTONS = INGLE_BUTTON_LEFT | INGLE_BUTTON_MIDDLE | INGLE_BUTTON_RIGHT };

/// Ingle's name for an SDL key, or 0 if it has none.
static int key_of(SDL_Keycode code) {
    static const struct {
        SDL_Keycode code;
        int key;
    } names[] = {
        {SDLK_LEFT, INGLE_KEY_LEFT},
        {SDLK_RIGHT, INGLE_KEY_RIGHT},
        {SDLK_UP, INGLE_KEY_UP},
        {SDLK_DOWN, INGLE_KEY_DOWN},
        {SDLK_LSHIFT, INGLE_KEY_SHIFT},
        {SDLK_RSHIFT, INGLE_KEY_SHIFT},
        {SDLK_LCTRL, INGLE_KEY_CONTROL},
        {SDLK_RCTRL, INGLE_KEY_CONTROL},
        {SDLK_LALT, INGLE_KEY_ALT},
        {SDLK_RALT, INGLE_KEY_ALT},
        {SDLK_KP_ENTER, INGLE_KEY_ENTER},
        {SDLK_KP_PLUS, '+'},
        {SDLK_KP_MINUS, '-'},
        {SDLK_KP_MULTIPLY, '*'},
        {SDLK_KP_DIVIDE, '/'},
        {SDLK_KP_PERIOD, '.'},
        {SDLK_KP_0, '0'},
    };
    if (!(code & SDLK_SCANCODE_MASK)) return code;
    if (code >= SDLK_F1 && code <= SDLK_F12) return INGLE_KEY_F1 + (code - SDLK_F1);
    if (code >= SDLK_KP_1 && code <= SDLK_KP_9) return '1' + (code - SDLK_KP_1);
    for (int i = 0; i < COUNT_OF(names); i++)
        if (names[i].code == code) return names[i].key;
    return 0;
}

static void locate(const ingle_window *window, int *x, int *y) {
    int width, height;
    SDL_GetWindowSize(window->platform->sdl, &width, &height);
    ingle_window_locate(window, width, height, x, y);
}

static ingle_event pointer_event(const ingle_window *window, ingle_event_type type, int x, int y) {
    locate(window, &x, &y);
    return (ingle_event){.type = type, .x = x, .y = y, .buttons = window->platform->buttons};
}

static ingle_event button_event(ingle_window *window, const SDL_MouseButtonEvent *button) {
    if (button->button > SDL_BUTTON_RIGHT) return (ingle_event){0};
    int bit = SDL_BUTTON(button->button);
    bool down = button->state == SDL_PRESSED;
    window->platform->buttons =
        down ? window->platform->buttons | bit : window->platform->buttons & ~bit;
    return pointer_event(window, down ? INGLE_EVENT_POINTER_DOWN : INGLE_EVENT_POINTER_UP,
                         button->x, button->y);
}

static ingle_event wheel_event(const ingle_window *window, const SDL_MouseWheelEvent *wheel) {
    if (!wheel->y) return (ingle_event){0};
    ingle_event event = {.type = INGLE_EVENT_WHEEL, .steps = wheel->y};
    if (wheel->direction == SDL_MOUSEWHEEL_FLIPPED) event.steps = -event.steps;
    event.buttons = ingle_window_pointer(window, &event.x, &event.y);
    return event;
}

static ingle_event key_event(const SDL_KeyboardEvent *keyboard) {
    int key = key_of(keyboard->keysym.sym);
    if (!key) return (ingle_event){0};
    bool down = keyboard->state == SDL_PRESSED;
    return (ingle_event){.type = down ? INGLE_EVENT_KEY_DOWN : INGLE_EVENT_KEY_UP, .key = key};
}

static ingle_event window_event(ingle_window *window, const SDL_WindowEvent *change) {
    switch (change->event) {
    case SDL_WINDOWEVENT_SIZE_CHANGED: {
        window->stale = true;
        view where = ingle_window_view(window);
        return (ingle_event){.type = INGLE_EVENT_RESIZE, .x = where.width, .y = where.height};
    }
    case SDL_WINDOWEVENT_EXPOSED:
    case SDL_WINDOWEVENT_RESTORED:
        window->stale = true;
        break;
    case SDL_WINDOWEVENT_MOVED:
        ingle_window_find_refresh(window);
        break;
    }
    return (ingle_event){0};
}

/// The event that `from` amounts to. Its type is 0 if there is none.
static ingle_event translate(ingle_window *window, const SDL_Event *from) {
    switch (from->type) {
    case SDL_QUIT:
        return (ingle_event){.type = INGLE_EVENT_QUIT};
    case SDL_WINDOWEVENT:
        return window_event(window, &from->window);
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return key_event(&from->key);
    case SDL_MOUSEMOTION:
        return pointer_event(window, INGLE_EVENT_POINTER_MOVE, from->motion.x, from->motion.y);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return button_event(window, &from->button);
    case SDL_MOUSEWHEEL:
        return wheel_event(window, &from->wheel);
    case SDL_DROPFILE:
        window->platform->dropped = from->drop.file;
        return (ingle_event){.type = INGLE_EVENT_DROP, .path = window->platform->dropped};
    case SDL_DROPTEXT:
        SDL_free(from->drop.file);
        break;
    case SDL_RENDER_DEVICE_RESET:
        if (window->screen->reset) window->screen->reset(window->screen);
        window->loaded = false;
        return (ingle_event){.type = INGLE_EVENT_REDRAW};
    }
    return (ingle_event){0};
}

/// A fire that fills the screen is there to be watched; a still picture or a window is not.
static void mind_screen_saver(const ingle_window *window, ingle_time now) {
    if (SDL_GetWindowFlags(window->platform->sdl) & SDL_WINDOW_FULLSCREEN &&
        now - window->changed < STILL_AFTER)
        SDL_DisableScreenSaver();
    else
        SDL_EnableScreenSaver();
}

// This never waits. On X11, SDL_WaitEvent wakes itself with a message on a second connection. If
// the event is the one that closes the window, that message may find it gone, and Xlib exits.
bool ingle_platform_event(ingle_window *window, ingle_event *event) {
    SDL_free(window->platform->dropped);
    window->platform->dropped = NULL;
    mind_screen_saver(window, ingle_window_clock(window));
    for (SDL_Event from; SDL_PollEvent(&from);) {
        *event = translate(window, &from);
        if (event->type) return true;
    }
    return false;
}

bool ingle_window_key_held(const ingle_window *window, int key) {
    if (!key || SDL_GetKeyboardFocus() != window->platform->sdl) return false;
    int count;
    const Uint8 *down = SDL_GetKeyboardState(&count);
    for (int i = 0; i < count; i++)
        if (down[i] && key_of(SDL_GetKeyFromScancode((SDL_Scancode)i)) == key) return true;
    return false;
}

int ingle_window_pointer(const ingle_window *window, int *x, int *y) {
    Uint32 buttons = SDL_GetMouseState(x, y);
    locate(window, x, y);
    return (int)(buttons & BUTTONS);
}
