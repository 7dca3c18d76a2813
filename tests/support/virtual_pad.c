#include "virtual_pad.h"

enum { AXES = 6, BUTTONS = 15 };

int virtual_motors[2];

#if INGLE_SDL == 3

static bool rumble(void *user, Uint16 low, Uint16 high) {
    virtual_motors[0] = low, virtual_motors[1] = high;
    return true;
}

static SDL_Joystick *attach(const char *name) {
    SDL_VirtualJoystickDesc desc = {sizeof desc,   SDL_JOYSTICK_TYPE_GAMEPAD,
                                    .naxes = AXES, .nbuttons = BUTTONS,
                                    .name = name,  .Rumble = rumble};
    return SDL_OpenJoystick(SDL_AttachVirtualJoystick(&desc));
}

static void detach(SDL_Joystick *pad) {
    SDL_DetachVirtualJoystick(SDL_GetJoystickID(pad));
    SDL_CloseJoystick(pad);
}

#else

#define SDL_SetJoystickVirtualButton SDL_JoystickSetVirtualButton
#define SDL_SetJoystickVirtualAxis SDL_JoystickSetVirtualAxis

static int rumble(void *user, Uint16 low, Uint16 high) {
    virtual_motors[0] = low, virtual_motors[1] = high;
    return 0;
}

static SDL_Joystick *attach(const char *name) {
    SDL_VirtualJoystickDesc desc = {SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                    SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                    .naxes = AXES,
                                    .nbuttons = BUTTONS,
                                    .name = name,
                                    .Rumble = rumble};
    return SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&desc));
}

static void detach(SDL_Joystick *pad) {
    for (int i = 0; i < SDL_NumJoysticks(); i++)
        if (SDL_JoystickGetDeviceInstanceID(i) == SDL_JoystickInstanceID(pad))
            SDL_JoystickDetachVirtual(i);
    SDL_JoystickClose(pad);
}

#endif

SDL_Joystick *plug_pad(const char *name) {
    // A window that is off screen may not have the keyboard's focus.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_InitSubSystem(SDL_INIT_JOYSTICK);
    return attach(name);
}

void unplug_pad(SDL_Joystick *pad) {
    detach(pad);
    SDL_QuitSubSystem(SDL_INIT_JOYSTICK);
}

void set_pad_button(SDL_Joystick *pad, int button, bool down) {
    SDL_SetJoystickVirtualButton(pad, button, down);
}

void set_pad_axis(SDL_Joystick *pad, int axis, int value) {
    SDL_SetJoystickVirtualAxis(pad, axis, (Sint16)value);
}
