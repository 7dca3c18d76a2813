// Playing a source into a sink as fast as both allow.

#ifndef INGLE_CORE_RECORD_H
#define INGLE_CORE_RECORD_H

#include <ingle/core/picture.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    ingle_source *source;
    ingle_sink *sink;
    ingle_rate fps;     ///< Default: the source's own frame times if both can keep them, else 60.
    ingle_time start;   ///< The source's time in the first frame.
    ingle_time length;  ///< Of the output; may be INGLE_FOREVER. Default: all of the source.
    ingle_rate speed;   ///< Seconds of the source in a second of output. Default: 1.
    int repeat;         ///< How many times that length is played. Default: 1.
    ingle_report *report;
} ingle_record_desc;

/// Puts frame k, the source at `start + speed * k / fps`, for each k that begins within `length`,
/// and at least one; then finishes the sink. The frames' times are those of the output, from 0.
///
/// A sink that stores durations is given a source's own frames instead, if it has them and no `fps`
/// is set. A sink of one frame gets one. Progress is reported after each frame, and may cancel.
/// More frames than the sink's `capacity` are refused before any is made, if they can be counted.
INGLE_API ingle_status ingle_record(const ingle_record_desc *desc);

typedef struct {
    ingle_reel *reel;
    ingle_sink *sink;
    ingle_rate fps;  ///< Gives every frame this one duration. Default: each keeps its own.
    int repeat;      ///< How many times the frames are put. Default: 1.
    ingle_report *report;
} ingle_record_reel_desc;

/// Puts each frame of a reel as it is stored, with no cycling applied, then finishes the sink.
/// A still lasts a second. A sink of one frame gets the first. Progress may cancel.
INGLE_API ingle_status ingle_record_reel(const ingle_record_reel_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
