// Sprites, and what a change costs.

#include "faults.h"
#include "scenes.h"

static void source_rectangle_is_clipped_at_the_edge_and_then_gone(void **state) {
    uint8_t pixels[256];
    for (int i = 0; i < 256; i++) pixels[i] = i;
    ingle_scene *scene = new_scene(12, 12, 0);
    int picture = new_picture(scene, (ingle_art){.surface = {pixels, 16, 16}});
    int id = new_sprite(scene,
                        (ingle_sprite){.picture = picture, .rect = {4, 4, 8, 8}, .x = -3, .y = -2});
    rendering shown = render(scene);
    for (int y = 0; y < 12; y++)
        for (int x = 0; x < 12; x++)
            assert_int_equal(index_at(shown, x, y), x < 5 && y < 6 ? 103 + 16 * y + x : 0);

    assert_ok(ingle_scene_move_sprite(scene, id, -8, 0));
    shown = render(scene);
    for (int i = 0; i < 144; i++) assert_int_equal(index_at(shown, i % 12, i / 12), 0);
    ingle_scene_destroy(scene);
}

static void each_picture_has_its_own_key(void **state) {
    uint8_t pixels[] = {1, 5};
    ingle_scene *scene = new_scene(2, 2, 9);
    for (int y = 0; y < 2; y++) {
        ingle_art art = {.surface = {pixels, 2, 1}, .keyed = true, .key = pixels[y]};
        new_sprite(scene, (ingle_sprite){.picture = new_picture(scene, art), .y = y});
    }
    assert_surfaces_equal(render(scene).frame.surface,
                          (ingle_surface){(uint8_t[]){9, 5, 1, 9}, 2, 2});
    ingle_scene_destroy(scene);
}

static void move_damages_the_old_and_new_place_and_no_more(void **state) {
    ingle_scene *scene = new_scene(100, 100, 0);
    int id =
        new_sprite(scene, (ingle_sprite){.picture = new_block(scene, 10, 20, 7), .x = 27, .y = 9});
    assert_null(render(scene).frame.damage);
    assert_ok(ingle_scene_move_sprite(scene, id, 28, 9));
    rendering shown = render(scene);
    assert_int_equal(shown.frame.damage->rect_count, 1);
    assert_rect_equal(shown.frame.damage->rects[0], (ingle_rect){27, 9, 11, 20});
    // The sprite is opaque, so each of those is written once.
    assert_int_equal(shown.drawn, 11 * 20);
    ingle_scene_destroy(scene);
}

static void palette_change_draws_nothing(void **state) {
    ingle_scene *scene = new_scene(64, 64, 0);
    new_sprite(scene, (ingle_sprite){.picture = new_block(scene, 10, 10, 7)});
    ingle_palette palette = *render(scene).frame.palette;
    uint64_t revision = ingle_scene_summarize(scene).revision;
    palette.colors[7].g = 200;
    ingle_scene_set_palette(scene, &palette);
    rendering shown = render(scene);
    assert_int_equal(shown.drawn, 0);
    assert_int_equal(shown.frame.damage->rect_count, 0);
    assert_memory_equal(&shown.frame.damage->colors, &(ingle_index_set){{1 << 7}}, 32);
    assert_int_equal(shown.frame.palette->colors[7].g, 200);
    assert_int_equal(ingle_scene_summarize(scene).revision, revision);
    ingle_scene_destroy(scene);
}

static void setting_things_to_what_they_are_costs_nothing(void **state) {
    ingle_scene *scene = new_scene(64, 64, 3);
    int picture = new_block(scene, 8, 8, 7);
    ingle_sprite sprite = {.picture = picture, .x = 5};
    int id = new_sprite(scene, sprite);
    assert_ok(ingle_scene_add_sheet(scene, picture, 8, 8, NULL, NULL));
    int layer = new_layer(scene, (ingle_layer_desc){1, 1, 8, 8, (uint32_t[]){1}});
    render(scene);
    uint64_t revision = ingle_scene_summarize(scene).revision;

    sprite.rect = (ingle_rect){0, 0, 8, 8};
    sprite.parallax.x = INGLE_ONE;
    assert_ok(ingle_scene_set_sprite(scene, id, &sprite));
    assert_ok(ingle_scene_move_sprite(scene, id, 5, 0));
    assert_ok(ingle_scene_set_layer(scene, layer, &(ingle_layer){0}));
    assert_ok(ingle_scene_set_cell(scene, layer, 0, 0, 1));
    assert_ok(ingle_scene_set_camera(scene, 1, (ingle_camera){.x = INGLE_ONE / 4}));
    ingle_art art = ingle_scene_picture(scene, picture, NULL);
    assert_ok(ingle_scene_set_picture(scene, picture, &art));
    assert_ok(ingle_scene_resize(scene, 64, 64, NULL));
    ingle_scene_set_background(scene, 3);
    ingle_scene_set_time(scene, INGLE_SECOND);

    rendering shown = render(scene);
    assert_true(ingle_frame_unchanged(&shown.frame));
    assert_int_equal(shown.drawn, 0);
    assert_int_equal(ingle_scene_summarize(scene).revision, revision);
    ingle_scene_destroy(scene);
}

