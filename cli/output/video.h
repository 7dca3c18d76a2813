// MP4, WebM and MOV, through ffmpeg.

#ifndef CLI_VIDEO_H
#define CLI_VIDEO_H

#include "ffmpeg.h"

typedef struct {
    const char *ending;
    const char *container;     ///< Options for `ffmpeg_options`: -f and what goes with it.
    const char *codec;         ///< Likewise: the video encoder and its quality.
    const char *pixel_format;  ///< What that encoder is given.
    bool alpha;                ///< It keeps transparency.
    bool even;                 ///< Its width and height must be even.
} video_format;

/// The format that the ending of `path` names, or null.
const video_format *video_format_of(const char *path);

/// As `ingle_export_open`, for a `path` that names a video.
ingle_status video_open(const ingle_export_desc *desc, ingle_sink **sink);

#endif
