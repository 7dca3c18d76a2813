// Where a frame goes in a window, and when.

#include "check.h"
#include "display/window/pacer.h"
#include "display/window/view.h"

static void assert_fit(frame_shape shape, int width, int height, view_fit fit,
                       ingle_rect expected) {
    ingle_rect picture = ingle_view_fit(shape, width, height, fit).picture;
    assert_int_equal(picture.x, expected.x);
    assert_int_equal(picture.y, expected.y);
    assert_int_equal(picture.width, expected.width);
    assert_int_equal(picture.height, expected.height);
}

static const frame_shape square = {320, 200, {1, 1}}, vga = {320, 200, {5, 6}};

static void a_frame_takes_the_largest_whole_scale_and_the_centre(void **state) {
    assert_fit(square, 1920, 1080, FIT_WHOLE, (ingle_rect){160, 40, 1600, 1000});
    assert_fit(square, 639, 1000, FIT_WHOLE, (ingle_rect){159, 400, 320, 200});
    assert_fit(square, 1920, 1080, FIT_SMOOTH, (ingle_rect){96, 0, 1728, 1080});
}

static void pixels_of_5_to_6_make_320_by_200_fill_4_to_3(void **state) {
    assert_fit(vga, 640, 480, FIT_WHOLE, (ingle_rect){0, 0, 640, 480});
    assert_fit(vga, 1600, 1200, FIT_WHOLE, (ingle_rect){0, 0, 1600, 1200});
    assert_fit(vga, 1920, 1080, FIT_WHOLE, (ingle_rect){320, 60, 1280, 960});
    assert_fit((frame_shape){160, 200, {2, 1}}, 1000, 700, FIT_WHOLE,
               (ingle_rect){20, 50, 960, 600});
}

static void a_frame_larger_than_the_window_is_reduced_to_fit(void **state) {
    assert_fit(square, 160, 300, FIT_WHOLE, (ingle_rect){0, 100, 160, 100});
    assert_fit((frame_shape){16384, 1, {1, 1}}, 100, 51, FIT_WHOLE, (ingle_rect){0, 25, 100, 1});
    assert_true(ingle_view_fit(square, 319, 200, FIT_WHOLE).smooth);
    assert_false(ingle_view_fit(square, 320, 200, FIT_WHOLE).smooth);
}

static void a_sharp_frame_fills_the_window_from_the_next_whole_multiples(void **state) {
    assert_fit(vga, 1920, 1080, FIT_SHARP, (ingle_rect){240, 0, 1440, 1080});
    view where = ingle_view_fit(vga, 1920, 1080, FIT_SHARP);  // 4.5 by 5.4 times
    assert_true(where.sharp && !where.smooth && where.across == 5 && where.down == 6);
    where = ingle_view_fit(vga, 1600, 1200, FIT_SHARP);
    assert_false(where.sharp || where.smooth);
    where = ingle_view_fit(square, 160, 100, FIT_SHARP);
    assert_true(where.smooth && !where.sharp);
}

static void no_frame_overflows_its_window(void **state) {
    uint64_t seed = 1;
    for (int i = 0; i < 100000; i++) {
        frame_shape shape = {random_between(&seed, 1, 99),
                             random_between(&seed, 1, 99),
                             {random_between(&seed, 1, 16), random_between(&seed, 1, 16)}};
        int width = random_between(&seed, 1, 400), height = random_between(&seed, 1, 400);
        ingle_rect picture = ingle_view_fit(shape, width, height, FIT_WHOLE).picture;
        assert_in_range(picture.width, 1, width);
        assert_in_range(picture.height, 1, height);
    }
}

/// Presents `frames` on a display whose swap returns at the next multiple of `refresh`, after a
/// millisecond's drawing each. Gives how many were shown.
static int present(pacer *pace, ingle_time *now, int frames, ingle_time refresh) {
    int shown = 0;
    for (int i = 0; i < frames; i++) {
        ingle_time wait;
        *now += INGLE_MILLISECOND;
        if (!ingle_pacer_next(pace, *now, &wait)) continue;
        *now = ((*now + wait) / refresh + 1) * refresh;
        shown++;
    }
    return shown;
}

static void a_loop_keeps_70_hz_for_an_hour_on_any_display(void **state) {
    static const int displays[] = {30, 60, 144};
    for (int i = 0; i < 3; i++) {
        pacer pace = {.rate = {70, 1}};
        ingle_time now = 0;
        int shown = present(&pace, &now, 70 * 3600, INGLE_SECOND / displays[i]);
        assert_in_range(now / INGLE_MILLISECOND, 3600000 - 50, 3600000 + 50);
        int most = (displays[i] < 70 ? displays[i] : 70) * 3600;
        assert_in_range(shown, most - 2, most + 2);
    }
}

static void a_loop_does_not_rush_after_a_stall(void **state) {
    pacer pace = {.rate = {70, 1}};
    ingle_time now = 0;
    present(&pace, &now, 70, 1);
    now = 10 * INGLE_SECOND;
    assert_int_equal(present(&pace, &now, 71, 1), 71);
    assert_int_equal(now / INGLE_MILLISECOND, 11001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_takes_the_largest_whole_scale_and_the_centre),
        cmocka_unit_test(pixels_of_5_to_6_make_320_by_200_fill_4_to_3),
        cmocka_unit_test(a_frame_larger_than_the_window_is_reduced_to_fit),
        cmocka_unit_test(a_sharp_frame_fills_the_window_from_the_next_whole_multiples),
        cmocka_unit_test(no_frame_overflows_its_window),
        cmocka_unit_test(a_loop_keeps_70_hz_for_an_hour_on_any_display),
        cmocka_unit_test(a_loop_does_not_rush_after_a_stall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
