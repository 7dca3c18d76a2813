// The clip that titles are burned into or added to: what ffprobe says of it, and what it forbids.

#ifndef CLI_TITLE_CLIP_H
#define CLI_TITLE_CLIP_H

#include "core/box.h"
#include "playback.h"

enum { CLIP_MAX_SOUNDS = 64 };

typedef struct {
    int stream;  ///< Its number among all the clip's streams.
    char codec[32];
    int channels, sample_rate;
} sound_track;

typedef struct {
    const char *path;
    int stream;         ///< The number of the stream that holds its pictures.
    size_value stored;  ///< In its own pixels, after `crop` and before any rotation.
    box crop;           ///< How much its container cuts from each side.
    ingle_rate pixel_shape, fps, time_base;
    int quarter_turns;  ///< Anticlockwise, 0 to 3: how a player turns it.
    bool mirrored;
    /// The turn and the mirror in other terms. A player swaps rows and columns if `quarter_turns`
    /// is odd, and then reverses these axes.
    bool flips_x, flips_y;
    ingle_time length;       ///< 0 if it is not known.
    ingle_time first_frame;  ///< How long after its earliest stream the pictures start.
    char codec[32], pixel_format[32], matrix[32], range[32], transfer[32], primaries[32];
    bool interlaced;
    bool side_alpha;  ///< It has alpha beside its pictures, as WebM does.
    char container[32];
    sound_track sounds[CLIP_MAX_SOUNDS];
    int sound_count;  ///< It may be more than `sounds` holds.
} video_clip;

ingle_status clip_probe(const char *path, video_clip *clip, ingle_report *report);

/// The size at which the clip is seen: upright, and in square pixels.
size_value clip_seen_size(const video_clip *clip);

/// Refuses an output that is the clip at `path` itself.
ingle_status clip_check_output(const char *path, const playback *options, ingle_report *report);

/// The name of a given option that would change a clip's size or timing, or null.
const char *clip_changing_option(const playback *options);

#endif
