// A scene's effects, in cases worked by hand, and what they cost. test_scene_random.c mixes them.

#include "failing_allocator.h"
#include "faults.h"
#include "scenes.h"

#define PIXELS(width, height, ...) ((ingle_surface){(uint8_t[]){__VA_ARGS__}, width, height})

/// Adds a layer of 1x1 cells, in which the tile n is the index n.
static int new_dots(ingle_scene *scene, int columns, int rows, const uint32_t *cells,
                    ingle_layer layer) {
    uint8_t pixels[255];
    for (int i = 0; i < 255; i++) pixels[i] = i + 1;
    int picture = new_picture(scene, (ingle_art){{pixels, 255, 1}});
    assert_ok(ingle_scene_add_sheet(scene, picture, 1, 1, NULL, NULL));
    return new_layer(scene, (ingle_layer_desc){columns, rows, 1, 1, cells, .layer = layer});
}

/// Adds a layer of 8x8 cells that all hold tile 1, of index 1. Tile 2 is of index 2.
static int new_field(ingle_scene *scene, ingle_layer layer) {
    uint32_t cells[16 * 16];
    for (int i = 0; i < 16 * 16; i++) cells[i] = 1;
    for (int index = 1; index <= 2; index++)
        assert_ok(ingle_scene_add_sheet(scene, new_block(scene, 8, 8, index), 8, 8, NULL, NULL));
    return new_layer(scene, (ingle_layer_desc){16, 16, 8, 8, cells, .layer = layer});
}

static const ingle_blend_table *sums(void) {
    static ingle_blend_table table;
    for (int i = 0; i < 65536; i++) table.entries[i / 256][i % 256] = i / 256 + i % 256;
    return &table;
}

static int new_sum(ingle_scene *scene) {
    int blend;
    assert_ok(ingle_scene_add_blend(scene, sums(), &blend, NULL));
    return blend;
}

static void assert_shows(ingle_scene *scene, ingle_surface expected) {
    assert_surfaces_equal(render(scene).frame.surface, expected);
}

static void assert_redraws(ingle_scene *scene, ingle_rect expected) {
    rendering shown = render(scene);
    assert_rect_equal(ingle_frame_redrawn(&shown.frame), expected);
}

static void lines_and_columns_move_right_and_down(void **state) {
    ingle_scene *scene = new_scene(3, 3, 0);
    int layer =
        new_dots(scene, 3, 2, (uint32_t[]){1, 2, 3, 4, 5, 6}, (ingle_layer){.wrap_x = true});
    ingle_raster raster = {.top = 1, .line_count = 1, .shifts = &(ingle_shift){1, 0}};
    assert_ok(ingle_scene_set_raster(scene, layer, &raster));
    assert_shows(scene, PIXELS(3, 3, 1, 2, 3, 6, 4, 5, 0, 0, 0));
    raster.column_shifts = (int[]){0, 1};
    raster.column_count = 2;
    assert_ok(ingle_scene_set_raster(scene, layer, &raster));
    assert_shows(scene, PIXELS(3, 3, 1, 0, 3, 6, 1, 5, 0, 5, 0));
    assert_int_equal(ingle_scene_features(scene), 0);
    ingle_scene_destroy(scene);
}

