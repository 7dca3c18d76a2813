// What ffprobe can tell of a video before it is decoded: above all, when each frame is shown.

#ifndef INGLE_VIDEO_SURVEY_H
#define INGLE_VIDEO_SURVEY_H

#include "formats/picture/reader.h"
#include "system/ffmpeg.h"

typedef struct {
    int64_t stamp;  ///< Its presentation time, in the stream's ticks.
    bool is_key;
} video_frame;

typedef struct {
    const char *demuxer;  ///< ffmpeg's name for the container.
    video_frame *frames;  ///< In the order shown.
    int count;
    /// Every frame has a stamp later than the last, by which it can be found after a jump.
    bool stamped;
    ingle_rate tick;      ///< In seconds.
    ingle_rate aspect;    ///< Of a pixel, once the picture is upright.
    const char *decoder;  ///< If not null, needed in place of ffmpeg's own choice.
    bool warned;          ///< Damage has been reported.
} video_survey;

/// Adds the reader's file, which must be a stream, as the input of `job`.
void ingle_video_input(reader *in, const video_survey *video, ffmpeg *job);

/// Warns, once for each file, that ffmpeg or ffprobe had this complaint, unless it is empty.
void ingle_video_warn(reader *in, video_survey *video, const char *complaint);

/// Fills in `video`, given its demuxer, and counts its frames into the reader. The caller frees
/// `frames`, after a failure too.
ingle_status ingle_video_survey(reader *in, video_survey *video);

#endif
