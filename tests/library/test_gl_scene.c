// GL draws scenes exactly as the software renderer does, on OpenGL ES 2 and on desktop OpenGL.

#include <stdlib.h>
#include <string.h>

#include "display/gl/renderer.h"
#include "faults.h"
#include "random_scene.h"
#include "windows.h"

static bool desktop;
static SDL_Window *window;
static ingle_work work;
static gl_renderer *renderer;

/// Textures of 256 a side make small scenes meet every limit.
static int set_up(void **state) {
    if (start_offscreen_video(state)) return -1;
    window = sdl_create_window("", 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    gl_desc desc = {.window = window, .work = &work, .desktop = desktop, .side = 256};
    if (ingle_gl_renderer_create(&desc, &renderer)) return -1;
    const char *version = (const char *)renderer->device.gl.GetString(GL_VERSION);
    print_message("%s on %s\n", version, renderer->device.gl.GetString(GL_RENDERER));
    return desktop == !strstr(version, "OpenGL ES") ? 0 : -1;
}

static int tear_down(void **state) {
    ingle_gl_renderer_destroy(renderer);
    SDL_DestroyWindow(window);
    return stop_offscreen_video(state);
}

/// Fails unless GL gives `expected`, and its colours.
static void assert_gl_draws(ingle_scene *scene, const ingle_frame *posed, ingle_surface expected) {
    ingle_surface indices;
    assert_ok(ingle_surface_alloc(expected.width, expected.height, &indices, NULL));
    int count = expected.width * expected.height;
    ingle_color *colors = malloc(count * sizeof *colors);
    assert_ok(ingle_gl_renderer_load(renderer, scene, posed, NULL));
    assert_ok(ingle_gl_renderer_read(renderer, colors, indices.pixels, NULL));
    assert_surfaces_equal(indices, expected);
    for (int i = 0; i < count; i++) {
        const ingle_palette *palette = ingle_frame_palette(posed, i / expected.width);
        assert_true(ingle_color_equal(colors[i], palette->colors[indices.pixels[i]]));
    }
    free(colors);
    ingle_surface_free(&indices);
}

static void random_scenes_equal_a_naive_repaint(void **state) {
    int drawn = 0, banded = 0;
    for (int seed = 1; seed <= 12; seed++) {
        random_scene world;
        random_scene_create(&world, 3 * (seed + desktop * 100));
        for (int step = 0; step < 15; step++, random_scene_step(&world)) {
            if (ingle_scene_features(world.scene) & ~INGLE_SCENE_BANDS) continue;
            ingle_frame posed;
            ingle_surface naive = paint_naively(&world);
            ingle_scene_pose(world.scene, &posed);
            assert_gl_draws(world.scene, &posed, naive);
            ingle_surface_free(&naive);
            drawn++;
            banded += posed.bands.count > 0;
        }
        random_scene_destroy(&world);
    }
    assert_true(drawn > 80 && banded > 20);
}

static void assert_gl_equals_software(ingle_scene *scene) {
    ingle_frame posed, rendered;
    assert_ok(ingle_scene_render(scene, &rendered, NULL, NULL));
    ingle_scene_pose(scene, &posed);
    posed.damage = NULL;
    assert_gl_draws(scene, &posed, rendered.surface);
}

static int add_picture(ingle_scene *scene, uint64_t *seed, int width, int height) {
    ingle_art art = {random_surface(seed, width, height), .keyed = true, .key = 7};
    int picture;
    assert_ok(ingle_scene_add_picture(scene, &art, &picture, NULL));
    ingle_surface_free(&art.surface);
    return picture;
}

static int add_remap(ingle_scene *scene, uint64_t *seed) {
    uint8_t table[256];
    random_bytes(seed, table, sizeof table);
    int remap;
    assert_ok(ingle_scene_add_remap(scene, table, &remap, NULL));
    return remap;
}

/// A screen of 2x2 textures, with a picture of 3x2 in each of the eight flips.
static ingle_scene *oversized_scene(void) {
    uint64_t seed = 5;
    ingle_scene *scene;
    assert_ok(ingle_scene_create(&(ingle_scene_desc){.width = 301, .height = 259, .background = 3},
                                 &scene));
    int picture = add_picture(scene, &seed, 530, 290);
    for (int flip = 0; flip < 8; flip++) {
        ingle_sprite sprite = {.picture = picture,
                               .rect = {200 - flip * 20, 150, 330, 139},
                               .x = flip % 3 * 230 - 40,
                               .y = flip / 3 * 200 - 30,
                               .flip = flip,
                               .remap = flip % 2 ? add_remap(scene, &seed) : 0,
                               .offset = flip * 37};
        assert_ok(ingle_scene_add_sprite(scene, &sprite, NULL, NULL));
    }
    return scene;
}

static void screens_pictures_and_canvases_may_pass_the_texture_limit(void **state) {
    static const int zooms[] = {INGLE_ONE, INGLE_ONE * 2 / 5, INGLE_ONE * 22 / 10};
    uint64_t seed = 8;
    ingle_palette sky = random_palette(&seed), sea = random_palette(&seed);
    ingle_color_change changes[] = {{100, {0}, sky.colors}, {257, {0}, sea.colors}};
    ingle_scene *scene = oversized_scene();
    for (int i = 0; i < 3; i++) {
        assert_ok(ingle_scene_set_color_changes(scene, changes, i));
        assert_ok(ingle_scene_set_camera(scene, 1, (ingle_camera){123456, -654321, zooms[i]}));
        assert_gl_equals_software(scene);
    }
    ingle_scene_destroy(scene);
}

static void crowds_keep_their_order_across_batches_and_pages(void **state) {
    uint64_t seed = 6;
    ingle_scene *scene;
    assert_ok(ingle_scene_create(&(ingle_scene_desc){.width = 200, .height = 150}, &scene));
    for (int i = 0; i < 300; i++) add_remap(scene, &seed);
    for (int i = 0; i < 200; i++)
        add_picture(scene, &seed, random_between(&seed, 3, 60), random_between(&seed, 3, 60));
    for (int i = 0; i < BATCH_QUADS + 700; i++) {
        bool varied = i > BATCH_QUADS + 100;
        ingle_sprite sprite = {.picture = varied ? 1 + i % 200 : 1,
                               .rect = {0, 0, 3, 3},
                               .x = random_below(&seed, 200),
                               .y = random_below(&seed, 150),
                               .remap = varied ? i % 301 : 0};
        assert_ok(ingle_scene_add_sprite(scene, &sprite, NULL, NULL));
    }
    assert_gl_equals_software(scene);
    assert_true(renderer->quads.art.page_count > 2);
    ingle_scene_destroy(scene);
}

/// What GL does for the scene's next frame.
static ingle_work work_for(ingle_scene *scene) {
    ingle_frame posed;
    ingle_scene_pose(scene, &posed);
    work = (ingle_work){0};
    assert_ok(ingle_gl_renderer_load(renderer, scene, &posed, NULL));
    return work;
}

static void a_palette_change_draws_nothing_and_uploads_1_kib(void **state) {
    uint64_t seed = 7;
    ingle_scene *scene = oversized_scene();
    assert_true(work_for(scene).pixels_drawn > 301 * 259);
    assert_int_equal(work_for(scene).bytes_uploaded, 0);
    ingle_palette palette = random_palette(&seed);
    ingle_scene_set_palette(scene, &palette);
    ingle_work done = work_for(scene);
    assert_int_equal(done.pixels_drawn, 0);
    assert_int_equal(done.bytes_uploaded, 1024);
    // A move sends corners again, and none of the picture's 150 KB.
    assert_ok(ingle_scene_move_sprite(scene, 1, 0, 0));
    assert_in_range(work_for(scene).bytes_uploaded, 64, 4096);
    ingle_scene_destroy(scene);
}

static gl_functions real;

/// Compiles as a GPU does that takes `highp` and has only its medium precision.
static void APIENTRY coarse_source(GLuint shader, GLsizei count, const GLchar *const *parts,
                                   const GLint *lengths) {
    const char *head = "#define highp mediump\nprecision mediump float;\n";
    real.ShaderSource(shader, 3, (const char *[]){head, parts[0], parts[1]}, NULL);
}

static void shaders_with_16_bit_floats_are_found_out(void **state) {
    if (desktop) skip();  // Only ES has precisions.
    gl_device coarse = renderer->device;
    ingle_gl_enter(&coarse);
    assert_true(ingle_gl_precise(&coarse));
    void(APIENTRY * get_format)(GLenum, GLenum, GLint *, GLint *);
    uintptr_t address = (uintptr_t)SDL_GL_GetProcAddress("glGetShaderPrecisionFormat");
    memcpy(&get_format, &address, sizeof address);
    GLint range[2], bits;
    get_format(GL_FRAGMENT_SHADER, GL_MEDIUM_FLOAT, range, &bits);
    if (bits > 10) skip();  // This Mesa has no 16-bit floats.
    real = coarse.gl;
    coarse.gl.ShaderSource = coarse_source;
    assert_true(ingle_gl_build_programs(&coarse));
    assert_false(ingle_gl_precise(&coarse));
}

static ingle_status draw_and_read(void *scene, ingle_report *report) {
    static ingle_color colors[301 * 259];
    ingle_frame posed;
    ingle_scene_pose(scene, &posed);
    posed.damage = NULL;
    ingle_status status = ingle_gl_renderer_load(renderer, scene, &posed, report);
    return status ? status : ingle_gl_renderer_read(renderer, colors, NULL, report);
}

static void any_allocation_may_fail(void **state) {
    ingle_scene *scene = oversized_scene();
    fail_each_allocation("GL scene", draw_and_read, scene);
    assert_gl_equals_software(scene);
    ingle_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_equal_a_naive_repaint),
        cmocka_unit_test(screens_pictures_and_canvases_may_pass_the_texture_limit),
        cmocka_unit_test(crowds_keep_their_order_across_batches_and_pages),
        cmocka_unit_test(a_palette_change_draws_nothing_and_uploads_1_kib),
        cmocka_unit_test(shaders_with_16_bit_floats_are_found_out),
        cmocka_unit_test(any_allocation_may_fail),
    };
    int failed = cmocka_run_group_tests_name("OpenGL ES", tests, set_up, tear_down);
    desktop = true;
    return failed + cmocka_run_group_tests_name("desktop OpenGL", tests, set_up, tear_down);
}
