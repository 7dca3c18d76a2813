// What a second thread gains, on the command's own pool, in wall time.
//
// Two processors may be halves of one core, or share its way to memory. "2 copies at once" shows
// what this machine allows: it is half the time of two jobs that run side by side and share
// nothing.

#include <ingle/display.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "core/numbers.h"
#include "output/threads.h"
#include "race.h"

enum { TILE = 16, SHEET = 8 * TILE, SPRITE = 32 };

/// The parts that a job does not need are null.
typedef struct {
    ingle_workers workers;
    ingle_palette palette;
    ingle_source *fire;
    ingle_scene *scene;
    ingle_mirror *mirror;
    ingle_window *window;
    ingle_surface indices;
    void *pixels;
    int step;
} job;

typedef void job_maker(job *self, int width, int height);

static int pick(uint64_t seed, int limit) {
    return (int)(scatter(seed) % (uint64_t)limit);
}

static void add_mirror(job *self) {
    require(!ingle_mirror_create(&(ingle_mirror_desc){.workers = self->workers}, &self->mirror),
            "making a mirror");
}

static void make_hearth(job *self, int width, int height) {
    ingle_fire_desc desc = {.width = width, .height = height, .workers = self->workers};
    require(!ingle_fire_source_create(&desc, &self->fire), "lighting the hearth");
}

static void make_shown_hearth(job *self, int width, int height) {
    make_hearth(self, width, height);
    add_mirror(self);
}

static ingle_status open_window(job *self, int width, int height) {
    return ingle_window_open(&(ingle_window_desc){.width = width,
                                                  .height = height,
                                                  .scale = 1,
                                                  .renderer = INGLE_RENDERER_SOFTWARE,
                                                  .workers = self->workers},
                             &self->window);
}

static void make_live_hearth(job *self, int width, int height) {
    make_hearth(self, width, height);
    require(!open_window(self, width, height), "opening a window");
}

/// Art in which about one pixel in `sparseness` is the key, or with 0 none.
static int add_art(ingle_scene *scene, int side, int sparseness) {
    static uint8_t pixels[SHEET * SHEET];
    for (int i = 0; i < side * side; i++)
        pixels[i] = sparseness && !pick(i / 4, sparseness) ? 0 : 1 + pick(i, 255);
    int picture;
    ingle_art art = {.surface = {pixels, side, side}, .keyed = sparseness};
    require(!ingle_scene_add_picture(scene, &art, &picture, NULL), "adding a picture");
    return picture;
}

/// Three scrolling layers of tiles, and a sprite for each 2,000 pixels.
static void make_scene(job *self, int width, int height) {
    require(!ingle_scene_create(&(ingle_scene_desc){width, height}, &self->scene),
            "making a scene");
    ingle_scene_set_workers(self->scene, self->workers);
    for (int depth = 0; depth < 3; depth++) {
        uint32_t cells[64 * 64];
        for (int i = 0; i < 64 * 64; i++)
            cells[i] = depth && pick(i + depth, 2) ? 0 : 64 * depth + 1 + pick(i, 64);
        ingle_layer_desc layer = {.layer = {.wrap_x = true, .wrap_y = true, .depth = depth},
                                  .columns = 64,
                                  .rows = 64,
                                  .cell_width = TILE,
                                  .cell_height = TILE,
                                  .cells = cells};
        int sheet = add_art(self->scene, SHEET, depth ? 3 : 0);
        require(!ingle_scene_add_sheet(self->scene, sheet, TILE, TILE, NULL, NULL) &&
                    !ingle_scene_add_layer(self->scene, &layer, NULL),
                "adding a layer");
    }
    int figure = add_art(self->scene, SPRITE, 3);
    for (int i = 0; i < width * height / 2000; i++) {
        ingle_sprite sprite = {
            .picture = figure, .x = pick(2 * i, width), .y = pick(2 * i + 1, height), .depth = 3};
        require(!ingle_scene_add_sprite(self->scene, &sprite, NULL, NULL), "adding a sprite");
    }
}

static void make_shown_scene(job *self, int width, int height) {
    make_scene(self, width, height);
    add_mirror(self);
}

