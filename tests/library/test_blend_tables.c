#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

static ingle_blend_table table;

/// The blend functions of "Compositing and Blending Level 1", for channels from 0 to 1.
static double by_the_standard(ingle_blend_mode mode, double b, double s) {
    double lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    const double results[] = {
        [INGLE_BLEND_MIX] = s,
        [INGLE_BLEND_ADD] = fmin(1, b + s),
        [INGLE_BLEND_MULTIPLY] = b * s,
        [INGLE_BLEND_SCREEN] = b + s - b * s,
        [INGLE_BLEND_OVERLAY] = b <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s),
        [INGLE_BLEND_DARKEN] = fmin(b, s),
        [INGLE_BLEND_LIGHTEN] = fmax(b, s),
        [INGLE_BLEND_COLOR_DODGE] = fmin(1, b / fmax(1 - s, 1e-9)),
        [INGLE_BLEND_COLOR_BURN] = 1 - fmin(1, (1 - b) / fmax(s, 1e-9)),
        [INGLE_BLEND_HARD_LIGHT] = s <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s),
        [INGLE_BLEND_SOFT_LIGHT] =
            s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lifted - b),
        [INGLE_BLEND_DIFFERENCE] = fabs(b - s),
        [INGLE_BLEND_EXCLUSION] = b + s - 2 * b * s,
    };
    return results[mode];
}

static void every_mode_is_within_two_levels_of_the_standard(void **state) {
    uint64_t seed = 1;
    for (int round = 0; round < 60000; round++) {
        ingle_blend_mode mode = round % (INGLE_BLEND_EXCLUSION + 1);
        ingle_color pair[2];
        random_bytes(&seed, pair, sizeof pair);
        ingle_color drawn = pair[0], under = pair[1];
        drawn.a = round % 2 ? 255 : drawn.a | 1;
        if (round % 3) under.a = 255;
        double as = drawn.a / 255.0, ab = under.a / 255.0, s = drawn.g / 255.0, b = under.g / 255.0;
        double alpha = as + ab * (1 - as), met = (1 - ab) * s + ab * by_the_standard(mode, b, s);
        ingle_color got = ingle_blend_color(mode, drawn, under, 255);
        assert_true(fabs(got.g - 255 * (as * met + (1 - as) * ab * b) / alpha) < 2);
        assert_true(fabs(got.a - 255 * alpha) <= 0.5);
    }
}

/// Entry i is a grey of level i.
static ingle_palette greys(void) {
    ingle_palette palette;
    for (int i = 0; i < 256; i++) palette.colors[i] = (ingle_color){i, i, i, 255};
    return palette;
}

static void on_greys_the_tables_are_plain_arithmetic(void **state) {
    ingle_palette palette = greys();
    assert_ok(ingle_blend_build(&(ingle_blend_desc){&palette}, &table));
    assert_int_equal(table.entries[200][100], 150);
    assert_ok(ingle_blend_build(&(ingle_blend_desc){&palette, .opacity = 51}, &table));
    assert_int_equal(table.entries[200][100], 120);
    assert_ok(ingle_blend_build(&(ingle_blend_desc){&palette, .opacity = INGLE_NONE}, &table));
    assert_int_equal(table.entries[200][100], 100);
    assert_ok(ingle_blend_build(&(ingle_blend_desc){&palette, INGLE_BLEND_ADD}, &table));
    assert_int_equal(table.entries[30][100], 130);
    assert_int_equal(table.entries[200][100], 255);
    assert_ok(ingle_blend_build(&(ingle_blend_desc){&palette, INGLE_BLEND_MULTIPLY}, &table));
    assert_int_equal(table.entries[51][100], 20);
}

