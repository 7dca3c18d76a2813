// Frames drawn by GL off screen.

#include "faults.h"
#include "random_scene.h"
#include "windows.h"

/// A source that gives whatever the test has put in it.
typedef struct {
    ingle_source source;
    ingle_frame frame;
    ingle_scene *scene;
    bool destroyed;
} puppet;

static ingle_status give(ingle_source *source, ingle_time time, ingle_frame *frame,
                         ingle_report *report) {
    *frame = ((puppet *)source)->frame;
    return INGLE_OK;
}

static ingle_status pose(ingle_source *source, ingle_time time, ingle_frame *frame,
                         ingle_scene **scene, ingle_report *report) {
    *scene = ((puppet *)source)->scene;
    ingle_scene_pose(*scene, frame);
    return INGLE_OK;
}

static ingle_status loop(ingle_source *source, ingle_time wanted, ingle_report *report) {
    source->length = wanted;
    return INGLE_OK;
}

static void destroy(ingle_source *source) {
    ((puppet *)source)->destroyed = true;
}

static const ingle_source_ops plain = {.frame = give, .loop = loop, .destroy = destroy};
static const ingle_source_ops posing = {.frame = give, .pose = pose, .destroy = destroy};

/// Checks the next frame against `expected`, and gives the bytes uploaded for it.
static uint64_t assert_gives(ingle_source *source, ingle_surface expected, ingle_frame *frame) {
    uint64_t before = source->work.bytes_uploaded;
    assert_ok(ingle_source_frame(source, 0, frame, NULL));
    assert_surfaces_equal(frame->surface, expected);
    for (int y = 0; y < expected.height; y++)
        for (int x = 0; x < expected.width; x++)
            assert_int_equal(
                color_bits(frame->expanded[y * expected.width + x]),
                color_bits(
                    ingle_frame_palette(frame, y)->colors[ingle_surface_row(expected, y)[x]]));
    return source->work.bytes_uploaded - before;
}

static void every_width_and_every_colour_is_exact(void **state) {
    uint64_t seed = 1;
    ingle_palette palette;
    random_bytes(&seed, &palette, sizeof palette);
    for (int i = 0; i < 256; i++) palette.colors[i].a = (uint8_t)(i * 7);
    static uint8_t counting[16384 * 4];
    for (size_t i = 0; i < sizeof counting; i++) counting[i] = (uint8_t)(i + i / 256);
    puppet inner = {{&plain}, {.palette = &palette}};
    ingle_source *source;
    assert_ok(ingle_gl_source_create(&inner.source, &source, NULL));
    static const int sizes[][2] = {{5, 4},  {1, 1},    {15, 3},    {16, 16},
                                   {17, 2}, {4095, 2}, {16384, 3}, {3, 9001}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        inner.frame.surface = (ingle_surface){counting, sizes[i][0], sizes[i][1]};
        assert_gives(source, inner.frame.surface, &(ingle_frame){0});
    }
    ingle_source_destroy(source);
}

static void only_what_changed_is_uploaded(void **state) {
    uint64_t seed = 2;
    ingle_palette palette = random_palette(&seed);
    ingle_surface surface = random_surface(&seed, 5000, 9);
    ingle_damage damage = {0};
    puppet inner = {{&plain}, {surface, &palette, &damage}};
    ingle_source *source;
    ingle_frame frame;
    assert_ok(ingle_gl_source_create(&inner.source, &source, NULL));
    assert_int_equal(assert_gives(source, surface, &frame), 5000 * 9 + 1024);
    assert_int_equal(assert_gives(source, surface, &frame), 0);

    palette.colors[40].g ^= 1;
    ingle_index_set_add(&damage.colors, 40);
    assert_int_equal(assert_gives(source, surface, &frame), 1024);

    ingle_rect rects[] = {{4090, 2, 11, 3}, {-5, 8, 10, 10}};
    for (int i = 0; i < 2; i++) ingle_fill(surface, rects[i], 40);
    damage = (ingle_damage){rects, 2};
    assert_int_equal(assert_gives(source, surface, &frame), 11 * 3 + 5);
    ingle_source_destroy(source);
    ingle_surface_free(&surface);
}

static void bands_and_true_colours_are_exact_across_textures(void **state) {
    enum { WIDTH = 3, HEIGHT = 4200 };
    uint64_t seed = 5;
    ingle_palette palette = random_palette(&seed);
    ingle_surface surface = random_surface(&seed, WIDTH, HEIGHT);
    ingle_band bands[4] = {{1}, {4095}, {4097}, {4199}};
    for (int i = 0; i < 4; i++) bands[i].palette = random_palette(&seed);
    static ingle_color colors[WIDTH * HEIGHT], wanted[WIDTH * HEIGHT];
    random_bytes(&seed, colors, sizeof colors);
    ingle_frame forms[] = {{surface, &palette, .bands = {bands, 4}},
                           {{NULL, WIDTH, HEIGHT}, .expanded = colors},
                           {surface, &palette}};
    puppet inner = {{&plain}};
    ingle_source *source;
    assert_ok(ingle_gl_source_create(&inner.source, &source, NULL));
    for (int i = 0; i < 4; i++) {
        inner.frame = forms[i % 3];
        ingle_frame frame;
        assert_ok(ingle_source_frame(source, 0, &frame, NULL));
        assert_int_equal(ingle_frame_form(&frame), ingle_frame_form(&inner.frame));
        ingle_frame_read(&inner.frame, ingle_surface_rect(surface), wanted, 0);
        assert_memory_equal(frame.expanded, wanted, sizeof wanted);
    }
    ingle_source_destroy(source);
    ingle_surface_free(&surface);
}

