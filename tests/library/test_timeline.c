// Days and loops of palettes: as they are played, and as a PNG keeps them.

#include <ingle/formats.h>
#include <string.h>

#include "core/numbers.h"
#include "faults.h"
#include "specimens.h"

#define TENTH (INGLE_SECOND / 10)

/// Keys of random colours and alpha, or with `drifts` each a little redder than the last.
static ingle_picture keyed_picture(uint64_t seed, int keys, int entries, bool drifts) {
    ingle_picture picture;
    assert_ok(ingle_picture_alloc(2, 1, &picture, NULL));
    picture.color_count = entries;
    ingle_palette_key key = {.palette = picture.palette};
    for (int i = 0; i < keys; i++, key.time += TENTH) {
        if (!i || !drifts)
            random_bytes(&seed, key.palette.colors, (size_t)entries * sizeof(ingle_color));
        for (int entry = 0; entry < entries; entry++) key.palette.colors[entry].r++;
        assert_ok(ingle_picture_add_key(&picture, &key, NULL));
    }
    picture.timeline.period = keys * TENTH;
    picture.timeline.loops = true;
    return picture;
}

static ingle_source *player_of(ingle_picture picture, ingle_player_desc desc) {
    ingle_source *source;
    assert_ok(ingle_reel_from(&picture, &desc.reel, NULL));
    assert_ok(ingle_player_create(&desc, &source));
    return source;
}

static void a_loop_holds_each_key_until_the_next_whatever_the_hour(void **state) {
    ingle_picture picture = keyed_picture(1, 3, 4, false);
    const ingle_palette_key *keys = picture.timeline.keys;
    ingle_source *source = player_of(
        picture, (ingle_player_desc){.time_of_day = TENTH, .day_speed = {9, 1}, .day_length = 77});
    assert_true(source->stepped);
    assert_int_equal(source->length, 3 * TENTH);
    for (ingle_time time = 0; time < 7 * TENTH; time += TENTH / 2) {
        ingle_frame frame = frame_at(source, time);
        assert_memory_equal(frame.palette, &keys[time / TENTH % 3].palette, sizeof(ingle_palette));
        assert_int_equal(frame.until, (time / TENTH + 1) * TENTH);
    }
    ingle_source_destroy(source);
}

static void a_loop_and_its_ranges_repeat_together(void **state) {
    ingle_picture picture = keyed_picture(1, 3, 4, false);
    assert_ok(ingle_picture_add_range(&picture, &(ingle_range){0, 1, {8, 1}}, NULL));
    ingle_source *source = player_of(picture, (ingle_player_desc){0});
    assert_ok(ingle_source_loop(source, 0, NULL));
    assert_int_equal(source->length, 15 * TENTH);  // 0.3 s and 0.25 s
    assert_int_equal(frame_at(source, TENTH).until, INGLE_SECOND / 8);
    ingle_source_destroy(source);
}

static ingle_status save_to(ingle_buffer *file, const ingle_picture *picture,
                            ingle_report *report) {
    return ingle_save_to(
        &(ingle_save_desc){.kind = "png", .writer = ingle_buffer_writer(file), .report = report},
        picture);
}

