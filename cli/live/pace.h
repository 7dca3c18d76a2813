// Which time of a source to show, and when. This is the only place where the clock meets a source.

#ifndef CLI_LIVE_PACE_H
#define CLI_LIVE_PACE_H

#include "playback.h"

typedef struct {
    ingle_rate speed;
    ingle_rate fps;     ///< If not 0, only the times of its frames are shown.
    bool every_frame;   ///< None of those is skipped, however slow the machine.
    ingle_time period;  ///< The least time from one frame to the next.
    ingle_time start;
    ingle_time asked, end;  ///< The length in the options, or 0; and when the show is over.
    ingle_time played;      ///< Running time so far, without pauses.
    ingle_time read_at, next_slot;
    int64_t shown;
    bool paused, repeats;
} pacer;

pacer pace_start(const playback *options, const ingle_source *source, ingle_rate refresh);

/// Adds the time since the last call, but no more than `source` can catch up in a frame.
void pace_advance(pacer *pace, const ingle_source *source);

/// Leaves the time since the last advance uncounted.
void pace_skip(pacer *pace);

/// The source's time to show now.
ingle_time pace_time(const pacer *pace);

/// How long until a frame is due that is good from source time `until`; 0 for one due already.
ingle_time pace_wait(const pacer *pace, ingle_time until);

/// Notes that a frame is being shown now.
void pace_show(pacer *pace);

/// Whether the show is over. One that repeats starts again instead, and sets `*until` to 0.
bool pace_over(pacer *pace, ingle_time *until);

#endif
