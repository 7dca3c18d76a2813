// One scene shown by many at once, whichever of them can draw it.

#include <stdlib.h>

#include "random_scene.h"
#include "windows.h"

/// A sink as the released headers allowed: it knows quads and one palette.
typedef struct {
    ingle_sink sink;
    ingle_mirror *mirror;
    ingle_reflection seen;
    int posed, rendered;
} old_sink;

static ingle_status put(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    old_sink *self = (old_sink *)sink;
    self->rendered++;
    return ingle_mirror_update(self->mirror, frame, &self->seen, report);
}

static ingle_status put_scene(ingle_sink *sink, ingle_scene *scene, const ingle_frame *frame,
                              ingle_report *report) {
    assert_int_equal(ingle_scene_features(scene) & ~sink->ops->scene_features, 0);
    assert_true(!frame->bands.count || sink->ops->scene_features);
    ((old_sink *)sink)->posed++;
    return INGLE_OK;
}

static ingle_form any_form(const ingle_sink *sink) {
    return INGLE_ANY_FORM;
}

static void destroy(ingle_sink *sink) {
    ingle_mirror_destroy(((old_sink *)sink)->mirror);
}

static void put_posed(ingle_sink *sink, ingle_scene *scene) {
    ingle_frame frame;
    ingle_scene_pose(scene, &frame);
    assert_ok(ingle_sink_put_scene(sink, scene, &frame, NULL));
}

static void a_sink_is_posed_only_the_scenes_that_it_can_draw(void **state) {
    for (int features = 0; features <= INGLE_SCENE_BANDS; features++) {
        const ingle_sink_ops ops = {put, put_scene, .destroy = destroy, .accepts = any_form,
                                    .scene_features = features};
        old_sink old = {{&ops}};
        assert_ok(ingle_mirror_create(&(ingle_mirror_desc){0}, &old.mirror));
        random_scene world;
        random_scene_create(&world, 3);
        for (int step = 0; step < 120; step++, random_scene_step(&world)) {
            int rendered = old.rendered;
            if (step % 3 == 2)
                assert_ok(ingle_scene_render(world.scene, &(ingle_frame){0}, NULL, NULL));
            put_posed(&old.sink, world.scene);
            assert_int_equal(old.rendered - rendered, (features_naively(&world) & ~features) != 0);
            if (old.rendered == rendered) continue;
            ingle_surface naive = paint_naively(&world);
            assert_naive_colors(&world, naive, (const ingle_color *)old.seen.pixels);
            ingle_surface_free(&naive);
        }
        assert_true(old.posed > 5 && old.rendered > 5);
        assert_int_equal(old.sink.work.frames, 120);
        ingle_sink_destroy(&old.sink);
        random_scene_destroy(&world);
    }
}

/// The window is as large as a random scene may be, and the scene is scaled by a whole number.
static void assert_shows_scene(ingle_window *window, const random_scene *world,
                               ingle_surface naive) {
    screenshot shot = take_screenshot(window);
    int across = shot.width / naive.width, down = shot.height / naive.height;
    int scale = across < down ? across : down;
    int left = (shot.width - naive.width * scale) / 2,
        top = (shot.height - naive.height * scale) / 2;
    ingle_color *colors = malloc(sizeof *colors * naive.width * naive.height), *to = colors;
    for (int y = 0; y < naive.height; y++) {
        for (int x = 0; x < naive.width; x++, to++) {
            *to = shot.pixels[(top + y * scale) * shot.width + left + x * scale];
            to->a = 255;
        }
    }
    assert_naive_colors(world, naive, colors);
    free(colors);
    free(shot.pixels);
}

/// The mirror is kept up from the damage of the program's own frames alone.
static void assert_own_render_is_whole(const random_scene *world, ingle_mirror *mirror,
                                       ingle_surface naive) {
    ingle_frame frame;
    ingle_reflection seen;
    assert_ok(ingle_scene_render(world->scene, &frame, NULL, NULL));
    assert_ok(ingle_mirror_update(mirror, &frame, &seen, NULL));
    assert_naive_colors(world, naive, (const ingle_color *)seen.pixels);
}

static void windows_that_miss_frames_of_one_scene_each_show_it_exactly(void **state) {
    enum { WINDOWS = 3 };
    ingle_window *windows[WINDOWS];
    for (int i = 0; i < WINDOWS; i++) {
        ingle_window_desc desc = {.width = 131, .height = 99, .scale = 1};
        desc.renderer = i < 2 ? INGLE_RENDERER_SOFTWARE : INGLE_RENDERER_GL;
        assert_ok(ingle_window_open(&desc, &windows[i]));
    }
    ingle_mirror *mirror;
    assert_ok(ingle_mirror_create(&(ingle_mirror_desc){0}, &mirror));
    uint64_t seed = 1;
    random_scene world;
    random_scene_create(&world, 3);
    for (int step = 0; step < 120; step++, random_scene_step(&world)) {
        ingle_surface naive = paint_naively(&world);
        for (int turn = 0; turn < 3; turn++) {
            int i = random_below(&seed, WINDOWS + 1);
            if (i == WINDOWS && step < 80)
                assert_own_render_is_whole(&world, mirror, naive);
            else if (i == WINDOWS)
                assert_ok(ingle_scene_render(world.scene, &(ingle_frame){0}, NULL, NULL));
            else if (i == 2 && step >= 80 && random_below(&seed, 2))
                put_posed(ingle_window_sink(windows[i]), world.scene);
            else
                assert_ok(ingle_window_present_scene(windows[i], world.scene, NULL));
            if (i < WINDOWS) assert_shows_scene(windows[i], &world, naive);
        }
        ingle_surface_free(&naive);
    }
    ingle_mirror_destroy(mirror);
    for (int i = 0; i < WINDOWS; i++) ingle_window_close(windows[i]);
    random_scene_destroy(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sink_is_posed_only_the_scenes_that_it_can_draw),
        cmocka_unit_test(windows_that_miss_frames_of_one_scene_each_show_it_exactly),
    };
    return cmocka_run_group_tests(tests, start_offscreen_video, stop_offscreen_video);
}
