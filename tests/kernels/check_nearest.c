#include "checker.h"

static void find_among(trial *t, const kernels *table, int dimension, int blocks) {
    int16_t *codebook = trial_array(t, (size_t)blocks * block_size(dimension), sizeof *codebook);
    int count = blocks * CENTER_BLOCK;
    const uint8_t *values = trial_art(t, (size_t)count * (size_t)dimension);
    for (int index = 0; index < count; index++)
        for (int axis = 0; axis < dimension + dimension % 2; axis++)
            codebook[codebook_place(dimension, index, axis)] = axis < dimension ? *values++ : 0;
    match found = table->nearest.find(trial_art(t, (size_t)dimension), dimension, codebook, blocks);
    trial_result(t, found.index);
    trial_result(t, found.distance);
}

static void colors(trial *t, const kernels *table, int width) {
    find_among(t, table, 4, 1 + width % 32);
}

static void vectors(trial *t, const kernels *table, int width) {
    find_among(t, table, width, trial_between(t, 1, 3));
}

static void features(trial *t, const kernels *table, int width) {
    find_among(t, table, FEATURES, 1 + width % 32);
}

/// One block more than a search can serve that keeps a centre's index in a byte.
static void many_centers(trial *t, const kernels *table, int width) {
    if (width % 4 == 0) find_among(t, table, FEATURES, 256 / CENTER_BLOCK + 1);
}

static void projection(trial *t, const kernels *table, int width) {
    const uint8_t *frames[8];
    int count = trial_between(t, 1, 8);
    for (int i = 0; i < count; i++) frames[i] = trial_art(t, 4 * (size_t)width);
    const int16_t *weights = trial_array(t, weight_place(count, 0, 0), sizeof *weights);
    uint16_t *sums = trial_array(t, (size_t)width * FEATURES, sizeof *sums);
    table->nearest.project(sums, width, frames, count, weights, trial_between(t, 1, 15));
}

const kernel_check kernel_checks[] = {
    {"nearest colour", colors},     {"nearest vector", vectors},
    {"nearest features", features}, {"nearest of many centres", many_centers},
    {"projection", projection},     {0}};
