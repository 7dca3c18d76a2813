// What a window shows. Most tests run on both renderers.

#include <stdlib.h>
#include <string.h>

#include "display/gl/functions.h"
#include "faults.h"
#include "windows.h"

static ingle_renderer renderer;

static ingle_window *open_window(ingle_window_desc desc) {
    ingle_window *window;
    desc.renderer = renderer;
    assert_ok(ingle_window_open(&desc, &window));
    return window;
}

static void put(ingle_window *window, ingle_surface surface, const ingle_palette *palette,
                const ingle_damage *damage) {
    ingle_frame frame = {.surface = surface, .palette = palette, .damage = damage};
    assert_ok(ingle_sink_put(ingle_window_sink(window), &frame, NULL));
}

/// The indices that the renderer has uploaded or looked up since the last call.
static uint64_t take_work(ingle_window *window) {
    ingle_work *work = &ingle_window_sink(window)->work, done = *work;
    *work = (ingle_work){0};
    return renderer == INGLE_RENDERER_GL ? done.bytes_uploaded : done.pixels_expanded;
}

static void frames_of_any_size_are_sharp_and_centred(void **state) {
    uint64_t seed = 1;
    ingle_palette palette = random_palette(&seed);
    ingle_window *window = open_window((ingle_window_desc){.width = 101, .height = 60, .scale = 1});
    ingle_surface small = random_surface(&seed, 13, 7), large = random_surface(&seed, 50, 21);
    put(window, small, &palette, NULL);
    assert_window_shows(window, small, &palette, 5, 5, 7, 7);
    put(window, large, &palette, &(ingle_damage){0});
    assert_window_shows(window, large, &palette, 0, 9, 2, 2);
    assert_ok(ingle_window_set_aspect(window, (ingle_rate){5, 6}));
    put(window, small = (ingle_surface){small.pixels, 7, 10}, &palette, NULL);
    assert_window_shows(window, small, &palette, 33, 0, 5, 6);
    ingle_window_close(window);
    ingle_surface_free(&small);
    ingle_surface_free(&large);
}

static void only_damage_is_worked_on(void **state) {
    uint64_t seed = 2;
    ingle_palette palette = random_palette(&seed);
    ingle_surface surface = random_surface(&seed, 128, 64);
    ingle_window *window = open_window((ingle_window_desc){.width = 128, .height = 64, .scale = 1});
    put(window, surface, &palette, NULL);
    take_work(window);
    put(window, surface, &palette, &(ingle_damage){0});
    assert_int_equal(take_work(window), 0);

    ingle_rect patch = {64, 32, 32, 32};
    ingle_fill(surface, patch, 9);
    put(window, surface, &palette, &(ingle_damage){&patch, 1});
    assert_int_equal(take_work(window), 32 * 32);
    assert_window_shows(window, surface, &palette, 0, 0, 1, 1);
    ingle_window_close(window);
    ingle_surface_free(&surface);
}

static void frames_of_every_form_follow_each_other_exactly(void **state) {
    enum { WIDTH = 40, HEIGHT = 33 };
    uint64_t seed = 9;
    ingle_palette palette = random_palette(&seed);
    ingle_surface surface = random_surface(&seed, WIDTH, HEIGHT);
    ingle_band bands[3] = {{1}, {2}, {32}};
    for (int i = 0; i < 3; i++) random_bytes(&seed, &bands[i].palette, sizeof palette);
    ingle_color colors[WIDTH * HEIGHT], wanted[WIDTH * HEIGHT];
    random_bytes(&seed, colors, sizeof colors);
    ingle_window *window =
        open_window((ingle_window_desc){.width = WIDTH, .height = HEIGHT, .scale = 3});
    for (const char *form = "bbttppbptbbtt"; *form; form++) {
        ingle_damage damage = {&(ingle_rect){5, 6, 2, 1}, 1};
        surface.pixels[6 * WIDTH + 5]++;
        colors[6 * WIDTH + 6].g += 99;
        bands[1].palette.colors[surface.pixels[20 * WIDTH]].r += 99;
        ingle_index_set_add(&damage.colors, surface.pixels[20 * WIDTH]);
        ingle_frame frame = {surface, &palette, &damage, .bands = {bands, *form == 'b' ? 3 : 0}};
        if (*form == 't')
            frame = (ingle_frame){{NULL, WIDTH, HEIGHT}, NULL, &damage, .expanded = colors};
        assert_ok(ingle_sink_put(ingle_window_sink(window), &frame, NULL));
        ingle_frame_read(&frame, ingle_surface_rect(surface), wanted, 0);
        screenshot shot = take_screenshot(window);
        for (int i = 0; i < WIDTH * HEIGHT * 9; i++) {
            int x = i % (WIDTH * 3), y = i / (WIDTH * 3);
            ingle_color flat =
                ingle_color_over(wanted[y / 3 * WIDTH + x / 3], (ingle_color){48, 48, 52, 255});
            assert_int_equal(shown_at(shot, x, y), flat.r << 16 | flat.g << 8 | flat.b);
        }
        free(shot.pixels);
    }
    ingle_window_close(window);
    ingle_surface_free(&surface);
}

