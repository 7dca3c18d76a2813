// `ingle_animate` on any picture, with any effects, and with no memory.

#include <string.h>

#include "faults.h"

/// Patches of a few colours, or of all, some of them cycling.
static ingle_picture random_picture(uint64_t *seed) {
    ingle_picture picture;
    assert_ok(ingle_picture_alloc(random_between(seed, 1, 50), random_between(seed, 1, 40),
                                  &picture, NULL));
    picture.palette = random_palette(seed);
    int colors = random_below(seed, 4) ? random_between(seed, 1, 20) : 256;
    for (int i = 0; i < picture.surface.width * picture.surface.height; i++)
        picture.surface.pixels[i] =
            i && random_below(seed, 3) ? picture.surface.pixels[i - 1] : random_below(seed, colors);
    if (!random_below(seed, 3))
        assert_ok(ingle_picture_add_range(&picture, &(ingle_range){100, 107, {3, 1}}, NULL));
    return picture;
}

static void note_warning(void *user, const char *message) {
    *(bool *)user |= strstr(message, "reduced") != NULL;
}

static void pixels_outside_every_place_keep_their_colors_at_noon(void **state) {
    uint64_t seed = 12;
    for (int round = 0; round < 60; round++) {
        ingle_picture picture = random_picture(&seed), result;
        int width = picture.surface.width, height = picture.surface.height;
        ingle_effect effects[4];
        int count = random_between(&seed, 1, 4);
        for (int i = 0; i < count; i++) {
            effects[i] = (ingle_effect){random_below(&seed, 6),
                                        {0},
                                        random_between(&seed, -400, 400),
                                        {random_below(&seed, 60), 1},
                                        random_below(&seed, 101)};
            ingle_rect rect = {random_below(&seed, width), random_below(&seed, height), 25, 25};
            assert_ok(ingle_place_narrow(&(ingle_place_desc){&picture, &rect}, &effects[i].place));
        }
        bool reduced = false;
        ingle_report report = {.warn = note_warning, .user = &reduced};
        assert_ok(ingle_animate(&(ingle_animate_desc){&picture, effects, count, .day = round % 2,
                                                      .lit = effects[0].place, .report = &report},
                                &result));
        assert_in_range(result.color_count, 1, 256);
        ingle_palette before, after = result.palette;
        ingle_timeline_apply(result.timeline, INGLE_DAY / 2, &after);
        ingle_cycle_apply(&picture.palette, picture.ranges, INGLE_SECOND, &before);
        ingle_cycle_apply(&after, result.ranges, INGLE_SECOND, &after);
        for (int at = 0; at < width * height; at++) {
            bool placed = false;
            for (int i = 0; i < count; i++) placed |= effects[i].place.pixels[at];
            assert_true(result.surface.pixels[at] < result.color_count);
            if (!placed && !reduced)
                assert_int_equal(color_bits(after.colors[result.surface.pixels[at]]),
                                 color_bits(before.colors[picture.surface.pixels[at]]));
        }
        for (int i = 0; i < count; i++) ingle_surface_free(&effects[i].place);
        ingle_picture_free(&picture);
        ingle_picture_free(&result);
    }
}

static void bad_effects_are_refused(void **state) {
    uint64_t seed = 1;
    ingle_picture picture = random_picture(&seed), result;
    uint8_t pixels[99];
    const ingle_effect bad[] = {{.motion = 6},
                                {.rate = {-1, 1}},
                                {.rate = {121, 1}},
                                {.strength = 101},
                                {.place = {pixels, 99, 1}}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_int_equal(ingle_animate(&(ingle_animate_desc){&picture, &bad[i], 1}, &result),
                         INGLE_INVALID);
        assert_null(result.surface.pixels);
    }
    ingle_picture_free(&picture);
}

static ingle_status animate_true_color(void *context, ingle_report *report) {
    ingle_color colors[20 * 20];
    for (int i = 0; i < 20 * 20; i++) colors[i] = (ingle_color){i % 20, 150 + i / 20, 240, 255};
    ingle_picture picture = {.surface = {NULL, 20, 20}, .colors = colors}, result = {0};
    ingle_effect effects[] = {{INGLE_FLOW}, {INGLE_SNOW}};
    ingle_status status = ingle_place_narrow(
        &(ingle_place_desc){&picture, .picks = true, .x = 3, .report = report}, &effects[0].place);
    if (!status)
        status = ingle_animate(
            &(ingle_animate_desc){&picture, effects, 2, .day = true, .report = report}, &result);
    ingle_surface_free(&effects[0].place);
    ingle_picture_free(&result);
    return status;
}

