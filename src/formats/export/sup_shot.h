// The indices of a Blu-ray title, held as runs, which a series of palettes can show.

#ifndef INGLE_EXPORT_SUP_SHOT_H
#define INGLE_EXPORT_SUP_SHOT_H

#include <ingle/ingle.h>

#include "core/box.h"
#include "core/list.h"

typedef struct {
    uint16_t end;  ///< The column after its last. It begins where the run before it ends.
    uint8_t index;
} sup_run;

/// A whole frame's indices. It is made by `ingle_sup_shot_take`, and can be written once
/// `ingle_sup_shot_settle` has seen all its palettes.
typedef struct {
    int width, height;
    LIST(sup_run) runs;
    uint8_t used[256];  ///< The indices that occur.
    int used_count;

    uint8_t entry_of[256];  ///< What each index is written as; 0 if it never shows.
    uint8_t index_of[255];  ///< For each entry from 1, an index that has its colours.
    int entry_count;        ///< With entry 0.
    box halves[2];          ///< Around what shows in the top half of the frame, and in the bottom.
    int first_run[];        ///< Of each row, and of one past the last.
} sup_shot;

/// What shows from one frame of the video until the next step.
typedef struct {
    int64_t frame;
    sup_shot *shot;         ///< Null if nothing does.
    ingle_palette palette;  ///< By the shot's indices. Every clear colour is all zeros.
} sup_step;

/// The columns of a row outside which it holds only the ground's index.
typedef struct {
    int left, right;
} sup_extent;

/// Reads `surface` within the extent of each row, and narrows the extents to what it finds.
/// Gives null if there is no memory.
sup_shot *ingle_sup_shot_take(ingle_surface surface, uint8_t ground, sup_extent *extents);

/// Gives one entry to indices that are alike in all the shot's steps, and finds what ever shows.
/// Says whether that was exact, which it is not for more than 254 colours.
bool ingle_sup_shot_settle(sup_shot *shot, const sup_step *steps, int count);

/// The most bytes that `ingle_sup_shot_encode` can write for `area`.
size_t ingle_sup_shot_bound(const sup_shot *shot, box area);

/// Writes the run-length code of `area`, and gives its size.
size_t ingle_sup_shot_encode(const sup_shot *shot, box area, uint8_t *code);

void ingle_sup_shot_free(sup_shot *shot);

#endif
