#include "checker.h"

static void indices(trial *t, const kernels *table, int width) {
    int height = trial_between(t, 1, trial_between(t, 0, 2) ? 16 : 70);
    ptrdiff_t stride;
    uint8_t *rows = trial_rows(t, width, height, &stride);
    // One index that may be nowhere else.
    uint8_t *row = rows + trial_between(t, 0, height - 1) * stride;
    row[trial_between(t, 0, width - 1)] ^= 128;
    ingle_index_set set = table->surface.indices(rows, stride, width, height);
    for (int i = 0; i < 4; i++) trial_result(t, (int64_t)set.words[i]);
}

static void pick(trial *t, const kernels *table, int width) {
    int groups = width / 8;
    uint16_t *starts = trial_array(t, groups, sizeof *starts);
    uint8_t *picks = trial_bytes(t, groups * PICK_GROUP),
            *from = trial_bytes(t, width + PICK_GROUP);
    for (int i = 0; i < groups; i++) starts[i] %= width + 1;
    for (int i = 0; i < groups * PICK_GROUP; i++) picks[i] %= PICK_GROUP;
    table->surface.pick(trial_bytes(t, groups * PICK_GROUP), from, starts, picks, groups);
}

const kernel_check kernel_checks[] = {{"surface indices", indices}, {"surface pick", pick}, {0}};
