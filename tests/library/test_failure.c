// Calls that take no report can still say why they failed.

#include "check.h"

static void assert_refused(ingle_status status, const char *cause) {
    assert_int_equal(status, INGLE_INVALID);
    assert_string_equal(ingle_last_failure(), cause);
}

static void each_refusal_names_its_own_cause(void **state) {
    assert_string_equal(ingle_last_failure(), "");
    ingle_scene *scene;
    assert_ok(ingle_scene_create(&(ingle_scene_desc){.width = 8, .height = 8}, &scene));
    assert_refused(ingle_scene_move_sprite(scene, 1, 0, 0), "no sprite has that id");
    assert_refused(ingle_scene_set_camera(scene, 2, (ingle_camera){0}), "no viewport has that id");
    assert_refused(ingle_scene_set_viewport(scene, 1, &(ingle_viewport){.rect = {0, 0, -1, 1}}),
                   "a viewport's rectangle is out of range");
    assert_refused(ingle_merge_reserve(&(ingle_merger){0}, (ingle_span){250, 7}),
                   "the span lies outside the palette");
    ingle_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_refusal_names_its_own_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
