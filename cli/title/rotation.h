// Tagging an MP4 or MOV file as rotated.
//
// ffmpeg cannot be asked: its option for this changed in version 6, the old one is ignored in
// silence, and only some versions carry a clip's own tag through a filter.

#ifndef CLI_TITLE_ROTATION_H
#define CLI_TITLE_ROTATION_H

#include <ingle/formats.h>

/// Tells players to turn the first track of the finished `movie` anticlockwise by 0 to 3 quarters.
ingle_status rotation_set(const ingle_output *movie, int quarter_turns, ingle_report *report);

#endif
