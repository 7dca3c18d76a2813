#include "checker.h"

static int16_t *any_cells(trial *t, int count) {
    return trial_array(t, (size_t)count, sizeof(int16_t));
}

/// Heat is never negative. Some rows are faint or cold, so that cooling empties them.
static int16_t *heat_cells(trial *t, int count) {
    int16_t *cells = any_cells(t, count);
    int kept = INT16_MAX >> (trial_between(t, 0, 2) ? 0 : trial_between(t, 1, 15));
    for (int i = 0; i < count; i++) cells[i] = (int16_t)(cells[i] & kept);
    return cells;
}

/// A number from `low` to INT16_MAX, of any magnitude.
static int16_t any_size(trial *t, int low) {
    return (int16_t)trial_between(t, low, INT16_MAX >> trial_between(t, 0, 6));
}

static void mix(trial *t, const kernels *table, int width) {
    // Long rows take a path of their own.
    if (trial_between(t, 0, 1)) width += 256;
    mix_term terms[12];
    int count = trial_between(t, 0, 12);
    for (int i = 0; i < count; i++) {
        terms[i].row = any_cells(t, width);
        terms[i].weight = any_size(t, -INT16_MAX);
    }
    int16_t base = any_size(t, INT16_MIN);
    table->hearth.mix(any_cells(t, width), terms, count, base, width);
}

static void resample(trial *t, const kernels *table, int width) {
    int knots = trial_between(t, 4, 300);
    const int16_t *from = any_cells(t, knots);
    int32_t *firsts = trial_array(t, (size_t)width, sizeof *firsts);
    int16_t *weights = any_cells(t, 4 * width);
    for (int x = 0; x < width; x++) firsts[x] = trial_between(t, 0, knots - 4);
    for (int i = 0; i < 4 * width; i++) weights[i] %= 16384;
    table->hearth.resample(any_cells(t, width), from, firsts, (const void *)weights, width);
}

static void carry(trial *t, const kernels *table, int width) {
    int stride = trial_between(t, 0, 1) ? 1 : trial_between(t, width, width + 9);
    const int16_t *from = heat_cells(t, width + CARRY_REACH * stride);
    const int16_t *distances = any_cells(t, width);
    const int16_t *losses = trial_between(t, 0, 1) ? any_cells(t, width) : heat_cells(t, width);
    trial_result(t,
                 table->hearth.carry(any_cells(t, width), from, stride, distances, losses, width));
}

static void shade(trial *t, const kernels *table, int width) {
    const int16_t *layers[HEARTH_LAYERS];
    flame_tone tones[HEARTH_LAYERS];
    for (int i = 0; i < HEARTH_LAYERS; i++) {
        layers[i] = heat_cells(t, width);
        tones[i].edge = any_size(t, 0);
        tones[i].sharpness = any_size(t, 0);
        tones[i].body = any_size(t, 0);
        tones[i].climb = any_size(t, 0);
        tones[i].rim = any_size(t, 0);
    }
    table->hearth.shade(trial_bytes(t, (size_t)width), layers, tones, width);
}

const kernel_check kernel_checks[] = {{"hearth mix", mix},
                                      {"hearth resample", resample},
                                      {"hearth carry", carry},
                                      {"hearth shade", shade},
                                      {0}};
