#include <string.h>

#include "faults.h"

static const ingle_time step = INGLE_SECOND / INGLE_FIRE_RATE;

static ingle_source *made(ingle_fire_desc desc) {
    ingle_source *source;
    assert_ok(ingle_fire_source_create(&desc, &source));
    return source;
}

static int heat_at(ingle_source *source, ingle_time time, int x, int y) {
    return ingle_surface_row(frame_at(source, time).surface, y)[x];
}

static bool press(ingle_source *source, int key) {
    return ingle_source_event(source, &(ingle_event){.type = INGLE_EVENT_KEY_DOWN, .key = key});
}

static bool point(ingle_source *source, ingle_event_type type, int x, int y, int buttons) {
    return ingle_source_event(source,
                              &(ingle_event){.type = type, .x = x, .y = y, .buttons = buttons});
}

static void damage_covers_every_change(void **state) {
    (void)state;
    static const int steps[] = {0, 1, 1, 2, 5, 400, 3, 4, 5, 6, 30, 31};
    for (int i = 0; i < 8; i++) {
        ingle_source *source =
            made((ingle_fire_desc){.preset = (ingle_fire_preset)(INGLE_FIRE_HEARTH + i / 2),
                                   .shape = i % 2 ? INGLE_SHAPE_TORCH : INGLE_SHAPE_BED,
                                   .width = 20,
                                   .height = 60,
                                   .decay = 9});
        uint8_t cells[60][20];
        ingle_surface kept = {cells[0], 20, 60, 0};
        for (size_t k = 0; k < sizeof steps / sizeof *steps; k++) {
            ingle_frame frame = frame_at(source, steps[k] * step);
            assert_int_equal(!frame.damage, k == 0);
            assert_int_equal(ingle_frame_unchanged(&frame), k == 2);
            if (!frame.damage) ingle_surface_stretch(kept, frame.surface);
            for (int r = 0; frame.damage && r < frame.damage->rect_count; r++)
                ingle_surface_stretch(ingle_surface_crop(kept, frame.damage->rects[r]),
                                      ingle_surface_crop(frame.surface, frame.damage->rects[r]));
            assert_surfaces_equal(kept, frame.surface);
        }
        ingle_source_destroy(source);
    }
}

static void cold_rows_are_neither_computed_nor_damaged(void **state) {
    (void)state;
    // At a decay of 51 heat lasts five steps, and a step lifts it at most two rows.
    ingle_source *source =
        made((ingle_fire_desc){.preset = INGLE_FIRE_MAC, .width = 50, .height = 1000, .decay = 51});
    frame_at(source, 0);
    uint64_t before = source->work.pixels_drawn;
    ingle_frame frame = frame_at(source, step);
    assert_in_range(source->work.pixels_drawn - before, 50, 12 * 50);
    assert_int_equal(frame.damage->rect_count, 1);
    assert_in_range(frame.damage->rects->y, 990, 999);
    ingle_source_destroy(source);
}

static void a_resized_fire_is_the_fire_of_that_size_with_the_keys_remembered(void **state) {
    (void)state;
    static const int sizes[][2] = {{30, 44}, {1, 1}};
    for (int i = 0; i < 8; i++) {
        ingle_fire_desc desc = {
            .preset = (ingle_fire_preset)(INGLE_FIRE_HEARTH + i / 2), .decay = 3, .seed = 5};
        ingle_source *source = made(desc);
        assert_true(press(source, INGLE_KEY_LEFT) && press(source, INGLE_KEY_UP));
        assert_false(press(source, 'x'));
        desc.wind = -1;
        desc.decay = 2;
        desc.width = sizes[i % 2][0];
        desc.height = sizes[i % 2][1];
        assert_int_equal(source->ops->resize(source, 0, 5, NULL), INGLE_INVALID);
        assert_ok(source->ops->resize(source, desc.width, desc.height, NULL));
        assert_int_equal(source->width, desc.width);
        ingle_source *sized = made(desc);
        assert_true(!sized->ops->resize);
        ingle_frame frame = frame_at(source, INGLE_SECOND);
        assert_null(frame.damage);
        assert_surfaces_equal(frame.surface, frame_at(sized, INGLE_SECOND).surface);
        ingle_source_destroy(source);
        ingle_source_destroy(sized);
    }
}

