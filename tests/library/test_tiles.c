// Tile layers.

#include "scenes.h"

/// A scene whose tiles 1 to 4 are squares of those indices, 4 pixels a side.
static ingle_scene *with_tiles(int width, int height) {
    ingle_scene *scene = new_scene(width, height, 0);
    for (int index = 1; index <= 4; index++)
        assert_ok(
            ingle_scene_add_tile(scene, &(ingle_tile){new_block(scene, 4, 4, index)}, NULL, NULL));
    return scene;
}

static void centre_tile_shows_no_neighbour_and_no_gap_at_any_scroll_or_zoom(void **state) {
    enum { RED = 1, GREEN = 2 };
    uint8_t pixels[24 * 24];
    ingle_surface sheet = {pixels, 24, 24};
    ingle_fill(sheet, ingle_surface_rect(sheet), RED);
    ingle_fill(sheet, (ingle_rect){8, 8, 8, 8}, GREEN);
    ingle_scene *scene = new_scene(41, 23, 0);
    int first;
    assert_ok(
        ingle_scene_add_sheet(scene, new_picture(scene, (ingle_art){sheet}), 8, 8, &first, NULL));
    uint32_t cells[64];
    for (int i = 0; i < 64; i++) cells[i] = first + 4;
    new_layer(scene, (ingle_layer_desc){8, 8, 8, 8, cells});
    static const int zooms[] = {INGLE_ONE, INGLE_ONE * 15 / 10, INGLE_ONE * 22 / 10};
    for (int zoom = 0; zoom < 3; zoom++) {
        for (int tenths = 0; tenths < 100; tenths++) {
            int scroll = tenths * INGLE_ONE / 10;
            assert_ok(
                ingle_scene_set_camera(scene, 1, (ingle_camera){scroll, scroll, zooms[zoom]}));
            ingle_index_set seen = ingle_surface_indices(render(scene).frame.surface);
            assert_memory_equal(&seen, &(ingle_index_set){{1 << GREEN}}, sizeof seen);
        }
    }
    ingle_scene_destroy(scene);
}

static void wrapped_layer_repeats_and_lags_by_its_parallax(void **state) {
    ingle_scene *scene = with_tiles(12, 4);
    new_layer(scene, (ingle_layer_desc){3, 1, 4, 4, (uint32_t[]){1, 2, 3},
                                        .layer = {.wrap_x = true, .parallax.x = INGLE_ONE / 2}});
    assert_ok(ingle_scene_set_camera(scene, 1, (ingle_camera){.x = -10 * INGLE_ONE}));
    assert_memory_equal(render(scene).frame.surface.pixels,
                        ((uint8_t[]){2, 3, 3, 3, 3, 1, 1, 1, 1, 2, 2, 2}), 12);
    ingle_scene_destroy(scene);
}

static void tall_tile_stands_on_its_cell_even_when_that_is_out_of_view(void **state) {
    ingle_scene *scene = new_scene(4, 4, 0);
    assert_ok(
        ingle_scene_add_tile(scene, &(ingle_tile){new_block(scene, 2, 10, 7), .x = 1}, NULL, NULL));
    new_layer(scene, (ingle_layer_desc){1, 3, 4, 4, (uint32_t[]){0, 0, 1}});
    uint8_t expected[] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 7, 7, 0, 0, 7, 7, 0};
    assert_surfaces_equal(render(scene).frame.surface, (ingle_surface){expected, 4, 4});
    ingle_scene_destroy(scene);
}

static void animation_redraws_only_its_cells_and_says_when(void **state) {
    ingle_scene *scene = with_tiles(64, 64);
    const ingle_tile_frame frames[] = {{2, 100}, {4, 0}, {3, 50}};
    assert_ok(ingle_scene_animate_tile(scene, 1, frames, 3, NULL));
    new_layer(scene, (ingle_layer_desc){3, 1, 4, 4, (uint32_t[]){2, 1, 3}});
    static const struct {
        int time, index, until, drawn;
    } steps[] = {{0, 2, 100, 64 * 64}, {99, 2, 100, 0}, {100, 3, 150, 16}, {1510, 2, 1600, 16}};
    for (int i = 0; i < 4; i++) {
        ingle_scene_set_time(scene, steps[i].time);
        rendering shown = render(scene);
        assert_int_equal(index_at(shown, 4, 0), steps[i].index);
        assert_int_equal(shown.frame.until, steps[i].until);
        assert_int_equal(shown.drawn, steps[i].drawn);
    }
    ingle_scene_destroy(scene);
}