static void a_png_gives_back_every_key_and_range_exactly(void **state) {
    static const ingle_cell cells[] = {{9}, {-1, {1, 2, 3, 4}}, {3}};
    static const ingle_range ranges[] = {{1, 2, {-1000, 7}, INGLE_CYCLE_SINE},
                                         {3, 9, {8, 1}, .cells = cells, .cell_count = 3}};
    static const int shapes[][2] = {{1, 10}, {7, 33}, {60, 256}, {INGLE_MAX_KEYS, 10}};
    for (int i = 0; i < 2 * COUNT_OF(shapes); i++) {
        ingle_picture picture = keyed_picture(i, shapes[i / 2][0], shapes[i / 2][1], i % 2), back;
        picture.timeline.loops = i % 3;
        picture.timeline.period += i;
        assert_ok(ingle_picture_set_ranges(&picture, (ingle_ranges){ranges, 2}, NULL));
        ingle_buffer file = {0};
        assert_ok(save_to(&file, &picture, NULL));
        assert_ok(ingle_load(&(ingle_open_desc){.data = file.bytes, .size = file.size}, &back));
        assert_int_equal(back.timeline.count, picture.timeline.count);
        assert_int_equal(back.timeline.period, picture.timeline.period);
        assert_int_equal(back.timeline.loops, picture.timeline.loops);
        assert_memory_equal(back.timeline.keys, picture.timeline.keys,
                            (size_t)back.timeline.count * sizeof(ingle_palette_key));
        assert_int_equal(back.ranges.count, 2);
        assert_memory_equal(&back.ranges.items[0], &ranges[0], offsetof(ingle_range, mode));
        assert_int_equal(back.ranges.items[0].mode, INGLE_CYCLE_SINE);
        assert_memory_equal(back.ranges.items[1].cells, cells, sizeof cells);
        // Colours that drift are 61,440 bytes raw, and mostly one difference.
        if (i == 5) assert_in_range(file.size, 0, 4000);
        ingle_buffer_free(&file);
        ingle_picture_free(&back);
        ingle_picture_free(&picture);
    }
}

static void differences_are_summed_and_green_is_added_back(void **state) {
    static built_file file;
    const specimen *item = still_specimens;
    while (strcmp(item->promise, "png_keeps_a_day_as_differences") != 0) item++;
    item->make(&file);
    ingle_picture picture;
    assert_ok(ingle_load(&(ingle_open_desc){.data = file.data, .size = file.size}, &picture));
    assert_int_equal(picture.timeline.count, 2);
    assert_false(picture.timeline.loops);
    assert_int_equal(picture.timeline.keys[1].time, INGLE_DAY / 8);
    assert_int_equal(color_bits(picture.timeline.keys[0].palette.colors[0]), 0x1e140aff);
    assert_int_equal(color_bits(picture.timeline.keys[1].palette.colors[0]), 0x20150bff);
    ingle_picture_free(&picture);
}

static void keys_out_of_order_are_refused(void **state) {
    ingle_picture picture = keyed_picture(1, 3, 4, false);
    picture.timeline.period = TENTH;
    ingle_buffer file = {0};
    assert_int_equal(save_to(&file, &picture, NULL), INGLE_INVALID);
    ingle_buffer_free(&file);
    ingle_picture_free(&picture);
}

static ingle_status save_then_export(void *picture, ingle_report *report) {
    ingle_buffer file = {0};
    ingle_sink *sink = NULL;
    ingle_frame frame = ingle_picture_frame(picture);
    ingle_status status = save_to(&file, picture, report);
    if (!status)
        status = ingle_export_open(&(ingle_export_desc){.kind = "png",
                                                        .width = 2,
                                                        .height = 1,
                                                        .stored = picture,
                                                        .writer = ingle_buffer_writer(&file),
                                                        .report = report},
                                   &sink);
    if (!status) status = ingle_sink_put(sink, &frame, report);
    if (!status) status = ingle_sink_finish(sink, report);
    ingle_sink_destroy(sink);
    ingle_buffer_free(&file);
    return status;
}

static void every_allocation_in_saving_may_fail(void **state) {
    ingle_picture picture = keyed_picture(1, 3, 4, false);
    fail_each_allocation("a PNG of a loop", save_then_export, &picture);
    ingle_picture_free(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_holds_each_key_until_the_next_whatever_the_hour),
        cmocka_unit_test(a_loop_and_its_ranges_repeat_together),
        cmocka_unit_test(a_png_gives_back_every_key_and_range_exactly),
        cmocka_unit_test(differences_are_summed_and_green_is_added_back),
        cmocka_unit_test(keys_out_of_order_are_refused),
        cmocka_unit_test(every_allocation_in_saving_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
