// Carrying a clip's sound into the file that its titles are burned into.

#ifndef CLI_TITLE_SOUND_H
#define CLI_TITLE_SOUND_H

#include "clip.h"
#include "system/ffmpeg.h"

/// Adds the options for every sound track of `clip`, the job's first input. A track is copied, or
/// else encoded again or left out, with a warning that names it.
ingle_status sound_add(ffmpeg *job, const video_clip *clip, const video_format *format,
                       ingle_report *report);

#endif
