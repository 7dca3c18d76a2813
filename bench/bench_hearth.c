// The hearth's step, picture included, on vector kernels and on their scalar definitions.

#include <stdio.h>

#include "fire/fire.h"
#include "race.h"

enum { BURNING = 1000 };

typedef struct {
    ingle_fire *vector, *scalar;
} hearths;

static void step_vector(void *job) {
    ingle_fire_step(((hearths *)job)->vector);
}

static void step_scalar(void *job) {
    ingle_fire_step(((hearths *)job)->scalar);
}

static ingle_fire *light(int width, int height) {
    ingle_fire *fire;
    require(!ingle_fire_create(&(ingle_fire_desc){.width = width, .height = height}, &fire) &&
                !ingle_fire_seek(fire, BURNING, NULL),
            "light the hearth");
    return fire;
}

static void measure(int width, int height) {
    enum { STEPS = 4 * INGLE_FIRE_RATE };
    char title[64];
    snprintf(title, sizeof title, "hearth step, %dx%d", width, height);
    if (!race_wanted(title)) return;
    kernels scalar;
    ingle_kernels_at(LEVEL_SCALAR, &scalar);
    hearths job = {.scalar = light(width, height)};
    job.scalar->kernels = &scalar;
    double start = cpu_seconds();
    job.vector = light(width, height);
    double lighting = cpu_seconds() - start;
    race(title, (contender[]){{"Ingle", step_vector}, {"scalar", step_scalar}, {0}}, &job);

    // A race keeps the best time, which is that of the lowest flames; this is the mean.
    start = cpu_seconds();
    for (int i = 0; i < STEPS; i++) ingle_fire_step(job.vector);
    double rate = STEPS / (cpu_seconds() - start);
    snprintf(title, sizeof title, "hearth, mean rate, %dx%d", width, height);
    print_figure(title, "Ingle", rate, "fps", rate);
    snprintf(title, sizeof title, "hearth, lighting or seeking, %dx%d", width, height);
    print_race(title, (contender[]){{"Ingle", .seconds = lighting}, {0}});
    ingle_fire_destroy(job.vector);
    ingle_fire_destroy(job.scalar);
}

int main(void) {
    measure(80, 48);
    measure(640, 360);
    measure(1920, 1080);
    measure(3840, 2160);
    return 0;
}
