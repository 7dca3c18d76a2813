#include <string.h>

#include "checker.h"

static void row(trial *t, const kernels *table, int width) {
    int tap_count = trial_between(t, 0, 3) ? trial_between(t, 2, 9) : trial_between(t, 10, 64);
    const uint8_t *taps[64];
    for (int i = 0; i < tap_count; i++) taps[i] = trial_art(t, width);
    int decay = trial_between(t, 0, trial_between(t, 0, 1) ? 2 : 255);
    table->stencil.row(trial_bytes(t, width), taps, tap_count, width, decay);
}

/// Division by a reciprocal errs most on the largest sums, so this goes through the last of them.
static void hottest_sums(trial *t, const kernels *table, int width) {
    enum { CELLS = 64 };
    int tap_count = 2 + width % 63;
    uint8_t white[CELLS], falling[CELLS];
    memset(white, 255, CELLS);
    for (int x = 0; x < CELLS; x++) falling[x] = 255 - x;
    const uint8_t *taps[64] = {falling};
    for (int i = 1; i < tap_count; i++) taps[i] = white;
    table->stencil.row(trial_bytes(t, CELLS), taps, tap_count, CELLS, 0);
}

const kernel_check kernel_checks[] = {
    {"stencil row", row}, {"stencil's hottest sums", hottest_sums}, {0}};
