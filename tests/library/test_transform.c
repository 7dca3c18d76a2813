#include <math.h>
#include <stdlib.h>

#include "check.h"
#include "draw/mapped.h"

static double radians(int angle) {
    return 2 * acos(-1) * angle / INGLE_ONE;
}

static void sines_are_those_of_libm_and_exact_at_quarter_turns(void **state) {
    for (int angle = -INGLE_ONE; angle <= INGLE_ONE; angle++) {
        assert_true(fabs(ingle_sine(angle) - INGLE_ONE * sin(radians(angle))) < 0.51);
        assert_true(fabs(ingle_cosine(angle) - INGLE_ONE * cos(radians(angle))) < 0.51);
    }
    assert_int_equal(ingle_sine(INGLE_ONE / 4), INGLE_ONE);
    assert_int_equal(ingle_sine(INT_MIN), 0);
    assert_int_equal(ingle_cosine(INT_MAX), INGLE_ONE);
}

static void a_mapping_undoes_scaling_and_then_turning(void **state) {
    uint64_t seed = 1;
    for (int round = 0; round < 1000; round++) {
        ingle_transform t = {.pivot_x = 7, .pivot_y = -3};
        t.scale_x = random_between(&seed, INGLE_ONE / 2, 4 * INGLE_ONE);
        t.scale_y = random_between(&seed, INGLE_ONE / 2, 4 * INGLE_ONE);
        t.angle = random_below(&seed, INGLE_ONE);
        int x = random_below(&seed, 100), y = random_below(&seed, 100);
        ingle_mapping m = ingle_transform_mapping(t, 20, 30);
        double u = (double)(m.u + (int64_t)x * m.ux + (int64_t)y * m.uy) / INGLE_ONE;
        double v = (double)(m.v + (int64_t)x * m.vx + (int64_t)y * m.vy) / INGLE_ONE;
        double across = (u - 7) * t.scale_x / INGLE_ONE, down = (v + 3) * t.scale_y / INGLE_ONE;
        double sine = sin(radians(t.angle)), cosine = cos(radians(t.angle));
        assert_true(fabs(27 + across * cosine - down * sine - (x + 0.5)) < 0.01);
        assert_true(fabs(27 + across * sine + down * cosine - (y + 0.5)) < 0.01);
    }
}

static void moving_a_picture_moves_its_mapping_and_no_more(void **state) {
    ingle_transform t = {12345, 234567, 4321, INGLE_MAX_WORLD, -9};
    ingle_mapping home = ingle_transform_mapping(t, 0, 0);
    ingle_mapping away = ingle_transform_mapping(t, INT_MAX, INT_MIN);
    assert_int_equal(away.u + (int64_t)INT_MAX * away.ux + (int64_t)INT_MIN * away.uy, home.u);
    assert_int_equal(away.v + (int64_t)INT_MAX * away.vx + (int64_t)INT_MIN * away.vy, home.v);
}

static void scales_out_of_range_are_brought_within_it(void **state) {
    ingle_mapping m = ingle_transform_mapping((ingle_transform){-5, INT_MAX}, 0, 0);
    assert_int_equal(m.ux, 256 * INGLE_ONE);
    assert_int_equal(m.vy, INGLE_ONE / 256);
}

static void a_picture_that_repeats_is_sampled_modulo_its_size(void **state) {
    uint64_t seed = 2;
    ingle_surface source = random_surface(&seed, 13, 7);
    for (int round = 0; round < 600; round++) {
        uint8_t row[70] = {0};
        int most = round % 2 ? 3 * INGLE_ONE : INT_MAX / 2;
        mapped_picture p = {source, .wrap_x = round % 3 != 0, .wrap_y = round % 3 != 1};
        p.mapping.u = random_between(&seed, -most, most);
        p.mapping.v = random_between(&seed, -most, most);
        p.mapping.ux = random_between(&seed, -most, most);
        p.mapping.vx = random_between(&seed, -most, most);
        ingle_paint_mapped(&(ingle_surface){row, 70, 1}, &p);
        for (int64_t x = 0; x < 70; x++) {
            int64_t u = floor_div(p.mapping.u + x * p.mapping.ux, INGLE_ONE);
            int64_t v = floor_div(p.mapping.v + x * p.mapping.vx, INGLE_ONE);
            bool shows = (p.wrap_x || (u >= 0 && u < 13)) && (p.wrap_y || (v >= 0 && v < 7));
            assert_int_equal(row[x],
                             shows ? ingle_surface_row(source, wrap(v, 7))[wrap(u, 13)] : 0);
        }
    }
    ingle_surface_free(&source);
}

