#include "checker.h"

static void stencil_row(trial *t, const kernels *table, int width) {
    int tap_count = trial_between(t, 0, 3) ? trial_between(t, 2, 9) : trial_between(t, 10, 64);
    const uint8_t *taps[64];
    for (int i = 0; i < tap_count; i++) taps[i] = trial_art(t, width);
    int decay = trial_between(t, 0, trial_between(t, 0, 1) ? 2 : 255);
    trial_result(t, table->stencil.row(trial_bytes(t, width), taps, tap_count, width, decay));
}

const kernel_check kernel_checks[] = {{"stencil row", stencil_row}, {0}};