static void crowd_of_walkers_draws_under_15_percent_of_the_screen(void **state) {
    enum { PEOPLE = 400 };
    ingle_scene *scene = new_scene(800, 600, 0);
    new_sprite(scene, (ingle_sprite){.picture = new_block(scene, 800, 600, 1)});
    int room = new_block(scene, 50, 24, 2);
    for (int i = 0; i < 16 * 25; i++)
        new_sprite(scene, (ingle_sprite){.picture = room, .x = i % 16 * 50, .y = i / 16 * 24});
    uint8_t figure[6 * 11] = {3};
    ingle_sprite person = {.picture = new_picture(scene, (ingle_art){{figure, 6, 11}, true, 0})};
    int people[PEOPLE];
    uint64_t seed = 5;
    for (int i = 0; i < PEOPLE; i++) {
        person.x = random_below(&seed, 780);
        person.y = random_below(&seed, 25) * 24 + 12;
        people[i] = new_sprite(scene, person);
    }
    render(scene);
    for (int i = 0; i < PEOPLE; i++) {
        person = ingle_scene_sprite(scene, people[i]);
        assert_ok(ingle_scene_move_sprite(scene, people[i], person.x + 1, person.y));
    }
    assert_in_range(render(scene).drawn, PEOPLE * 6 * 11, 800 * 600 * 15 / 100);
    ingle_scene_destroy(scene);
}

static void pick_sees_through_the_key_and_follows_the_camera(void **state) {
    ingle_scene *scene = new_scene(20, 20, 0);
    int back =
        new_sprite(scene, (ingle_sprite){.picture = new_block(scene, 2, 1, 7), .x = 4, .y = 3});
    int ring = new_picture(scene, (ingle_art){{(uint8_t[]){0, 8}, 2, 1}, true, 0});
    int front =
        new_sprite(scene, (ingle_sprite){.picture = ring, .x = 4, .y = 3, .flip = INGLE_FLIP_X});
    assert_ok(ingle_scene_set_camera(scene, 1, (ingle_camera){INGLE_ONE, 0, 3 * INGLE_ONE}));
    assert_int_equal(ingle_scene_pick(scene, 8, 9), 0);
    assert_int_equal(ingle_scene_pick(scene, 9, 9), front);
    assert_int_equal(ingle_scene_pick(scene, 12, 11), back);
    assert_int_equal(ingle_scene_pick(scene, INT_MAX, INT_MIN), 0);
    ingle_scene_destroy(scene);
}

static void bad_sprites_are_refused_and_change_nothing(void **state) {
    ingle_scene *scene = new_scene(8, 8, 0);
    int picture = new_block(scene, 4, 4, 7), id = new_sprite(scene, (ingle_sprite){picture});
    render(scene);
    const ingle_sprite bad[] = {{.picture = 2},
                                {picture, .rect = {1, 0, 4, 4}},
                                {picture, .rect = {-1, 0, 2, 2}},
                                {picture, .rect = {1, 1, INT_MAX, 1}},
                                {picture, .rect = {1, 1, 0, 0}},
                                {picture, .x = INT_MIN},
                                {picture, .flip = 8},
                                {picture, .remap = 1},
                                {picture, .parallax = {INT_MAX}}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_int_equal(ingle_scene_add_sprite(scene, &bad[i], NULL, NULL), INGLE_INVALID);
        assert_int_equal(ingle_scene_set_sprite(scene, id, &bad[i]), INGLE_INVALID);
    }
    assert_int_equal(ingle_scene_move_sprite(scene, id + 1, 0, 0), INGLE_INVALID);
    assert_int_equal(render(scene).drawn, 0);
    assert_ok(ingle_scene_remove_sprite(scene, id));
    assert_int_equal(ingle_scene_remove_sprite(scene, id), INGLE_INVALID);
    assert_int_equal(ingle_scene_sprite(scene, id).picture, 0);
    ingle_scene_destroy(scene);
}

static void far_corners_of_the_world_overflow_nothing(void **state) {
    ingle_scene *scene = new_scene(8, 8, 0);
    int picture = new_block(scene, 4, 4, 7);
    assert_ok(ingle_scene_add_sheet(scene, picture, 4, 4, NULL, NULL));
    ingle_parallax fast = {256 * INGLE_ONE, -256 * INGLE_ONE};
    new_sprite(scene, (ingle_sprite){picture, .x = -INGLE_MAX_WORLD, .parallax = fast});
    new_layer(scene, (ingle_layer_desc){
                         1, 1, INGLE_MAX_WORLD, INGLE_MAX_WORLD, (uint32_t[]){1},
                         .layer = {.x = INGLE_MAX_WORLD, .wrap_y = true, .parallax = fast}});
    int id =
        new_sprite(scene, (ingle_sprite){picture, .x = INGLE_MAX_WORLD - 1, .y = -INGLE_MAX_WORLD});
    assert_ok(ingle_scene_set_camera(scene, 1, (ingle_camera){INT64_MAX, INT64_MIN}));
    assert_int_equal(index_at(render(scene), 7, 0), 7);
    assert_ok(ingle_scene_set_cell(scene, 1, 0, 0, 0));
    assert_ok(ingle_scene_remove_sprite(scene, id));
    assert_int_equal(index_at(render(scene), 7, 0), 0);
    ingle_scene_destroy(scene);
}