static void each_failed_allocation_is_reported(void **state) {
    fail_each_allocation("animating", animate_true_color, NULL);
}

/// A picture with white for each # in its packed `rows`, and black elsewhere.
static ingle_picture drawn_picture(const char *rows, int width) {
    ingle_picture picture;
    assert_ok(ingle_picture_alloc(width, (int)strlen(rows) / width, &picture, NULL));
    picture.palette.colors[1] = (ingle_color){255, 255, 255, 255};
    picture.color_count = 2;
    for (int at = 0; rows[at]; at++) picture.surface.pixels[at] = rows[at] == '#';
    return picture;
}

static void a_patch_joins_on_every_diagonal_but_not_round_the_edge(void **state) {
    const char *rows = "#...#.."
                       ".#.#..."
                       "..#...."
                       ".#.#..#"
                       "#...#..";
    ingle_picture picture = drawn_picture(rows, 7);
    ingle_surface place = {0};
    assert_ok(
        ingle_place_narrow(&(ingle_place_desc){&picture, .picks = true, .x = 2, .y = 2}, &place));
    for (int at = 0; rows[at]; at++)
        assert_int_equal(place.pixels[at] != 0, rows[at] == '#' && at != 3 * 7 + 6);
    ingle_surface_free(&place);
    ingle_picture_free(&picture);
}

static void water_runs_down_both_arms_of_a_u(void **state) {
    enum { WIDTH = 9, HEIGHT = 40, SHORT_TOP = 10 };
    char rows[WIDTH * HEIGHT + 1] = {0};
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        int x = at % WIDTH, y = at / WIDTH;
        rows[at] = !x || y == HEIGHT - 1 || (x == WIDTH - 1 && y >= SHORT_TOP) ? '#' : '.';
    }
    ingle_picture picture = drawn_picture(rows, WIDTH), result;
    ingle_effect flow = {INGLE_FLOW, picture.surface};
    assert_ok(ingle_animate(&(ingle_animate_desc){&picture, &flow, 1}, &result));
    assert_int_equal(result.ranges.count, 1);
    // Colours move to higher entries, so the entry rises, round its ring, the way that water goes.
    int length = ingle_range_length(result.ranges.items);
    for (int x = 0; x < WIDTH; x += WIDTH - 1)
        for (int y = SHORT_TOP; y < HEIGHT - 6; y++) {
            int rise = ingle_surface_row(result.surface, y + 1)[x] -
                       ingle_surface_row(result.surface, y)[x];
            assert_in_range((rise + length) % length, 0, 2);
        }
    ingle_picture_free(&picture);
    ingle_picture_free(&result);
}

static void of_two_entries_with_one_color_the_commoner_keeps_its_index(void **state) {
    enum { TWIN = 200, COMMON = 300 };
    ingle_picture picture, result;
    assert_ok(ingle_picture_alloc(400, 1, &picture, NULL));
    for (int i = 0; i < 256; i++) {
        picture.surface.pixels[i] = i;
        picture.palette.colors[i] = (ingle_color){i == TWIN ? 0 : i, 0, 0, 255};
    }
    ingle_effect flicker = {INGLE_FLICKER};
    ingle_rect corner = {255, 0, 1, 1};
    assert_ok(ingle_place_narrow(&(ingle_place_desc){&picture, &corner}, &flicker.place));
    assert_ok(ingle_animate(&(ingle_animate_desc){&picture, &flicker, 1}, &result));
    assert_int_equal(result.surface.pixels[COMMON], 0);
    assert_int_equal(result.surface.pixels[TWIN], 0);
    ingle_surface_free(&flicker.place);
    ingle_picture_free(&picture);
    ingle_picture_free(&result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_outside_every_place_keep_their_colors_at_noon),
        cmocka_unit_test(bad_effects_are_refused),
        cmocka_unit_test(each_failed_allocation_is_reported),
        cmocka_unit_test(a_patch_joins_on_every_diagonal_but_not_round_the_edge),
        cmocka_unit_test(water_runs_down_both_arms_of_a_u),
        cmocka_unit_test(of_two_entries_with_one_color_the_commoner_keeps_its_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
