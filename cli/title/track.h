// Adding titles to a clip as a Blu-ray track. Its picture, sound and other tracks are only copied.

#ifndef CLI_TITLE_TRACK_H
#define CLI_TITLE_TRACK_H

#include "clip.h"
#include "playback.h"

/// Refuses an output that cannot hold the track, and options that would change or lose the clip.
ingle_status track_check(const playback *options, const char *clip, ingle_report *report);

/// Writes the clip with `titles` as one more track. They have the size at which it is seen.
/// `given` has passed `track_check`.
ingle_status track_run(const playback *given, const video_clip *clip, ingle_source *titles,
                       ingle_report *report);

#endif