static void only_the_lines_and_cells_that_change_are_redrawn(void **state) {
    ingle_scene *scene = new_scene(100, 100, 0);
    int layer = new_field(scene, (ingle_layer){0});
    ingle_shift shifts[100] = {[40] = {5, 0}};
    ingle_raster raster = {.line_count = 100, .shifts = shifts};
    render(scene);
    assert_ok(ingle_scene_set_raster(scene, layer, &raster));
    assert_redraws(scene, (ingle_rect){0, 40, 100, 1});
    assert_ok(ingle_scene_set_raster(scene, layer, &raster));
    assert_int_equal(render(scene).drawn, 0);
    assert_ok(ingle_scene_set_cell(scene, layer, 2, 5, 2));
    assert_redraws(scene, (ingle_rect){16, 40, 13, 8});

    // A quarter turn about (50, 50) takes the point (x, y) to (100 - y, x).
    assert_ok(ingle_scene_set_raster(scene, layer, NULL));
    ingle_layer turned = {.transform = {.angle = INGLE_ONE / 4, .pivot_x = 50, .pivot_y = 50}};
    assert_ok(ingle_scene_set_layer(scene, layer, &turned));
    assert_int_equal(index_at(render(scene), 52, 16), 2);
    assert_ok(ingle_scene_set_cell(scene, layer, 2, 5, 1));
    assert_redraws(scene, (ingle_rect){52, 16, 8, 8});
    ingle_scene_destroy(scene);
}

static void priority_cells_cover_a_sprite_and_palettes_move_indices(void **state) {
    ingle_scene *scene = new_scene(3, 1, 0);
    uint32_t cells[] = {1, 1 | INGLE_CELL_PRIORITY, 1 | 3 << INGLE_CELL_PALETTE_SHIFT};
    int layer = new_dots(scene, 3, 1, cells, (ingle_layer){.priority_depth = 2});
    new_sprite(scene, (ingle_sprite){new_block(scene, 2, 1, 9), .depth = 1});
    assert_shows(scene, PIXELS(3, 1, 9, 1, 49));
    assert_int_equal(ingle_scene_cell_at(scene, layer, 1, 0), cells[1]);
    assert_int_equal(ingle_scene_cell_at(scene, layer, INT_MIN, INT_MAX), 0);
    ingle_scene_destroy(scene);
}

static void layer_with_gaps_may_use_every_index(void **state) {
    ingle_scene *scene = new_scene(257, 1, 100);
    uint32_t cells[257] = {[256] = 255 | 1 << INGLE_CELL_PALETTE_SHIFT};
    for (int i = 0; i < 256; i++) cells[i] = i;
    new_dots(scene, 257, 1, cells, (ingle_layer){.palette_size = 1, .blend = new_sum(scene)});
    rendering shown = render(scene);
    for (int x = 0; x < 257; x++) assert_int_equal(index_at(shown, x, 0), (x + 100) % 256);
    ingle_scene_destroy(scene);
}

/// The wide one is too large for a flat copy, and so is drawn in other ways.
static void effects_look_the_same_on_a_layer_of_any_size(void **state) {
    const ingle_layer looks[] = {
        {0}, {.blend = 1}, {.mosaic = 3}, {.transform = {40000, 70000, 5000, 20, 20}, .blend = 1}};
    ingle_scene *scenes[2];
    for (int wide = 0; wide < 2; wide++) {
        ingle_scene *scene = scenes[wide] = new_scene(40, 40, 7);
        uint64_t seed = 3;
        ingle_surface sheet = random_surface(&seed, 16, 8);
        int picture = new_picture(scene, (ingle_art){sheet, true, sheet.pixels[0]});
        ingle_surface_free(&sheet);
        assert_ok(ingle_scene_add_sheet(scene, picture, 8, 8, NULL, NULL));
        new_sum(scene);
        new_layer(scene, (ingle_layer_desc){wide ? 4000 : 8, 8, 8, 8});
        for (int i = 0; i < 64; i++)
            assert_ok(ingle_scene_set_cell(scene, 1, i % 8, i / 8, random_below(&seed, 3)));
        ingle_shift shifts[] = {{3, 1}, {-9, 0}, {-9, 0}, {2, -20}};
        assert_ok(ingle_scene_set_raster(scene, 1, &(ingle_raster){5, 4, shifts}));
    }
    for (size_t i = 0; i < sizeof looks / sizeof *looks; i++) {
        for (int wide = 0; wide < 2; wide++)
            assert_ok(ingle_scene_set_layer(scenes[wide], 1, &looks[i]));
        assert_shows(scenes[1], render(scenes[0]).frame.surface);
    }
    for (int wide = 0; wide < 2; wide++) ingle_scene_destroy(scenes[wide]);
}

