// The cluster with the most error is split until there are enough, and then Lloyd's algorithm
// refines them all. Nothing is random, and threads only share out searches.

#include "color/cluster.h"

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"
#include "kernels/kernels.h"

enum {
    END = -1,
    SPLIT_ROUNDS = 2,
    PART_BYTES = 1 << 14,  ///< Of vectors that a thread searches for at a time.
    BATCH_PARTS = 64,      ///< Between reports of progress.
    SETTLED = 512,         ///< Refinement ends when a round gains under one part in this many.
};

typedef struct {
    cluster_desc desc;
    size_t dimension;
    int found;
    int heads[256], *next;  ///< Each cluster's members, as a linked list.
    uint64_t errors[256], masses[256];
    uint64_t *sums;     ///< For each centre, its members' weighted components.
    uint64_t *spreads;  ///< For each axis, a cluster's error below and above its centre.
    uint32_t *distances;
    int16_t *codebook;
    int blocks, batch_start, part_size;
} clusterer;

int ingle_codebook_fill(int16_t *codebook, const uint8_t *centers, int count, int dimension) {
    int blocks = (count + CENTER_BLOCK - 1) / CENTER_BLOCK;
    for (int index = 0; index < blocks * CENTER_BLOCK; index++) {
        // Spare places repeat the first centre, which wins their ties.
        const uint8_t *center = centers + (ptrdiff_t)(index < count ? index : 0) * dimension;
        for (int axis = 0; axis < dimension + dimension % 2; axis++)
            codebook[codebook_place(dimension, index, axis)] = axis < dimension ? center[axis] : 0;
    }
    return blocks;
}

static const uint8_t *vector_at(const clusterer *self, int member) {
    return self->desc.vectors + (size_t)member * self->dimension;
}

static uint8_t *center_at(const clusterer *self, int cluster) {
    return self->desc.centers + (size_t)cluster * self->dimension;
}

static uint64_t weight_of(const clusterer *self, int member) {
    return self->desc.weights ? self->desc.weights[member] : 1;
}

static void empty(clusterer *self, int cluster) {
    self->heads[cluster] = END;
    self->errors[cluster] = self->masses[cluster] = 0;
    memset(self->sums + (size_t)cluster * self->dimension, 0, self->dimension * sizeof *self->sums);
}

static ALWAYS_INLINE void join(clusterer *self, int member, int cluster, uint32_t distance) {
    size_t dimension = self->dimension;
    uint64_t weight = weight_of(self, member);
    uint64_t *restrict sums = self->sums + (size_t)cluster * dimension;
    const uint8_t *vector = vector_at(self, member);
    for (size_t axis = 0; axis < dimension; axis++) sums[axis] += weight * vector[axis];
    self->masses[cluster] += weight;
    self->errors[cluster] += weight * distance;
    self->next[member] = self->heads[cluster];
    self->heads[cluster] = member;
}

static void move_to_mean(clusterer *self, int cluster) {
    uint64_t mass = self->masses[cluster];
    if (cluster < self->desc.fixed || !mass) return;
    const uint64_t *sums = self->sums + (size_t)cluster * self->dimension;
    for (size_t axis = 0; axis < self->dimension; axis++)
        center_at(self, cluster)[axis] = (uint8_t)((sums[axis] + mass / 2) / mass);
}

static void search_part(void *job, int part) {
    clusterer *self = job;
    const nearest_kernels *nearest = &ingle_kernels()->nearest;
    int first = self->batch_start + part * self->part_size;
    int end = first + min_int(self->part_size, self->desc.count - first);
    for (int member = first; member < end; member++) {
        match found = nearest->find(vector_at(self, member), self->desc.dimension, self->codebook,
                                    self->blocks);
        self->desc.labels[member] = (uint8_t)found.index;
        self->distances[member] = found.distance;
    }
}

/// Puts every vector in the cluster of its nearest centre.
static ingle_status assign(clusterer *self) {
    const cluster_desc *desc = &self->desc;
    self->blocks = ingle_codebook_fill(self->codebook, desc->centers, self->found, desc->dimension);
    for (int cluster = 0; cluster < self->found; cluster++) empty(self, cluster);
    for (int member = 0; member < desc->count;) {
        int size = min_int(desc->count - member, BATCH_PARTS * self->part_size);
        self->batch_start = member;
        ingle_workers_run(desc->workers, search_part, self, (size - 1) / self->part_size + 1);
        for (; member < self->batch_start + size; member++)
            join(self, member, desc->labels[member], self->distances[member]);
        ingle_status status = ingle_progress(desc->report, "choosing colours", member, desc->count);
        if (status) return status;
    }
    return INGLE_OK;
}

