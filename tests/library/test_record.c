// When `ingle_record` asks its source, and what times it gives its sink.

#include "check.h"

#define MS INGLE_MILLISECOND

enum { MOST = 64 };

/// A source that changes at given times, and a sink that notes what it gets.
typedef struct {
    ingle_source source;
    const ingle_time *changes;
    ingle_time asked;
} stepper;

typedef struct {
    ingle_sink sink;
    const stepper *source;
    int count, finished;
    ingle_time asked[MOST], times[MOST], ends[MOST];
    bool damaged[MOST];
} listener;

static ingle_status give(ingle_source *source, ingle_time time, ingle_frame *frame,
                         ingle_report *report) {
    static uint8_t pixel;
    static const ingle_palette palette;
    static const ingle_damage none;
    stepper *self = (stepper *)source;
    const ingle_time *next = self->changes;
    while (next && *next <= time) next++;
    self->asked = time;
    *frame = (ingle_frame){{&pixel, 1, 1}, &palette, &none, time, next ? *next : time + 1};
    return INGLE_OK;
}

static ingle_status note(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    listener *self = (listener *)sink;
    if (self->count == MOST) return INGLE_CLOSED;
    self->asked[self->count] = self->source->asked;
    self->times[self->count] = frame->time;
    self->ends[self->count] = frame->until;
    self->damaged[self->count++] = !frame->damage;
    return INGLE_OK;
}

static ingle_status finish(ingle_sink *sink, ingle_report *report) {
    ((listener *)sink)->finished++;
    return INGLE_OK;
}

static listener record_expecting(ingle_status status, stepper source, ingle_sink sink,
                                 ingle_record_desc desc) {
    static const ingle_source_ops source_ops = {.frame = give};
    static const ingle_sink_ops sink_ops = {.put = note, .finish = finish};
    listener heard = {.sink = sink, .source = &source};
    source.source.ops = &source_ops;
    heard.sink.ops = &sink_ops;
    desc.source = &source.source;
    desc.sink = &heard.sink;
    assert_int_equal(ingle_record(&desc), status);
    assert_int_equal(heard.finished, !status);
    for (int i = 0; i < heard.count; i++)
        assert_int_equal(heard.times[i], i ? heard.ends[i - 1] : 0);
    heard.source = NULL;
    return heard;
}

static listener record(stepper source, ingle_sink sink, ingle_record_desc desc) {
    return record_expecting(INGLE_OK, source, sink, desc);
}

#define assert_times(heard, field, ...)                                                            \
    do {                                                                                           \
        const ingle_time expected[] = {__VA_ARGS__};                                               \
        assert_int_equal((heard).count, sizeof expected / sizeof *expected);                       \
        assert_memory_equal((heard).field, expected, sizeof expected);                             \
    } while (0)

static const stepper smooth = {.source.length = 100 * MS};
static const stepper stepped = {
    .source = {.length = 100 * MS, .stepped = true},
    .changes = (const ingle_time[]){30 * MS, 30 * MS + 9, 70 * MS, 100 * MS - 9, INGLE_FOREVER}};
static const ingle_sink raw = {0}, timed = {.timed = true};

static void frame_k_is_the_source_at_start_plus_speed_times_k_over_fps(void **state) {
    listener heard = record(
        smooth, raw,
        (ingle_record_desc){.fps = {25, 1}, .start = 7 * MS, .length = 90 * MS, .speed = {3, 2}});
    assert_times(heard, asked, 7 * MS, 67 * MS, 127 * MS);
    assert_times(heard, ends, 40 * MS, 80 * MS, 90 * MS);
    assert_true(heard.damaged[0] && !heard.damaged[1]);
}

