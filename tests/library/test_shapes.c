#include <stdlib.h>
#include <string.h>

#include "faults.h"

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

static void small_shapes_are_as_drawn_by_hand(void **state) {
    uint8_t text[] = BLANK BLANK;
    ingle_surface screen = {text, 7, 8};
    ingle_circle(screen, 2, 2, 2, 'a');
    ingle_circle(screen, 2, 2, 0, 'b');
    ingle_circle(screen, 6, 0, -1, 'c');
    ingle_rectangle(screen, (ingle_rect){4, 5, 9, 3}, 'd');
    ingle_polygon(screen, (ingle_point[]){{0, 5}, {2, 7}, {0, 7}}, 3, 'e');
    assert_string_equal((char *)text, ".aaa..."
                                      "a...a.."
                                      "a.b.a.."
                                      "a...a.."
                                      ".aaa..."
                                      "e...ddd"
                                      "ee..d.."
                                      "eee.ddd");
}

static bool in_figure(ingle_rect rect, bool round, int x, int y) {
    int64_t w = rect.width, h = rect.height;
    int64_t dx = abs(2 * (x - rect.x) + 1 - rect.width),
            dy = abs(2 * (y - rect.y) + 1 - rect.height);
    if (dx >= w || dy >= h) return false;
    return !round || dx <= 1 || dy <= 1 || dx * dx * h * h + dy * dy * w * w <= w * w * h * h;
}

static void figures_hold_the_pixels_of_their_definition_however_clipped(void **state) {
    uint64_t seed = 2;
    for (int round = 0; round < 3000; round++) {
        uint8_t filled[20 * 17] = {0}, outlined[20 * 17] = {0};
        ingle_surface area = {filled, 20, 17}, edge = {outlined, 20, 17};
        ingle_rect rect = {random_between(&seed, -15, 20), random_between(&seed, -15, 20),
                           random_between(&seed, -1, 35), random_between(&seed, -1, 35)};
        int kind = round % 3, radius = rect.width / 2;
        if (kind == 2) {
            rect.width = rect.height = 2 * radius + 1;
            ingle_fill_circle(area, rect.x + radius, rect.y + radius, radius, 1);
            ingle_circle(edge, rect.x + radius, rect.y + radius, radius, 1);
        } else {
            (kind ? ingle_fill_ellipse : ingle_fill)(area, rect, 1);
            (kind ? ingle_ellipse : ingle_rectangle)(edge, rect, 1);
        }
        for (int i = 0; i < 20 * 17; i++) {
            int x = i % 20, y = i / 20;
            bool buried = in_figure(rect, kind, x - 1, y) && in_figure(rect, kind, x + 1, y) &&
                          in_figure(rect, kind, x, y - 1) && in_figure(rect, kind, x, y + 1);
            assert_int_equal(filled[i], in_figure(rect, kind, x, y));
            assert_int_equal(outlined[i], filled[i] && !buried);
        }
    }
}

static void shapes_may_span_every_int(void **state) {
    uint8_t text[] = BLANK;
    ingle_surface screen = {text, 7, 4};
    ingle_fill_polygon(screen,
                       (ingle_point[]){{INT_MIN, INT_MIN}, {INT_MAX, INT_MAX}, {INT_MAX, INT_MIN}},
                       3, 'a');
    ingle_circle(screen, 0, 0, INT_MAX, 'b');
    ingle_ellipse(screen, (ingle_rect){INT_MAX, INT_MIN, INT_MAX, INT_MAX}, 'b');
    assert_string_equal((char *)text, "aaaaaaa"
                                      ".aaaaaa"
                                      "..aaaaa"
                                      "...aaaa");
    // The pixel (3, 2) is on this circle, by Pythagoras, so it holds those with 3 dx + 4 dy < 2.5.
    int unit = 400000000;
    ingle_fill_circle(screen, 3 - 3 * unit, 2 - 4 * unit, 5 * unit, 'c');
    assert_string_equal((char *)text, "ccccccc"
                                      "cccccca"
                                      "ccccaaa"
                                      "cccaaaa");
}

static bool in_polygon(const ingle_point *points, int count, int x, int y) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        ingle_point a = points[i], b = points[(i + 1) % count];
        ingle_point top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
        inside ^= top.y <= y && y < bottom.y &&
                  (2 * (x - top.x) + 1) * (bottom.y - top.y) >=
                      (2 * (y - top.y) + 1) * (bottom.x - top.x);
    }
    return inside;
}

