// What ffprobe says of the clip that titles are burned into.

#ifndef CLI_TITLE_CLIP_H
#define CLI_TITLE_CLIP_H

#include "options/values.h"

typedef struct {
    const char *path;
    size_value stored;  ///< In its own pixels, before any rotation.
    ingle_rate pixel_shape, fps, time_base;
    int quarter_turns;  ///< Anticlockwise, 0 to 3: how a player turns it.
    bool mirrored;
    ingle_time length;  ///< 0 if it is not known.
    char pixel_format[32], matrix[32], range[32];
    char container[32];
    char sound[32];  ///< The codec of its first sound track, or empty.
} video_clip;

ingle_status clip_probe(const char *path, video_clip *clip, ingle_report *report);

/// The size at which the clip is seen: upright, and in square pixels.
size_value clip_seen_size(const video_clip *clip);

#endif
