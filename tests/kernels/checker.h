// Holds every vector kernel equal to its scalar definition. It needs only libc, so that it also
// runs in cross builds.
//
// Each check_*.c is one program and defines `kernel_checks`. A check takes its inputs and outputs
// from a trial and calls a kernel once. For each level and each width from 1 to 130 the checker
// runs it twice on the same random values, with the scalar kernels and with that level's, and
// compares every buffer, the guard bytes around it, and every result.

#ifndef TESTS_CHECKER_H
#define TESTS_CHECKER_H

#include "kernels/kernels.h"

typedef struct trial trial;

typedef struct {
    const char *name;
    void (*run)(trial *t, const kernels *table, int width);
} kernel_check;

/// Ends with an entry that has no name.
extern const kernel_check kernel_checks[];

/// `count` random elements of `size` bytes (1, 2, 4, 8 or 16) that are aligned to no more than
/// that. They last until the check returns.
void *trial_array(trial *t, size_t count, size_t size);

/// `count` random bytes at any alignment.
uint8_t *trial_bytes(trial *t, size_t count);

/// The same, but like art: runs, few colours, extremes or noise, differing from call to call.
uint8_t *trial_art(trial *t, size_t count);

/// Art for `height` rows of `width` bytes, with or without gaps, running down or up. Gives the
/// first.
uint8_t *trial_rows(trial *t, int width, int height, ptrdiff_t *stride);

/// A random number from `low` to `high`.
int trial_between(trial *t, int low, int high);

/// Adds a kernel's return value to what is compared.
void trial_result(trial *t, int64_t value);

#endif
