// A game's input beyond a window's defaults: every key, text, a captured mouse, focus and gamepads.

#ifndef INGLE_DISPLAY_INPUT_H
#define INGLE_DISPLAY_INPUT_H

#include <ingle/display/window.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Kinds of input, which are bits. All are off at first, so a loop meets no event that it does not
/// expect: "press any key" is not answered by the volume knob.
enum {
    INGLE_INPUT_EVERY_KEY = 1,     ///< Events for the keys from INGLE_KEY_AT up.
    INGLE_INPUT_SIDE_BUTTONS = 2,  ///< INGLE_BUTTON_BACK and INGLE_BUTTON_FORWARD.
    INGLE_INPUT_FOCUS = 4,
    INGLE_INPUT_GAMEPADS = 8,  ///< Those plugged in already arrive as INGLE_EVENT_PAD_ADDED too.
    /// INGLE_EVENT_TEXT. An input method may then keep keys for itself, so have it on only while
    /// the player is typing.
    INGLE_INPUT_TEXT = 16,
    /// Hides the pointer and holds it in the window, so that `dx` and `dy` never meet an edge.
    INGLE_INPUT_RELATIVE_MOUSE = 32,
    /// The kinds that a game can leave on all the time.
    INGLE_INPUT_GAME =
        INGLE_INPUT_EVERY_KEY | INGLE_INPUT_SIDE_BUTTONS | INGLE_INPUT_FOCUS | INGLE_INPUT_GAMEPADS,
};

/// Turns `kinds` on or off, and leaves the others as they are.
///
/// Gives INGLE_UNAVAILABLE if the system lacks one of them; the rest are on even so. A program with
/// its own `sdl_window` reads events, and so gamepads, from SDL itself: asking for gamepads here is
/// INGLE_INVALID.
INGLE_API ingle_status ingle_window_set_input(ingle_window *window, int kinds, bool on,
                                              ingle_report *report);

/// Places on the keyboard, named for what a US layout has there. The numbers are those of USB's
/// keyboard page, as SDL's are, and a key that is not named here still has its number. Those above
/// INGLE_SCAN_RIGHT_SUPER, such as media keys, differ between SDL2 and SDL3.
// clang-format off
enum {
    INGLE_SCAN_A = 4, INGLE_SCAN_B, INGLE_SCAN_C, INGLE_SCAN_D, INGLE_SCAN_E, INGLE_SCAN_F,
    INGLE_SCAN_G, INGLE_SCAN_H, INGLE_SCAN_I, INGLE_SCAN_J, INGLE_SCAN_K, INGLE_SCAN_L,
    INGLE_SCAN_M, INGLE_SCAN_N, INGLE_SCAN_O, INGLE_SCAN_P, INGLE_SCAN_Q, INGLE_SCAN_R,
    INGLE_SCAN_S, INGLE_SCAN_T, INGLE_SCAN_U, INGLE_SCAN_V, INGLE_SCAN_W, INGLE_SCAN_X,
    INGLE_SCAN_Y, INGLE_SCAN_Z,
    INGLE_SCAN_1 = 30, INGLE_SCAN_2, INGLE_SCAN_3, INGLE_SCAN_4, INGLE_SCAN_5, INGLE_SCAN_6,
    INGLE_SCAN_7, INGLE_SCAN_8, INGLE_SCAN_9, INGLE_SCAN_0,
    INGLE_SCAN_ENTER = 40, INGLE_SCAN_ESCAPE, INGLE_SCAN_BACKSPACE, INGLE_SCAN_TAB,
    INGLE_SCAN_SPACE, INGLE_SCAN_MINUS, INGLE_SCAN_EQUALS, INGLE_SCAN_LEFT_BRACKET,
    INGLE_SCAN_RIGHT_BRACKET, INGLE_SCAN_BACKSLASH,
    INGLE_SCAN_SEMICOLON = 51, INGLE_SCAN_APOSTROPHE, INGLE_SCAN_GRAVE, INGLE_SCAN_COMMA,
    INGLE_SCAN_PERIOD, INGLE_SCAN_SLASH, INGLE_SCAN_CAPS_LOCK,
    INGLE_SCAN_F1 = 58, INGLE_SCAN_F2, INGLE_SCAN_F3, INGLE_SCAN_F4, INGLE_SCAN_F5, INGLE_SCAN_F6,
    INGLE_SCAN_F7, INGLE_SCAN_F8, INGLE_SCAN_F9, INGLE_SCAN_F10, INGLE_SCAN_F11, INGLE_SCAN_F12,
    INGLE_SCAN_PRINT_SCREEN = 70, INGLE_SCAN_SCROLL_LOCK, INGLE_SCAN_PAUSE, INGLE_SCAN_INSERT,
    INGLE_SCAN_HOME, INGLE_SCAN_PAGE_UP, INGLE_SCAN_DELETE, INGLE_SCAN_END, INGLE_SCAN_PAGE_DOWN,
    INGLE_SCAN_RIGHT, INGLE_SCAN_LEFT, INGLE_SCAN_DOWN, INGLE_SCAN_UP,
    INGLE_SCAN_NUM_LOCK = 83, INGLE_SCAN_KEYPAD_DIVIDE, INGLE_SCAN_KEYPAD_MULTIPLY,
    INGLE_SCAN_KEYPAD_MINUS, INGLE_SCAN_KEYPAD_PLUS, INGLE_SCAN_KEYPAD_ENTER, INGLE_SCAN_KEYPAD_1,
    INGLE_SCAN_KEYPAD_2, INGLE_SCAN_KEYPAD_3, INGLE_SCAN_KEYPAD_4, INGLE_SCAN_KEYPAD_5,
    INGLE_SCAN_KEYPAD_6, INGLE_SCAN_KEYPAD_7, INGLE_SCAN_KEYPAD_8, INGLE_SCAN_KEYPAD_9,
    INGLE_SCAN_KEYPAD_0, INGLE_SCAN_KEYPAD_PERIOD, INGLE_SCAN_ISO_BACKSLASH, INGLE_SCAN_MENU,
    INGLE_SCAN_LEFT_CONTROL = 224, INGLE_SCAN_LEFT_SHIFT, INGLE_SCAN_LEFT_ALT,
    INGLE_SCAN_LEFT_SUPER, INGLE_SCAN_RIGHT_CONTROL, INGLE_SCAN_RIGHT_SHIFT, INGLE_SCAN_RIGHT_ALT,
    INGLE_SCAN_RIGHT_SUPER,
};
// clang-format on