static void the_pointer_paints_fuel_and_rubs_it_out(void **state) {
    (void)state;
    for (int preset = INGLE_FIRE_HEARTH; preset <= INGLE_FIRE_DOOM; preset++) {
        ingle_source *source = made((ingle_fire_desc){.preset = (ingle_fire_preset)preset,
                                                      .shape = INGLE_SHAPE_NOTHING,
                                                      .width = 100,
                                                      .height = 100});
        assert_false(point(source, INGLE_EVENT_POINTER_MOVE, 50, 50, 0));
        assert_int_equal(heat_at(source, 0, 50, 70), 0);
        assert_true(point(source, INGLE_EVENT_POINTER_DOWN, 10, 70, INGLE_BUTTON_LEFT));
        assert_true(point(source, INGLE_EVENT_POINTER_MOVE, 90, 70, INGLE_BUTTON_LEFT));
        assert_true(point(source, INGLE_EVENT_POINTER_DOWN, INT_MIN, INT_MAX, INGLE_BUTTON_LEFT));
        assert_true(heat_at(source, 30 * step, 50, 70) >= 160);
        assert_true(heat_at(source, 30 * step, 50, 66) > 0);
        assert_true(point(source, INGLE_EVENT_POINTER_DOWN, 50, 70, INGLE_BUTTON_RIGHT));
        assert_true(heat_at(source, 60 * step, 50, 70) < 64);
        assert_true(heat_at(source, 60 * step, 80, 70) >= 160);
        assert_true(press(source, 'c'));
        assert_int_equal(heat_at(source, 200 * step, 80, 70), 0);
        ingle_source_destroy(source);
    }
}

static void count_warning(void *user, const char *message) {
    *(int *)user += strstr(message, "18/60") != NULL;
}

static void a_loop_lasts_whole_steps_and_four_seconds_by_default(void **state) {
    (void)state;
    ingle_source *source = made((ingle_fire_desc){.preset = INGLE_FIRE_VGA});
    int warnings = 0;
    ingle_report report = {.warn = count_warning, .user = &warnings};
    assert_ok(ingle_source_loop(source, 0, &report));
    assert_int_equal(source->length, 4 * INGLE_SECOND);
    assert_ok(ingle_source_loop(source, INGLE_SECOND * 3 / 10, &report));
    assert_int_equal(warnings, 0);
    assert_ok(ingle_source_loop(source, INGLE_SECOND * 7 / 24, &report));
    assert_int_equal(source->length, 18 * step);
    assert_int_equal(warnings, 1);
    assert_int_equal(ingle_source_loop(source, INGLE_FOREVER, &report), INGLE_INVALID);
    ingle_source_destroy(source);
}

static ingle_status burn_loop_and_resize(void *context, ingle_report *report) {
    ingle_source *source;
    ingle_status status =
        ingle_fire_source_create(&(ingle_fire_desc){.preset = *(ingle_fire_preset *)context,
                                                    .shape = INGLE_SHAPE_TORCH,
                                                    .mask = {(uint8_t[]){255}, 1, 1, 0},
                                                    .decay = 200,
                                                    .report = report},
                                 &source);
    if (!status) status = source->ops->resize(source, 2, 3, report);
    if (!status) status = ingle_source_loop(source, step, report);
    if (!status) status = source->ops->resize(source, 1, 1, report);
    ingle_source_destroy(source);
    return status;
}

static void every_failed_allocation_is_survived(void **state) {
    (void)state;
    fail_each_allocation("hearth", burn_loop_and_resize, &(ingle_fire_preset){INGLE_FIRE_HEARTH});
    fail_each_allocation("stencil", burn_loop_and_resize, &(ingle_fire_preset){INGLE_FIRE_VGA});
    fail_each_allocation("doom", burn_loop_and_resize, &(ingle_fire_preset){INGLE_FIRE_DOOM});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_covers_every_change),
        cmocka_unit_test(cold_rows_are_neither_computed_nor_damaged),
        cmocka_unit_test(a_resized_fire_is_the_fire_of_that_size_with_the_keys_remembered),
        cmocka_unit_test(the_pointer_paints_fuel_and_rubs_it_out),
        cmocka_unit_test(a_loop_lasts_whole_steps_and_four_seconds_by_default),
        cmocka_unit_test(every_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