static void presenting_finds_its_own_damage(void **state) {
    uint64_t seed = 3;
    ingle_palette palette = random_palette(&seed);
    ingle_surface stored = random_surface(&seed, 70, 96), other = random_surface(&seed, 64, 96);
    ingle_surface upturned = {ingle_surface_row(stored, 95), 64, 96, -70};
    ingle_window *window = open_window((ingle_window_desc){.width = 64, .height = 96, .scale = 1});
    assert_ok(ingle_window_present(window, upturned, &palette, NULL));
    take_work(window);
    assert_ok(ingle_window_present(window, upturned, &palette, NULL));
    assert_int_equal(take_work(window), 0);
    ingle_fill(upturned, (ingle_rect){3, 32, 5, 32}, 200);
    assert_ok(ingle_window_present(window, upturned, &palette, NULL));
    assert_int_equal(take_work(window), 32 * 32);

    palette = random_palette(&seed);
    assert_ok(ingle_window_present(window, upturned, &palette, NULL));
    assert_window_shows(window, upturned, &palette, 0, 0, 1, 1);
    put(window, other, &palette, NULL);
    assert_ok(ingle_window_present(window, upturned, &palette, NULL));
    assert_window_shows(window, upturned, &palette, 0, 0, 1, 1);
    ingle_window_close(window);
    ingle_surface_free(&stored);
    ingle_surface_free(&other);
}

static void smoothing_mixes_colours_and_never_indices(void **state) {
    ingle_palette palette = {{{0, 0, 0, 255}, {255, 0, 0, 255}, {255, 255, 255, 255}}};
    ingle_window *window =
        open_window((ingle_window_desc){.width = 45, .height = 45, .scale = 1, .smooth = true});
    put(window, (ingle_surface){(uint8_t[]){0, 2, 2, 0}, 2, 2}, &palette, NULL);
    screenshot shot = take_screenshot(window);
    for (int i = 0; i < 45 * 45; i++) {
        assert_int_equal(shot.pixels[i].r, shot.pixels[i].g);
        assert_int_equal(shot.pixels[i].r, shot.pixels[i].b);
    }
    assert_int_equal(shown_at(shot, 0, 0), 0);
    assert_int_equal(shown_at(shot, 44, 0), 0xffffff);
    assert_in_range(shot.pixels[22].r, 120, 135);
    free(shot.pixels);
    ingle_window_close(window);
}

static void sharp_scaling_blends_only_the_pixel_on_an_edge(void **state) {
    ingle_palette palette = {{{0, 0, 0, 255}, {255, 0, 0, 255}, {255, 255, 255, 255}}};
    ingle_surface board = {(uint8_t[]){0, 2, 2, 0}, 2, 2};
    ingle_window *window =
        open_window((ingle_window_desc){.width = 45, .height = 45, .scale = 1, .sharp = true});
    put(window, board, &palette, NULL);
    screenshot shot = take_screenshot(window);
    // Each pixel is 22.5 wide, so row and column 22 are half and half.
    for (int i = 0; i < 45 * 45; i++) {
        int x = i % 45, y = i / 45;
        int level = x == 22 || y == 22 ? 128 : 255 * ((x > 22) != (y > 22));
        assert_true(abs(shot.pixels[i].g - level) <= 3);
        assert_int_equal(shot.pixels[i].r, shot.pixels[i].g);
    }
    free(shot.pixels);
    ingle_window_set_sharp(window, false);
    put(window, board, &palette, &(ingle_damage){0});
    assert_window_shows(window, board, &palette, 0, 0, 22, 22);
    ingle_window_close(window);
}

