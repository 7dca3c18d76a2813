// One palette for several pictures.

#include "check.h"

static const ingle_color red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, blue = {0, 0, 255, 255},
                         magenta = {255, 0, 255, 255};

static void shared_colors_take_one_entry_and_reserved_ones_none(void **state) {
    ingle_merger merger = {0};
    assert_ok(ingle_merge_reserve(&merger, (ingle_span){1, 3}));
    merger.palette.colors[1] = blue;
    uint8_t first[] = {2, 0, 3}, second[] = {0, 1};
    assert_ok(ingle_merge(
        &merger, &(ingle_merge_desc){{first, 3, 1}, &(ingle_palette){{red, magenta, green, red}}}));
    assert_ok(
        ingle_merge(&merger, &(ingle_merge_desc){{second, 2, 1}, &(ingle_palette){{blue, green}}}));
    assert_memory_equal(first, ((uint8_t[]){4, 0, 0}), 3);
    assert_memory_equal(second, ((uint8_t[]){5, 4}), 2);
    assert_int_equal(color_bits(merger.palette.colors[5]), color_bits(blue));
    assert_false(merger.keyed);
    assert_int_equal(ingle_merge_reserve(&merger, (ingle_span){5, 2}), INGLE_INVALID);
    assert_int_equal(ingle_merge_reserve(&merger, (ingle_span){250, 7}), INGLE_INVALID);
}

static void only_the_clear_one_of_two_magentas_becomes_the_key(void **state) {
    ingle_merger merger = {0};
    ingle_palette own = {.colors = {[1] = magenta, [5] = {255, 0, 255, 0}}};
    uint8_t pixels[] = {1, 5};
    assert_ok(ingle_merge(&merger, &(ingle_merge_desc){{pixels, 2, 1}, &own}));
    assert_true(merger.keyed);
    assert_int_equal(color_bits(merger.palette.colors[pixels[0]]), 0xff00ffff);
    assert_int_equal(pixels[1], merger.key);
    assert_int_not_equal(pixels[0], merger.key);

    uint8_t from_bmp[] = {1};
    assert_ok(
        ingle_merge(&merger, &(ingle_merge_desc){{from_bmp, 1, 1}, &own, true, {255, 0, 255}}));
    assert_int_equal(from_bmp[0], merger.key);
}

static void pinned_range_moves_whole_with_its_unused_and_equal_entries(void **state) {
    ingle_merger merger = {0};
    ingle_palette own = {{red, blue, blue, green}};
    uint8_t pixels[] = {0, 1, 2};
    ingle_merge_desc desc = {{pixels, 3, 1}, &own, .pinned = {1, 3}, .pinned_to = 200};
    assert_int_equal(ingle_merge(&merger, &desc), INGLE_INVALID);
    assert_ok(ingle_merge_reserve(&merger, (ingle_span){200}));
    assert_ok(ingle_merge(&merger, &desc));
    assert_memory_equal(pixels, ((uint8_t[]){0, 200, 201}), 3);
    assert_memory_equal(&merger.palette.colors[200], &own.colors[1], 3 * sizeof red);
}

static void short_room_goes_to_the_colors_that_would_be_missed(void **state) {
    ingle_merger merger = {0};
    assert_ok(ingle_merge_reserve(&merger, (ingle_span){2}));
    ingle_palette own = {{{250, 0, 0, 255}, red, blue}};
    uint8_t pixels[] = {0, 0, 1, 1, 1, 2};
    ingle_merge_desc desc = {{pixels, 6, 1}, &own, .exact = true};
    ingle_merger before = merger;
    assert_int_equal(ingle_merge(&merger, &desc), INGLE_TOO_LARGE);
    assert_memory_equal(&merger.palette, &before.palette, sizeof merger.palette);
    assert_memory_equal(pixels, ((uint8_t[]){0, 0, 1, 1, 1, 2}), 6);

    desc.exact = false;
    assert_ok(ingle_merge(&merger, &desc));
    assert_memory_equal(pixels, ((uint8_t[]){0, 0, 0, 0, 0, 1}), 6);
    assert_int_equal(color_bits(merger.palette.colors[0]), color_bits(red));
    assert_int_equal(color_bits(merger.palette.colors[1]), color_bits(blue));
    assert_int_equal(merger.approximated, 1);
}

static void all_256_colors_fit_and_then_leave_no_key(void **state) {
    ingle_merger merger = {0};
    ingle_palette own, clear = {0};
    uint8_t pixels[256];
    for (int i = 0; i < 256; i++) own.colors[pixels[i] = i] = (ingle_color){i, 1, 2, 255};
    assert_ok(ingle_merge(&merger, &(ingle_merge_desc){{pixels, 16, 16}, &own, .exact = true}));
    assert_memory_equal(&merger.palette, &own, sizeof own);
    assert_int_equal(ingle_merge(&merger, &(ingle_merge_desc){{pixels, 1, 1}, &clear}),
                     INGLE_TOO_LARGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shared_colors_take_one_entry_and_reserved_ones_none),
        cmocka_unit_test(only_the_clear_one_of_two_magentas_becomes_the_key),
        cmocka_unit_test(pinned_range_moves_whole_with_its_unused_and_equal_entries),
        cmocka_unit_test(short_room_goes_to_the_colors_that_would_be_missed),
        cmocka_unit_test(all_256_colors_fit_and_then_leave_no_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
