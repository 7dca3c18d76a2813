// As version.h, for events and gamepads: SDL3's names in SDL2, and a function where the two differ
// by more than a name.

#ifndef INGLE_SDL_VERSION_INPUT_H
#define INGLE_SDL_VERSION_INPUT_H

#include "version.h"

#if INGLE_SDL == 3

typedef bool sdl_key_state;

#define sdl_event_type(event) ((event)->type)
#define sdl_keycode(keyboard) ((keyboard)->key)
#define sdl_scancode(keyboard) ((keyboard)->scancode)
#define sdl_keycode_at(scancode) SDL_GetKeyFromScancode(scancode, SDL_KMOD_NONE, true)
#define sdl_take_drop(drop) SDL_strdup((drop)->data)
#define sdl_discard_drop(drop) (void)(drop)

static inline Uint32 sdl_mouse_state(int *x, int *y) {
    float across, down;
    Uint32 buttons = SDL_GetMouseState(&across, &down);
    *x = (int)SDL_floorf(across);
    *y = (int)SDL_floorf(down);
    return buttons;
}

static inline bool sdl_set_text_input(SDL_Window *window, bool on) {
    return on ? SDL_StartTextInput(window) : SDL_StopTextInput(window);
}

/// Opens the first gamepad that `wanted` accepts, if there is one.
static inline SDL_Gamepad *sdl_open_gamepad(bool (*wanted)(const void *user, SDL_JoystickID id),
                                            const void *user) {
    SDL_Gamepad *pad = NULL;
    SDL_JoystickID *ids = SDL_GetGamepads(NULL);
    for (int i = 0; ids && ids[i] && !pad; i++)
        if (wanted(user, ids[i])) pad = SDL_OpenGamepad(ids[i]);
    SDL_free(ids);
    return pad;
}

#else

typedef Uint8 sdl_key_state;

// SDL2 has one type for all of a window's events. These lie in the unused numbers after it.
#define SDL_WINDOW_EVENT_TYPE(change) (SDL_WINDOWEVENT + 0x10u + (change))
#define SDL_EVENT_WINDOW_FIRST SDL_WINDOW_EVENT_TYPE(0)
#define SDL_EVENT_WINDOW_LAST SDL_WINDOW_EVENT_TYPE(0x7f)
#define SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED SDL_WINDOW_EVENT_TYPE(SDL_WINDOWEVENT_SIZE_CHANGED)
#define SDL_EVENT_WINDOW_EXPOSED SDL_WINDOW_EVENT_TYPE(SDL_WINDOWEVENT_EXPOSED)
#define SDL_EVENT_WINDOW_RESTORED SDL_WINDOW_EVENT_TYPE(SDL_WINDOWEVENT_RESTORED)
#define SDL_EVENT_WINDOW_MOVED SDL_WINDOW_EVENT_TYPE(SDL_WINDOWEVENT_MOVED)
#define SDL_EVENT_WINDOW_FOCUS_GAINED SDL_WINDOW_EVENT_TYPE(SDL_WINDOWEVENT_FOCUS_GAINED)
#define SDL_EVENT_WINDOW_FOCUS_LOST SDL_WINDOW_EVENT_TYPE(SDL_WINDOWEVENT_FOCUS_LOST)
#define SDL_EVENT_WINDOW_CLOSE_REQUESTED SDL_WINDOW_EVENT_TYPE(SDL_WINDOWEVENT_CLOSE)

#define SDL_EVENT_QUIT SDL_QUIT
#define SDL_EVENT_KEY_DOWN SDL_KEYDOWN
#define SDL_EVENT_KEY_UP SDL_KEYUP
#define SDL_EVENT_TEXT_INPUT SDL_TEXTINPUT
#define SDL_EVENT_MOUSE_MOTION SDL_MOUSEMOTION
#define SDL_EVENT_MOUSE_BUTTON_DOWN SDL_MOUSEBUTTONDOWN
#define SDL_EVENT_MOUSE_BUTTON_UP SDL_MOUSEBUTTONUP
#define SDL_EVENT_MOUSE_WHEEL SDL_MOUSEWHEEL
#define SDL_EVENT_DROP_FILE SDL_DROPFILE
#define SDL_EVENT_DROP_TEXT SDL_DROPTEXT
#define SDL_EVENT_RENDER_DEVICE_RESET SDL_RENDER_DEVICE_RESET
#define SDL_EVENT_GAMEPAD_ADDED SDL_CONTROLLERDEVICEADDED
#define SDL_EVENT_GAMEPAD_REMOVED SDL_CONTROLLERDEVICEREMOVED
#define SDL_EVENT_GAMEPAD_BUTTON_DOWN SDL_CONTROLLERBUTTONDOWN
#define SDL_EVENT_GAMEPAD_BUTTON_UP SDL_CONTROLLERBUTTONUP
#define SDL_EVENT_GAMEPAD_AXIS_MOTION SDL_CONTROLLERAXISMOTION

#define SDL_INIT_GAMEPAD SDL_INIT_GAMECONTROLLER
#define SDL_GAMEPAD_BUTTON_DPAD_RIGHT SDL_CONTROLLER_BUTTON_DPAD_RIGHT
#define SDL_GAMEPAD_AXIS_RIGHT_TRIGGER SDL_CONTROLLER_AXIS_TRIGGERRIGHT
#define SDL_Gamepad SDL_GameController
#define SDL_GamepadButton SDL_GameControllerButton
#define SDL_GamepadAxis SDL_GameControllerAxis
#define SDL_CloseGamepad SDL_GameControllerClose
#define SDL_GetGamepadName SDL_GameControllerName
#define SDL_GetGamepadButton SDL_GameControllerGetButton
#define SDL_GetGamepadAxis SDL_GameControllerGetAxis
#define SDL_RumbleGamepad SDL_GameControllerRumble
#define SDL_GetGamepadID(pad) SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad))
#define gdevice cdevice
#define gbutton cbutton
#define gaxis caxis

#define SDL_SetWindowRelativeMouseMode(window, on) SDL_SetRelativeMouseMode((SDL_bool)(on))

#define sdl_keycode(keyboard) ((keyboard)->keysym.sym)
#define sdl_scancode(keyboard) ((keyboard)->keysym.scancode)
#define sdl_keycode_at SDL_GetKeyFromScancode
#define sdl_take_drop(drop) ((drop)->file)
#define sdl_discard_drop(drop) SDL_free((drop)->file)
#define sdl_mouse_state SDL_GetMouseState

static inline Uint32 sdl_event_type(const SDL_Event *event) {
    return event->type == SDL_WINDOWEVENT ? SDL_WINDOW_EVENT_TYPE(event->window.event)
                                          : event->type;
}

static inline bool sdl_set_text_input(SDL_Window *window, bool on) {
    (void)window;
    if (on)
        SDL_StartTextInput();
    else
        SDL_StopTextInput();
    return true;
}

static inline SDL_Gamepad *sdl_open_gamepad(bool (*wanted)(const void *user, SDL_JoystickID id),
                                            const void *user) {
    SDL_Gamepad *pad = NULL;
    for (int i = 0; i < SDL_NumJoysticks() && !pad; i++)
        if (SDL_IsGameController(i) && wanted(user, SDL_JoystickGetDeviceInstanceID(i)))
            pad = SDL_GameControllerOpen(i);
    return pad;
}

#endif

#endif
