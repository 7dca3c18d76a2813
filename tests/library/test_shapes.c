#include <stdlib.h>
#include <string.h>

#include "check.h"

/// A blank screen of 7x4, as text.
#define BLANK "............................"

static void a_rectangle_is_clipped_to_the_target(void **state) {
    uint8_t text[] = BLANK;
    ingle_surface screen = {text, 7, 4};
    ingle_fill(screen, (ingle_rect){-2, -1, 4, 3}, 'a');
    ingle_fill(screen, (ingle_rect){5, 3, INT_MAX, INT_MAX}, 'b');
    ingle_fill(screen, (ingle_rect){INT_MIN, 0, INT_MAX, 4}, 'c');
    ingle_fill(screen, (ingle_rect){4, 1, -2, 1}, 'd');
    assert_string_equal((char *)text, "aa....."
                                      "aa....."
                                      "......."
                                      ".....bb");
}

static void a_line_takes_the_nearest_pixels_and_both_ends(void **state) {
    uint8_t text[] = BLANK;
    ingle_surface screen = {text, 7, 4};
    ingle_line(screen, 0, 0, 6, 2, 'a');
    ingle_line(screen, 0, 3, 0, 3, 'b');
    ingle_line(screen, 3, 3, 3, 2, 'c');
    assert_string_equal((char *)text, "aa....."
                                      "..aaa.."
                                      "...c.aa"
                                      "b..c...");
}

static void a_line_may_span_every_int(void **state) {
    uint8_t text[] = BLANK;
    ingle_surface screen = {text, 7, 4};
    ingle_line(screen, INT_MIN, 3, INT_MAX, 3, 'a');
    ingle_line(screen, INT_MAX, INT_MAX, INT_MIN, INT_MIN, 'b');
    ingle_line(screen, 4, INT_MIN, 6, INT_MAX, 'c');
    ingle_line(screen, INT_MIN, INT_MIN, INT_MAX, INT_MIN, 'd');
    assert_string_equal((char *)text, "b....c."
                                      ".b...c."
                                      "..b..c."
                                      "aaabaca");
}

/// Requires one pixel for each step along the longer axis, within half a pixel of the line.
static void assert_nearest(ingle_surface screen, const int ends[4]) {
    int dx = ends[2] - ends[0], dy = ends[3] - ends[1], run = abs(dx) > abs(dy) ? abs(dx) : abs(dy),
        count = 0;
    for (int y = 0; y < screen.height; y++) {
        for (int x = 0; x < screen.width; x++) {
            if (!ingle_surface_row(screen, y)[x]) continue;
            assert_true(2 * abs((x - ends[0]) * dy - (y - ends[1]) * dx) <= run);
            count++;
        }
    }
    assert_int_equal(count, run + 1);
}

static void neither_clipping_nor_direction_moves_a_pixel(void **state) {
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        uint8_t whole[40 * 40] = {0}, part[13 * 11] = {0};
        int ends[4];
        for (int i = 0; i < 4; i++) ends[i] = random_below(&seed, 40);
        ingle_surface screen = {whole, 40, 40}, window = {part, 13, 11};
        ingle_line(screen, ends[0], ends[1], ends[2], ends[3], 1);
        assert_nearest(screen, ends);
        ingle_line(window, ends[2] - 15, ends[3] - 12, ends[0] - 15, ends[1] - 12, 1);
        assert_surfaces_equal(window, ingle_surface_crop(screen, (ingle_rect){15, 12, 13, 11}));
    }
}

static void an_invalid_target_is_left_alone(void **state) {
    uint8_t text[] = BLANK;
    ingle_surface rows_overlap = {text, 7, 4, 3};
    ingle_fill(rows_overlap, (ingle_rect){0, 0, 7, 4}, 'a');
    ingle_line(rows_overlap, 0, 0, 6, 3, 'b');
    assert_string_equal((char *)text, BLANK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rectangle_is_clipped_to_the_target),
        cmocka_unit_test(a_line_takes_the_nearest_pixels_and_both_ends),
        cmocka_unit_test(a_line_may_span_every_int),
        cmocka_unit_test(neither_clipping_nor_direction_moves_a_pixel),
        cmocka_unit_test(an_invalid_target_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