static void clip_steps_on_time_and_stays_on_its_last_frame(void **state) {
    ingle_scene *scene = new_scene(3, 1, 0);
    ingle_clip_frame frames[] = {{new_block(scene, 1, 1, 5), .duration = 10},
                                 {new_block(scene, 1, 1, 6), .x = 1, .duration = 20}};
    int clip;
    assert_ok(ingle_scene_add_clip(scene, &(ingle_clip_desc){frames, 2, 3, .plays = 2}, &clip));
    new_sprite(scene, (ingle_sprite){.clip = clip, .clip_start = 100, .flip = INGLE_FLIP_X});
    const struct {
        ingle_time time, until;
        int x, index;
    } steps[] = {{0, 110, 2, 5},   {110, 130, 1, 6},           {130, 140, 2, 5},
                 {139, 140, 2, 5}, {140, INGLE_FOREVER, 1, 6}, {INT64_MAX, INGLE_FOREVER, 1, 6}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        ingle_scene_set_time(scene, steps[i].time);
        rendering shown = render(scene);
        assert_int_equal(shown.frame.until, steps[i].until);
        assert_int_equal(index_at(shown, steps[i].x, 0), steps[i].index);
    }
    ingle_scene_destroy(scene);
}

static void color_changes_give_bands_whose_damage_is_their_entries(void **state) {
    ingle_scene *scene = new_scene(4, 10, 0);
    ingle_color red = {255, 0, 0, 255}, black = {0, 0, 0, 255};
    ingle_color_change changes[] = {{6, {3, 1}, NULL}, {2, {3, 1}, &red}};
    render(scene);
    assert_ok(ingle_scene_set_color_changes(scene, changes, 2));
    rendering shown = render(scene);
    assert_null(shown.frame.damage);
    assert_int_equal(shown.drawn, 0);
    for (int y = 0; y < 10; y++)
        assert_int_equal(color_bits(ingle_frame_palette(&shown.frame, y)->colors[3]),
                         color_bits(y >= 2 && y < 6 ? red : black));

    red.g = 9;
    assert_ok(ingle_scene_set_color_changes(scene, changes, 2));
    ingle_frame posed;
    ingle_scene_pose(scene, &posed);
    assert_memory_equal(&posed.damage->colors, &(ingle_index_set){{1 << 3}}, 32);
    ingle_scene_pose(scene, &posed);
    assert_true(ingle_frame_unchanged(&posed));

    // A frame outlasts a call that needs more bands than it has.
    ingle_color_change many[100] = {{0}};
    assert_ok(ingle_scene_set_color_changes(scene, many, 100));
    assert_int_equal(ingle_frame_palette(&posed, 2)->colors[3].g, 9);
    assert_ok(ingle_scene_set_color_changes(scene, NULL, 0));
    shown = render(scene);
    assert_null(shown.frame.damage);
    assert_int_equal(ingle_frame_form(&shown.frame), INGLE_ONE_PALETTE);
    ingle_scene_destroy(scene);
}

