// Playing a source into a sink as fast as both allow.

#ifndef INGLE_CORE_RECORD_H
#define INGLE_CORE_RECORD_H

#include <ingle/core/flow.h>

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
INGLE_API ingle_status ingle_record(const ingle_record_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
