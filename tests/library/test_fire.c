#include <string.h>

#include "check.h"
#include "core/numbers.h"

static const ingle_tap far_down[] = {{-3, 1}, {5, 4}}, up_and_down[] = {{0, -1}, {0, 2}, {1, 3}};

/// Every rule, with and without a bound on its memory. Each is small, so as to be quick.
static const ingle_fire_desc kinds[] = {
    {.preset = INGLE_FIRE_HEARTH, .width = 24, .height = 40, .wind = 3},
    {.preset = INGLE_FIRE_MAC, .width = 45, .height = 60, .decay = 12, .wind = -2},
    {.preset = INGLE_FIRE_VGA, .width = 33, .height = 30},
    {.preset = INGLE_FIRE_DOOM, .width = 37, .height = 50, .wind = 1},
    {.width = 20, .height = 40, .taps = 2, .offsets = far_down, .decay = INGLE_NONE},
    {.width = 20, .height = 20, .taps = 3, .offsets = up_and_down, .decay = 3},
};

enum { FUELS = 4, VARIANTS = COUNT_OF(kinds) * FUELS };

static ingle_fire *made(ingle_fire_desc desc) {
    ingle_fire *fire;
    assert_ok(ingle_fire_create(&desc, &fire));
    return fire;
}

/// Each kind with each fuel: a bed, a torch, a candle and a mask.
static ingle_fire *variant(int number) {
    static uint8_t dots[] = {0, 0, 0, 255, 0, 200, 0, 255, 0};
    ingle_fire_desc desc = kinds[number / FUELS];
    desc.shape = (ingle_fire_shape)(INGLE_SHAPE_BED + number % FUELS);
    if (desc.shape == INGLE_SHAPE_NOTHING) desc.mask = (ingle_surface){dots, 3, 3, 0};
    return made(desc);
}

static void step_by(ingle_fire *fire, int steps) {
    while (steps--) ingle_fire_step(fire);
}

static int64_t heat_in(const ingle_fire *fire, ingle_rect rect) {
    ingle_surface part = ingle_surface_crop(ingle_fire_surface(fire), rect);
    int64_t sum = 0;
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++) sum += ingle_surface_row(part, y)[x];
    return sum;
}

static int64_t all_heat(const ingle_fire *fire) {
    return heat_in(fire, ingle_surface_rect(ingle_fire_surface(fire)));
}

static ingle_surface snapshot(const ingle_fire *fire) {
    ingle_surface heat = ingle_fire_surface(fire), copy;
    assert_ok(ingle_surface_alloc(heat.width, heat.height, &copy, NULL));
    ingle_surface_stretch(copy, heat);
    return copy;
}

static void designated_fields_are_all_that_a_fire_needs(void **state) {
    (void)state;
    ingle_fire *fire;
    assert_ok(ingle_fire_create(
        &(ingle_fire_desc){
            .preset = INGLE_FIRE_MAC, .width = 800, .height = 600, .decay = INGLE_NONE},
        &fire));
    ingle_fire_step(fire);
    ingle_surface heat = ingle_fire_surface(fire);
    assert_int_equal(heat.width, 800);
    assert_int_equal(heat.height, 600);
    // The first step only fills the hidden rows, and the second reaches one visible row.
    assert_int_equal(all_heat(fire), 0);
    ingle_fire_step(fire);
    assert_in_range(heat_in(fire, (ingle_rect){0, 599, 800, 1}) / 800, 115, 140);
    assert_int_equal(heat_in(fire, (ingle_rect){0, 0, 800, 598}), 0);
    ingle_fire_destroy(fire);
}

static void without_fuel_every_fire_reaches_all_zeros(void **state) {
    (void)state;
    for (int i = 0; i < VARIANTS; i++) {
        ingle_fire *fire = variant(i);
        step_by(fire, 60);
        assert_true(all_heat(fire) > 0);
        ingle_fire_set_fuel(fire, false);
        step_by(fire, 400);
        assert_int_equal(all_heat(fire), 0);
        ingle_fire_set_fuel(fire, true);
        step_by(fire, 20);
        assert_true(all_heat(fire) > 0);
        ingle_fire_destroy(fire);
    }
}

static void assert_seeking_equals_stepping(ingle_fire *stepped, ingle_fire *sought, int far) {
    step_by(stepped, 7);
    ingle_surface early = snapshot(stepped);
    step_by(stepped, far - 7);
    assert_ok(ingle_fire_seek(sought, far, NULL));
    assert_surfaces_equal(ingle_fire_surface(sought), ingle_fire_surface(stepped));
    step_by(stepped, 5);
    assert_ok(ingle_fire_seek(sought, far + 5, NULL));
    assert_surfaces_equal(ingle_fire_surface(sought), ingle_fire_surface(stepped));
    assert_ok(ingle_fire_seek(sought, 7, NULL));
    assert_surfaces_equal(ingle_fire_surface(sought), early);
    assert_ok(ingle_fire_seek(sought, 0, NULL));
    assert_int_equal(all_heat(sought), 0);
    ingle_surface_free(&early);
    ingle_fire_destroy(stepped);
    ingle_fire_destroy(sought);
}

