#include "checker.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"

enum { WIDEST = 130, ROUNDS = 12, MOST_BUFFERS = 80, GUARD = 64 };

// AddressSanitizer is the better guard behind a buffer, since it sees reads too.
#ifdef __SANITIZE_ADDRESS__
enum { GUARD_BEHIND = 0 };
#else
enum { GUARD_BEHIND = GUARD };
#endif

typedef struct {
    uint8_t *bytes;
    size_t start, size;  ///< Where the check's part starts, and the size with the guards.
} buffer;

struct trial {
    uint64_t seed, results;
    int buffer_count;
    buffer buffers[MOST_BUFFERS];
};

static uint64_t next_random(trial *t) {
    return scatter(t->seed += UINT64_C(0x9e3779b97f4a7c15));
}

int trial_between(trial *t, int low, int high) {
    return (int)(low +
                 (int64_t)((next_random(t) >> 32) * (uint64_t)((int64_t)high - low + 1) >> 32));
}

void *trial_array(trial *t, size_t count, size_t size) {
    size_t start = GUARD + trial_between(t, 0, 63) / size * size;
    buffer made = {.start = start, .size = start + count * size + GUARD_BEHIND};
    made.bytes = t->buffer_count < MOST_BUFFERS ? malloc(made.size) : NULL;
    if (!made.bytes) abort();
    for (size_t i = 0; i < made.size; i += 8) {
        uint64_t bits = next_random(t);
        memcpy(made.bytes + i, &bits, made.size - i < 8 ? made.size - i : 8);
    }
    t->buffers[t->buffer_count++] = made;
    return made.bytes + start;
}

uint8_t *trial_bytes(trial *t, size_t count) {
    return trial_array(t, count, 1);
}

uint8_t *trial_art(trial *t, size_t count) {
    enum { NOISE, RUNS, FEW_COLORS, EXTREMES, FLAT };
    uint8_t *bytes = trial_bytes(t, count);
    int kind = trial_between(t, NOISE, FLAT), colors = trial_between(t, 2, 40);
    int lowest = trial_between(t, 0, 1) ? 0 : trial_between(t, 0, 255);
    for (size_t i = 0; i < count; i++) {
        if (kind == RUNS && i && bytes[i] % 32) bytes[i] = bytes[i - 1];
        if (kind == FEW_COLORS) bytes[i] = lowest + bytes[i] % colors;
        if (kind == EXTREMES) bytes[i] = bytes[i] % 8 ? 255 : 0;
        if (kind == FLAT) bytes[i] = lowest;
    }
    return bytes;
}

uint8_t *trial_rows(trial *t, int width, int height, ptrdiff_t *stride) {
    *stride = width + (trial_between(t, 0, 1) ? trial_between(t, 1, 9) : 0);
    uint8_t *rows = trial_art(t, *stride * (height - 1) + width);
    if (trial_between(t, 0, 3)) return rows;
    *stride = -*stride;
    return rows - *stride * (height - 1);
}

void trial_result(trial *t, int64_t value) {
    t->results = scatter(t->results + 1) + (uint64_t)value;
}

/// Gives whether two runs of one check left the same behind, and if not, says where they differ.
static bool agree(const trial *expected, const trial *actual) {
    for (int i = 0; i < expected->buffer_count; i++) {
        const buffer *wanted = &expected->buffers[i], *got = &actual->buffers[i];
        if (!memcmp(wanted->bytes, got->bytes, wanted->size)) continue;
        size_t at = 0;
        while (wanted->bytes[at] == got->bytes[at]) at++;
        printf("byte %ld of buffer %d is %d, not %d\n", (long)at - (long)wanted->start, i,
               got->bytes[at], wanted->bytes[at]);
        return false;
    }
    if (expected->results != actual->results) puts("the results differ");
    return expected->results == actual->results;
}

static void release(trial *t) {
    for (int i = 0; i < t->buffer_count; i++) free(t->buffers[i].bytes);
}

static bool passes(const kernel_check *check, const kernels *scalar, const kernels *vector) {
    for (int width = 1; width <= WIDEST; width++) {
        for (int round = 0; round < ROUNDS; round++) {
            trial expected = {.seed = scatter((uint64_t)width * ROUNDS + round)}, actual = expected;
            check->run(&expected, scalar, width);
            check->run(&actual, vector, width);
            bool same = agree(&expected, &actual);
            release(&expected);
            release(&actual);
            if (same) continue;
            printf("FAILED %s, %s, width %d, round %d\n", check->name, vector->name, width, round);
            return false;
        }
    }
    printf("ok %s, %s\n", check->name, vector->name);
    return true;
}

int main(void) {
    kernels scalar, vector;
    ingle_kernels_at(LEVEL_SCALAR, &scalar);
    bool passed = true;
    for (kernel_level level = LEVEL_SCALAR + 1; level < LEVEL_COUNT; level++) {
        if (!ingle_kernels_at(level, &vector)) continue;
        for (const kernel_check *check = kernel_checks; check->name; check++)
            passed &= passes(check, &scalar, &vector);
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