static void sprites_touch_by_their_pixels_and_not_their_boxes(void **state) {
    ingle_scene *scene = new_scene(8, 8, 0);
    int slant = new_picture(scene, (ingle_art){PIXELS(2, 2, 1, 0, 0, 1), true, 0});
    int a = new_sprite(scene, (ingle_sprite){slant});
    int b = new_sprite(scene, (ingle_sprite){slant, .flip = INGLE_FLIP_X});
    assert_false(ingle_scene_sprites_touch(scene, a, b));
    ingle_sprite doubled = {slant, .x = 1, .y = 1, .transform.scale_x = 2 * INGLE_ONE};
    assert_ok(ingle_scene_set_sprite(scene, b, &doubled));
    assert_true(ingle_scene_sprites_touch(scene, a, b));
    assert_rect_equal(ingle_scene_sprite_bounds(scene, b), (ingle_rect){1, 1, 4, 4});
    assert_int_equal(ingle_scene_pick(scene, 4, 4), b);
    assert_int_equal(ingle_scene_pick(scene, 4, 2), 0);
    int dot = new_dots(scene, 1, 1, (uint32_t[]){1}, (ingle_layer){4, 3, .hidden = true});
    assert_true(ingle_scene_touches_layer(scene, b, dot));
    assert_false(ingle_scene_touches_layer(scene, a, dot));
    ingle_scene_destroy(scene);
}

/// Some of every effect, which `move_all` then keeps changing.
static ingle_status furnish(ingle_scene *scene, ingle_report *report) {
    static uint8_t pixels[64] = {1, 2, 3};
    ingle_clip_frame frames[] = {{1, .duration = 1}, {1, {0, 0, 4, 4}, .duration = 1}};
    ingle_layer_desc layer = {2,
                              1,
                              8,
                              8,
                              (uint32_t[]){1, 1 | INGLE_CELL_PRIORITY},
                              .layer = {.wrap_y = true, .priority_depth = 1, .blend = 1},
                              .report = report};
    ingle_clip_window window = {{0, 0, 9, 1}, &(ingle_interval){1, 5}, true};
    ingle_sprite sprite = {.clip = 1, .transform.angle = 999, .clip_window = 1};
    ingle_status status =
        ingle_scene_add_picture(scene, &(ingle_art){{pixels, 8, 8}, true}, NULL, report);
    if (!status) status = ingle_scene_add_sheet(scene, 1, 8, 8, NULL, report);
    if (!status) status = ingle_scene_add_blend(scene, sums(), NULL, report);
    if (!status) status = ingle_scene_add_layer(scene, &layer, NULL);
    if (!status) status = ingle_scene_add_clip_window(scene, &window, NULL, report);
    if (!status)
        status = ingle_scene_add_clip(scene, &(ingle_clip_desc){frames, 2, .report = report}, NULL);
    return status ? status : ingle_scene_add_sprite(scene, &sprite, NULL, report);
}

static ingle_status move_all(ingle_scene *scene, int step, ingle_report *report) {
    ingle_raster raster = {3, 1, &(ingle_shift){step % 2}, NULL, (int[]){step % 2}, 1};
    ingle_clip_window window = {{0, 0, 9, 2}, (ingle_interval[]){{step % 2, 5}, {0, 1}}, true};
    ingle_color_change change = {step % 2, {1, 1}, &(ingle_color){step}};
    ingle_frame frame;
    ingle_scene_set_time(scene, step);
    ingle_status status = ingle_scene_set_raster(scene, 1, &raster);
    if (!status) status = ingle_scene_set_clip_window(scene, 1, &window);
    if (!status) status = ingle_scene_set_color_changes(scene, &change, 1);
    if (!status) status = ingle_scene_set_cell(scene, 1, 0, 0, ingle_tile_flipped(1, step % 2));
    if (status) return ingle_fail(report, status, "%s", ingle_last_failure());
    return ingle_scene_render(scene, &frame, NULL, report);
}

static ingle_status build_and_move(void *context, ingle_report *report) {
    ingle_scene *scene;
    ingle_status status = ingle_scene_create(&(ingle_scene_desc){80, 80, 9, report}, &scene);
    if (!status) status = furnish(scene, report);
    for (int step = 0; step < 2 && !status; step++) {
        status = move_all(scene, step, report);
        // A failure leaves nothing amiss for the next render: here is 3 added to the background.
        assert_int_equal(index_at(render(scene), 10, 40), 12);
    }
    ingle_scene_destroy(scene);
    return status;
}

