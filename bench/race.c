#include "race.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/numbers.h"

enum { ROUNDS = 21 };

/// A sample runs at least this long, far above the cost of reading the clock.
static const double shortest_sample = 0.002;

/// A run of this many seconds is timed without warming the caches first.
static const double long_run = 0.1;

double cpu_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double sample(const contender *entry, void *job) {
    // The last contender left its own data in the caches.
    double began = cpu_seconds();
    entry->run(job);
    double first = cpu_seconds() - began;
    if (first >= long_run) return first;
    for (int runs = 1;; runs *= 2) {
        double start = cpu_seconds();
        for (int i = 0; i < runs; i++) entry->run(job);
        double taken = cpu_seconds() - start;
        if (taken >= shortest_sample) return taken / runs;
    }
}

/// Says what the figures were taken on.
static void introduce(void) {
    FILE *info = fopen("/proc/cpuinfo", "r");
    char line[256], model[256] = "an unknown CPU";
    while (info && fgets(line, sizeof line, info)) sscanf(line, "model name : %255[^\n]", model);
    if (info) fclose(info);
    printf("machine: %s, %s kernels\n", model, ingle_kernels_name());
}

void print_figure(const char *title, const char *name, double value, const char *unit,
                  double first) {
    static bool introduced;
    if (!introduced) introduce();
    introduced = true;
    printf("%-44s\t%-22s\t%11.3f %s\t%8.2fx\n", title, name, value, unit, value / first);
    fflush(stdout);
}

void print_race(const char *title, const contender *contenders) {
    for (const contender *entry = contenders; entry->name; entry++)
        if (entry->seconds > 0)
            print_figure(title, entry->name, entry->seconds * 1e6, "us", contenders->seconds * 1e6);
}

void race(const char *title, contender *contenders, void *job) {
    if (!race_wanted(title)) return;
    for (int round = 0; round < ROUNDS; round++) {
        for (contender *entry = contenders; entry->name; entry++) {
            if (!entry->run) continue;
            double seconds = sample(entry, job);
            if (!round || seconds < entry->seconds) entry->seconds = seconds;
        }
    }
    print_race(title, contenders);
}

void require_same_output(const contender *contenders, void *job, void *output, size_t size) {
    void *expected = race_memory(size);
    for (const contender *entry = contenders; entry->name; entry++) {
        if (!entry->run || entry->yardstick) continue;
        memset(output, 0, size);
        entry->run(job);
        if (entry == contenders) memcpy(expected, output, size);
        char complaint[100];
        snprintf(complaint, sizeof complaint, "%s made other pixels", entry->name);
        require(!memcmp(output, expected, size), complaint);
    }
    free(expected);
}

bool race_wanted(const char *title) {
    const char *part = getenv("INGLE_RACES");
    return !part || strstr(title, part);
}

const ingle_rect race_sizes[] = {
    {0, 0, 320, 200}, {0, 0, 800, 600}, {0, 0, 1920, 1080}, {0, 0, 3840, 2160}, {0}};

void *race_memory(size_t size) {
    size = (size + 63) / 64 * 64;
    void *memory = aligned_alloc(64, size);
    require(memory, "out of memory");
    return memset(memory, 0, size);
}

void give_up(const char *what) {
    fprintf(stderr, "benchmark failed: %s\n", what);
    exit(EXIT_FAILURE);
}

void fill_random(void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) ((uint8_t *)bytes)[i] = (uint8_t)scatter(i + 1);
}
