// Sending titles to ffmpeg as pictures that it need only blend: in the clip's own pixels, cut to
// the part that any title touches, and only when they change.

#ifndef CLI_TITLE_FEED_H
#define CLI_TITLE_FEED_H

#include <ingle/formats/output.h>

#include "clip.h"
#include "video_colors.h"

/// The options with which ffmpeg reads a feed from its standard input. IVF is the simplest
/// container that gives each picture a time.
#define FEED_INPUT "-probesize 32 -f ivf -c:v rawvideo -i pipe:0"

typedef struct {
    ingle_source *titles;  ///< Of one palette, at the size at which the clip is seen.
    const video_clip *clip;
    video_colors colors;
    ingle_time start, end;  ///< The part of the titles that is wanted.
    ingle_time origin;      ///< The time in the titles that is 0 to ffmpeg; at most `start`.
    box place;              ///< Set by `feed_measure`: the part of the stored picture that is sent.
    ingle_work work;
} title_feed;

/// Plays the titles once, to find their `place`.
ingle_status feed_measure(title_feed *feed, ingle_report *report);

/// Gives INGLE_CLOSED if ffmpeg wants no more before the end.
ingle_status feed_send(title_feed *feed, ingle_writer writer, ingle_report *report);

#endif