static void every_failed_allocation_is_survived(void **state) {
    fail_each_allocation("a scene with effects", build_and_move, NULL);
}

static void steady_scene_allocates_nothing(void **state) {
    ingle_scene *scene = new_scene(80, 80, 9);
    assert_ok(furnish(scene, NULL));
    for (int step = 0; step < 4; step++) assert_ok(move_all(scene, step, NULL));
    allocations_to_failure = 1000;
    for (int step = 4; step < 20; step++) assert_ok(move_all(scene, step, NULL));
    long left = allocations_to_failure;
    allocations_to_failure = 0;
    assert_int_equal(left, 1000);
    ingle_scene_destroy(scene);
}

static void bad_effects_are_refused_and_change_nothing(void **state) {
    ingle_scene *scene = new_scene(8, 8, 0);
    int layer = new_field(scene, (ingle_layer){0});
    render(scene);
    const ingle_sprite sprites[] = {{1, .clip = 1},        {1, .blend = 1},
                                    {1, .mosaic = 257},    {1, .clip_window = -1},
                                    {1, .transform = {1}}, {1, .transform.pivot_y = INT_MIN}};
    for (size_t i = 0; i < sizeof sprites / sizeof *sprites; i++)
        assert_int_equal(ingle_scene_add_sprite(scene, &sprites[i], NULL, NULL), INGLE_INVALID);
    const ingle_raster rasters[] = {{0, -1, &(ingle_shift){0}},
                                    {INT_MAX, 1, &(ingle_shift){0}},
                                    {0, 1, &(ingle_shift){INT_MIN}},
                                    {0, 1, .mappings = &(ingle_line_mapping){INT64_MAX}},
                                    {.column_shifts = (int[]){0}, 1, -1}};
    for (size_t i = 0; i < sizeof rasters / sizeof *rasters; i++)
        assert_int_equal(ingle_scene_set_raster(scene, layer, &rasters[i]), INGLE_INVALID);
    const ingle_clip_desc clips[] = {{&(ingle_clip_frame){1}, 1},
                                     {&(ingle_clip_frame){1, .duration = 1}, 1, .width = 7},
                                     {&(ingle_clip_frame){1, .x = INT_MAX, .duration = 1}, 1}};
    for (size_t i = 0; i < sizeof clips / sizeof *clips; i++)
        assert_int_equal(ingle_scene_add_clip(scene, &clips[i], NULL), INGLE_INVALID);
    ingle_clip_window window = {{INT_MAX, 0, 1, 1}};
    assert_int_equal(ingle_scene_add_clip_window(scene, &window, NULL, NULL), INGLE_INVALID);
    ingle_color_change change = {0, {250, 7}};
    assert_int_equal(ingle_scene_set_color_changes(scene, &change, 1), INGLE_INVALID);
    rendering shown = render(scene);
    assert_true(ingle_frame_unchanged(&shown.frame));
    ingle_scene_destroy(scene);
}

