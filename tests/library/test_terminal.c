#include <ingle/display.h>

#include <stdio.h>
#include <string.h>

#include "display/terminal/input.h"
#include "faults.h"

static void feed_bytewise(tty_input *input, const char *text) {
    for (; *text; text++) ingle_input_feed(input, text, 1);
}

static ingle_event next(tty_input *input) {
    ingle_event event = {0};
    assert_true(ingle_input_next(input, &event));
    return event;
}

static void answers_among_keys_are_not_taken_for_keys(void **state) {
    tty_input input = {0};
    feed_bytewise(&input, "Q\033_Gi=1;OK\033\\\033[?1;0;16S\033[1;5D\033[?2;0;900;800S\033[6;20;"
                          "10t\033[0n\033[?4;22c\033OA");
    assert_int_equal(next(&input).key, 'q');
    assert_int_equal(next(&input).key, INGLE_KEY_LEFT);
    assert_int_equal(next(&input).key, INGLE_KEY_UP);
    assert_int_equal(input.event_count, 0);
    tty_answers got = input.answers;
    assert_true(got.attributes && got.kitty && got.receipts == 1);
    assert_true(got.registers == 16 && got.widest == 900 && got.tallest == 800);
    assert_true(got.cell_width == 10 && got.cell_height == 20);
    // A 4 in first place is the terminal's class, not sixel.
    assert_false(got.sixel);
}

static void lone_escape_is_a_key_only_once_nothing_follows(void **state) {
    tty_input input = {0};
    feed_bytewise(&input, "\033");
    assert_int_equal(input.event_count, 0);
    ingle_input_expire(&input);
    assert_int_equal(next(&input).key, INGLE_KEY_ESCAPE);
}

static void mouse_reports_become_a_drag_and_a_wheel(void **state) {
    tty_input input = {0};
    feed_bytewise(&input, "\033[<2;10;5M\033[<34;11;5M\033[<2;11;5m\033[<65;1;1M");
    ingle_event down = next(&input), move = next(&input), up = next(&input);
    assert_true(down.type == INGLE_EVENT_POINTER_DOWN && down.x == 9 && down.y == 4);
    assert_true(move.type == INGLE_EVENT_POINTER_MOVE && move.buttons == INGLE_BUTTON_RIGHT);
    assert_true(up.type == INGLE_EVENT_POINTER_UP && !up.buttons);
    assert_int_equal(next(&input).steps, -1);
}

// The sequences are kf1 to kf6 in the terminfo entry "linux".
static void function_keys_of_the_linux_console_are_not_letters_or_arrows(void **state) {
    tty_input input = {0};
    feed_bytewise(&input, "\033[[A\033[[B\033[[C\033[[D\033[[E\033[17~q");
    assert_int_equal(next(&input).key, 'q');
    assert_int_equal(input.event_count, 0);
}

// xterm numbers the buttons from 8 to 11 as it does the first four, and adds 128.
static void side_buttons_are_not_taken_for_the_left_and_middle(void **state) {
    tty_input input = {0};
    feed_bytewise(&input, "\033[<128;1;1M\033[<160;2;1M\033[<128;2;1m\033[<129;2;1M");
    assert_int_equal(input.event_count, 0);
    assert_int_equal(input.buttons, 0);
}

static ingle_status show_a_frame(void *mode, ingle_report *report) {
    uint64_t seed = 9;
    uint8_t pixels[16 * 16];
    random_bytes(&seed, pixels, sizeof pixels);
    ingle_palette palette = random_palette(&seed);
    FILE *file = tmpfile();
    assert_non_null(file);
    ingle_terminal *terminal;
    ingle_status status = ingle_terminal_open(
        &(ingle_terminal_desc){
            .fd = fileno(file), .mode = *(ingle_terminal_mode *)mode, .scale = 2, .report = report},
        &terminal);
    if (!status) {
        ingle_sink *sink = ingle_terminal_sink(terminal);
        status = ingle_sink_put(
            sink, &(ingle_frame){.surface = {pixels, 16, 16}, .palette = &palette}, report);
        ingle_sink_destroy(sink);
        char ending[9] = "";
        assert_false(fseek(file, -8, SEEK_END));
        assert_int_equal(fread(ending, 1, 8, file), 8);
        assert_string_equal(ending, "\033[?1049l");
    }
    fclose(file);
    return status;
}

static void terminal_is_restored_after_each_failed_allocation(void **state) {
    for (ingle_terminal_mode mode = INGLE_TERMINAL_BLOCKS; mode <= INGLE_TERMINAL_KITTY; mode++)
        fail_each_allocation("a terminal", show_a_frame, &mode);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_among_keys_are_not_taken_for_keys),
        cmocka_unit_test(lone_escape_is_a_key_only_once_nothing_follows),
        cmocka_unit_test(mouse_reports_become_a_drag_and_a_wheel),
        cmocka_unit_test(function_keys_of_the_linux_console_are_not_letters_or_arrows),
        cmocka_unit_test(side_buttons_are_not_taken_for_the_left_and_middle),
        cmocka_unit_test(terminal_is_restored_after_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