static void a_line_of_the_floor_is_as_far_as_similar_triangles_say(void **state) {
    // 2.5 lines down, from 10 high, a column is 4 wide, and a focus of 100 puts it 400 away.
    ingle_eye eye = {50 * INGLE_ONE, 900 * INGLE_ONE, 10 * INGLE_ONE, .center = 100};
    ingle_line_mapping lines[3];
    ingle_floor_mappings(&eye, lines, 3);
    assert_memory_equal(
        &lines[2], (&(ingle_line_mapping){-350 * INGLE_ONE, 500 * INGLE_ONE, 4 * INGLE_ONE, 0}),
        sizeof *lines);
    eye.angle = INGLE_ONE / 4;
    ingle_floor_mappings(&eye, lines, 3);
    assert_memory_equal(&lines[2],
                        (&(ingle_line_mapping){450 * INGLE_ONE, 500 * INGLE_ONE, 0, 4 * INGLE_ONE}),
                        sizeof *lines);
    int column, line, scale;
    assert_true(ingle_floor_project(&eye, 450, 940, &column, &line, &scale));
    assert_int_equal(column, 110);
    assert_int_equal(line, 2);
    assert_int_equal(scale, INGLE_ONE / 4);
    assert_false(ingle_floor_project(&eye, 49, 900, &column, &line, &scale));
    assert_false(ingle_floor_project(&eye, 30000, 900, &column, &line, &scale));
}

static void a_point_is_projected_to_where_the_floor_shows_it(void **state) {
    ingle_line_mapping lines[60];
    for (int angle = 0; angle < INGLE_ONE; angle += 999) {
        ingle_eye eye = {1234567, -7654321, 300 * INGLE_ONE, angle, 160, 200};
        ingle_floor_mappings(&eye, lines, 60);
        for (int y = 5; y < 60; y += 9) {
            int64_t x = 5 * y, u = lines[y].u + x * lines[y].ux, v = lines[y].v + x * lines[y].vx;
            int column, line, scale;
            assert_true(ingle_floor_project(&eye, floor_div(u, INGLE_ONE), floor_div(v, INGLE_ONE),
                                            &column, &line, &scale));
            assert_int_equal(column, x);
            assert_int_equal(line, y);
        }
    }
}

static void any_eye_gives_mappings_within_the_world(void **state) {
    for (int i = 0; i < 64; i++) {
        int far = i & 1 ? INT_MAX : INT_MIN, scale = INGLE_ONE;
        ingle_eye eye = {i & 2 ? INT64_MAX : INT64_MIN,
                         i & 4 ? INT64_MAX : 0,
                         i & 8 ? INT_MAX : INT_MIN,
                         i * 5000,
                         i & 16 ? far : 0,
                         i & 32 ? far : 0};
        ingle_line_mapping line;
        ingle_floor_mappings(&eye, &line, 1);
        assert_true(llabs(line.u) <= (int64_t)INGLE_MAX_WORLD * INGLE_ONE);
        assert_true(llabs(line.v) <= (int64_t)INGLE_MAX_WORLD * INGLE_ONE);
        ingle_floor_project(&eye, far, far, NULL, NULL, &scale);
        assert_in_range(scale, INGLE_MIN_SCALE, INGLE_MAX_SCALE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_are_those_of_libm_and_exact_at_quarter_turns),
        cmocka_unit_test(a_mapping_undoes_scaling_and_then_turning),
        cmocka_unit_test(moving_a_picture_moves_its_mapping_and_no_more),
        cmocka_unit_test(scales_out_of_range_are_brought_within_it),
        cmocka_unit_test(a_picture_that_repeats_is_sampled_modulo_its_size),
        cmocka_unit_test(a_line_of_the_floor_is_as_far_as_similar_triangles_say),
        cmocka_unit_test(a_point_is_projected_to_where_the_floor_shows_it),
        cmocka_unit_test(any_eye_gives_mappings_within_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