static ingle_status walk_right(ingle_stage *stage, ingle_time time, ingle_report *report) {
    return ingle_scene_move_sprite(stage->scene, 1, (int)(time / INGLE_SECOND), 0);
}

static void stage_draws_and_poses_from_one_function(void **state) {
    static const ingle_source_ops ops = {.frame = ingle_stage_frame, .pose = ingle_stage_pose};
    ingle_stage stage = {{.ops = &ops}, new_scene(8, 1, 0), walk_right};
    new_sprite(stage.scene, (ingle_sprite){new_block(stage.scene, 1, 1, 7)});
    ingle_frame frame = frame_at(&stage.source, 3 * INGLE_SECOND);
    assert_int_equal(frame.surface.pixels[3], 7);
    assert_int_equal(frame.until, 3 * INGLE_SECOND + 1);
    assert_int_equal(stage.source.work.pixels_drawn, 8);

    ingle_scene *posed;
    ingle_view view;
    assert_ok(ops.pose(&stage.source, 5 * INGLE_SECOND, &frame, &posed, NULL));
    assert_ok(ingle_scene_view(posed, 1, &view, NULL));
    assert_null(frame.surface.pixels);
    assert_int_equal(view.quads[0].x, 5);
    assert_int_equal(stage.source.work.pixels_drawn, 8);
    ingle_scene_destroy(stage.scene);
}

static ingle_status furnish(ingle_scene *scene, ingle_report *report) {
    static uint8_t pixels[256] = {[0] = 1, [3] = 2};
    ingle_viewport inset = {.rect = {50, 50, 20, 20}, .camera.zoom = 2 * INGLE_ONE};
    ingle_layer_desc layer = {2, 1, 2, 2, (uint32_t[]){1, 2}, .report = report};
    ingle_status status =
        ingle_scene_add_picture(scene, &(ingle_art){{pixels, 4, 2}}, NULL, report);
    if (!status) status = ingle_scene_add_remap(scene, pixels, NULL, report);
    if (!status) status = ingle_scene_add_sheet(scene, 1, 2, 2, NULL, report);
    if (!status) status = ingle_scene_animate_tile(scene, 2, &(ingle_tile_frame){1, 5}, 1, report);
    if (!status) status = ingle_scene_add_layer(scene, &layer, NULL);
    if (!status) status = ingle_scene_add_sprite(scene, &(ingle_sprite){1, .y = 9}, NULL, report);
    return status ? status : ingle_scene_add_viewport(scene, &inset, NULL, report);
}

static ingle_status build_and_draw(void *context, ingle_report *report) {
    ingle_scene *scene;
    ingle_status status = ingle_scene_create(&(ingle_scene_desc){80, 80, 9, report}, &scene);
    if (!status) status = furnish(scene, report);
    for (int x = 0; x < 2 && !status; x++) {
        ingle_frame frame;
        assert_ok(ingle_scene_move_sprite(scene, 1, x, 9));
        status = ingle_scene_render(scene, &frame, NULL, report);
        // A render that failed leaves nothing amiss for the next.
        rendering shown = render(scene);
        assert_int_equal(index_at(shown, 0, 9), x ? 9 : 1);
        assert_int_equal(index_at(shown, 50 + 2 * x, 68), 1);
    }
    ingle_scene_destroy(scene);
    return status;
}

static void every_failed_allocation_is_survived(void **state) {
    fail_each_allocation("a scene", build_and_draw, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(source_rectangle_is_clipped_at_the_edge_and_then_gone),
        cmocka_unit_test(each_picture_has_its_own_key),
        cmocka_unit_test(move_damages_the_old_and_new_place_and_no_more),
        cmocka_unit_test(palette_change_draws_nothing),
        cmocka_unit_test(setting_things_to_what_they_are_costs_nothing),
        cmocka_unit_test(crowd_of_walkers_draws_under_15_percent_of_the_screen),
        cmocka_unit_test(pick_sees_through_the_key_and_follows_the_camera),
        cmocka_unit_test(bad_sprites_are_refused_and_change_nothing),
        cmocka_unit_test(far_corners_of_the_world_overflow_nothing),
        cmocka_unit_test(stage_draws_and_poses_from_one_function),
        cmocka_unit_test(every_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