/// A solid layer that wraps shows everywhere, however far it is thrown.
static void effects_at_their_limits_overflow_nothing(void **state) {
    enum { FAR = INGLE_MAX_WORLD };
    ingle_scene *scene = new_scene(8, 8, 0);
    int layer = new_field(scene, (ingle_layer){0});
    int sprite = new_sprite(scene, (ingle_sprite){1});
    for (int bits = 0; bits < 256; bits++) {
        int far = bits & 1 ? FAR : -FAR;
        ingle_parallax fast = {256 * INGLE_ONE, -256 * INGLE_ONE};
        ingle_transform transform = {bits & 2 ? INGLE_MIN_SCALE : INGLE_MAX_SCALE,
                                     bits & 4 ? INGLE_MIN_SCALE : INGLE_MAX_SCALE,
                                     bits & 8 ? INT_MIN + 8192 : INT_MAX, far, -far};
        int mosaic = bits & 16 ? 256 : 0;
        ingle_line_mapping line = {(int64_t)far * INGLE_ONE, 0, INT_MIN, INT_MAX};
        ingle_raster raster = {
            0, 1, &(ingle_shift){far, far}, bits & 32 ? &line : NULL, (int[]){far}, 1, INT_MAX};
        int64_t corner = bits & 64 ? INT64_MAX : INT64_MIN;
        assert_ok(ingle_scene_set_camera(scene, 1, (ingle_camera){corner, corner}));
        assert_ok(ingle_scene_set_raster(scene, layer, &raster));
        assert_ok(ingle_scene_set_layer(scene, layer,
                                        &(ingle_layer){far, far, .wrap_x = bits & 128,
                                                       .wrap_y = bits & 128, .parallax = fast,
                                                       .transform = transform, .mosaic = mosaic}));
        assert_ok(
            ingle_scene_set_sprite(scene, sprite,
                                   &(ingle_sprite){1, .x = far, .y = -far, .parallax = fast,
                                                   .transform = transform, .mosaic = mosaic}));
        render(scene);
        assert_ok(ingle_scene_set_cell(scene, layer, 0, 0, ingle_tile_flipped(1, bits % 2)));
        assert_in_range(index_at(render(scene), 7, 0), bits & 128 ? 1 : 0, 1);
        assert_in_range(ingle_scene_pick(scene, 7, 0), 0, sprite);
    }
    ingle_scene_destroy(scene);
}

/// Cells of these sizes are copied without a blit.
static void small_square_tiles_are_drawn_whole_at_every_scroll(void **state) {
    for (int side = 8; side <= 16; side += 8) {
        ingle_scene *scene = new_scene(7 * side, 6 * side, 200);
        uint8_t pixels[32 * 16];
        // Only the right tile holds the key, 129.
        for (int i = 0; i < 32 * 16; i++) pixels[i] = i % 32 >= side && i % 3 ? 129 : i % 127;
        int picture = new_picture(scene, (ingle_art){{pixels, 2 * side, side, 32}, true, 129});
        assert_ok(ingle_scene_add_sheet(scene, picture, side, side, NULL, NULL));
        new_layer(scene, (ingle_layer_desc){3, 1, side, side, (uint32_t[]){1, 2, 0}});
        for (int scroll = 0; scroll < side; scroll++) {
            ingle_layer layer = {-scroll, -scroll, .wrap_x = true, .wrap_y = true};
            assert_ok(ingle_scene_set_layer(scene, 1, &layer));
            rendering shown = render(scene);
            for (int i = 0; i < 42 * side * side; i++) {
                int x = i % (7 * side), y = i / (7 * side), u = (x + scroll) % (3 * side);
                int index = u < 2 * side ? pixels[(y + scroll) % side * 32 + u] : 129;
                assert_int_equal(index_at(shown, x, y), index == 129 ? 200 : index);
            }
        }
        ingle_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_and_columns_move_right_and_down),
        cmocka_unit_test(only_the_lines_and_cells_that_change_are_redrawn),
        cmocka_unit_test(priority_cells_cover_a_sprite_and_palettes_move_indices),
        cmocka_unit_test(layer_with_gaps_may_use_every_index),
        cmocka_unit_test(effects_look_the_same_on_a_layer_of_any_size),
        cmocka_unit_test(clip_steps_on_time_and_stays_on_its_last_frame),
        cmocka_unit_test(color_changes_give_bands_whose_damage_is_their_entries),
        cmocka_unit_test(sprites_touch_by_their_pixels_and_not_their_boxes),
        cmocka_unit_test(every_failed_allocation_is_survived),
        cmocka_unit_test(steady_scene_allocates_nothing),
        cmocka_unit_test(bad_effects_are_refused_and_change_nothing),
        cmocka_unit_test(effects_at_their_limits_overflow_nothing),
        cmocka_unit_test(small_square_tiles_are_drawn_whole_at_every_scroll),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