static void seeking_equals_stepping(void **state) {
    (void)state;
    for (int i = 0; i < VARIANTS; i++) assert_seeking_equals_stepping(variant(i), variant(i), 400);
    // The hearth's finer grid, with no decay to hide what is left of the start.
    ingle_fire_desc tall = {.width = 40, .height = 300, .decay = INGLE_NONE};
    assert_seeking_equals_stepping(made(tall), made(tall), 250);
}

static bool count_calls(void *user, const char *task, int64_t done, int64_t total) {
    (void)task, (void)done, (void)total;
    return ++*(int *)user < 10;
}

static void only_a_rule_that_looks_sideways_replays_and_it_can_be_cancelled(void **state) {
    (void)state;
    static const bool replays[COUNT_OF(kinds)] = {[2] = true, [5] = true};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        ingle_fire *fire = made(kinds[i]);
        int calls = 0;
        ingle_report report = {.progress = count_calls, .user = &calls};
        assert_int_equal(ingle_fire_seek(fire, INT64_MAX, &report),
                         replays[i] ? INGLE_CANCELLED : INGLE_OK);
        assert_int_equal(ingle_fire_position(fire), replays[i] ? 0 : INT64_MAX);
        assert_int_equal(all_heat(fire) == 0, replays[i]);
        ingle_fire_destroy(fire);
    }
}

static void stepping_on_from_a_loops_last_frame_gives_its_first(void **state) {
    (void)state;
    for (int i = 0; i < VARIANTS; i++) {
        ingle_fire *fire = variant(i);
        int period = 40 + i;
        assert_ok(ingle_fire_loop(fire, period, NULL));
        int64_t start = ingle_fire_position(fire);
        ingle_surface first = snapshot(fire);
        step_by(fire, period / 2);
        ingle_surface middle = snapshot(fire);
        assert_memory_not_equal(middle.pixels, first.pixels, (size_t)(first.width * first.height));
        step_by(fire, period - period / 2);
        assert_surfaces_equal(ingle_fire_surface(fire), first);
        assert_ok(ingle_fire_seek(fire, start + INT64_C(1000000000) * period + period / 2, NULL));
        assert_surfaces_equal(ingle_fire_surface(fire), middle);
        ingle_surface_free(&first);
        ingle_surface_free(&middle);
        ingle_fire_destroy(fire);
    }
}

static void a_fire_that_does_not_repeat_in_time_says_so(void **state) {
    (void)state;
    ingle_report report = {0};
    // Heat that stays in its row is blown one cell a step, and has 8,192 to cross.
    ingle_fire *fire = made((ingle_fire_desc){.width = 16384,
                                              .height = 1,
                                              .taps = 1,
                                              .offsets = &(ingle_tap){0, 0},
                                              .wind = 1,
                                              .decay = INGLE_NONE,
                                              .mask = {(uint8_t[]){255}, 1, 1, 0}});
    assert_int_equal(ingle_fire_loop(fire, 0, &report), INGLE_INVALID);
    assert_int_equal(ingle_fire_loop(fire, 60, &report), INGLE_UNSUPPORTED);
    assert_non_null(strstr(report.message, "within 4232 steps"));
    assert_int_equal(ingle_fire_position(fire), 0);
    assert_int_equal(all_heat(fire), 0);
    ingle_fire_destroy(fire);
}

static void assert_one_flame_keeps_clear(ingle_fire_desc desc) {
    ingle_fire *fire = made(desc);
    assert_ok(ingle_fire_seek(fire, 60, NULL));
    for (int i = 0; i < 20; i++) {
        step_by(fire, 2);
        assert_true(all_heat(fire) > 0);
        assert_int_equal(heat_in(fire, (ingle_rect){1, 1, 30, 47}), all_heat(fire));
        // Heat that had wrapped around would show upwind.
        ingle_rect upwind = {desc.wind > 0 ? 0 : 28, 0, 4, 48};
        if (desc.wind) assert_int_equal(heat_in(fire, upwind), 0);
    }
    ingle_fire_destroy(fire);
}

static void one_flame_leaves_the_top_and_sides_clear_in_any_wind(void **state) {
    (void)state;
    static const int winds[] = {0, 5, -16, 1000};
    for (int preset = INGLE_FIRE_HEARTH; preset <= INGLE_FIRE_DOOM; preset++)
        for (int i = 0; i < 2 * COUNT_OF(winds); i++)
            assert_one_flame_keeps_clear(
                (ingle_fire_desc){.preset = (ingle_fire_preset)preset,
                                  .shape = i % 2 ? INGLE_SHAPE_CANDLE : INGLE_SHAPE_TORCH,
                                  .width = 32,
                                  .height = 48,
                                  .wind = winds[i / 2],
                                  .decay = i / 2 % 2 ? 0 : INGLE_NONE});
}