/// A key that has no character, and no name in ingle/core/frame.h, is INGLE_KEY_AT plus its
/// scancode.
enum {
    INGLE_KEY_AT = 0x120000,
    INGLE_KEY_CAPS_LOCK = INGLE_KEY_AT + INGLE_SCAN_CAPS_LOCK,
    INGLE_KEY_PRINT_SCREEN = INGLE_KEY_AT + INGLE_SCAN_PRINT_SCREEN,
    INGLE_KEY_SCROLL_LOCK = INGLE_KEY_AT + INGLE_SCAN_SCROLL_LOCK,
    INGLE_KEY_PAUSE = INGLE_KEY_AT + INGLE_SCAN_PAUSE,
    INGLE_KEY_INSERT = INGLE_KEY_AT + INGLE_SCAN_INSERT,
    INGLE_KEY_HOME = INGLE_KEY_AT + INGLE_SCAN_HOME,
    INGLE_KEY_PAGE_UP = INGLE_KEY_AT + INGLE_SCAN_PAGE_UP,
    INGLE_KEY_END = INGLE_KEY_AT + INGLE_SCAN_END,
    INGLE_KEY_PAGE_DOWN = INGLE_KEY_AT + INGLE_SCAN_PAGE_DOWN,
    INGLE_KEY_NUM_LOCK = INGLE_KEY_AT + INGLE_SCAN_NUM_LOCK,
    INGLE_KEY_MENU = INGLE_KEY_AT + INGLE_SCAN_MENU,
    INGLE_KEY_LEFT_SUPER = INGLE_KEY_AT + INGLE_SCAN_LEFT_SUPER,
    INGLE_KEY_RIGHT_SUPER = INGLE_KEY_AT + INGLE_SCAN_RIGHT_SUPER,
};

/// Whether the key at `scancode` was down when events were last polled.
INGLE_API bool ingle_window_scancode_held(const ingle_window *window, int scancode);

/// A gamepad's buttons, which are bits. The four on its face are named by place, whatever is
/// printed on them: south is A on an Xbox pad and the cross on a PlayStation's.
enum {
    INGLE_PAD_SOUTH = 1 << 0,
    INGLE_PAD_EAST = 1 << 1,
    INGLE_PAD_WEST = 1 << 2,
    INGLE_PAD_NORTH = 1 << 3,
    INGLE_PAD_BACK = 1 << 4,
    INGLE_PAD_GUIDE = 1 << 5,
    INGLE_PAD_START = 1 << 6,
    INGLE_PAD_LEFT_STICK = 1 << 7,
    INGLE_PAD_RIGHT_STICK = 1 << 8,
    INGLE_PAD_LEFT_SHOULDER = 1 << 9,
    INGLE_PAD_RIGHT_SHOULDER = 1 << 10,
    INGLE_PAD_UP = 1 << 11,
    INGLE_PAD_DOWN = 1 << 12,
    INGLE_PAD_LEFT = 1 << 13,
    INGLE_PAD_RIGHT = 1 << 14,
};

/// A stick runs from -INGLE_AXIS_MAX, left or up, to INGLE_AXIS_MAX, and a trigger from 0. No dead
/// zone is taken off: a worn stick may rest a quarter of the way out.
enum {
    INGLE_AXIS_LEFT_X,
    INGLE_AXIS_LEFT_Y,
    INGLE_AXIS_RIGHT_X,
    INGLE_AXIS_RIGHT_Y,
    INGLE_AXIS_LEFT_TRIGGER,
    INGLE_AXIS_RIGHT_TRIGGER,
    INGLE_AXIS_COUNT,
    INGLE_AXIS_MAX = 32767,
};

/// A gamepad takes the lowest number that is free, and keeps it until it is unplugged.
enum { INGLE_ANY_PAD = -1, INGLE_MAX_PADS = 8 };

typedef struct {
    bool connected;
    const char *name;  ///< UTF-8, never null, and valid until the next poll.
    int buttons;       ///< The INGLE_PAD_ bits that are held.
    int axes[INGLE_AXIS_COUNT];
} ingle_gamepad;

/// Gamepad number `pad` when events were last polled. One that is not there is at rest.
///
/// INGLE_ANY_PAD gives them all as one, for a game with one player: the buttons held on any, each
/// axis from the pad that pushes it furthest, and the first one's name.
INGLE_API ingle_gamepad ingle_window_gamepad(const ingle_window *window, int pad);

/// Shakes `pad`, or all for INGLE_ANY_PAD, for up to a minute, in place of any earlier shaking.
/// `low` and `high` are the strengths of the slow and the fast motor, from 0 to INGLE_ONE. Says
/// whether any pad was able to shake.
INGLE_API bool ingle_window_rumble(ingle_window *window, int pad, int low, int high,
                                   ingle_time length);

#ifdef __cplusplus
}
#endif

#endif
