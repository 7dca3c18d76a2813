// Burning titles into a clip. Its pictures never leave ffmpeg, which lays the titles over them.

#ifndef CLI_TITLE_BURN_H
#define CLI_TITLE_BURN_H

#include "clip.h"
#include "playback.h"

/// Refuses options that make no sense when the clip decides size and timing, or that lose it.
ingle_status burn_check(const playback *options, const char *clip, ingle_report *report);

/// Writes the clip under `titles`, which have the size at which it is seen.
ingle_status burn_run(const playback *given, const video_clip *clip, ingle_source *titles,
                      ingle_report *report);

#endif
