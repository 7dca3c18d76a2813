#include <math.h>
#include <stdio.h>
#include <string.h>

#include "faults.h"

/// Entry i has red i, so a colour says where it came from.
static ingle_palette numbered(void) {
    ingle_palette palette;
    for (int i = 0; i < 256; i++) palette.colors[i] = (ingle_color){i, 0, 0, 255};
    return palette;
}

/// Checks entries 1 onwards against letters: A for the colour that began in entry 1, and so on.
static void assert_order(const ingle_range *ranges, int count, ingle_time time,
                         const char *expected) {
    ingle_palette palette = numbered();
    ingle_cycle_apply(&palette, (ingle_ranges){ranges, count}, time, &palette);
    char letters[16] = {0};
    for (size_t i = 0; i < strlen(expected); i++)
        letters[i] = (char)('A' + palette.colors[i + 1].r - 1);
    assert_string_equal(letters, expected);
}

static void colors_move_up_and_in_reverse_down(void **state) {
    assert_order(&(ingle_range){1, 4, {15, 1}}, 1, INGLE_SECOND / 10, "DABCE");
    assert_order(&(ingle_range){1, 4, {-15, 1}}, 1, INGLE_SECOND / 10, "BCDAE");
    assert_order(&(ingle_range){1, 4, {-15, 1}}, 1, INGLE_SECOND / 15 - 1, "ABCDE");
}

static void overlapping_ranges_apply_in_order(void **state) {
    // ABCDE becomes CABDE, whose last three then become EBD.
    assert_order((ingle_range[]){{1, 3, {1, 1}}, {3, 5, {1, 1}}}, 2, INGLE_SECOND, "CAEBD");
}

static void cells_carry_unseen_colors_through_any_entries(void **state) {
    const ingle_cell cells[] = {{3}, {-1, {26, 0, 0, 255}}, {1}};
    ingle_range range = {1, 3, {1, 1}, .cells = cells, .cell_count = 3};
    assert_order(&range, 1, INGLE_SECOND, "ZBA");
    assert_order(&range, 1, 2 * INGLE_SECOND, "CBZ");
}

static void blend_mixes_by_the_fraction_of_a_step(void **state) {
    ingle_palette base = {{{0, 0, 0, 255}, {100, 0, 0, 255}, {200, 0, 0, 255}}}, out;
    ingle_cycle_blend(&base, (ingle_ranges){&(ingle_range){0, 2, {1, 1}}, 1}, INGLE_SECOND / 4,
                      &out);
    assert_int_equal(out.colors[0].r, 50);
    assert_int_equal(out.colors[1].r, 75);
    ingle_cycle_blend(&base, (ingle_ranges){&(ingle_range){0, 2, {-1, 1}}, 1}, INGLE_SECOND / 4,
                      &out);
    assert_int_equal(out.colors[0].r, 25);
    assert_int_equal(out.colors[2].r, 150);
}

static int shift_of(const ingle_range *range, ingle_time time) {
    ingle_palette palette = numbered();
    ingle_cycle_apply(&palette, (ingle_ranges){range, 1}, time, &palette);
    return (range->high + 1 - palette.colors[0].r) % (range->high + 1);
}

static void swinging_modes_follow_their_formulas(void **state) {
    enum { N = 13 };
    for (int sample = 0; sample < 500; sample++) {
        ingle_time time = sample * (INGLE_SECOND / 37) + 1000;
        double p = 3.5 * (double)time / INGLE_SECOND, q = fmod(p, 2 * N),
               wave = sin(2 * M_PI * p / N) + 1;
        const double expected[] = {p, q < N ? q : 2 * N - q, wave * N / 2, wave * N / 4};
        for (int mode = 0; mode < 4; mode++)
            assert_int_equal(shift_of(&(ingle_range){0, N - 1, {7, 2}, mode}, time),
                             (int)expected[mode] % N);
    }
}

static void nothing_changes_before_the_next_step(void **state) {
    uint64_t seed = 5;
    for (int trial = 0; trial < 400; trial++) {
        ingle_range range = {
            0, random_between(&seed, 1, 30), {random_between(&seed, 1, 9000), 280}, trial % 4};
        ingle_time time = random_below(&seed, INT_MAX) * INT64_C(50);
        ingle_time next = ingle_cycle_next((ingle_ranges){&range, 1}, time);
        assert_true(next > time && next < INGLE_FOREVER);
        for (int part = 0; part <= 16; part++)
            assert_int_equal(shift_of(&range, time + (next - 1 - time) * part / 16),
                             shift_of(&range, time));
        assert_int_not_equal(shift_of(&range, next), shift_of(&range, time));
    }
}

static void period_is_the_least_common_multiple(void **state) {
    ingle_range ranges[] = {{1, 15, {30, 1}}, {16, 31, {60, 1}}};
    assert_int_equal(ingle_cycle_period((ingle_ranges){ranges, 2}, 0), 4 * INGLE_SECOND);
    assert_int_equal(ingle_cycle_period((ingle_ranges){ranges, 2}, 3 * INGLE_SECOND),
                     12 * INGLE_SECOND);
    ranges[0].mode = INGLE_CYCLE_PING_PONG;
    assert_int_equal(ingle_cycle_period((ingle_ranges){ranges, 1}, 0), INGLE_SECOND);
    assert_int_equal(ingle_cycle_period((ingle_ranges){0}, 0), 0);
}

static void keep_warning(void *user, const char *message) {
    snprintf(user, 512, "%s", message);
}

