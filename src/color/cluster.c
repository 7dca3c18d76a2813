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
    uint8_t groups[256];
    bool pinned[256], has_pinned[256];  ///< Of each centre, and of its members since it last moved.
    int16_t *codebook;                  ///< For each kind in turn, the centres that it may have.
    int first_blocks[2 * 256 + 1];      ///< Where those of each kind begin.
    uint8_t clusters[2 * 256 * CENTER_BLOCK];  ///< Whose centre each place in the codebook holds.
    cluster_extras searched;
    int batch_start, part_size;
} clusterer;

static void place_center(int16_t *codebook, int index, const uint8_t *center, int dimension) {
    for (int axis = 0; axis < dimension + dimension % 2; axis++)
        codebook[codebook_place(dimension, index, axis)] = axis < dimension ? center[axis] : 0;
}

int ingle_codebook_fill(int16_t *codebook, const uint8_t *centers, int count, int dimension) {
    int blocks = (count + CENTER_BLOCK - 1) / CENTER_BLOCK;
    for (int index = 0; index < blocks * CENTER_BLOCK; index++) {
        // Spare places repeat the first centre, which wins their ties.
        const uint8_t *center = centers + (ptrdiff_t)(index < count ? index : 0) * dimension;
        place_center(codebook, index, center, dimension);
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

static bool is_pinned(const clusterer *self, int member) {
    return self->desc.kinds && self->desc.kinds[member] % 2;
}

static void empty(clusterer *self, int cluster) {
    self->has_pinned[cluster] = false;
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
    self->has_pinned[cluster] |= is_pinned(self, member);
    self->next[member] = self->heads[cluster];
    self->heads[cluster] = member;
}

static void move_to_mean(clusterer *self, int cluster) {
    uint64_t mass = self->masses[cluster];
    if (cluster < self->desc.fixed || !mass) return;
    const uint64_t *sums = self->sums + (size_t)cluster * self->dimension;
    for (size_t axis = 0; axis < self->dimension; axis++)
        center_at(self, cluster)[axis] = (uint8_t)((sums[axis] + mass / 2) / mass);
    self->pinned[cluster] = self->has_pinned[cluster];
    if (self->pinned[cluster])
        memset(center_at(self, cluster) + self->desc.pinned_from, self->desc.pinned_value,
               self->dimension - (size_t)self->desc.pinned_from);
}

static void fill_codebook(clusterer *self) {
    int count = 0;
    for (int kind = 0; kind < 2 * self->desc.groups; kind++) {
        int first = count;
        for (int cluster = 0; cluster < self->found; cluster++)
            if (self->groups[cluster] == kind / 2 && (kind % 2 == 0 || self->pinned[cluster]))
                self->clusters[count++] = (uint8_t)cluster;
        while (count % CENTER_BLOCK) self->clusters[count++] = self->clusters[first];
        self->first_blocks[kind + 1] = count / CENTER_BLOCK;
    }
    for (int i = 0; i < count; i++)
        place_center(self->codebook, i, center_at(self, self->clusters[i]), self->desc.dimension);
}

static void search_part(void *job, int part) {
    clusterer *self = job;
    const nearest_kernels *nearest = &ingle_kernels()->nearest;
    cluster_extras searched = self->searched;
    bool members = searched.labels == self->desc.labels;
    int dimension = self->desc.dimension, first = self->batch_start + part * self->part_size;
    int end = first + min_int(self->part_size, searched.count - first);
    for (int i = first; i < end; i++) {
        const uint8_t *vector = searched.vectors + (size_t)i * self->dimension;
        int kind = searched.kinds ? searched.kinds[i] : 0, block = self->first_blocks[kind];
        match found =
            nearest->find(vector, dimension, self->codebook + (size_t)block * block_size(dimension),
                          self->first_blocks[kind + 1] - block);
        searched.labels[i] = self->clusters[block * CENTER_BLOCK + found.index];
        if (members) self->distances[i] = found.distance;
    }
}

/// Labels each vector with the nearest centre that it may have.
static ingle_status search(clusterer *self, cluster_extras searched, const char *task) {
    ingle_status status = INGLE_OK;
    self->searched = searched;
    for (int done = 0; !status && done < searched.count;) {
        int size = min_int(searched.count - done, BATCH_PARTS * self->part_size);
        self->batch_start = done;
        ingle_workers_run(self->desc.workers, search_part, self, (size - 1) / self->part_size + 1);
        done += size;
        status = ingle_progress(self->desc.report, task, done, searched.count);
    }
    return status;
}

/// Puts every vector in the cluster of its nearest centre.
static ingle_status assign(clusterer *self) {
    const cluster_desc *desc = &self->desc;
    fill_codebook(self);
    ingle_status status =
        search(self, (cluster_extras){desc->vectors, desc->kinds, desc->count, desc->labels},
               "choosing colours");
    if (status) return status;
    for (int cluster = 0; cluster < self->found; cluster++) empty(self, cluster);
    for (int member = 0; member < desc->count; member++)
        join(self, member, desc->labels[member], self->distances[member]);
    return INGLE_OK;
}

/// Splits `cluster` at its centre. Of both sides on every axis, the one with most error is moved to
/// `added`.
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
    self->groups[added] = self->groups[cluster];
    for (int member = first, next; member != END; member = next) {
        next = self->next[member];
        int apart = vector_at(self, member)[widest / 2] - center[widest / 2];
        join(self, member, (widest % 2 ? apart > 0 : apart < 0) ? added : cluster, 0);
    }
}

static uint32_t distance_to(const clusterer *self, int member, int cluster) {
    const uint8_t *vector = vector_at(self, member), *center = center_at(self, cluster);
    uint32_t sum = 0;
    for (size_t axis = 0; axis < self->dimension; axis++)
        sum += (uint32_t)((vector[axis] - center[axis]) * (vector[axis] - center[axis]));
    return sum;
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
    place_center(self->codebook, 1, center_at(self, pair[1]), dimension);
    for (int side = 0; side < 2; side++) {
        for (int member = lists[side], next; member != END; member = next) {
            next = self->next[member];
            match found = nearest->find(vector_at(self, member), dimension, self->codebook, 1);
            if (is_pinned(self, member) && !self->pinned[pair[found.index]])
                found = (match){side, distance_to(self, member, pair[side])};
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
        for (; self->found < self->desc.groups; self->found++) {
            empty(self, self->found);
            self->groups[self->found] = (uint8_t)self->found;
        }
        for (int member = 0; member < self->desc.count; member++)
            join(self, member, self->desc.kinds ? self->desc.kinds[member] / 2 : 0, 0);
        for (int cluster = 0; cluster < self->found; cluster++) move_to_mean(self, cluster);
    }
    ingle_status status = assign(self);
    if (!status) status = split_all(self);
    for (int round = 1; !status; round++) {
        uint64_t before = total_error(self);
        for (int cluster = 0; cluster < self->found; cluster++) move_to_mean(self, cluster);
        status = assign(self);
        if (round >= self->desc.rounds || total_error(self) + before / SETTLED >= before) break;
    }
    return status ? status : search(self, self->desc.extras, "indexing");
}

ingle_status ingle_cluster(const cluster_desc *desc, int *found) {
    size_t dimension = (size_t)desc->dimension, count = (size_t)desc->count;
    size_t most = (size_t)desc->most, groups = (size_t)max_int(desc->groups, 1);
    size_t blocks = 2 * (most / CENTER_BLOCK + groups);
    clusterer self = {.desc = *desc,
                      .dimension = dimension,
                      .found = desc->fixed,
                      .part_size = max_int(1, PART_BYTES / desc->dimension),
                      .next = malloc(count * sizeof *self.next),
                      .distances = calloc(count, sizeof *self.distances),
                      .sums = malloc(most * dimension * sizeof *self.sums),
                      .spreads = malloc(2 * dimension * sizeof *self.spreads),
                      .codebook =
                          malloc(blocks * block_size(desc->dimension) * sizeof *self.codebook)};
    self.desc.groups = (int)groups;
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