static void changed_cell_is_redrawn_in_each_repeat_and_nowhere_else(void **state) {
    ingle_scene *scene = with_tiles(96, 64);
    int layer = new_layer(scene, (ingle_layer_desc){8, 2, 4, 4, .layer.wrap_x = true});
    render(scene);
    assert_ok(ingle_scene_set_cell(scene, layer, 5, 1, 3));
    rendering shown = render(scene);
    assert_int_equal(shown.drawn, 3 * 16);
    for (int repeat = 0; repeat < 3; repeat++)
        assert_rect_equal(shown.frame.damage->rects[repeat],
                          (ingle_rect){20 + 32 * repeat, 4, 4, 4});
    assert_int_equal(ingle_scene_cell(scene, layer, 5, 1), 3);
    ingle_scene_destroy(scene);
}

static void large_map_lists_only_the_tiles_in_view(void **state) {
    static uint32_t cells[1000 * 1000];
    for (int i = 0; i < 1000 * 1000; i++) cells[i] = 1;
    ingle_scene *scene = with_tiles(40, 20);
    new_layer(scene, (ingle_layer_desc){1000, 1000, 4, 4, cells});
    assert_ok(ingle_scene_look_at(scene, 1, 2001, 2010, 0));
    ingle_view view;
    assert_ok(ingle_scene_view(scene, 1, &view, NULL));
    assert_int_equal(view.quad_count, 11 * 5);
    assert_int_equal(render(scene).drawn, 40 * 20);
    ingle_scene_destroy(scene);
}

static void bad_layers_and_animations_are_refused(void **state) {
    ingle_scene *scene = with_tiles(8, 8);
    assert_int_equal(
        ingle_scene_add_layer(scene, &(ingle_layer_desc){1, 1, 4, 4, (uint32_t[]){5}}, NULL),
        INGLE_INVALID);
    assert_int_equal(ingle_scene_add_layer(scene, &(ingle_layer_desc){1, 0, 4, 4}, NULL),
                     INGLE_INVALID);
    assert_int_equal(ingle_scene_add_layer(scene, &(ingle_layer_desc){65536, 65536, 4, 4}, NULL),
                     INGLE_TOO_LARGE);
    int layer = new_layer(scene, (ingle_layer_desc){2, 2, 4, 4});
    assert_int_equal(ingle_scene_set_cell(scene, layer, 2, 0, 1), INGLE_INVALID);
    assert_int_equal(ingle_scene_set_cell(scene, layer, 0, 0, 5), INGLE_INVALID);
    assert_int_equal(ingle_scene_animate_tile(scene, 1, &(ingle_tile_frame){2, 0}, 1, NULL),
                     INGLE_INVALID);
    assert_int_equal(ingle_scene_animate_tile(scene, 1, &(ingle_tile_frame){5, 9}, 1, NULL),
                     INGLE_INVALID);
    assert_int_equal(ingle_scene_add_sheet(scene, 1, 5, 4, NULL, NULL), INGLE_INVALID);
    ingle_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(centre_tile_shows_no_neighbour_and_no_gap_at_any_scroll_or_zoom),
        cmocka_unit_test(wrapped_layer_repeats_and_lags_by_its_parallax),
        cmocka_unit_test(tall_tile_stands_on_its_cell_even_when_that_is_out_of_view),
        cmocka_unit_test(animation_redraws_only_its_cells_and_says_when),
        cmocka_unit_test(changed_cell_is_redrawn_in_each_repeat_and_nowhere_else),
        cmocka_unit_test(large_map_lists_only_the_tiles_in_view),
        cmocka_unit_test(bad_layers_and_animations_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
