// What every kind of fire shares.

#ifndef INGLE_FIRE_H
#define INGLE_FIRE_H

#include <ingle/core/fire.h>

/// One buffer of heat: the visible rows, then the hidden ones.
typedef struct {
    uint8_t *memory;
    /// Each row has a margin on both sides that repeats its far end, so that x wraps for free.
    ingle_surface cells;
    bool *hot;  ///< For each row; a row that is not hot is all zeros.
} heat_field;

struct ingle_fire {
    int width, height, rows, margin, scale;
    heat_field now, next;
    int64_t step;
    uint64_t seed, cells_drawn;
    int decay, wind;
    bool fuel;
    ingle_tap taps[INGLE_MAX_TAPS];
    int tap_count;
    ingle_palette palette;
};

/// Sets the taps and margin from a descriptor's count and offsets.
ingle_status ingle_stencil_prepare(ingle_fire *fire, int count, const ingle_tap *offsets,
                                   ingle_report *report);

/// Computes `next` from `now`.
void ingle_stencil_step(ingle_fire *fire);

/// The steps after which nothing is left of the state before them, or 0 if there is no such bound.
int ingle_stencil_memory(const ingle_fire *fire);

#endif