static void the_default_is_all_of_the_source_at_60_frames_a_second(void **state) {
    assert_int_equal(record(smooth, raw, (ingle_record_desc){0}).count, 6);
    assert_int_equal(record(smooth, raw, (ingle_record_desc){.speed = {1, 2}}).count, 12);
    // A start moves a loop round, but shortens what ends.
    stepper ending = {.source = {.length = 100 * MS, .ends = true}};
    assert_int_equal(record(smooth, raw, (ingle_record_desc){.start = 50 * MS}).count, 6);
    assert_int_equal(record(ending, raw, (ingle_record_desc){.start = 50 * MS}).count, 3);
    assert_int_equal(record(ending, raw, (ingle_record_desc){.start = INGLE_DAY}).count, 1);
}

static void a_still_source_or_a_single_sink_gets_one_frame(void **state) {
    assert_int_equal(record((stepper){0}, timed, (ingle_record_desc){0}).count, 1);
    ingle_record_desc desc = {.start = 5, .length = INGLE_SECOND, .repeat = 3};
    listener heard = record(smooth, (ingle_sink){.single = true}, desc);
    assert_times(heard, asked, 5);
}

static void a_timed_sink_gets_the_sources_own_frames_but_not_slivers(void **state) {
    listener heard = record(stepped, timed, (ingle_record_desc){0});
    assert_times(heard, ends, 30 * MS, 70 * MS, 100 * MS);
    // The damage that the sliver carried was never passed on.
    assert_true(heard.damaged[1] && !heard.damaged[2]);
    heard = record(stepped, timed, (ingle_record_desc){.speed = {2, 1}, .repeat = 2});
    assert_times(heard, ends, 15 * MS, 35 * MS, 50 * MS, 65 * MS, 85 * MS, 100 * MS);
}

static void a_rate_or_a_raw_sink_overrides_the_sources_own_frames(void **state) {
    assert_int_equal(record(stepped, timed, (ingle_record_desc){.fps = {50, 1}}).count, 5);
    assert_int_equal(record(stepped, raw, (ingle_record_desc){0}).count, 6);
}

static void repeats_keep_their_pace_when_a_play_is_not_whole_frames(void **state) {
    listener heard = record(smooth, raw, (ingle_record_desc){.fps = {25, 1}, .repeat = 2});
    assert_times(heard, asked, 0, 40 * MS, 80 * MS, 20 * MS, 60 * MS);
}

static void whole_frames_repeat_exactly_at_a_rate_that_does_not_divide_the_second(void **state) {
    ingle_time frame = INGLE_SECOND / 11 + 1;
    listener heard =
        record(smooth, raw, (ingle_record_desc){.fps = {11, 1}, .length = frame, .repeat = 4});
    assert_times(heard, asked, 0, 0, 0, 0);
}

static bool until_halfway(void *user, const char *task, int64_t done, int64_t total) {
    return done < total / 2;
}

static void a_failure_or_a_cancel_leaves_the_sink_unfinished(void **state) {
    ingle_record_desc endless = {.length = INGLE_FOREVER};
    assert_int_equal(record_expecting(INGLE_CLOSED, smooth, raw, endless).count, MOST);
    ingle_record_desc watched = {.report = &(ingle_report){.progress = until_halfway}};
    assert_int_equal(record_expecting(INGLE_CANCELLED, smooth, raw, watched).count, 3);
    record_expecting(INGLE_INVALID, smooth, raw, (ingle_record_desc){.start = -1});
    record_expecting(INGLE_INVALID, smooth, raw, (ingle_record_desc){.repeat = -1});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frame_k_is_the_source_at_start_plus_speed_times_k_over_fps),
        cmocka_unit_test(the_default_is_all_of_the_source_at_60_frames_a_second),
        cmocka_unit_test(a_still_source_or_a_single_sink_gets_one_frame),
        cmocka_unit_test(a_timed_sink_gets_the_sources_own_frames_but_not_slivers),
        cmocka_unit_test(a_rate_or_a_raw_sink_overrides_the_sources_own_frames),
        cmocka_unit_test(repeats_keep_their_pace_when_a_play_is_not_whole_frames),
        cmocka_unit_test(whole_frames_repeat_exactly_at_a_rate_that_does_not_divide_the_second),
        cmocka_unit_test(a_failure_or_a_cancel_leaves_the_sink_unfinished),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
