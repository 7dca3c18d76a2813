// Recording a window. Every test runs on both renderers.

#include <ingle/formats.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "faults.h"
#include "scenes.h"
#include "windows.h"

static ingle_renderer renderer;
static const ingle_palette palette = {{{0, 0, 0, 255}, {255, 0, 0, 255}, {0, 255, 0, 255}}};

/// A sink that notes each frame's first index, as its damage alone leads to it, and its times.
typedef struct {
    ingle_sink sink;
    char indices[32];
    ingle_time ends[32];
    int count, fails_at;
    bool finished, destroyed;
} witness;

static ingle_status note(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    witness *self = (witness *)sink;
    int at = self->count++;
    if (self->count == self->fails_at) return ingle_fail(report, INGLE_IO, "the disk is full");
    assert_int_equal(frame->time, at ? self->ends[at - 1] : 0);
    bool same = frame->damage && !frame->damage->rect_count;
    self->indices[at] = same ? self->indices[at - 1] : '0' + frame->surface.pixels[0];
    self->ends[at] = frame->until;
    return INGLE_OK;
}

static ingle_status finish(ingle_sink *sink, ingle_report *report) {
    ((witness *)sink)->finished = true;
    return INGLE_OK;
}

static void destroy(ingle_sink *sink) {
    ((witness *)sink)->destroyed = true;
}

static const ingle_sink_ops noting = {.put = note, .finish = finish, .destroy = destroy};

static ingle_window *open_window(int rate) {
    ingle_window *window;
    assert_ok(ingle_window_open(
        &(ingle_window_desc){
            .width = 2, .height = 1, .scale = 32, .renderer = renderer, .rate = {rate, 1}},
        &window));
    return window;
}

static ingle_status present(ingle_window *window, uint8_t index, ingle_report *report) {
    return ingle_window_present(window, (ingle_surface){(uint8_t[]){index, 0}, 2, 1}, &palette,
                                report);
}

static void a_gif_holds_a_scene_that_the_window_goes_on_showing(void **state) {
    char folder[] = "/tmp/ingle-record-XXXXXX", path[64];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/play.gif", folder);
    ingle_window *window = open_window(50);
    ingle_scene *scene = new_scene(2, 1, 0);
    ingle_scene_set_palette(scene, &palette);
    int hero = new_sprite(scene, (ingle_sprite){.picture = new_block(scene, 1, 1, 1)});
    assert_ok(ingle_window_record_to(window, ingle_open_recording, path, NULL));
    static const int places[] = {0, 1, 1, 1, 0, 0};
    for (int i = 0; i < 6; i++) {
        assert_ok(ingle_scene_move_sprite(scene, hero, places[i], 0));
        assert_ok(ingle_window_present_scene(window, scene, NULL));
    }
    assert_int_equal(access(path, F_OK), -1);
    ingle_window_close(window);

    ingle_reel *reel;
    assert_ok(ingle_open(&(ingle_open_desc){.path = path}, &reel));
    assert_int_equal(reel->frame_count, 3);
    static const int milliseconds[] = {20, 60, 40};
    for (int i = 0; i < 3; i++) {
        assert_ok(ingle_reel_seek(reel, i, NULL));
        assert_int_equal(reel->duration, milliseconds[i] * INGLE_MILLISECOND);
        ingle_frame frame = ingle_picture_frame(&reel->picture);
        ingle_color colors[2];
        ingle_frame_read(&frame, (ingle_rect){0, 0, 2, 1}, colors, 0);
        assert_int_equal(color_bits(colors[i % 2]), 0xff0000ff);
        assert_int_equal(color_bits(colors[1 - i % 2]), 0x000000ff);
    }
    ingle_reel_destroy(reel);
    ingle_scene_destroy(scene);
    assert_int_equal(unlink(path) | rmdir(folder), 0);
}

static void a_steady_rate_repeats_or_drops_frames_to_keep_the_games_time(void **state) {
    static const struct {
        int fps;
        const char *indices;
    } cases[] = {{600, "112233445566"}, {300, "123456"}, {100, "15"}};
    for (int i = 0; i < 3; i++) {
        witness seen = {{&noting}};
        ingle_window *window = open_window(300);
        assert_ok(present(window, 9, NULL));
        assert_ok(ingle_window_record(window, &seen.sink, (ingle_rate){cases[i].fps, 1}, NULL));
        for (int index = 1; index <= 6; index++) assert_ok(present(window, index, NULL));
        assert_ok(ingle_window_stop_recording(window, NULL));
        // The first frame is always kept, even if it is over before the middle of its tick.
        assert_string_equal(seen.indices, cases[i].indices);
        assert_int_equal(seen.ends[seen.count - 1], INGLE_SECOND / 50);
        assert_true(seen.finished && seen.destroyed && !ingle_window_recording(window));
        ingle_window_close(window);
    }
}

