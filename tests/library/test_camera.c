// Viewports, their cameras, and steering them.

#include "scenes.h"

static ingle_camera camera_of(const ingle_scene *scene, int viewport) {
    return ingle_scene_viewport(scene, viewport).camera;
}

static bool steer(ingle_scene *scene, ingle_event event) {
    return ingle_scene_steer(scene, &event);
}

static void each_column_shows_the_world_under_its_centre(void **state) {
    ingle_scene *scene = new_scene(6, 1, 0);
    ingle_view view;
    assert_ok(ingle_scene_set_camera(scene, 1, (ingle_camera){.zoom = INGLE_ONE * 5 / 4}));
    assert_ok(ingle_scene_view(scene, 1, &view, NULL));
    // 0.4, 1.2, 2.0, 2.8, 3.6 and 4.4
    assert_memory_equal(view.columns, ((int[]){0, 1, 2, 2, 3, 4}), 6 * sizeof(int));
    assert_int_equal(view.width, 5);
    ingle_scene_destroy(scene);
}

static void camera_stays_within_its_bounds_or_centres_them(void **state) {
    ingle_scene *scene = new_scene(100, 100, 0);
    ingle_viewport viewport = {.camera = {900 * INGLE_ONE, 900 * INGLE_ONE},
                               .bounds = {10, 10, 300, 60}};
    assert_ok(ingle_scene_set_viewport(scene, 1, &viewport));
    assert_int_equal(camera_of(scene, 1).x, 210 * INGLE_ONE);
    assert_int_equal(camera_of(scene, 1).y, -10 * INGLE_ONE);
    ingle_scene_destroy(scene);
}

static void zoom_is_kept_high_enough_for_the_canvas(void **state) {
    ingle_scene *scene = new_scene(8192, 1, 0);
    assert_ok(ingle_scene_set_camera(scene, 1, (ingle_camera){.zoom = 1}));
    ingle_view view;
    assert_ok(ingle_scene_view(scene, 1, &view, NULL));
    assert_in_range(view.width, INGLE_MAX_SIDE - 1, INGLE_MAX_SIDE);
    ingle_scene_destroy(scene);
}

static void drag_keeps_the_world_under_the_pointer(void **state) {
    ingle_scene *scene = new_scene(100, 100, 0);
    int inset;
    assert_ok(ingle_scene_add_viewport(
        scene, &(ingle_viewport){.rect = {50, 50, 40, 40}, .camera.zoom = 2 * INGLE_ONE}, &inset,
        NULL));
    assert_false(steer(scene, (ingle_event){INGLE_EVENT_POINTER_MOVE, .x = 60, .y = 60}));
    assert_true(
        steer(scene, (ingle_event){INGLE_EVENT_POINTER_DOWN, .x = 60, .y = 60, .buttons = 1}));
    assert_true(
        steer(scene, (ingle_event){INGLE_EVENT_POINTER_MOVE, .x = 40, .y = 66, .buttons = 1}));
    assert_true(steer(scene, (ingle_event){INGLE_EVENT_POINTER_UP, .x = 30, .y = 66}));
    assert_false(steer(scene, (ingle_event){INGLE_EVENT_POINTER_MOVE, .x = 0, .y = 0}));
    assert_int_equal(camera_of(scene, inset).x, 15 * INGLE_ONE);
    assert_int_equal(camera_of(scene, inset).y, -3 * INGLE_ONE);
    assert_int_equal(camera_of(scene, 1).x, 0);
    ingle_scene_destroy(scene);
}

static void wheel_zooms_about_the_pointer_and_out_only_until_all_shows(void **state) {
    ingle_scene *scene = new_scene(100, 100, 0);
    assert_ok(ingle_scene_set_viewport(scene, 1, &(ingle_viewport){.bounds = {0, 0, 250, 250}}));
    assert_true(steer(scene, (ingle_event){INGLE_EVENT_WHEEL, .x = 70, .y = 31, .steps = 3}));
    assert_int_equal(camera_of(scene, 1).zoom, 3 * INGLE_ONE);
    int x, y;
    assert_int_equal(ingle_scene_locate(scene, 70, 31, &x, &y), 1);
    assert_int_equal(x, 70);
    assert_int_equal(y, 31);
    assert_true(steer(scene, (ingle_event){INGLE_EVENT_WHEEL, .steps = INT_MIN}));
    assert_int_equal(camera_of(scene, 1).zoom, INGLE_ONE / 3);
    ingle_scene_destroy(scene);
}

static void keys_pan_and_zoom_and_others_are_left(void **state) {
    ingle_scene *scene = new_scene(320, 160, 0);
    assert_true(steer(scene, (ingle_event){INGLE_EVENT_KEY_DOWN, INGLE_KEY_RIGHT}));
    assert_true(steer(scene, (ingle_event){INGLE_EVENT_KEY_DOWN, INGLE_KEY_UP}));
    assert_int_equal(camera_of(scene, 1).x, 10 * INGLE_ONE);
    assert_int_equal(camera_of(scene, 1).y, -10 * INGLE_ONE);
    assert_true(steer(scene, (ingle_event){INGLE_EVENT_KEY_DOWN, '+'}));
    assert_int_equal(camera_of(scene, 1).zoom, INGLE_ONE * 3 / 2);
    assert_false(steer(scene, (ingle_event){INGLE_EVENT_KEY_DOWN, 'q'}));
    assert_false(steer(scene, (ingle_event){INGLE_EVENT_KEY_UP, INGLE_KEY_UP}));
    ingle_scene_destroy(scene);
}

static void viewports_past_the_limit_are_refused(void **state) {
    ingle_scene *scene = new_scene(8, 8, 0);
    for (int id = 2; id <= INGLE_MAX_VIEWPORTS; id++)
        assert_ok(ingle_scene_add_viewport(scene, &(ingle_viewport){0}, NULL, NULL));
    assert_int_equal(ingle_scene_add_viewport(scene, &(ingle_viewport){0}, NULL, NULL),
                     INGLE_TOO_LARGE);
    assert_int_equal(ingle_scene_set_viewport(scene, 1, &(ingle_viewport){{0, 0, -1, 4}}),
                     INGLE_INVALID);
    ingle_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_column_shows_the_world_under_its_centre),
        cmocka_unit_test(camera_stays_within_its_bounds_or_centres_them),
        cmocka_unit_test(zoom_is_kept_high_enough_for_the_canvas),
        cmocka_unit_test(drag_keeps_the_world_under_the_pointer),
        cmocka_unit_test(wheel_zooms_about_the_pointer_and_out_only_until_all_shows),
        cmocka_unit_test(keys_pan_and_zoom_and_others_are_left),
        cmocka_unit_test(viewports_past_the_limit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
