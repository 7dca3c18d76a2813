#include "race.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "core/numbers.h"

enum { ROUNDS = 21 };

/// A sample runs at least this long, far above the cost of reading the clock.
static const double shortest_sample = 0.002;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double sample(const contender *entry, void *job) {
    entry->run(job);  // The last contender left its own data in the caches.
    for (int runs = 1;; runs *= 2) {
        double start = now();
        for (int i = 0; i < runs; i++) entry->run(job);
        double taken = now() - start;
        if (taken >= shortest_sample) return taken / runs;
    }
}

void race(const char *title, contender *contenders, void *job) {
    for (int round = 0; round < ROUNDS; round++) {
        for (contender *entry = contenders; entry->name; entry++) {
            double seconds = sample(entry, job);
            if (!round || seconds < entry->seconds) entry->seconds = seconds;
        }
    }
    for (const contender *entry = contenders; entry->name; entry++)
        printf("%-44s\t%-22s\t%11.3f us\t%8.2fx\n", title, entry->name, entry->seconds * 1e6,
               entry->seconds / contenders->seconds);
    fflush(stdout);
}

void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "benchmark failed: %s\n", what);
    exit(EXIT_FAILURE);
}

void fill_random(void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) ((uint8_t *)bytes)[i] = (uint8_t)scatter(i + 1);
}