static void a_polygon_holds_the_centres_that_are_inside_it(void **state) {
    uint64_t seed = 3;
    for (int round = 0; round < 500; round++) {
        uint8_t pixels[130 * 12] = {0};
        ingle_point points[9];
        int count = round % 10;
        for (int i = 0; i < count; i++)
            points[i] =
                (ingle_point){random_between(&seed, -40, 170), random_between(&seed, -9, 20)};
        ingle_fill_polygon((ingle_surface){pixels, 130, 12}, points, count, 1);
        for (int i = 0; i < 130 * 12; i++)
            assert_int_equal(pixels[i], in_polygon(points, count, i % 130, i / 130));
    }
}

static void neighbouring_polygons_neither_overlap_nor_gap(void **state) {
    static const ingle_point corners[] = {{0, 0}, {8, 0}, {8, 8}, {0, 8}, {0, 0}};
    for (int at = 0; at < 9 * 9; at++) {
        uint8_t pixels[4][64] = {0};
        for (int i = 0; i < 4; i++)
            ingle_fill_polygon((ingle_surface){pixels[i], 8, 8},
                               (ingle_point[]){corners[i], corners[i + 1], {at % 9, at / 9}}, 3, 1);
        for (int i = 0; i < 64; i++)
            assert_int_equal(pixels[0][i] + pixels[1][i] + pixels[2][i] + pixels[3][i], 1);
    }
}

static void flood_fill_reaches_what_spreading_from_side_to_side_does(void **state) {
    enum { SIDE = 16, AREA = SIDE * SIDE };
    uint64_t seed = 4;
    for (int round = 0; round < 300; round++) {
        uint8_t actual[AREA], expected[AREA];
        for (int i = 0; i < AREA; i++) actual[i] = expected[i] = random_below(&seed, 3) == 0;
        int start = random_below(&seed, AREA), old = actual[start];
        expected[start] = 2;
        for (bool spread = true; spread;) {
            spread = false;
            for (int i = 0; i < AREA; i++) {
                bool beside = (i % SIDE && expected[i - 1] == 2) ||
                              ((i + 1) % SIDE && expected[i + 1] == 2) ||
                              (i >= SIDE && expected[i - SIDE] == 2) ||
                              (i + SIDE < AREA && expected[i + SIDE] == 2);
                if (expected[i] != old || !beside) continue;
                expected[i] = 2;
                spread = true;
            }
        }
        ingle_surface screen = {actual, SIDE, SIDE};
        assert_ok(ingle_flood_fill(screen, start % SIDE, start / SIDE, (uint8_t)old));
        assert_ok(ingle_flood_fill(screen, SIDE, -1, 3));
        assert_ok(ingle_flood_fill(screen, start % SIDE, start / SIDE, 2));
        assert_memory_equal(actual, expected, AREA);
    }
}

static ingle_status fill_a_lattice(void *context, ingle_report *report) {
    uint8_t pixels[40 * 40];
    for (int i = 0; i < 40 * 40; i++) pixels[i] = i % 2 && i / 40 % 2;
    ingle_status status = ingle_flood_fill((ingle_surface){pixels, 40, 40}, 0, 0, 2);
    if (status) return ingle_fail(report, status, "%s", ingle_last_failure());
    assert_null(memchr(pixels, 0, sizeof pixels));
    return INGLE_OK;
}

static void flood_fill_says_when_memory_runs_out(void **state) {
    fail_each_allocation("flood fill", fill_a_lattice, NULL);
}

static void an_invalid_target_is_left_alone(void **state) {
    uint8_t text[] = BLANK;
    ingle_surface rows_overlap = {text, 7, 4, 3};
    ingle_fill(rows_overlap, (ingle_rect){0, 0, 7, 4}, 'a');
    ingle_line(rows_overlap, 0, 0, 6, 3, 'b');
    ingle_fill_circle(rows_overlap, 2, 2, 2, 'c');
    ingle_fill_polygon(rows_overlap, (ingle_point[]){{0, 0}, {6, 0}, {0, 3}}, 3, 'd');
    assert_int_equal(ingle_flood_fill(rows_overlap, 0, 0, 'e'), INGLE_INVALID);
    assert_string_equal((char *)text, BLANK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rectangle_is_clipped_to_the_target),
        cmocka_unit_test(a_line_takes_the_nearest_pixels_and_both_ends),
        cmocka_unit_test(a_line_may_span_every_int),
        cmocka_unit_test(neither_clipping_nor_direction_moves_a_pixel),
        cmocka_unit_test(small_shapes_are_as_drawn_by_hand),
        cmocka_unit_test(figures_hold_the_pixels_of_their_definition_however_clipped),
        cmocka_unit_test(shapes_may_span_every_int),
        cmocka_unit_test(a_polygon_holds_the_centres_that_are_inside_it),
        cmocka_unit_test(neighbouring_polygons_neither_overlap_nor_gap),
        cmocka_unit_test(flood_fill_reaches_what_spreading_from_side_to_side_does),
        cmocka_unit_test(flood_fill_says_when_memory_runs_out),
        cmocka_unit_test(an_invalid_target_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
