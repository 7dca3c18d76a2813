// A step of the 3-tap fire with every row hot, beside the plain loop and a copy of its cells.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "plain_pixels.h"
#include "race.h"

typedef struct {
    ingle_fire *fire;
    ingle_surface from, to;
    int decay;
} job;

static void with_ingle(void *data) {
    ingle_fire_step(((job *)data)->fire);
}

static void with_plain_loop(void *data) {
    const job *j = data;
    plain_fire_step(j->to.pixels, j->from, j->decay);
}

static void with_memcpy(void *data) {
    const job *j = data;
    memcpy(j->to.pixels, j->from.pixels, (size_t)j->from.width * j->from.height);
}

static void require_every_row_hot(const ingle_fire *fire) {
    ingle_surface heat = ingle_fire_surface(fire);
    for (int y = 0; y < heat.height; y++) {
        ingle_index_set set =
            ingle_surface_indices(ingle_surface_crop(heat, (ingle_rect){0, y, heat.width, 1}));
        set.words[0] &= ~UINT64_C(1);
        require(!ingle_index_set_empty(&set), "a row of the fire is cold");
    }
}

static void require_same_step(job *j) {
    ingle_surface_stretch(j->from, ingle_fire_surface(j->fire));
    with_ingle(j);
    with_plain_loop(j);
    for (int y = 0; y + 2 < j->to.height; y++)
        require(!memcmp(ingle_surface_row(ingle_fire_surface(j->fire), y),
                        ingle_surface_row(j->to, y), j->to.width),
                "the plain loop made another fire");
}

static void race_fire(int width, int height) {
    char title[100];
    snprintf(title, sizeof title, "3-tap fire step, all rows hot, %dx%d", width, height);
    if (!race_wanted(title)) return;
    size_t size = (size_t)width * height;
    job j = {.from = {race_memory(size), width, height}, .to = {race_memory(size), width, height}};
    ingle_report report = {0};
    ingle_fire_desc desc = {.preset = INGLE_FIRE_MAC,
                            .width = width,
                            .height = height,
                            .decay = INGLE_NONE,
                            .report = &report};
    require(!ingle_fire_create(&desc, &j.fire) && !ingle_fire_seek(j.fire, 2 * height, &report),
            report.message);
    require_every_row_hot(j.fire);
    require_same_step(&j);
    race(title,
         (contender[]){{"Ingle", with_ingle},
                       {"plain loop", with_plain_loop},
                       {"memcpy", with_memcpy, .yardstick = true},
                       {0}},
         &j);
    require_every_row_hot(j.fire);
    ingle_fire_destroy(j.fire);
    free(j.from.pixels);
    free(j.to.pixels);
}

int main(void) {
    for (const ingle_rect *size = race_sizes; size->width; size++)
        race_fire(size->width, size->height);
    return 0;
}
