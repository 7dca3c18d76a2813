// Seeded scenes against the naive painter. INGLE_TEST_SCENES sets how many, and INGLE_TEST_SEED
// plays one alone.

#include <stdlib.h>

#include "random_scene.h"

enum { STEPS = 25, SCENES = 40 };

/// What the scenes have come to. `seed` and `step` say where a failure was.
static struct {
    int seed, step;
    bool over;
    int viewed, banded, touching, apart;
} tally;

/// A copy of the screen that is kept up from each frame's damage alone.
static void follow_damage(ingle_surface *copy, const ingle_frame *frame) {
    if (!frame->damage) {
        ingle_surface_free(copy);
        assert_ok(ingle_surface_alloc(frame->surface.width, frame->surface.height, copy, NULL));
        ingle_surface_stretch(*copy, frame->surface);
    }
    for (int i = 0; frame->damage && i < frame->damage->rect_count; i++) {
        ingle_rect rect = frame->damage->rects[i];
        ingle_surface part = ingle_surface_crop(frame->surface, rect);
        assert_true(part.width > 0 && part.width == rect.width && part.height == rect.height);
        ingle_surface_stretch(ingle_surface_crop(*copy, rect), part);
    }
}

/// Draws a viewport the way scene.h tells other renderers to.
static void draw_view(ingle_scene *scene, int viewport, ingle_surface screen) {
    ingle_view view;
    assert_ok(ingle_scene_view(scene, viewport, &view, NULL));
    if (ingle_rect_empty(view.rect)) return;
    ingle_surface canvas, target = ingle_surface_crop(screen, view.rect);
    assert_ok(ingle_surface_alloc(view.width, view.height, &canvas, NULL));
    ingle_fill(canvas, ingle_surface_rect(canvas), ingle_scene_summarize(scene).background);
    for (const ingle_quad *quad = view.quads; quad != view.quads + view.quad_count; quad++) {
        ingle_art art = ingle_scene_picture(scene, quad->picture, NULL);
        assert_ok(ingle_blit(&(ingle_blit_desc){.target = canvas,
                                                .source = art.surface,
                                                .x = quad->x,
                                                .y = quad->y,
                                                .keyed = art.keyed,
                                                .key = art.key,
                                                .rect = quad->rect,
                                                .flip = quad->flip,
                                                .offset = quad->offset,
                                                .remap = ingle_scene_remap(scene, quad->remap)}));
    }
    for (int y = 0; y < target.height; y++)
        for (int x = 0; x < target.width; x++)
            ingle_surface_row(target, y)[x] =
                ingle_surface_row(canvas, view.rows[y])[view.columns[x]];
    ingle_surface_free(&canvas);
}

static void check_views(ingle_scene *scene, ingle_surface expected) {
    if (ingle_scene_features(scene) & ~INGLE_SCENE_BANDS) {
        assert_int_equal(ingle_scene_view(scene, 1, &(ingle_view){0}, NULL), INGLE_UNSUPPORTED);
        return;
    }
    tally.viewed++;
    ingle_scene_summary summary = ingle_scene_summarize(scene);
    ingle_surface screen;
    assert_ok(ingle_surface_alloc(summary.width, summary.height, &screen, NULL));
    ingle_fill(screen, ingle_surface_rect(screen), summary.background);
    for (int id = 1; id <= summary.viewport_count; id++) draw_view(scene, id, screen);
    assert_surfaces_equal(screen, expected);
    ingle_surface_free(&screen);
}

/// A mirror trusts the damage, so it goes wrong if that is understated.
static void check_colors(const random_scene *random, ingle_mirror *mirror,
                         const ingle_frame *frame) {
    ingle_reflection seen;
    assert_ok(ingle_mirror_update(mirror, frame, &seen, NULL));
    assert_naive_colors(random, frame->surface, (const ingle_color *)seen.pixels);
    tally.banded += frame->bands.count > 0;
}

static void check_contacts(random_scene *random) {
    int sprite = random_between(&random->seed, 1, RANDOM_SPRITES);
    int touched = assert_naive_contacts(random, sprite);
    tally.touching += touched > 0;
    tally.apart += !touched && random->sprites[sprite].picture;
}

static void check_picks(random_scene *random) {
    for (int i = 0; i < 40; i++) {
        int x = random_below(&random->seed, random->width);
        int y = random_below(&random->seed, random->height);
        assert_int_equal(ingle_scene_pick(random->scene, x, y), pick_naively(random, x, y));
    }
}

static void play_scene(uint64_t seed) {
    random_scene random;
    random_scene_create(&random, seed);
    ingle_mirror *mirror;
    assert_ok(ingle_mirror_create(&(ingle_mirror_desc){0}, &mirror));
    ingle_surface copy = {0};
    uint64_t revision = 0;
    for (int step = 0; step < STEPS; step++, random_scene_step(&random)) {
        tally.step = step;
        assert_int_equal(ingle_scene_features(random.scene), features_naively(&random));
        ingle_frame frame;
        ingle_work work = {0};
        assert_ok(ingle_scene_render(random.scene, &frame, &work, NULL));
        if (revision == ingle_scene_summarize(random.scene).revision)
            assert_int_equal(work.pixels_drawn, 0);
        revision = ingle_scene_summarize(random.scene).revision;

        ingle_surface expected = paint_naively(&random);
        assert_surfaces_equal(frame.surface, expected);
        follow_damage(&copy, &frame);
        assert_surfaces_equal(copy, expected);
        check_colors(&random, mirror, &frame);
        check_views(random.scene, expected);
        check_picks(&random);
        check_contacts(&random);
        ingle_surface_free(&expected);
    }
    ingle_surface_free(&copy);
    ingle_mirror_destroy(mirror);
    random_scene_destroy(&random);
}

static int setting(const char *name, int otherwise) {
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : otherwise;
}

/// Fails unless each two of `uses` have shown together on one thing of this `kind`.
static void assert_all_pairs_painted(int kind, int uses) {
    for (int a = 1; a < USED_END; a *= 2)
        for (int b = a; b < USED_END; b *= 2)
            if (uses & a && uses & b && !painted_with(kind | a | b))
                fail_msg("no scene showed the uses %d", kind | a | b);
}

static void all_that_a_scene_draws_and_tells_equals_a_naive_repaint(void **state) {
    int only = setting("INGLE_TEST_SEED", 0),
        last = only ? only : setting("INGLE_TEST_SCENES", SCENES);
    for (tally.seed = only ? only : 1; tally.seed <= last; tally.seed++) play_scene(tally.seed);
    tally.over = true;
    if (only || last < SCENES) return;
    int shared = USED_ZOOM | USED_TRANSFORM | USED_BLEND | USED_MOSAIC | USED_WINDOW | USED_FLIP;
    int cells = USED_PRIORITY | USED_PALETTE;
    assert_all_pairs_painted(USED_SPRITE, shared | USED_CLIP);
    assert_all_pairs_painted(USED_LAYER, shared | cells | USED_LINES | USED_COLUMNS);
    assert_all_pairs_painted(USED_LAYER, shared | cells | USED_MAPPINGS);
    assert_true(tally.viewed > 200 && tally.banded > 200);
    assert_true(tally.touching > 50 && tally.apart > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_a_scene_draws_and_tells_equals_a_naive_repaint),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    if (!tally.over) print_error("at step %d of seed %d\n", tally.step, tally.seed);
    return failed;
}
