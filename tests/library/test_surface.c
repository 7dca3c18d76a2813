#include "check.h"

static void assert_rect(ingle_rect actual, ingle_rect expected) {
    assert_memory_equal(&actual, &expected, sizeof actual);
}

static void rectangles_meet_and_join_without_overflow(void **state) {
    ingle_rect a = {-2, 1, 5, 4}, b = {1, 3, INT_MAX, INT_MAX}, far = {INT_MIN, 0, 1, 1};
    assert_rect(ingle_rect_intersect(a, b), (ingle_rect){1, 3, 2, 2});
    assert_rect(ingle_rect_intersect(a, far), (ingle_rect){0});
    assert_rect(ingle_rect_union(a, (ingle_rect){4, 0, 1, 1}), (ingle_rect){-2, 0, 7, 5});
    assert_rect(ingle_rect_union((ingle_rect){50, 50, 0, 9}, a), a);
    assert_rect(ingle_rect_union(a, far), (ingle_rect){INT_MIN, 0, INT_MAX, 5});
}

static void sizes_are_checked_before_allocating(void **state) {
    ingle_surface surface;
    assert_int_equal(ingle_surface_alloc(0, 5, &surface, NULL), INGLE_INVALID);
    assert_int_equal(ingle_surface_alloc(5, INGLE_MAX_SIDE + 1, &surface, NULL), INGLE_TOO_LARGE);
    assert_null(surface.pixels);
}

static void assert_stretches(uint64_t *seed, int from_width, int to_width) {
    ingle_surface source = random_surface(seed, from_width, random_between(seed, 1, 5));
    ingle_surface target = random_surface(seed, to_width, random_between(seed, 1, 7));
    ingle_surface_stretch(target, source);
    for (int y = 0; y < target.height; y++) {
        const uint8_t *from =
            ingle_surface_row(source, (2 * y + 1) * source.height / (2 * target.height));
        for (int x = 0; x < to_width; x++)
            assert_int_equal(ingle_surface_row(target, y)[x],
                             from[(2 * x + 1) * from_width / (2 * to_width)]);
    }
    ingle_surface_free(&source);
    ingle_surface_free(&target);
}

static void a_stretched_pixel_takes_the_index_under_its_centre(void **state) {
    uint64_t seed = 1;
    for (int from = 1; from <= 40; from++)
        for (int to = 1; to <= 100; to++) assert_stretches(&seed, from, to);
    for (int round = 0; round < 30; round++) {
        int from = random_between(&seed, 1, INGLE_MAX_SIDE);
        assert_stretches(&seed, from, round % 5 ? random_between(&seed, 1, INGLE_MAX_SIDE) : from);
    }
}

static void the_index_set_holds_what_the_view_holds(void **state) {
    uint64_t seed = 2;
    for (int round = 0; round < 400; round++) {
        ingle_surface whole = random_surface(&seed, 90, 70);
        int keep = random_below(&seed, 256), width = round % 3 ? random_between(&seed, 0, 80) : 16;
        for (int i = 0; i < 90 * 70; i++) whole.pixels[i] &= i % 997 ? keep : 255;
        ingle_surface view =
            ingle_surface_crop(whole, (ingle_rect){3, 2, width, random_between(&seed, 1, 60)});
        ingle_index_set expected = {0}, actual = ingle_surface_indices(view);
        for (int y = 0; y < view.height; y++)
            for (int x = 0; x < view.width; x++)
                ingle_index_set_add(&expected, ingle_surface_row(view, y)[x]);
        assert_memory_equal(&actual, &expected, sizeof actual);
        ingle_surface_free(&whole);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_meet_and_join_without_overflow),
        cmocka_unit_test(sizes_are_checked_before_allocating),
        cmocka_unit_test(a_stretched_pixel_takes_the_index_under_its_centre),
        cmocka_unit_test(the_index_set_holds_what_the_view_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
