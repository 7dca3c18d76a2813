// Holding a loop to a rate. Nothing here reads a clock.

#ifndef INGLE_WINDOW_PACER_H
#define INGLE_WINDOW_PACER_H

#include <ingle/ingle.h>

typedef struct {
    ingle_rate rate;
    int64_t count;      ///< Frames so far.
    ingle_time origin;  ///< When frame 0 was due. Each is timed from here, so no error adds up.
    ingle_time shown;   ///< When a frame was last shown.
} pacer;

/// Counts a frame that is ready at `now`. Says whether to show it, and gives how long to wait
/// first.
bool ingle_pacer_next(pacer *pace, ingle_time now, ingle_time *wait);

#endif
