// SDL's gamepads, each with a small number that it keeps while it is plugged in.

#include <stdlib.h>

#include "core/numbers.h"
#include "sdl.h"

enum { BUTTON_COUNT = SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1 };

_Static_assert(INGLE_PAD_RIGHT == 1 << SDL_GAMEPAD_BUTTON_DPAD_RIGHT &&
                   INGLE_AXIS_RIGHT_TRIGGER == (int)SDL_GAMEPAD_AXIS_RIGHT_TRIGGER,
               "buttons and axes are in SDL's order");

struct gamepads {
    SDL_Gamepad *open[INGLE_MAX_PADS];
    /// What the events so far have said. SDL2 sends each twice if its gamepads were stopped and
    /// started while its joysticks ran on.
    ingle_gamepad reported[INGLE_MAX_PADS];
    bool all_found;  ///< The last search found nothing to open, and none has come or gone since.
};

ingle_status ingle_gamepads_start(ingle_window *window, ingle_report *report) {
    if (window->borrowed)
        return ingle_fail(report, INGLE_INVALID,
                          "a program that keeps its own SDL events gets its gamepads from SDL");
    gamepads *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(report);
    // SDL2 would name a Nintendo pad's buttons by their labels, and not by their places.
    SDL_SetHintWithPriority("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0", SDL_HINT_DEFAULT);
    if (!sdl_ok(SDL_InitSubSystem(SDL_INIT_GAMEPAD))) {
        free(self);
        return ingle_fail(report, INGLE_UNAVAILABLE, "cannot read gamepads: %s", SDL_GetError());
    }
    window->gamepads = self;
    return INGLE_OK;
}

void ingle_gamepads_stop(ingle_window *window) {
    for (int pad = 0; pad < INGLE_MAX_PADS; pad++)
        if (window->gamepads->open[pad]) SDL_CloseGamepad(window->gamepads->open[pad]);
    free(window->gamepads);
    window->gamepads = NULL;
    SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
}

/// The number of the gamepad that SDL calls `id`, or INGLE_NONE.
static int number_of(const gamepads *self, SDL_JoystickID id) {
    for (int pad = 0; pad < INGLE_MAX_PADS; pad++)
        if (self->open[pad] && SDL_GetGamepadID(self->open[pad]) == id) return pad;
    return INGLE_NONE;
}

static bool is_new(const void *self, SDL_JoystickID id) {
    return number_of(self, id) == INGLE_NONE;
}

// This searches and does not rely on SDL's event, which is missing for a gamepad that was announced
// before this window asked, and for one that has been waiting for a free number.
ingle_event ingle_gamepads_arrival(gamepads *self) {
    if (!self || self->all_found) return (ingle_event){0};
    int pad = 0;
    while (pad < INGLE_MAX_PADS && self->open[pad]) pad++;
    SDL_Gamepad *found = pad < INGLE_MAX_PADS ? sdl_open_gamepad(is_new, self) : NULL;
    self->all_found = !found;
    if (!found) return (ingle_event){0};
    self->open[pad] = found;
    self->reported[pad] = (ingle_gamepad){0};
    return (ingle_event){.type = INGLE_EVENT_PAD_ADDED, .pad = pad};
}

/// SDL's sticks go one further to the left than to the right.
static int axis_value(int value) {
    return max_int(value, -INGLE_AXIS_MAX);
}

static ingle_event removal(gamepads *self, SDL_JoystickID id) {
    int pad = number_of(self, id);
    if (pad == INGLE_NONE) return (ingle_event){0};
    SDL_CloseGamepad(self->open[pad]);
    self->open[pad] = NULL;
    self->all_found = false;
    return (ingle_event){.type = INGLE_EVENT_PAD_REMOVED, .pad = pad};
}

static ingle_event button_event(gamepads *self, SDL_JoystickID id, int button, bool down) {
    int pad = number_of(self, id);
    if (pad == INGLE_NONE || button >= BUTTON_COUNT) return (ingle_event){0};
    int bit = 1 << button, *held = &self->reported[pad].buttons;
    if (down == !!(*held & bit)) return (ingle_event){0};
    *held ^= bit;
    return (ingle_event){
        .type = down ? INGLE_EVENT_PAD_DOWN : INGLE_EVENT_PAD_UP, .pad = pad, .control = bit};
}

static ingle_event axis_event(gamepads *self, SDL_JoystickID id, int axis, int value) {
    int pad = number_of(self, id);
    if (pad == INGLE_NONE || axis >= INGLE_AXIS_COUNT || self->reported[pad].axes[axis] == value)
        return (ingle_event){0};
    self->reported[pad].axes[axis] = value;
    return (ingle_event){.type = INGLE_EVENT_PAD_AXIS, .pad = pad, .control = axis, .value = value};
}

ingle_event ingle_gamepads_event(gamepads *self, const SDL_Event *from) {
    if (!self) return (ingle_event){0};
    switch (from->type) {
    case SDL_EVENT_GAMEPAD_ADDED:
        self->all_found = false;
        break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        return removal(self, from->gdevice.which);
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        return button_event(self, from->gbutton.which, from->gbutton.button,
                            from->type == SDL_EVENT_GAMEPAD_BUTTON_DOWN);
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        return axis_event(self, from->gaxis.which, from->gaxis.axis, axis_value(from->gaxis.value));
    }
    return (ingle_event){0};
}

ingle_gamepad ingle_platform_gamepad(const ingle_window *window, int pad) {
    SDL_Gamepad *sdl = window->gamepads->open[pad];
    if (!sdl) return (ingle_gamepad){0};
    ingle_gamepad state = {.connected = true, .name = SDL_GetGamepadName(sdl)};
    for (int i = 0; i < BUTTON_COUNT; i++)
        if (SDL_GetGamepadButton(sdl, (SDL_GamepadButton)i)) state.buttons |= 1 << i;
    for (int i = 0; i < INGLE_AXIS_COUNT; i++)
        state.axes[i] = axis_value(SDL_GetGamepadAxis(sdl, (SDL_GamepadAxis)i));
    return state;
}

bool ingle_platform_rumble(ingle_window *window, int pad, int low, int high, int milliseconds) {
    SDL_Gamepad *sdl = window->gamepads->open[pad];
    return sdl && sdl_ok(SDL_RumbleGamepad(sdl, (Uint16)low, (Uint16)high, (Uint32)milliseconds));
}
