// Playing in real time, into a sink that notes the times that it is shown.

#include <ingle/display.h>

#include "check.h"

typedef struct {
    ingle_sink sink;
    ingle_time times[16];
    int count;
    const char *keys;  ///< Typed one after each frame.
    int typed;
} viewer;

static ingle_status give(ingle_source *source, ingle_time time, ingle_frame *frame,
                         ingle_report *report) {
    static uint8_t pixel;
    static ingle_palette palette;
    *frame = (ingle_frame){{&pixel, 1, 1}, &palette, .time = time, .until = time + 1};
    return INGLE_OK;
}

static ingle_status note(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    viewer *self = (viewer *)sink;
    assert_true(self->count < 16);
    self->times[self->count++] = frame->time;
    return INGLE_OK;
}

static bool type(ingle_sink *sink, ingle_time wait, ingle_event *event) {
    viewer *self = (viewer *)sink;
    if (!self->keys || !self->keys[self->typed] || self->typed == self->count) return false;
    *event = (ingle_event){INGLE_EVENT_KEY_DOWN, self->keys[self->typed++]};
    return true;
}

static const ingle_source_ops source_ops = {.frame = give};
static const ingle_sink_ops sink_ops = {.put = note, .poll = type};

static void every_frame_of_each_play_comes_at_its_speed_from_the_start(void **state) {
    viewer seen = {{&sink_ops}};
    assert_ok(ingle_play(&(ingle_play_desc){.source = &(ingle_source){&source_ops},
                                            .sink = &seen.sink,
                                            .speed = {2, 1},
                                            .fps = {50, 1},
                                            .every_frame = true,
                                            .start = INGLE_SECOND,
                                            .length = 60 * INGLE_MILLISECOND,
                                            .repeat = 2}));
    assert_int_equal(seen.count, 6);
    for (int i = 0; i < 6; i++)
        assert_int_equal(seen.times[i], INGLE_SECOND + i % 3 * 40 * INGLE_MILLISECOND);
}

static bool take_first_q(void *user, ingle_play_state *state, const ingle_event *event) {
    state->redraw = true;
    return !(*(int *)user)++;
}

static void paused_play_stands_still_and_a_hook_comes_before_the_keys(void **state) {
    viewer seen = {{&sink_ops}, .keys = "qq"};
    int heard = 0;
    assert_ok(ingle_play(&(ingle_play_desc){.source = &(ingle_source){&source_ops},
                                            .sink = &seen.sink,
                                            .start = 7,
                                            .paused = true,
                                            .event = take_first_q,
                                            .user = &heard}));
    assert_int_equal(heard, 2);
    assert_int_equal(seen.count, 2);
    assert_int_equal(seen.times[1], 7);
}

static bool until_shown(void *user, const char *task, int64_t done, int64_t total) {
    return !((viewer *)user)->count;
}

static void progress_cancels_and_a_bad_descriptor_is_refused(void **state) {
    viewer seen = {{&sink_ops}};
    ingle_play_desc desc = {&(ingle_source){&source_ops}, &seen.sink,
                            .report = &(ingle_report){.progress = until_shown, .user = &seen}};
    assert_int_equal(ingle_play(&desc), INGLE_CANCELLED);
    assert_int_equal(seen.count, 1);
    desc.every_frame = true;
    assert_int_equal(ingle_play(&desc), INGLE_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_of_each_play_comes_at_its_speed_from_the_start),
        cmocka_unit_test(paused_play_stands_still_and_a_hook_comes_before_the_keys),
        cmocka_unit_test(progress_cancels_and_a_bad_descriptor_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