static int apart(ingle_color a, ingle_color b) {
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

static void no_entry_is_nearer_than_the_one_in_the_table(void **state) {
    uint64_t seed = 2;
    ingle_palette palette = random_palette(&seed);
    for (int i = 0; i < 256; i++) palette.colors[i].a = 255;
    const ingle_color *colors = palette.colors;
    assert_ok(ingle_blend_build(&(ingle_blend_desc){&palette, INGLE_BLEND_OVERLAY, 200}, &table));
    for (int pair = 0; pair < 65536; pair += 37) {
        ingle_color wanted =
            ingle_blend_color(INGLE_BLEND_OVERLAY, colors[pair / 256], colors[pair % 256], 200);
        int found = apart(wanted, colors[table.entries[pair / 256][pair % 256]]);
        for (int i = 0; i < 256; i++) assert_true(found <= apart(wanted, colors[i]));
    }
}

static void an_avoided_entry_appears_only_where_it_is_exactly_right(void **state) {
    ingle_palette palette = greys();
    ingle_blend_desc desc = {&palette, INGLE_BLEND_ADD};
    for (int i = 100; i < 110; i++) ingle_index_set_add(&desc.avoid, i);
    assert_ok(ingle_blend_build(&desc, &table));
    assert_int_equal(table.entries[50][52], 99);
    assert_int_equal(table.entries[50][58], 110);
    assert_int_equal(table.entries[0][105], 105);
    assert_int_equal(table.entries[105][0], 105);
}

static void a_clear_entry_neither_covers_nor_tints(void **state) {
    ingle_palette palette = greys();
    palette.colors[9] = (ingle_color){255, 0, 255, 0};
    assert_ok(ingle_blend_build(&(ingle_blend_desc){&palette, INGLE_BLEND_MULTIPLY}, &table));
    assert_int_equal(table.entries[9][77], 77);
    assert_int_equal(table.entries[77][9], 77);
}

static void shades_run_from_the_dark_to_no_change(void **state) {
    ingle_palette palette = greys();
    ingle_shades_desc desc = {&palette, .levels = 5};
    ingle_index_set_add(&desc.lit, 240);
    assert_ok(ingle_shades_build(&desc, &table));
    for (int level = 0; level < 256; level++) {
        assert_int_equal(table.entries[level][200], level < 4 ? 50 * level : 200);
        assert_int_equal(table.entries[level][240], 240);
    }
    desc.dark = (ingle_color){51, 51, 51};
    assert_ok(ingle_shades_build(&desc, &table));
    assert_int_equal(table.entries[0][200], 40);
    assert_int_equal(table.entries[2][200], 120);
}

static void a_bad_descriptor_is_refused_with_its_cause(void **state) {
    ingle_palette palette = greys();
    ingle_report report = {0};
    ingle_blend_desc bad[] = {{0}, {&palette, 99}, {&palette, .opacity = 256}, {&palette}};
    memset(&bad[3].avoid, 255, sizeof bad[3].avoid);
    const char *causes[] = {"palette", "mode 99", "256", "avoid"};
    for (int i = 0; i < 4; i++) {
        bad[i].report = &report;
        assert_int_equal(ingle_blend_build(&bad[i], &table), INGLE_INVALID);
        assert_non_null(strstr(report.message, causes[i]));
    }
    assert_int_equal(ingle_blend_build(NULL, &table), INGLE_INVALID);
    assert_int_equal(ingle_shades_build(&(ingle_shades_desc){&palette, 1}, &table), INGLE_INVALID);
    assert_int_equal(ingle_shades_build(&(ingle_shades_desc){&palette}, NULL), INGLE_INVALID);
}

static void a_lamp_falls_to_nothing_at_its_rim_and_levels_stop_at_255(void **state) {
    // 160 * (1 - (x / 4)^2)^2
    uint8_t row[6] = {0};
    ingle_lamp lamp = {.radius = 4, .level = 160};
    ingle_lamp_add((ingle_surface){row, 6, 1}, &lamp);
    assert_memory_equal(row, ((uint8_t[]){160, 141, 90, 31, 0, 0}), 6);
    ingle_lamp_add((ingle_surface){row, 6, 1}, &lamp);
    ingle_lamp_add((ingle_surface){row, 6, 1}, &(ingle_lamp){INT_MIN, INT_MAX, INT_MAX, INT_MAX});
    assert_memory_equal(row, ((uint8_t[]){255, 255, 180, 62, 0, 0}), 6);
}

static void a_stippled_lamp_is_right_on_average(void **state) {
    // Half way out, a lamp gives 9/16 of its level.
    uint8_t map[16] = {0};
    ingle_lamp_add((ingle_surface){map, 4, 4}, &(ingle_lamp){-8000, 0, 16000, 1, .dither = true});
    int sum = 0;
    for (int i = 0; i < 16; i++) sum += map[i];
    assert_int_equal(sum, 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_is_within_two_levels_of_the_standard),
        cmocka_unit_test(on_greys_the_tables_are_plain_arithmetic),
        cmocka_unit_test(no_entry_is_nearer_than_the_one_in_the_table),
        cmocka_unit_test(an_avoided_entry_appears_only_where_it_is_exactly_right),
        cmocka_unit_test(a_clear_entry_neither_covers_nor_tints),
        cmocka_unit_test(shades_run_from_the_dark_to_no_change),
        cmocka_unit_test(a_bad_descriptor_is_refused_with_its_cause),
        cmocka_unit_test(a_lamp_falls_to_nothing_at_its_rim_and_levels_stop_at_255),
        cmocka_unit_test(a_stippled_lamp_is_right_on_average),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