static void a_leap_in_time_is_not_recorded_as_a_long_frame(void **state) {
    witness seen = {{&noting, .timed = true}};
    ingle_window *window = open_window(0);
    ingle_sink *sink = ingle_window_sink(window);
    assert_ok(ingle_window_record(window, &seen.sink, (ingle_rate){0}, NULL));
    for (int i = 0; i < 2; i++) {
        ingle_frame frame = {{(uint8_t[]){i, 0}, 2, 1}, &palette, .time = i * INGLE_DAY};
        assert_ok(ingle_sink_put(sink, &frame, NULL));
    }
    assert_ok(ingle_sink_finish(sink, NULL));
    assert_in_range(seen.ends[0], 0, INGLE_DAY - 1);
    ingle_sink_destroy(sink);
}

static void frames_that_are_put_keep_their_own_times(void **state) {
    witness seen = {{&noting, .timed = true}};
    ingle_window *window = open_window(0);
    ingle_sink *sink = ingle_window_sink(window);
    assert_ok(ingle_window_record(window, &seen.sink, (ingle_rate){0}, NULL));
    static const int tenths[] = {50, 51, 54, 0, 2};
    for (int i = 0; i < 5; i++) {
        ingle_frame frame = {{(uint8_t[]){i, 0}, 2, 1}, &palette};
        frame.time = tenths[i] * INGLE_SECOND / 10;
        assert_ok(ingle_sink_put(sink, &frame, NULL));
    }
    assert_ok(ingle_sink_finish(sink, NULL));
    assert_string_equal(seen.indices, "01234");
    assert_int_equal(seen.ends[0], INGLE_SECOND / 10);
    assert_int_equal(seen.ends[1], INGLE_SECOND * 4 / 10);
    assert_int_equal(seen.ends[3] - seen.ends[2], INGLE_SECOND * 2 / 10);
    assert_true(seen.finished);
    ingle_sink_destroy(sink);
}

static void hear(void *heard, const char *message) {
    snprintf(heard, 64, "%s", message);
}

static void a_failure_is_reported_and_the_window_plays_on(void **state) {
    char heard[64] = "";
    ingle_report report = {.warn = hear, .user = heard};
    witness early = {{&noting, .timed = true}, .fails_at = 1}, late = early;
    ingle_window *window = open_window(0);
    assert_int_equal(ingle_window_record_to(window, ingle_open_recording, "play.xyz", &report),
                     INGLE_UNSUPPORTED);
    assert_ok(ingle_window_record(window, &early.sink, (ingle_rate){0}, &report));
    assert_int_equal(ingle_window_record_to(window, ingle_open_recording, "play.gif", &report),
                     INGLE_INVALID);
    assert_ok(present(window, 1, &report));
    assert_int_equal(present(window, 2, &report), INGLE_IO);
    assert_string_equal(report.message, "the disk is full");
    assert_window_shows(window, (ingle_surface){(uint8_t[]){2, 0}, 2, 1}, &palette, 0, 0, 32, 32);
    assert_true(early.destroyed && !early.finished);

    assert_ok(ingle_window_record(window, &late.sink, (ingle_rate){0}, &report));
    assert_ok(present(window, 1, &report));
    ingle_window_close(window);
    assert_string_equal(heard, "the disk is full");
}

static void a_change_of_size_ends_the_recording_and_keeps_it(void **state) {
    witness seen = {{&noting, .timed = true}};
    ingle_window *window = open_window(300);
    assert_ok(ingle_window_record(window, &seen.sink, (ingle_rate){0}, NULL));
    assert_ok(present(window, 1, NULL));
    ingle_surface dot = {(uint8_t[]){2}, 1, 1};
    assert_int_equal(ingle_window_present(window, dot, &palette, NULL), INGLE_INVALID);
    assert_string_equal(seen.indices, "1");
    assert_true(seen.finished);
    assert_ok(ingle_window_present(window, dot, &palette, NULL));
    ingle_window_close(window);
}

static ingle_status record_two(void *window, ingle_report *report) {
    witness seen = {{&noting, .timed = true}};
    ingle_status status = ingle_window_record(window, &seen.sink, (ingle_rate){0}, report);
    for (int index = 1; index <= 2 && !status; index++) status = present(window, index, report);
    ingle_status stopped = ingle_window_stop_recording(window, status ? NULL : report);
    assert_true(seen.destroyed);
    return status ? status : stopped;
}

static void any_allocation_may_fail(void **state) {
    ingle_window *window = open_window(1000);
    fail_each_allocation("recording", record_two, window);
    ingle_window_close(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gif_holds_a_scene_that_the_window_goes_on_showing),
        cmocka_unit_test(a_steady_rate_repeats_or_drops_frames_to_keep_the_games_time),
        cmocka_unit_test(a_leap_in_time_is_not_recorded_as_a_long_frame),
        cmocka_unit_test(frames_that_are_put_keep_their_own_times),
        cmocka_unit_test(a_failure_is_reported_and_the_window_plays_on),
        cmocka_unit_test(a_change_of_size_ends_the_recording_and_keeps_it),
        cmocka_unit_test(any_allocation_may_fail),
    };
    renderer = INGLE_RENDERER_SOFTWARE;
    int failed =
        cmocka_run_group_tests_name("software", tests, start_offscreen_video, stop_offscreen_video);
    renderer = INGLE_RENDERER_GL;
    return failed +
           cmocka_run_group_tests_name("gl", tests, start_offscreen_video, stop_offscreen_video);
}