static void scanlines_darken_the_lower_half_of_each_row(void **state) {
    static const struct {
        int rows, percent, levels[5];
    } cases[] = {{8, 50, {200, 200, 150, 100, 100}},   // 5 times
                 {16, 100, {200, 50, 100, 150, 0}},    // 2.5 times: gaps at 1.25-2.5 and 3.75-5
                 {32, 50, {200, 200, 200, 200, 200}},  // too small for any
                 {8, 0, {200, 200, 200, 200, 200}}};
    static uint8_t pixels[32 * 32];
    ingle_palette palette = {{{200, 200, 200, 255}}};
    ingle_window *window =
        open_window((ingle_window_desc){.width = 40, .height = 40, .scale = 1, .sharp = true});
    for (int i = 0; i < 4; i++) {
        ingle_window_set_scanlines(window, cases[i].percent);
        put(window, (ingle_surface){pixels, cases[i].rows, cases[i].rows}, &palette, NULL);
        screenshot shot = take_screenshot(window);
        for (int at = 0; at < 40 * 40; at++)
            assert_true(abs(shot.pixels[at].g - cases[i].levels[at / 40 % 5]) <= 2);
        free(shot.pixels);
    }
    ingle_window_close(window);
}

static void a_frame_wider_than_a_texture_is_reduced_whole(void **state) {
    ingle_palette palette = {{{255, 0, 0, 255}, {0, 0, 255, 255}}};
    ingle_surface wide;
    assert_ok(ingle_surface_alloc(16384, 256, &wide, NULL));
    ingle_fill(wide, (ingle_rect){10240, 0, 6144, 256}, 1);
    ingle_window *window = open_window((ingle_window_desc){.width = 64, .height = 33, .scale = 1});
    put(window, wide, &palette, NULL);
    screenshot shot = take_screenshot(window);
    for (int x = 0; x < 64; x++) {
        assert_int_equal(shown_at(shot, x, 16), x < 40 ? 0xff0000 : 0x0000ff);
        assert_int_equal(shown_at(shot, x, 15), 0);
    }
    free(shot.pixels);
    ingle_window_close(window);
    ingle_surface_free(&wide);
}

static void transparent_colours_show_the_backdrop(void **state) {
    ingle_palette palette = {{{255, 0, 255, 0}, {248, 48, 52, 128}}};
    ingle_palette seen = {{{48, 48, 52}, {148, 48, 52}}};
    ingle_surface surface = {(uint8_t[]){0, 1}, 2, 1};
    ingle_window *window = open_window((ingle_window_desc){.width = 2, .height = 1, .scale = 32});
    put(window, surface, &palette, NULL);
    assert_window_shows(window, surface, &seen, 0, 0, 32, 32);
    ingle_window_close(window);
}

/// A 2x1 scene of pixels 1 and 5, both magenta, over blue.
static ingle_scene *magenta_scene(uint8_t key, const ingle_palette *palette) {
    ingle_scene *scene;
    int picture;
    assert_ok(ingle_scene_create(&(ingle_scene_desc){.width = 2, .height = 1}, &scene));
    ingle_art art = {{(uint8_t[]){1, 5}, 2, 1}, .keyed = true, .key = key};
    assert_ok(ingle_scene_add_picture(scene, &art, &picture, NULL));
    assert_ok(ingle_scene_add_sprite(scene, &(ingle_sprite){.picture = picture}, NULL, NULL));
    ingle_scene_set_palette(scene, palette);
    return scene;
}

static void the_key_is_an_index_in_each_of_two_scenes(void **state) {
    ingle_palette palette = {{{0, 0, 255, 255}, {255, 0, 255, 255}, [5] = {255, 0, 255, 255}}};
    ingle_scene *scenes[] = {magenta_scene(5, &palette), magenta_scene(1, &palette)};
    uint8_t expected[2][2] = {{1, 0}, {0, 5}};
    ingle_window *window = open_window((ingle_window_desc){.width = 2, .height = 1, .scale = 32});
    for (int i = 0; i < 4; i++) {
        assert_ok(ingle_window_present_scene(window, scenes[i % 2], NULL));
        assert_window_shows(window, (ingle_surface){expected[i % 2], 2, 1}, &palette, 0, 0, 32, 32);
    }
    take_work(window);
    assert_ok(ingle_window_present_scene(window, scenes[1], NULL));
    assert_int_equal(take_work(window), 0);
    assert_ok(ingle_scene_move_sprite(scenes[1], 1, -1, 0));
    assert_ok(ingle_window_present_scene(window, scenes[1], NULL));
    assert_window_shows(window, (ingle_surface){(uint8_t[]){5, 0}, 2, 1}, &palette, 0, 0, 32, 32);
    ingle_window_close(window);
    for (int i = 0; i < 2; i++) ingle_scene_destroy(scenes[i]);
}

