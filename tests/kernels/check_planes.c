#include "checker.h"

static void masked_write(trial *t, const kernels *table, int width) {
    const uint8_t *from = trial_art(t, width);
    uint8_t *to = trial_art(t, width);
    plane_write how = {.mask = (uint8_t)trial_between(t, 1, 255)};
    how.fixed_mask = (uint8_t)(trial_between(t, 0, 255) & ~how.mask);
    how.fixed_bits = to[trial_between(t, 0, width - 1)] & how.fixed_mask;
    how.keyed = trial_between(t, 0, 1);
    how.key = from[trial_between(t, 0, width - 1)];
    how.wide = trial_between(t, 0, 1);
    for (int i = 0; i < 16; i++) {
        how.low[i] = (uint8_t)(trial_between(t, 0, 255) & how.mask);
        if (how.wide) how.high[i] = (uint8_t)(trial_between(t, 0, 255) & how.mask);
    }
    table->planes.write(to, from, width, &how);
}

const kernel_check kernel_checks[] = {{"masked write", masked_write}, {0}};
