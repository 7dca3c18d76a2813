// Lent threads change no byte and no count of work.

#include <pthread.h>
#include <stdlib.h>

#include "random_scene.h"

typedef struct {
    ingle_task *task;
    void *job;
    int index;
} part;

static void *run_part(void *argument) {
    const part *own = argument;
    own->task(own->job, own->index);
    return NULL;
}

// Each of these counts its jobs in `*user`.

static void run_at_once(void *user, ingle_task *task, void *job, int count) {
    pthread_t threads[64];
    part parts[64];
    assert_in_range(count, 2, 64);
    for (int i = 0; i < count; i++) {
        parts[i] = (part){task, job, i};
        assert_int_equal(pthread_create(&threads[i], NULL, run_part, &parts[i]), 0);
    }
    for (int i = 0; i < count; i++) pthread_join(threads[i], NULL);
    ++*(int *)user;
}

/// This is the order that spoils a hearth, whose rows read those below them.
static void run_backwards(void *user, ingle_task *task, void *job, int count) {
    while (count--) task(job, count);
    ++*(int *)user;
}

static ingle_workers any_workers(int number, int *jobs) {
    static const int threads[] = {2, 3, 5, 200};
    *jobs = 0;
    return (ingle_workers){number % 2 ? run_at_once : run_backwards, jobs, threads[number / 2 % 4]};
}

static void assert_fires_equal(ingle_fire *fires[2]) {
    assert_surfaces_equal(ingle_fire_surface(fires[1]), ingle_fire_surface(fires[0]));
}

static void hearths_burn_alike(void **state) {
    static uint8_t letter[] = {255, 0, 255, 255, 255, 255, 255, 0, 255};
    const ingle_fire_desc descs[] = {
        {0},
        {.width = 1031, .height = 611, .wind = -16, .mask = {letter, 3, 3}},
        {.width = 500, .height = 1100, .shape = INGLE_SHAPE_TORCH, .sparks = 9},
        {.width = 900, .height = 199, .decay = 1},
        {.width = 450,
         .height = 301,
         .decay = 60,
         .shape = INGLE_SHAPE_BED,
         .mask = {letter, 3, 3}},
    };
    for (int i = 0; i < (int)(sizeof descs / sizeof *descs); i++) {
        int jobs;
        ingle_fire *fires[2];
        ingle_fire_desc desc = descs[i];
        assert_ok(ingle_fire_create(&desc, &fires[0]));
        desc.workers = any_workers(2 * i + (i == 1), &jobs);
        assert_ok(ingle_fire_create(&desc, &fires[1]));
        // It is lit, jumps to its full height, and loses its fuel.
        for (int step = 0; step < 12; step++) {
            for (int k = 0; k < 2; k++) {
                if (step == 4) assert_ok(ingle_fire_seek(fires[k], 700, NULL));
                ingle_fire_set_fuel(fires[k], step < 8);
                ingle_fire_step(fires[k]);
            }
            assert_fires_equal(fires);
        }
        assert_true(jobs >= 12);
        for (int k = 0; k < 2; k++) ingle_fire_destroy(fires[k]);
    }
}

static void scenes_are_painted_alike(void **state) {
    // Random scenes keep near the top left corner, so the shares must be thin to meet in them.
    enum { WIDTH = 9000, HEIGHT = 75 };
    int all_jobs = 0;
    for (int seed = 0; seed < 8; seed++) {
        int jobs;
        ingle_workers workers[2] = {{0}, any_workers(seed, &jobs)};
        random_scene twins[2];
        ingle_frame frames[2];
        ingle_work work[2] = {{0}};
        for (int k = 0; k < 2; k++) {
            random_scene_create(&twins[k], seed);
            ingle_scene_set_workers(twins[k].scene, workers[k]);
        }
        for (int step = 0; step < 3; step++) {
            for (int k = 0; k < 2; k++) {
                random_scene_step(&twins[k]);
                ingle_scene *scene = twins[k].scene;
                assert_ok(ingle_scene_resize(scene, WIDTH, HEIGHT, NULL));
                ingle_camera camera = {.zoom = step == 2 ? INGLE_ONE * 5 / 2 : INGLE_ONE};
                assert_ok(ingle_scene_set_viewport(scene, 1, &(ingle_viewport){.camera = camera}));
                assert_ok(ingle_scene_render(scene, &frames[k], &work[k], NULL));
            }
            assert_surfaces_equal(frames[1].surface, frames[0].surface);
            assert_int_equal(work[1].pixels_drawn, work[0].pixels_drawn);
        }
        for (int k = 0; k < 2; k++) random_scene_destroy(&twins[k]);
        all_jobs += jobs;
    }
    assert_true(all_jobs >= 16);
}

