// Gamepads: plugging, events, state and rumble, with SDL's virtual ones.

#include <stdlib.h>

#include "virtual_pad.h"
#include "windows.h"

// SDL's numbers for buttons.
enum { SOUTH = 0, NORTH = 3, START = 6, LEFT = 13 };

static ingle_window *open_window(int kinds) {
    ingle_window *window;
    assert_ok(ingle_window_open(
        &(ingle_window_desc){
            .width = 40, .height = 40, .scale = 1, .renderer = INGLE_RENDERER_SOFTWARE},
        &window));
    assert_ok(ingle_window_set_input(window, kinds, true, NULL));
    return window;
}

/// The next event of a gamepad; all zeros if there is none.
static ingle_event next_event(ingle_window *window) {
    // A poll that ends an earlier round of SDL's queue gives nothing.
    for (int round = 0; round < 2; round++)
        for (ingle_event event; ingle_window_poll(window, &event);)
            if (event.type >= INGLE_EVENT_PAD_ADDED) return event;
    return (ingle_event){0};
}

static void drain(ingle_window *window) {
    while (next_event(window).type) continue;
}

static void assert_next(ingle_window *window, ingle_event_type type, int pad, int control,
                        int value) {
    ingle_event event = next_event(window);
    assert_int_equal(event.type, type);
    assert_int_equal(event.pad, pad);
    assert_int_equal(event.control, control);
    assert_int_equal(event.value, value);
    // A released loop may look for Escape in any event.
    assert_int_equal(event.key, 0);
}

static void a_pad_is_unheard_until_asked_for_and_then_arrives_once(void **state) {
    SDL_Joystick *pad = plug_pad("Early");
    ingle_window *window = open_window(0);
    assert_int_equal(next_event(window).type, 0);
    assert_false(ingle_window_gamepad(window, 0).connected);
    for (int again = 0; again < 2; again++) {
        assert_ok(ingle_window_set_input(window, INGLE_INPUT_GAMEPADS, true, NULL));
        assert_next(window, INGLE_EVENT_PAD_ADDED, 0, 0, 0);
        assert_int_equal(next_event(window).type, 0);
        assert_string_equal(ingle_window_gamepad(window, 0).name, "Early");
        assert_ok(ingle_window_set_input(window, INGLE_INPUT_GAMEPADS, false, NULL));
        assert_false(ingle_window_gamepad(window, INGLE_ANY_PAD).connected);
    }
    ingle_window_close(window);
    unplug_pad(pad);
}

static void buttons_and_axes_are_events_and_state(void **state) {
    ingle_window *window = open_window(INGLE_INPUT_GAMEPADS);
    SDL_Joystick *pad = plug_pad("Pad");
    drain(window);
    set_pad_button(pad, NORTH, true);
    assert_next(window, INGLE_EVENT_PAD_DOWN, 0, INGLE_PAD_NORTH, 0);
    set_pad_button(pad, LEFT, true);
    assert_next(window, INGLE_EVENT_PAD_DOWN, 0, INGLE_PAD_LEFT, 0);
    set_pad_button(pad, NORTH, false);
    assert_next(window, INGLE_EVENT_PAD_UP, 0, INGLE_PAD_NORTH, 0);
    set_pad_axis(pad, 1, -32768);
    assert_next(window, INGLE_EVENT_PAD_AXIS, 0, INGLE_AXIS_LEFT_Y, -32767);
    set_pad_axis(pad, 5, 32767);
    assert_next(window, INGLE_EVENT_PAD_AXIS, 0, INGLE_AXIS_RIGHT_TRIGGER, 32767);
    ingle_gamepad now = ingle_window_gamepad(window, 0);
    assert_int_equal(now.buttons, INGLE_PAD_LEFT);
    assert_memory_equal(now.axes, ((int[]){0, -32767, 0, 0, 0, 32767}), sizeof now.axes);
    ingle_window_close(window);
    unplug_pad(pad);
}