/// Moves to `added` the members on that side of the centre, on any axis, which has most error.
static void cut(clusterer *self, int cluster, int added) {
    size_t dimension = self->dimension, widest = 0;
    const uint8_t *center = center_at(self, cluster);
    uint64_t *restrict spreads = memset(self->spreads, 0, 2 * dimension * sizeof *spreads);
    int first = self->heads[cluster];
    for (int member = first; member != END; member = self->next[member]) {
        const uint8_t *vector = vector_at(self, member);
        uint64_t weight = weight_of(self, member);
        for (size_t axis = 0; axis < dimension; axis++) {
            int apart = vector[axis] - center[axis];
            spreads[2 * axis + (apart > 0)] += weight * (uint32_t)(apart * apart);
        }
    }
    for (size_t side = 1; side < 2 * dimension; side++)
        if (spreads[side] > spreads[widest]) widest = side;
    empty(self, cluster);
    empty(self, added);
    for (int member = first, next; member != END; member = next) {
        next = self->next[member];
        int apart = vector_at(self, member)[widest / 2] - center[widest / 2];
        join(self, member, (widest % 2 ? apart > 0 : apart < 0) ? added : cluster, 0);
    }
}

/// One round of Lloyd's algorithm between two clusters.
static void settle_pair(clusterer *self, const int pair[2]) {
    const nearest_kernels *nearest = &ingle_kernels()->nearest;
    int dimension = self->desc.dimension, lists[2] = {self->heads[pair[0]], self->heads[pair[1]]};
    for (int side = 0; side < 2; side++) {
        move_to_mean(self, pair[side]);
        empty(self, pair[side]);
    }
    ingle_codebook_fill(self->codebook, center_at(self, pair[0]), 1, dimension);
    for (int axis = 0; axis < dimension; axis++)
        self->codebook[codebook_place(dimension, 1, axis)] = center_at(self, pair[1])[axis];
    for (int side = 0; side < 2; side++) {
        for (int member = lists[side], next; member != END; member = next) {
            next = self->next[member];
            match found = nearest->find(vector_at(self, member), dimension, self->codebook, 1);
            join(self, member, pair[found.index], found.distance);
        }
    }
}

static ingle_status split_all(clusterer *self) {
    ingle_status status = INGLE_OK;
    while (!status && self->found < self->desc.most) {
        int worst = 0;
        for (int cluster = 1; cluster < self->found; cluster++)
            if (self->errors[cluster] > self->errors[worst]) worst = cluster;
        if (!self->errors[worst]) break;
        int pair[2] = {worst, self->found++};
        cut(self, pair[0], pair[1]);
        for (int round = 0; round < SPLIT_ROUNDS; round++) settle_pair(self, pair);
        status =
            ingle_progress(self->desc.report, "choosing colours", self->found, self->desc.most);
    }
    return status;
}

static uint64_t total_error(const clusterer *self) {
    uint64_t total = 0;
    for (int cluster = 0; cluster < self->found; cluster++) total += self->errors[cluster];
    return total;
}

static ingle_status run(clusterer *self) {
    if (!self->found) {
        empty(self, self->found++);
        for (int member = 0; member < self->desc.count; member++) join(self, member, 0, 0);
        move_to_mean(self, 0);
    }
    ingle_status status = assign(self);
    if (!status) status = split_all(self);
    for (int round = 1; !status; round++) {
        uint64_t before = total_error(self);
        for (int cluster = 0; cluster < self->found; cluster++) move_to_mean(self, cluster);
        status = assign(self);
        if (round >= self->desc.rounds || total_error(self) + before / SETTLED >= before) break;
    }
    return status;
}

ingle_status ingle_cluster(const cluster_desc *desc, int *found) {
    size_t dimension = (size_t)desc->dimension, count = (size_t)desc->count;
    size_t most = (size_t)desc->most;
    clusterer self = {.desc = *desc,
                      .dimension = dimension,
                      .found = desc->fixed,
                      .part_size = max_int(1, PART_BYTES / desc->dimension),
                      .next = malloc(count * sizeof *self.next),
                      .distances = calloc(count, sizeof *self.distances),
                      .sums = malloc(most * dimension * sizeof *self.sums),
                      .spreads = malloc(2 * dimension * sizeof *self.spreads),
                      .codebook = malloc((most / CENTER_BLOCK + 1) * block_size(desc->dimension) *
                                         sizeof *self.codebook)};
    bool ready = self.next && self.distances && self.sums && self.spreads && self.codebook;
    ingle_status status = ready ? run(&self) : ingle_no_memory(desc->report);
    *found = self.found;
    free(self.next);
    free(self.distances);
    free(self.sums);
    free(self.spreads);
    free(self.codebook);
    return status;
}