static void make_indices(job *self, int width, int height) {
    size_t count = (size_t)width * height;
    self->indices = (ingle_surface){race_memory(count), width, height};
    self->pixels = race_memory(4 * count);
    fill_random(self->indices.pixels, count);
    fill_random(&self->palette, sizeof self->palette);
}

static void make_frame(job *self) {
    ingle_frame frame;
    ingle_reflection seen;
    ingle_status status;
    self->step++;
    if (self->fire) {
        ingle_time time = ingle_rate_time((ingle_rate){INGLE_FIRE_RATE}, self->step);
        status = ingle_source_frame(self->fire, time, &frame, NULL);
    } else if (self->scene) {
        ingle_scene_set_camera(self->scene, 1, (ingle_camera){self->step % 16 * INGLE_ONE});
        status = ingle_scene_render(self->scene, &frame, NULL, NULL);
    } else {
        status = ingle_expand(&(ingle_expand_desc){self->indices, &self->palette, self->pixels,
                                                   .workers = self->workers});
    }
    if (!status && self->mirror) status = ingle_mirror_update(self->mirror, &frame, &seen, NULL);
    if (!status && self->window)
        status = ingle_sink_put(ingle_window_sink(self->window), &frame, NULL);
    require(!status, "making a frame");
}

/// Each contender has jobs of its own, so that all make the same frames.
enum { SHARED, ALONE, FIRST_COPY, SECOND_COPY, JOBS };

enum { FRAMES = 8, ROUNDS = 15 };

static void make_frames(void *jobs, int index) {
    for (int i = 0; i < FRAMES; i++) make_frame((job *)jobs + index);
}

static double wall_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/// Runs `count` jobs at once, and gives the time for each frame of each.
static double time_frames(job *jobs, int count) {
    // The last contender left its own data in the caches.
    ingle_workers_run(pool_workers(), make_frames, jobs, count);
    double start = wall_seconds();
    ingle_workers_run(pool_workers(), make_frames, jobs, count);
    return (wall_seconds() - start) / FRAMES / count;
}

static void race_threads(const char *name, job_maker *make, int width, int height) {
    char title[64];
    snprintf(title, sizeof title, "two threads, %s, %dx%d", name, width, height);
    if (!race_wanted(title)) return;
    // Windows belong to the main thread, so two cannot be drawn at once.
    int contenders = make == make_live_hearth ? 2 : 3;
    job jobs[JOBS] = {[SHARED].workers = pool_workers()};
    for (int i = 0; i < (contenders == 3 ? JOBS : FIRST_COPY); i++) make(&jobs[i], width, height);
    double times[3][ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < contenders; i++)
            times[i][round] = time_frames(&jobs[i], i == FIRST_COPY ? 2 : 1);
    // The median counts: flames rise and fall, so the best round would be that of the lowest.
    contender results[] = {{"2 threads"}, {"1 thread"}, {"2 copies at once"}, {0}};
    for (int i = 0; i < contenders; i++) {
        qsort(times[i], ROUNDS, sizeof(double), compare_times);
        results[i].seconds = times[i][ROUNDS / 2];
    }
    print_race(title, results);
    for (job *each = jobs; each < jobs + JOBS; each++) {
        ingle_source_destroy(each->fire);
        ingle_scene_destroy(each->scene);
        ingle_mirror_destroy(each->mirror);
        ingle_window_close(each->window);
        free(each->indices.pixels);
        free(each->pixels);
    }
}

int main(void) {
    require(!setenv("INGLE_THREADS", "2", 1) && !pool_prepare(NULL), "starting the pool");
    job trial = {0};
    bool displayed = !open_window(&trial, 64, 64);
    ingle_window_close(trial.window);
    if (!displayed) fputs("bench_threads skips its windows: there is no display\n", stderr);
    for (int times = 1; times <= 2; times++) {
        int width = 1920 * times, height = 1080 * times;
        race_threads("hearth", make_hearth, width, height);
        race_threads("hearth to 32 bits", make_shown_hearth, width, height);
        if (displayed) race_threads("hearth in a window", make_live_hearth, width, height);
        race_threads("scene", make_scene, width, height);
        race_threads("scene to 32 bits", make_shown_scene, width, height);
        race_threads("expand", make_indices, width, height);
    }
    return 0;
}
