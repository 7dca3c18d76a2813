// Fire as game art: ramps, short loops, campfires and sparks.

#include "core/numbers.h"
#include "faults.h"
#include <string.h>

static const ingle_palette colors = {
    {{255, 255, 0, 255}, {0, 0, 0, 255}, {0, 0, 255, 255}, {255, 0, 0, 255}, {255, 255, 255, 255}}};

enum { PRESETS = 4, SHAPES = 5, VARIANTS = PRESETS * SHAPES * 2 };

/// Each preset with each shape or a mask, with sparks, and with or without a ramp.
static ingle_fire_desc variant(int number, int width, int height) {
    static uint8_t dots[] = {0, 0, 0, 255, 0, 200, 0, 255, 0};
    ingle_fire_desc desc = {.preset = (ingle_fire_preset)(INGLE_FIRE_HEARTH + number % PRESETS),
                            .shape =
                                (ingle_fire_shape)(INGLE_SHAPE_BED + number / PRESETS % SHAPES),
                            .width = width,
                            .height = height,
                            .ramp_from = number < PRESETS * SHAPES ? &colors : NULL,
                            .ramp_from_count = 5,
                            .sparks = 5,
                            .time_lapse = true};
    if (desc.shape == INGLE_SHAPE_NOTHING) desc.mask = (ingle_surface){dots, 3, 3, 0};
    return desc;
}

static ingle_fire *made(ingle_fire_desc desc) {
    ingle_fire *fire;
    assert_ok(ingle_fire_create(&desc, &fire));
    return fire;
}

static void step_by(ingle_fire *fire, int steps) {
    while (steps--) ingle_fire_step(fire);
}

static void stepping_through_a_short_loop_comes_back_to_its_first_frame(void **state) {
    (void)state;
    enum { SIDE = 20 };
    for (int i = 0; i < VARIANTS; i++) {
        ingle_fire *fire = made(variant(i, SIDE, SIDE));
        int period = 2 + i % 13;
        assert_ok(ingle_fire_loop(fire, period, NULL));
        ingle_surface first = {(uint8_t[SIDE * SIDE]){0}, SIDE, SIDE, 0};
        ingle_surface_stretch(first, ingle_fire_surface(fire));
        step_by(fire, period);
        assert_surfaces_equal(ingle_fire_surface(fire), first);
        ingle_fire_destroy(fire);
    }
}

static void without_fuel_tongues_and_sparks_die_too(void **state) {
    (void)state;
    enum { SIDE = 12 };
    ingle_surface cold = {(uint8_t[SIDE * SIDE]){0}, SIDE, SIDE, 0};
    for (int i = 0; i < VARIANTS; i++) {
        ingle_fire *fire = made(variant(i, SIDE, SIDE));
        step_by(fire, 10);
        ingle_fire_set_fuel(fire, false);
        step_by(fire, 260);
        assert_surfaces_equal(ingle_fire_surface(fire), cold);
        ingle_fire_destroy(fire);
    }
}

static void the_smallest_and_thinnest_sizes_burn_in_any_wind(void **state) {
    (void)state;
    static const int sizes[][2] = {{1, 1}, {2, 3}, {3, 2}, {1, 700}, {16384, 1}};
    for (int i = 0; i < VARIANTS * COUNT_OF(sizes); i++) {
        const int *size = sizes[i / VARIANTS];
        ingle_fire *fire = made(variant(i % VARIANTS, size[0], size[1]));
        ingle_fire_set_wind(fire, (i % 3 - 1) * INGLE_MAX_SIDE);
        ingle_fire_set_decay(fire, i % 2 * 255);
        step_by(fire, 2);
        assert_int_equal(ingle_fire_surface(fire).width, size[0]);
        ingle_fire_destroy(fire);
    }
}

static void unsound_ramps_and_sparks_are_refused(void **state) {
    (void)state;
    const ingle_fire_desc cases[] = {{.sparks = INGLE_FIRE_MAX_SPARKS + 1},
                                     {.ramp_from = &colors, .palette = &colors},
                                     {.ramp_from = &colors, .ramp_from_count = 1},
                                     {.ramp_from = &colors, .ramp_from_count = 257},
                                     {.ramp_from = &(ingle_palette){0}}};
    ingle_fire *fire;
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(ingle_fire_create(&cases[i], &fire), INGLE_INVALID);
}

static ingle_status make_and_resize(void *context, ingle_report *report) {
    ingle_fire_desc desc = variant(*(int *)context, 0, 0);
    desc.report = report;
    ingle_source *source;
    ingle_status status = ingle_fire_source_create(&desc, &source);
    if (!status) status = source->ops->resize(source, 8, 8, report);
    ingle_source_destroy(source);
    return status;
}

static void every_failed_allocation_is_survived(void **state) {
    (void)state;
    fail_each_allocation("pixel art", make_and_resize, &(int){PRESETS * SHAPES - 1});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stepping_through_a_short_loop_comes_back_to_its_first_frame),
        cmocka_unit_test(without_fuel_tongues_and_sparks_die_too),
        cmocka_unit_test(the_smallest_and_thinnest_sizes_burn_in_any_wind),
        cmocka_unit_test(unsound_ramps_and_sparks_are_refused),
        cmocka_unit_test(every_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