static void long_period_is_cut_to_a_seamless_loop_with_a_warning(void **state) {
    uint64_t seed = 6;
    for (int trial = 0; trial < 30; trial++) {
        ingle_range ranges[4], before[4];
        for (int i = 0; i < 4; i++)
            before[i] = ranges[i] = (ingle_range){
                i * 40, i * 40 + random_between(&seed, 3, 15),
                ingle_rate_of((i % 2 ? -60 : 60) * random_between(&seed, 2000, 9000), 16384)};
        char warning[512] = "";
        ingle_time length = ingle_cycle_loop(
            ranges, 4, 0, 0, &(ingle_report){.warn = keep_warning, .user = warning});
        assert_in_range(length, 1, INGLE_MAX_LOOP);
        assert_non_null(strstr(warning, "% to loop in"));
        for (int i = 0; i < 4; i++) {
            int count = ingle_range_length(&ranges[i]);
            assert_int_equal(ingle_rate_count(ranges[i].rate, length) % count, 0);
            assert_int_equal(ingle_rate_count(ranges[i].rate, length - 1) % count, count - 1);
            assert_float_equal((double)ranges[i].rate.num / ranges[i].rate.den *
                                   before[i].rate.den / before[i].rate.num,
                               1, 0.03);
        }
    }
}

static void asked_length_gives_even_a_slow_range_one_turn(void **state) {
    ingle_range range = {0, 9, {1, 10}};
    char warning[512] = "";
    ingle_report report = {.warn = keep_warning, .user = warning};
    assert_int_equal(ingle_cycle_loop(&range, 1, 0, 2 * INGLE_SECOND, &report), 2 * INGLE_SECOND);
    assert_int_equal(range.rate.num, 5 * range.rate.den);
    assert_string_equal(warning, "cycling rates changed by up to 4900% to loop in 2.00 s");
}

static ingle_status make_player(ingle_source **source, ingle_report *report) {
    const ingle_cell cells[] = {{1}, {2}};
    ingle_picture picture, copy = {0};
    ingle_reel *reel = NULL;
    ingle_status status = ingle_picture_alloc(4, 4, &picture, report);
    picture.palette = numbered();
    if (!status)
        status = ingle_picture_add_range(
            &picture, &(ingle_range){1, 2, {10, 1}, .cells = cells, .cell_count = 2}, report);
    if (!status)
        status = ingle_picture_add_key(&picture, &(ingle_palette_key){0, numbered()}, report);
    if (!status) status = ingle_picture_copy(&picture, &copy, report);
    ingle_picture_free(&picture);
    if (!status) status = ingle_reel_from(&copy, &reel, report);
    return status
               ? status
               : ingle_player_create(&(ingle_player_desc){.reel = reel, .report = report}, source);
}

static void cycling_damages_colors_and_no_pixels(void **state) {
    ingle_source *source = NULL;
    assert_ok(make_player(&source, NULL));
    ingle_frame frame = frame_at(source, 0);
    assert_null(frame.damage);
    assert_int_equal(frame.until, INGLE_SECOND / 10);
    frame = frame_at(source, INGLE_SECOND / 20);
    assert_true(ingle_frame_unchanged(&frame));
    frame = frame_at(source, INGLE_SECOND / 10);
    assert_int_equal(frame.damage->rect_count, 0);
    assert_int_equal(frame.damage->colors.words[0], 6);
    ingle_source_destroy(source);
}

static void player_s_own_palette_and_ranges_replace_the_picture_s(void **state) {
    ingle_picture picture;
    ingle_palette palette = numbered();
    ingle_player_desc desc = {.palette = &palette, .ranges = {&(ingle_range){4, 5, {1, 1}}, 1}};
    ingle_source *source;
    assert_ok(ingle_picture_alloc(1, 1, &picture, NULL));
    assert_ok(ingle_picture_add_range(&picture, &(ingle_range){1, 2, {1, 1}}, NULL));
    assert_ok(ingle_reel_from(&picture, &desc.reel, NULL));
    assert_ok(ingle_player_create(&desc, &source));
    ingle_frame frame = frame_at(source, INGLE_SECOND);
    assert_int_equal(frame.palette->colors[1].r, 1);
    assert_int_equal(frame.palette->colors[4].r, 5);
    ingle_source_destroy(source);
}

static ingle_status play_briefly(void *context, ingle_report *report) {
    ingle_source *source = NULL;
    ingle_status status = make_player(&source, report);
    ingle_source_destroy(source);
    return status;
}

static void player_survives_each_failed_allocation(void **state) {
    fail_each_allocation("a picture and its player", play_briefly, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colors_move_up_and_in_reverse_down),
        cmocka_unit_test(overlapping_ranges_apply_in_order),
        cmocka_unit_test(cells_carry_unseen_colors_through_any_entries),
        cmocka_unit_test(blend_mixes_by_the_fraction_of_a_step),
        cmocka_unit_test(swinging_modes_follow_their_formulas),
        cmocka_unit_test(nothing_changes_before_the_next_step),
        cmocka_unit_test(period_is_the_least_common_multiple),
        cmocka_unit_test(long_period_is_cut_to_a_seamless_loop_with_a_warning),
        cmocka_unit_test(asked_length_gives_even_a_slow_range_one_turn),
        cmocka_unit_test(cycling_damages_colors_and_no_pixels),
        cmocka_unit_test(player_s_own_palette_and_ranges_replace_the_picture_s),
        cmocka_unit_test(player_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