enum { WIDTH = 701, HEIGHT = 403, SCALE = 2, PIXELS = WIDTH * HEIGHT * SCALE * SCALE };

/// A picture whose rows keep to a few indices each, with a palette for each of three bands.
typedef struct {
    uint8_t indices[HEIGHT][WIDTH];
    ingle_palette palette;
    ingle_band bands[2];
    ingle_frame frame;
} stripes;

static stripes *make_stripes(bool banded) {
    stripes *self = calloc(1, sizeof *self);
    assert_non_null(self);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) self->indices[y][x] = y / 2 + x * x % 5;
    self->bands[0].top = 7;
    self->bands[1].top = 301;
    for (int i = 0; i < 256; i++) {
        self->palette.colors[i] = (ingle_color){i, 1, 2, 255};
        self->bands[0].palette.colors[i] = (ingle_color){3, i, 4, 255};
        self->bands[1].palette.colors[i] = (ingle_color){5, 6, i, 255};
    }
    self->frame = (ingle_frame){.surface = {self->indices[0], WIDTH, HEIGHT},
                                .palette = &self->palette,
                                .bands = {self->bands, banded ? 2 : 0}};
    return self;
}

static void assert_expanded(const stripes *picture, const void *pixels) {
    const ingle_color *colors = pixels;
    int wrong = 0;
    for (int y = 0; y < HEIGHT * SCALE; y++) {
        const ingle_palette *palette = ingle_frame_palette(&picture->frame, y / SCALE);
        for (int x = 0; x < WIDTH * SCALE; x++)
            wrong += !ingle_color_equal(*colors++,
                                        palette->colors[picture->indices[y / SCALE][x / SCALE]]);
    }
    assert_int_equal(wrong, 0);
}

static void expansion_is_shared_only_when_it_is_large(void **state) {
    for (int i = 0; i < 4; i++) {
        int jobs;
        stripes *picture = make_stripes(i % 3);
        ingle_expand_desc desc = {.source = picture->frame.surface,
                                  .palette = &picture->palette,
                                  .pixels = calloc(PIXELS, 4),
                                  .bands = picture->frame.bands,
                                  .workers = any_workers(3 * i, &jobs)};
        assert_ok(ingle_expand(&desc));
        assert_int_equal(jobs, 0);
        desc.scale = SCALE;
        assert_ok(ingle_expand(&desc));
        assert_int_equal(jobs, 1);
        assert_expanded(picture, desc.pixels);
        free(desc.pixels);
        free(picture);
    }
}

static void mirrors_follow_damage_alike(void **state) {
    const ingle_rect rects[] = {{5, 5, 20, 390}, {0, 90, WIDTH, 200}, {690, 399, 99, 99}};
    const ingle_damage damages[] = {
        {rects, 3}, {.colors = {{0, 1 << 20}}}, {rects + 2, 1, {{1}}}, {rects, 1}, {rects + 2, 1}};
    for (int i = 0; i < 4; i++) {
        int jobs;
        stripes *picture = make_stripes(i == 3);
        ingle_mirror *mirrors[2];
        ingle_mirror_desc desc = {.scale = SCALE};
        assert_ok(ingle_mirror_create(&desc, &mirrors[0]));
        desc.workers = any_workers(3 * i, &jobs);
        assert_ok(ingle_mirror_create(&desc, &mirrors[1]));
        for (int step = -1; step < 5; step++) {
            const ingle_damage *damage = picture->frame.damage = step < 0 ? NULL : &damages[step];
            for (int r = 0; damage && r < damage->rect_count; r++)
                ingle_fill(picture->frame.surface, damage->rects[r], 240 + step);
            for (int entry = 0; damage && entry < 256; entry++)
                picture->palette.colors[entry].g += ingle_index_set_has(&damage->colors, entry);
            ingle_reflection seen[2];
            for (int k = 0; k < 2; k++)
                assert_ok(ingle_mirror_update(mirrors[k], &picture->frame, &seen[k], NULL));
            assert_expanded(picture, seen[1].pixels);
            assert_int_equal(seen[1].expanded, seen[0].expanded);
            assert_memory_equal(&seen[1].changed, &seen[0].changed, sizeof(ingle_rect));
        }
        assert_int_equal(jobs, 4);  // The last two damages are small.
        for (int k = 0; k < 2; k++) ingle_mirror_destroy(mirrors[k]);
        free(picture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hearths_burn_alike),
        cmocka_unit_test(scenes_are_painted_alike),
        cmocka_unit_test(expansion_is_shared_only_when_it_is_large),
        cmocka_unit_test(mirrors_follow_damage_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
