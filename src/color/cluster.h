// Clustering weighted vectors of bytes, for the least squared error. A colour is such a vector, and
// so is a pixel's history over an animation.

#ifndef INGLE_CLUSTER_H
#define INGLE_CLUSTER_H

#include <ingle/core/status.h>
#include <ingle/core/workers.h>

/// Vectors of different groups never share a centre. A pinned vector has `pinned_value` in every
/// component from `pinned_from` on, and so must its centre; a fit pins the pixels that are still.
static inline uint16_t vector_kind(int group, bool pinned) {
    return (uint16_t)(2 * group + pinned);
}

/// Vectors that are labelled with their nearest centres, but take no part in choosing them. Each
/// must be of a kind that is among the vectors that do.
typedef struct {
    const uint8_t *vectors;
    const uint16_t *kinds;
    int count;
    uint8_t *labels;
} cluster_extras;

typedef struct {
    const uint8_t *vectors;   ///< `count` of them, packed.
    const uint32_t *weights;  ///< Each at least 1, and under 2^32 in all. Default: 1 each.
    int count;                ///< At least 1.
    int dimension;            ///< From 1 to MAX_DIMENSION.
    int most;                 ///< The most centres, from 1 to 256.
    int fixed;                ///< So many of the first centres are given, and do not move.
    int rounds;               ///< The most rounds of refinement.
    uint8_t *centers;         ///< Room for `most` vectors.
    uint8_t *labels;          ///< Receives the centre nearest to each vector.
    const uint16_t *kinds;    ///< Not with `fixed`. Default: one group, and nothing pinned.
    int groups;               ///< At most `most`, and none of them empty.
    int pinned_from;          ///< The first component that a pinned vector holds.
    uint8_t pinned_value;
    cluster_extras extras;
    ingle_workers workers;
    ingle_report *report;
} cluster_desc;

/// Chooses centres, and sets `found` to their number: fewer than `most` if fewer leave no error.
ingle_status ingle_cluster(const cluster_desc *desc, int *found);

/// Lays out `count` packed centres, at least one, for the nearest kernel. Gives their blocks.
int ingle_codebook_fill(int16_t *codebook, const uint8_t *centers, int count, int dimension);

#endif
