// From steps to display sets that a Blu-ray player has the time and the memory to decode.

#ifndef INGLE_EXPORT_SUP_TRACK_H
#define INGLE_EXPORT_SUP_TRACK_H

#include "sup_segments.h"

/// The least side of an object, and so of the plane.
enum { SUP_LEAST_SIDE = 8 };

/// The caller sets what comes before `number`, and zeroes the rest.
typedef struct {
    byte_writer *out;
    int width, height, rate_code;
    ingle_rate fps;
    ingle_time origin;  ///< The time of frame 0.
    bool lean;          ///< As `lean_track` in `ingle_export_desc`.

    int64_t number;          ///< Of the next set.
    int64_t decoded, shown;  ///< The times of the last set.
    int64_t unfilled;  ///< The bytes that the player's input buffer lacked after the last set.
    LIST(uint8_t) code;
    const sup_shot *coded_shot;  ///< If not null, `code` begins with its object `coded`.
    sup_object coded;
    bool overfull;  ///< An object was too large for a player's buffers.
    bool hurried;   ///< A picture that was held for several frames had to be left out.
} sup_track;

/// Whether a gap in the titles, from frame `from` to frame `to`, is long enough to open any epoch,
/// so that the titles before it can be written without knowing those after.
bool ingle_sup_gap_suffices(const sup_track *track, int64_t from, int64_t to);

/// Writes `count` steps, the last of which lasts until frame `end`, as whole epochs. The first step
/// has a shot, and all the shots are settled.
ingle_status ingle_sup_track_write(sup_track *track, const sup_step *steps, int count, int64_t end,
                                   ingle_report *report);

/// Whether the track has outlasted its 32-bit clock.
bool ingle_sup_track_wrapped(const sup_track *track);

#endif
