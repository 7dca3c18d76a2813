// What the stencil and doom rules share: two buffers of one byte a cell, their fuel and the wind.

#ifndef INGLE_FIRE_CELLS_H
#define INGLE_FIRE_CELLS_H

#include "fire/fire.h"

/// The cells that a rule may read: `aside` either way, in the rows from `highest` to `lowest` down.
typedef struct {
    int aside, highest, lowest;
} cell_reach;

typedef struct cell_field cell_field;

typedef struct {
    /// Computes `rows` of `next` from `now`, as if there were no wind. It may spoil their margins.
    void (*burn)(const ingle_fire *fire, const cell_field *field, row_span rows);
    /// Fills a row of the bed, at random by `key`.
    void (*stoke)(uint8_t *row, int width, uint64_t key);
    int bed_rows;
    int coolest_mask, coolest_wick;  ///< Such fuel flickers between this heat and 255.
} cell_rule;

/// A rule's state starts with this.
struct cell_field {
    const cell_rule *rule;
    cell_reach reach;
    /// The visible rows, then the hidden ones. Margins on all sides hold what lies past the edges.
    heat_map now, next;
    heat_map wick;
    uint8_t *spare_row, *memory;
};

/// Makes the fire's state: `size` bytes, zeroed but for the `cell_field` at their start.
ingle_status ingle_cells_create(ingle_fire *fire, size_t size, const cell_rule *rule,
                                cell_reach reach, ingle_report *report);

// These are the operations of `fire_rule`.
void ingle_cells_destroy(void *state);
void ingle_cells_chill(ingle_fire *fire);
void ingle_cells_advance(ingle_fire *fire, int unseen);
heat_map ingle_cells_show(ingle_fire *fire);
ingle_surface ingle_cells_state(const ingle_fire *fire);

#endif
