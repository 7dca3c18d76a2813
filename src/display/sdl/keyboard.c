// SDL's keys as Ingle's, in any layout.

#include "core/numbers.h"
#include "sdl.h"

enum { LAST_CHARACTER = 0x10ffff };

_Static_assert(INGLE_SCAN_A == (int)SDL_SCANCODE_A &&
                   INGLE_SCAN_MENU == (int)SDL_SCANCODE_APPLICATION &&
                   INGLE_SCAN_RIGHT_SUPER == (int)SDL_SCANCODE_RGUI,
               "SDL's scancodes are passed on as they are");

/// Whether `code` is a character of a script other than Latin. Those begin with Greek at U+0370,
/// and U+1E00 to U+1EFF are Latin again, for Vietnamese.
static bool of_another_script(int code) {
    return code >= 0x370 && code <= LAST_CHARACTER && (code < 0x1e00 || code > 0x1eff);
}

/// The layout is judged as a whole, since Greek has a semicolon for Q, and Hebrew a slash.
static bool layout_is_latin(void) {
    for (int place = INGLE_SCAN_A; place <= INGLE_SCAN_D; place++)
        if (of_another_script((int)sdl_keycode_at((SDL_Scancode)place))) return false;
    return true;
}

/// The character that a US keyboard has at `scancode`, or 0 where all layouts are alike.
static int us_character(int scancode) {
    static const char from_a[] = "abcdefghijklmnopqrstuvwxyz1234567890\0\0\0\0\0-=[]\\\\;'`,./";
    int index = scancode - INGLE_SCAN_A;
    return index >= 0 && index < COUNT_OF(from_a) ? from_a[index] : 0;
}

/// Ingle's name for the key that has `code` at `scancode`, or 0 if it has neither.
static int key_of(int code, int scancode) {
    static const struct {
        int code, key;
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
    if (us_character(scancode) && !layout_is_latin()) return us_character(scancode);
    if (code && code <= LAST_CHARACTER) return code;
    for (int i = 0; i < COUNT_OF(names); i++)
        if (names[i].code == code) return names[i].key;
    // A code with SDL's mask holds the scancode that the key acts as. That differs from its own if
    // the user has swapped keys, such as Caps Lock and Escape.
    int mask = SDLK_SCANCODE_MASK, job = code & mask ? code & ~mask : scancode;
    if (job >= INGLE_SCAN_F1 && job <= INGLE_SCAN_F12) return INGLE_KEY_F1 + job - INGLE_SCAN_F1;
    if (job >= INGLE_SCAN_KEYPAD_1 && job <= INGLE_SCAN_KEYPAD_9)
        return '1' + job - INGLE_SCAN_KEYPAD_1;
    if (!job) job = scancode;
    return job ? INGLE_KEY_AT + job : 0;
}

ingle_event ingle_keyboard_event(const SDL_KeyboardEvent *keyboard) {
    int scancode = (int)sdl_scancode(keyboard), key = key_of((int)sdl_keycode(keyboard), scancode);
    if (!key) return (ingle_event){0};
    bool down = keyboard->type == SDL_EVENT_KEY_DOWN;
    return (ingle_event){.type = down ? INGLE_EVENT_KEY_DOWN : INGLE_EVENT_KEY_UP,
                         .key = key,
                         .scancode = scancode,
                         .repeat = keyboard->repeat};
}

/// The state of each scancode below `count`, which is 0 if the keyboard is another window's.
static const sdl_key_state *held_keys(const ingle_window *window, int *count) {
    const sdl_key_state *down = SDL_GetKeyboardState(count);
    if (SDL_GetKeyboardFocus() != window->platform->sdl) *count = 0;
    return down;
}

bool ingle_window_key_held(const ingle_window *window, int key) {
    int count;
    const sdl_key_state *down = held_keys(window, &count);
    for (int i = 1; i < count; i++)
        if (down[i] && key_of((int)sdl_keycode_at((SDL_Scancode)i), i) == key) return true;
    return false;
}

bool ingle_window_scancode_held(const ingle_window *window, int scancode) {
    int count;
    const sdl_key_state *down = held_keys(window, &count);
    return scancode > 0 && scancode < count && down[scancode];
}