static void a_posed_scene_comes_back_as_indices_with_its_damage(void **state) {
    random_scene world;
    random_scene_create(&world, 3);
    puppet inner = {{&posing}, .scene = world.scene};
    ingle_source *source;
    assert_ok(ingle_gl_source_create(&inner.source, &source, NULL));
    ingle_mirror *mirror;
    assert_ok(ingle_mirror_create(&(ingle_mirror_desc){0}, &mirror));
    int switches = 0;
    bool plain_before = true;
    for (int step = 0; step < 120; step++) {
        bool plain_now = !(features_naively(&world) & ~INGLE_SCENE_BANDS);
        switches += plain_now != plain_before;
        plain_before = plain_now;
        ingle_surface naive = paint_naively(&world);
        ingle_frame frame;
        // Another who shows the scene takes its damage.
        if (step % 3 == 2) assert_ok(ingle_scene_render(world.scene, &frame, NULL, NULL));
        assert_gives(source, naive, &frame);
        assert_naive_colors(&world, naive, frame.expanded);
        // A mirror trusts the damage, so it goes wrong if that is understated.
        ingle_reflection copy;
        assert_ok(ingle_mirror_update(mirror, &frame, &copy, NULL));
        assert_memory_equal(copy.pixels, frame.expanded, (size_t)copy.width * copy.height * 4);
        ingle_surface_free(&naive);
        random_scene_step(&world);
    }
    assert_true(switches >= 4);
    ingle_mirror_destroy(mirror);
    ingle_source_destroy(source);
    random_scene_destroy(&world);
}

static void it_stands_in_for_the_source_that_it_takes_over(void **state) {
    puppet inner = {{&plain, .width = 3, .height = 2, .scale = 4, .stepped = true}};
    ingle_source *source;
    assert_ok(ingle_gl_source_create(&inner.source, &source, NULL));
    assert_true(source->width == 3 && source->height == 2 && source->scale == 4 && source->stepped);
    assert_null(source->ops->resize);
    assert_ok(ingle_source_loop(source, 5 * INGLE_SECOND, NULL));
    assert_int_equal(source->length, 5 * INGLE_SECOND);
    ingle_source_destroy(source);
    assert_true(inner.destroyed);
}

static ingle_status draw_one(void *context, ingle_report *report) {
    ingle_palette palette = {0};
    uint8_t pixels[6] = {0};
    puppet inner = {{&plain}, {{pixels, 2, 2, 3}, &palette}};
    ingle_source *source;
    ingle_status status = ingle_gl_source_create(&inner.source, &source, report);
    if (!status) status = ingle_source_frame(source, 0, &(ingle_frame){0}, report);
    ingle_source_destroy(source);
    assert_true(inner.destroyed);
    return status;
}

// SDL3 counts only visible windows by itself.
#if INGLE_SDL == 2
static void ask_to_close(SDL_Window *window) {
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .windowID = SDL_GetWindowID(window),
                                          .event = SDL_WINDOWEVENT_CLOSE}});
}

static void its_hidden_window_does_not_keep_a_program_from_quitting(void **state) {
    puppet inner = {{&plain}};
    ingle_source *source;
    SDL_Window *first = sdl_create_window("", 9, 9, 0);
    assert_ok(ingle_gl_source_create(&inner.source, &source, NULL));
    SDL_Window *second = sdl_create_window("", 9, 9, 0);
    ask_to_close(first);
    assert_false(SDL_HasEvent(SDL_QUIT));
    SDL_DestroyWindow(first);
    ask_to_close(second);
    assert_true(SDL_HasEvent(SDL_QUIT));
    SDL_DestroyWindow(second);
    ingle_source_destroy(source);
}
#endif

static void any_allocation_may_fail(void **state) {
    fail_each_allocation("GL source", draw_one, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_and_every_colour_is_exact),
        cmocka_unit_test(only_what_changed_is_uploaded),
        cmocka_unit_test(bands_and_true_colours_are_exact_across_textures),
        cmocka_unit_test(a_posed_scene_comes_back_as_indices_with_its_damage),
        cmocka_unit_test(it_stands_in_for_the_source_that_it_takes_over),
#if INGLE_SDL == 2
        cmocka_unit_test(its_hidden_window_does_not_keep_a_program_from_quitting),
#endif
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, start_offscreen_video, stop_offscreen_video);
}