static void a_program_keeps_its_own_window_and_events(void **state) {
    uint64_t seed = 4;
    ingle_palette palette = random_palette(&seed);
    ingle_surface surface = random_surface(&seed, 10, 10);
    bool gl = renderer == INGLE_RENDERER_GL;
    SDL_Window *own = sdl_create_window("", 40, 34, gl ? SDL_WINDOW_OPENGL : 0);
    Uint32 id = SDL_GetWindowID(own);
    ingle_window *window;
    assert_ok(ingle_window_open(&(ingle_window_desc){.width = 10, .height = 10, .sdl_window = own},
                                &window));
    assert_string_equal(ingle_window_sink(window)->renderer, gl ? "gl" : "software");
    Uint32 own_event = SDL_RegisterEvents(1);
    SDL_PushEvent(&(SDL_Event){.type = own_event});
    assert_false(ingle_window_poll(window, &(ingle_event){0}));
    assert_ok(ingle_window_present(window, surface, &palette, NULL));
    assert_window_shows(window, surface, &palette, 5, 2, 3, 3);
    ingle_window_close(window);
    assert_true(SDL_HasEvent(own_event));
    assert_ptr_equal(SDL_GetWindowFromID(id), own);
    SDL_DestroyWindow(own);
    ingle_surface_free(&surface);
}

static void a_programs_gl_context_stays_current(void **state) {
    SDL_Window *own = sdl_create_window("", 1, 1, SDL_WINDOW_OPENGL);
    SDL_GLContext context = SDL_GL_CreateContext(own);
    assert_non_null(context);
    ingle_window *window = open_window((ingle_window_desc){.width = 1, .height = 1, .scale = 1});
    put(window, (ingle_surface){(uint8_t[]){0}, 1, 1}, &(ingle_palette){0}, NULL);
    assert_ptr_equal(SDL_GL_GetCurrentContext(), context);
    ingle_window_close(window);
    assert_ptr_equal(SDL_GL_GetCurrentContext(), context);
    SDL_GL_DestroyContext(context);
    SDL_DestroyWindow(own);
}

static void project(SDL_Renderer *own, float scale) {
    SDL_SetRenderViewport(own, &(SDL_Rect){3, 5, 21, 19});
    SDL_SetRenderClipRect(own, &(SDL_Rect){1, 2, 7, 8});
    SDL_SetRenderScale(own, scale, 3);
}

static void assert_projected(SDL_Renderer *own, float scale) {
    float across, down;
    SDL_GetRenderScale(own, &across, &down);
    assert_true(across == scale && down == 3);
    SDL_SetRenderScale(own, 1, 1);
    SDL_Rect rects[2];
    SDL_GetRenderViewport(own, &rects[0]);
    SDL_GetRenderClipRect(own, &rects[1]);
    assert_memory_equal(rects, ((SDL_Rect[]){{3, 5, 21, 19}, {1, 2, 7, 8}}), sizeof rects);
}

static void a_programs_renderer_keeps_its_settings(void **state) {
    SDL_Window *sdl = sdl_create_window("", 40, 34, 0);
    SDL_Renderer *own = sdl_create_renderer(sdl, true);
    SDL_Texture *target =
        SDL_CreateTexture(own, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, 30, 30);
    project(own, 2);
    SDL_SetRenderTarget(own, target);
    project(own, 4);
    SDL_SetRenderDrawColor(own, 1, 2, 3, 4);
    ingle_window *window;
    assert_ok(ingle_window_open(&(ingle_window_desc){.width = 2, .height = 1, .sdl_window = sdl},
                                &window));
    ingle_surface surface = {(uint8_t[]){0, 1}, 2, 1};
    ingle_palette palette = {{{9, 8, 7, 255}, {200, 100, 50, 255}}};
    assert_ok(ingle_window_present(window, surface, &palette, NULL));

    uint8_t color[4];
    SDL_GetRenderDrawColor(own, &color[0], &color[1], &color[2], &color[3]);
    assert_memory_equal(color, "\1\2\3\4", 4);
    assert_ptr_equal(SDL_GetRenderTarget(own), target);
    assert_projected(own, 4);
    SDL_SetRenderTarget(own, NULL);
    assert_projected(own, 2);
    SDL_SetRenderViewport(own, NULL);
    assert_window_shows(window, surface, &palette, 0, 7, 20, 20);
    ingle_window_close(window);
    SDL_DestroyRenderer(own);
    SDL_DestroyWindow(sdl);
}

