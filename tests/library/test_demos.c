// What the demos do with input, and when memory runs out.

#include "clock.h"
#include "demos.h"
#include "faults.h"
#include "numbers.h"

static ingle_source *make(demo_creator *create) {
    ingle_source *source;
    assert_ok(create(&(demo_options){.time_of_day = CLOCK(12, 0)}, &source));
    return source;
}

static bool key(ingle_source *source, ingle_event_type type, int which) {
    return ingle_source_event(source, &(ingle_event){.type = type, .key = which});
}

/// The plane is the last sprite to be drawn.
static ingle_quad plane_at(ingle_source *scroller, int milliseconds) {
    ingle_frame frame;
    ingle_scene *scene;
    ingle_view view;
    assert_ok(
        scroller->ops->pose(scroller, milliseconds * INGLE_MILLISECOND, &frame, &scene, NULL));
    assert_ok(ingle_scene_view(scene, 1, &view, NULL));
    return view.quads[view.quad_count - 1];
}

static void plane_flies_itself_until_it_is_steered(void **state) {
    ingle_source *scroller = make(scroller_create);
    ingle_quad first = plane_at(scroller, 0), later = plane_at(scroller, 2000);
    assert_int_not_equal(first.y, later.y);
    assert_false(key(scroller, INGLE_EVENT_KEY_DOWN, 'q'));
    assert_true(key(scroller, INGLE_EVENT_KEY_DOWN, INGLE_KEY_RIGHT));
    assert_int_equal(plane_at(scroller, 2000).x, later.x);
    assert_int_equal(plane_at(scroller, 9000).y, later.y);
    ingle_source_destroy(scroller);
}

static void repeated_presses_steer_without_any_release(void **state) {
    ingle_source *scroller = make(scroller_create);
    int start = plane_at(scroller, 0).x;
    for (int time = 0; time <= 500; time += 50) {
        plane_at(scroller, time);
        key(scroller, INGLE_EVENT_KEY_DOWN, INGLE_KEY_RIGHT);
    }
    // 120 pixels a second, for half a second and the last press's quarter.
    assert_int_equal(plane_at(scroller, 5000).x, start + 90);
    ingle_source_destroy(scroller);
}

static void held_keys_steer_until_released_and_within_the_screen(void **state) {
    ingle_source *scroller = make(scroller_create);
    int start = plane_at(scroller, 0).x;
    key(scroller, INGLE_EVENT_KEY_UP, INGLE_KEY_ENTER);
    key(scroller, INGLE_EVENT_KEY_DOWN, INGLE_KEY_RIGHT);
    key(scroller, INGLE_EVENT_KEY_DOWN, INGLE_KEY_UP);
    plane_at(scroller, 1000);
    key(scroller, INGLE_EVENT_KEY_UP, INGLE_KEY_RIGHT);
    ingle_quad last = plane_at(scroller, 60000);
    assert_int_equal(last.x, start + 120);
    assert_int_equal(last.y, 0);
    ingle_source_destroy(scroller);
}

static void outlines_mark_the_damage_and_leave_no_trace(void **state) {
    ingle_source *plain = make(tower_create), *outlined = make(tower_create);
    frame_at(plain, 0);
    frame_at(outlined, 0);
    assert_true(key(outlined, INGLE_EVENT_KEY_DOWN, 'd'));
    assert_null(outlined->ops->pose);
    ingle_frame expected = frame_at(plain, 20 * INGLE_MILLISECOND),
                marked = frame_at(outlined, 20 * INGLE_MILLISECOND);
    assert_true(expected.damage->rect_count > 0);
    ingle_index_set drawn = ingle_surface_indices(expected.surface);
    for (int i = 0; i < expected.damage->rect_count; i++) {
        ingle_rect box = expected.damage->rects[i];
        uint8_t corner = ingle_surface_row(marked.surface, box.y)[box.x + box.width - 1];
        assert_false(ingle_index_set_has(&drawn, corner));
        assert_int_equal(marked.palette->colors[corner].a, 255);
    }
    key(outlined, INGLE_EVENT_KEY_DOWN, 'd');
    ingle_frame clean = frame_at(outlined, 40 * INGLE_MILLISECOND);
    assert_null(clean.damage);
    assert_surfaces_equal(clean.surface, frame_at(plain, 40 * INGLE_MILLISECOND).surface);
    ingle_source_destroy(plain);
    ingle_source_destroy(outlined);
}

static void effects_depend_on_no_earlier_frame(void **state) {
    demo_creator *const creators[] = {road_create, grotto_create};
    static const int tenths[] = {217, 3, 144, 145, 95, 319, 0};
    for (int i = 0; i < COUNT_OF(creators); i++) {
        ingle_source *used = make(creators[i]);
        for (int j = 0; j < COUNT_OF(tenths); j++) {
            ingle_source *fresh = make(creators[i]);
            ingle_time time = tenths[j] * INGLE_SECOND / 10;
            ingle_frame expected = frame_at(fresh, time), found = frame_at(used, time);
            assert_surfaces_equal(found.surface, expected.surface);
            assert_true(expected.bands.count > 0);
            assert_int_equal(found.bands.count, expected.bands.count);
            assert_memory_equal(found.bands.items, expected.bands.items,
                                (size_t)found.bands.count * sizeof(ingle_band));
            ingle_source_destroy(fresh);
        }
        ingle_source_destroy(used);
    }
}

static ingle_status show_a_frame(void *context, ingle_report *report) {
    const demo *which = context;
    ingle_source *source;
    ingle_frame frame;
    ingle_status status = which->create(&(demo_options){.report = report}, &source);
    if (status) return status;
    key(source, INGLE_EVENT_KEY_DOWN, 'd');
    status = ingle_source_frame(source, 0, &frame, report);
    ingle_source_destroy(source);
    return status;
}

static void every_demo_survives_each_failed_allocation(void **state) {
    for (const demo *each = demos; each->name; each++)
        fail_each_allocation(each->name, show_a_frame, (void *)each);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plane_flies_itself_until_it_is_steered),
        cmocka_unit_test(repeated_presses_steer_without_any_release),
        cmocka_unit_test(held_keys_steer_until_released_and_within_the_screen),
        cmocka_unit_test(outlines_mark_the_damage_and_leave_no_trace),
        cmocka_unit_test(effects_depend_on_no_earlier_frame),
        cmocka_unit_test(every_demo_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
