// The hearth's step, picture and all, on vector kernels and on their scalar definitions.
//
// A process chooses its kernels once, so the scalar fire burns in a child with INGLE_CPU set.

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "race.h"

static void step(void *fire) {
    ingle_fire_step(fire);
}

/// The time of a step, averaged over a loop, since the height of the flames varies.
static double step_seconds(const char *title, int width, int height) {
    ingle_fire *fire;
    require(!ingle_fire_create(&(ingle_fire_desc){.width = width, .height = height}, &fire) &&
                !ingle_fire_seek(fire, 600, NULL),
            "light the hearth");
    contender contenders[] = {{.name = ingle_kernels_name(), .run = step}, {0}};
    race(title, contenders, fire);
    ingle_fire_destroy(fire);
    return contenders[0].seconds;
}