static void flames_follow_a_mask_that_moves_every_step(void **state) {
    (void)state;
    static uint8_t cells[40][80];
    for (int preset = INGLE_FIRE_HEARTH; preset <= INGLE_FIRE_DOOM; preset++) {
        ingle_fire *fire = made((ingle_fire_desc){.preset = (ingle_fire_preset)preset,
                                                  .shape = INGLE_SHAPE_NOTHING,
                                                  .width = 80,
                                                  .height = 40});
        for (int step = 0; step < 200; step++) {
            int left = min_int(step, 60);
            memset(cells, 0, sizeof cells);
            for (int y = 24; y < 32; y++) memset(&cells[y][left], 255, 8);
            assert_ok(ingle_fire_set_mask(fire, (ingle_surface){cells[0], 80, 40, 0}, NULL));
            ingle_fire_step(fire);
            assert_true(heat_in(fire, (ingle_rect){left, 24, 8, 8}) >= 160 * 64);
        }
        assert_true(heat_in(fire, (ingle_rect){56, 0, 24, 24}) > 0);
        assert_int_equal(heat_in(fire, (ingle_rect){0, 0, 40, 40}), 0);
        assert_int_equal(heat_in(fire, (ingle_rect){0, 34, 80, 6}), 0);
        assert_ok(ingle_fire_set_mask(fire, (ingle_surface){0}, NULL));
        step_by(fire, 200);
        assert_int_equal(all_heat(fire), 0);
        ingle_fire_destroy(fire);
    }
}

static void a_mask_of_another_size_stands_centred_on_the_bottom(void **state) {
    (void)state;
    static uint8_t solid[] = {255, 255, 255, 255};
    static const struct {
        int width, height;
        ingle_rect place;
    } cases[] = {{4, 1, {0, 15, 20, 5}}, {1, 2, {5, 0, 10, 20}}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ingle_fire *fire =
            made((ingle_fire_desc){.preset = INGLE_FIRE_MAC,
                                   .width = 20,
                                   .height = 20,
                                   .mask = {solid, cases[i].width, cases[i].height, 0}});
        ingle_fire_step(fire);
        assert_int_equal(heat_in(fire, cases[i].place), all_heat(fire));
        assert_true(all_heat(fire) >= 160 * cases[i].place.width * cases[i].place.height);
        ingle_fire_destroy(fire);
    }
}

static void any_fire_burns_at_the_smallest_and_thinnest_sizes(void **state) {
    (void)state;
    static const int sizes[][2] = {{1, 1}, {2, 3}, {1, 700}, {16384, 1}};
    for (int i = 0; i < COUNT_OF(kinds) * COUNT_OF(sizes) * FUELS; i++) {
        ingle_fire_desc desc = kinds[i / FUELS % COUNT_OF(kinds)];
        desc.width = sizes[i / VARIANTS][0];
        desc.height = sizes[i / VARIANTS][1];
        desc.shape = (ingle_fire_shape)(INGLE_SHAPE_BED + i % FUELS);
        desc.mask = (ingle_surface){(uint8_t[]){255}, 1, 1, 0};
        ingle_fire *fire = made(desc);
        step_by(fire, 3);
        if (desc.shape == INGLE_SHAPE_BED) assert_true(all_heat(fire) > 0);
        ingle_fire_destroy(fire);
    }
}

static void unsound_settings_are_refused_with_a_cause(void **state) {
    (void)state;
    static const ingle_tap too_far = {0, 65};
    static const struct {
        ingle_fire_desc desc;
        const char *cause;
    } cases[] = {
        {{.preset = (ingle_fire_preset)9}, "no fire preset"},
        {{.shape = (ingle_fire_shape)9}, "no fire shape"},
        {{.preset = INGLE_FIRE_DOOM, .taps = 3}, "takes no taps"},
        {{.taps = 6}, "no 6-tap"},
        {{.offsets = far_down}, "1 to 64 taps"},
        {{.taps = 1, .offsets = &too_far}, "at most 64"},
        {{.decay = 256}, "decay"},
        {{.mask = {NULL, 4, 4, 0}}, "mask"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ingle_report report = {0};
        ingle_fire_desc desc = cases[i].desc;
        desc.report = &report;
        ingle_fire *fire;
        assert_int_equal(ingle_fire_create(&desc, &fire), INGLE_INVALID);
        assert_null(fire);
        assert_non_null(strstr(report.message, cases[i].cause));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(designated_fields_are_all_that_a_fire_needs),
        cmocka_unit_test(without_fuel_every_fire_reaches_all_zeros),
        cmocka_unit_test(seeking_equals_stepping),
        cmocka_unit_test(only_a_rule_that_looks_sideways_replays_and_it_can_be_cancelled),
        cmocka_unit_test(stepping_on_from_a_loops_last_frame_gives_its_first),
        cmocka_unit_test(a_fire_that_does_not_repeat_in_time_says_so),
        cmocka_unit_test(one_flame_leaves_the_top_and_sides_clear_in_any_wind),
        cmocka_unit_test(flames_follow_a_mask_that_moves_every_step),
        cmocka_unit_test(a_mask_of_another_size_stands_centred_on_the_bottom),
        cmocka_unit_test(any_fire_burns_at_the_smallest_and_thinnest_sizes),
        cmocka_unit_test(unsound_settings_are_refused_with_a_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