static void unplugging_releases_what_was_held(void **state) {
    ingle_window *window = open_window(INGLE_INPUT_GAMEPADS);
    SDL_Joystick *pad = plug_pad("Pad");
    set_pad_button(pad, SOUTH, true);
    drain(window);
    unplug_pad(pad);
    assert_next(window, INGLE_EVENT_PAD_UP, 0, INGLE_PAD_SOUTH, 0);
    assert_next(window, INGLE_EVENT_PAD_REMOVED, 0, 0, 0);
    ingle_gamepad gone = ingle_window_gamepad(window, 0);
    assert_true(!gone.connected && !gone.buttons && !*gone.name);
    ingle_window_close(window);
}

static void pads_keep_their_numbers_and_one_too_many_waits_for_a_free_one(void **state) {
    ingle_window *window = open_window(INGLE_INPUT_GAMEPADS);
    SDL_Joystick *pads[INGLE_MAX_PADS];
    for (int i = 0; i < INGLE_MAX_PADS; i++) {
        pads[i] = plug_pad("Pad");
        assert_next(window, INGLE_EVENT_PAD_ADDED, i, 0, 0);
    }
    SDL_Joystick *spare = plug_pad("Spare");
    assert_int_equal(next_event(window).type, 0);
    unplug_pad(pads[2]);
    pads[2] = spare;
    assert_next(window, INGLE_EVENT_PAD_REMOVED, 2, 0, 0);
    assert_next(window, INGLE_EVENT_PAD_ADDED, 2, 0, 0);
    assert_string_equal(ingle_window_gamepad(window, 2).name, "Spare");
    set_pad_button(pads[3], START, true);
    assert_next(window, INGLE_EVENT_PAD_DOWN, 3, INGLE_PAD_START, 0);
    assert_false(ingle_window_gamepad(window, INGLE_MAX_PADS).connected);
    ingle_window_close(window);
    for (int i = 0; i < INGLE_MAX_PADS; i++) unplug_pad(pads[i]);
}

static void any_pad_has_every_button_and_the_furthest_axes(void **state) {
    ingle_window *window = open_window(INGLE_INPUT_GAMEPADS);
    SDL_Joystick *first = plug_pad("First"), *second = plug_pad("Second");
    drain(window);
    set_pad_button(first, SOUTH, true);
    set_pad_button(second, START, true);
    set_pad_axis(first, 0, 3000);
    set_pad_axis(second, 0, -20000);
    drain(window);
    ingle_gamepad any = ingle_window_gamepad(window, INGLE_ANY_PAD);
    assert_int_equal(any.buttons, INGLE_PAD_SOUTH | INGLE_PAD_START);
    assert_int_equal(any.axes[INGLE_AXIS_LEFT_X], -20000);
    assert_string_equal(any.name, "First");
    ingle_window_close(window);
    unplug_pad(first);
    unplug_pad(second);
}

static void rumble_reaches_the_motors_and_no_length_stops_them(void **state) {
    ingle_window *window = open_window(INGLE_INPUT_GAMEPADS);
    SDL_Joystick *pad = plug_pad("Pad");
    drain(window);
    assert_false(ingle_window_rumble(window, 1, INGLE_ONE, 0, INGLE_SECOND));
    assert_true(ingle_window_rumble(window, 0, INGLE_ONE, INGLE_ONE / 4, INGLE_FOREVER));
    assert_true(virtual_motors[0] == 65535 && virtual_motors[1] == 16384);
    assert_true(ingle_window_rumble(window, INGLE_ANY_PAD, INGLE_ONE, INGLE_ONE, 0));
    assert_true(!virtual_motors[0] && !virtual_motors[1]);
    ingle_window_close(window);
    unplug_pad(pad);
}

int main(void) {
    // Pads that are plugged into this machine are left out.
    setenv(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000", true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pad_is_unheard_until_asked_for_and_then_arrives_once),
        cmocka_unit_test(buttons_and_axes_are_events_and_state),
        cmocka_unit_test(unplugging_releases_what_was_held),
        cmocka_unit_test(pads_keep_their_numbers_and_one_too_many_waits_for_a_free_one),
        cmocka_unit_test(any_pad_has_every_button_and_the_furthest_axes),
        cmocka_unit_test(rumble_reaches_the_motors_and_no_length_stops_them),
    };
    return cmocka_run_group_tests(tests, start_offscreen_video, stop_offscreen_video);
}
