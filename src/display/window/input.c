// The part of input that all platforms share: filtering events by kind, and merging gamepads.

#include <stdlib.h>

#include "core/numbers.h"
#include "window.h"

#define LONGEST_RUMBLE (60 * INGLE_SECOND)

enum {
    EVERY_KIND = INGLE_INPUT_GAME | INGLE_INPUT_TEXT | INGLE_INPUT_RELATIVE_MOUSE,
    MAIN_BUTTONS = INGLE_BUTTON_LEFT | INGLE_BUTTON_MIDDLE | INGLE_BUTTON_RIGHT,
    SIDE_BUTTONS = INGLE_BUTTON_BACK | INGLE_BUTTON_FORWARD,
};

ingle_status ingle_window_set_input(ingle_window *window, int kinds, bool on,
                                    ingle_report *report) {
    if (kinds & ~EVERY_KIND)
        return ingle_fail(report, INGLE_INVALID, "%d is not a set of INGLE_INPUT_ kinds", kinds);
    int changes = kinds & (on ? ~window->inputs : window->inputs);
    ingle_status failure = INGLE_OK;
    for (int kind = 1; kind <= changes; kind *= 2) {
        if (!(changes & kind)) continue;
        ingle_status status = ingle_platform_set_input(window, kind, on, report);
        if (status)
            failure = status;
        else
            window->inputs ^= kind;
    }
    return failure;
}

int ingle_window_heard_buttons(const ingle_window *window, int buttons) {
    return buttons &
           (MAIN_BUTTONS | (window->inputs & INGLE_INPUT_SIDE_BUTTONS ? SIDE_BUTTONS : 0));
}

/// The kind of input that must be on for `event` to reach the program, or 0.
static int kind_needed(const ingle_event *event) {
    if (event->type >= INGLE_EVENT_PAD_ADDED) return INGLE_INPUT_GAMEPADS;
    if (event->type >= INGLE_EVENT_FOCUS_GAINED) return INGLE_INPUT_FOCUS;
    if (event->type == INGLE_EVENT_TEXT) return INGLE_INPUT_TEXT;
    return event->key >= INGLE_KEY_AT ? INGLE_INPUT_EVERY_KEY : 0;
}

bool ingle_window_next_event(ingle_window *window, ingle_event *event) {
    for (ingle_event next; ingle_platform_event(window, &next);) {
        if (kind_needed(&next) & ~window->inputs) continue;
        *event = next;
        return true;
    }
    return false;
}

/// Whether `pad`, which may be INGLE_ANY_PAD, stands for gamepad number `each`.
static bool pad_meant(const ingle_window *window, int pad, int each) {
    return window->inputs & INGLE_INPUT_GAMEPADS && (pad == INGLE_ANY_PAD || pad == each);
}

ingle_gamepad ingle_window_gamepad(const ingle_window *window, int pad) {
    ingle_gamepad all = {.name = ""};
    for (int each = 0; each < INGLE_MAX_PADS; each++) {
        if (!pad_meant(window, pad, each)) continue;
        ingle_gamepad one = ingle_platform_gamepad(window, each);
        if (!all.connected && one.name) all.name = one.name;
        all.connected |= one.connected;
        all.buttons |= one.buttons;
        for (int i = 0; i < INGLE_AXIS_COUNT; i++)
            if (abs(one.axes[i]) > abs(all.axes[i])) all.axes[i] = one.axes[i];
    }
    return all;
}

bool ingle_window_rumble(ingle_window *window, int pad, int low, int high, ingle_time length) {
    int milliseconds = (int)(min_i64(max_i64(length, 0), LONGEST_RUMBLE) / INGLE_MILLISECOND);
    // To SDL a length of 0 means for ever.
    int most = milliseconds ? UINT16_MAX : 0;
    low = clamp_int(low, 0, most);
    high = clamp_int(high, 0, most);
    bool shaken = false;
    for (int each = 0; each < INGLE_MAX_PADS; each++)
        if (pad_meant(window, pad, each))
            shaken |= ingle_platform_rumble(window, each, low, high, milliseconds);
    return shaken;
}