static void a_window_that_is_not_this_sdls_is_refused(void **state) {
    static uint64_t foreign[128];
    ingle_report report = {0};
    ingle_window *window;
    ingle_window_desc desc = {
        .width = 1, .height = 1, .sdl_window = (SDL_Window *)foreign, .report = &report};
    assert_int_equal(ingle_window_open(&desc, &window), INGLE_UNAVAILABLE);
    assert_non_null(strstr(report.message, "not a window of SDL"));
}

/// Leaves the current context without its programs, as a reset does.
static void lose_context(void) {
    void(APIENTRY * calls[2])(GLuint);
    uintptr_t addresses[] = {(uintptr_t)SDL_GL_GetProcAddress("glUseProgram"),
                             (uintptr_t)SDL_GL_GetProcAddress("glDeleteProgram")};
    memcpy(calls, addresses, sizeof calls);
    calls[0](0);
    for (GLuint name = 1; name < 64; name++) calls[1](name);
}

static void a_lost_context_is_replaced(void **state) {
    uint64_t seed = 5;
    ingle_palette palette = random_palette(&seed);
    ingle_surface surface = random_surface(&seed, 40, 40);
    ingle_window *window = open_window((ingle_window_desc){.width = 40, .height = 40, .scale = 1});
    put(window, surface, &palette, NULL);
    lose_context();
    surface.pixels[0]++;
    put(window, surface, &palette, &(ingle_damage){&(ingle_rect){0, 0, 1, 1}, 1});
    assert_window_shows(window, surface, &palette, 0, 0, 1, 1);

    // A still picture, which has nothing to upload, is asked for again.
    assert_ok(ingle_window_present(window, surface, &palette, NULL));
    lose_context();
    assert_ok(ingle_window_present(window, surface, &palette, NULL));
    int redraws = 0;
    for (ingle_event event; ingle_window_poll(window, &event);)
        redraws += event.type == INGLE_EVENT_REDRAW;
    assert_int_equal(redraws, 1);
    assert_ok(ingle_window_present(window, surface, &palette, NULL));
    assert_window_shows(window, surface, &palette, 0, 0, 1, 1);
    ingle_window_close(window);
    ingle_surface_free(&surface);
}

static ingle_status open_and_present(void *context, ingle_report *report) {
    ingle_window *window;
    ingle_status status = ingle_window_open(
        &(ingle_window_desc){
            .width = 2, .height = 2, .scale = 1, .renderer = renderer, .report = report},
        &window);
    if (!status)
        status = ingle_window_present(window, (ingle_surface){(uint8_t[4]){0}, 2, 2},
                                      &(ingle_palette){0}, report);
    ingle_window_close(window);
    return status;
}

static void any_allocation_may_fail(void **state) {
    fail_each_allocation("window", open_and_present, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_of_any_size_are_sharp_and_centred),
        cmocka_unit_test(only_damage_is_worked_on),
        cmocka_unit_test(frames_of_every_form_follow_each_other_exactly),
        cmocka_unit_test(presenting_finds_its_own_damage),
        cmocka_unit_test(smoothing_mixes_colours_and_never_indices),
        cmocka_unit_test(sharp_scaling_blends_only_the_pixel_on_an_edge),
        cmocka_unit_test(scanlines_darken_the_lower_half_of_each_row),
        cmocka_unit_test(a_frame_wider_than_a_texture_is_reduced_whole),
        cmocka_unit_test(transparent_colours_show_the_backdrop),
        cmocka_unit_test(the_key_is_an_index_in_each_of_two_scenes),
        cmocka_unit_test(a_program_keeps_its_own_window_and_events),
        cmocka_unit_test(a_programs_gl_context_stays_current),
        cmocka_unit_test(any_allocation_may_fail),
    };
    const struct CMUnitTest others[] = {
        cmocka_unit_test(a_programs_renderer_keeps_its_settings),
        cmocka_unit_test(a_window_that_is_not_this_sdls_is_refused),
        cmocka_unit_test(a_lost_context_is_replaced),
    };
    renderer = INGLE_RENDERER_SOFTWARE;
    int failed =
        cmocka_run_group_tests_name("software", tests, start_offscreen_video, stop_offscreen_video);
    renderer = INGLE_RENDERER_GL;
    failed += cmocka_run_group_tests_name("one renderer", others, start_offscreen_video,
                                          stop_offscreen_video);
    return failed +
           cmocka_run_group_tests_name("gl", tests, start_offscreen_video, stop_offscreen_video);
}
