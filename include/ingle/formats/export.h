// Sinks that write frames to a file or a stream.

#ifndef INGLE_FORMATS_EXPORT_H
#define INGLE_FORMATS_EXPORT_H

#include <ingle/ingle.h>

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    /// The file to write, whole or not at all; with `stream`, only a name for messages.
    /// A name such as "frame%04d.png" writes a file for each frame, counting from 0.
    const char *path;
    FILE *stream;  ///< Flushed and left open. Any kind but numbered files and "still" takes one.
    /// "gif", "apng", "flc", "y4m", "rgba", "pal8", "sheet", or "still" for one frame in a format
    /// of `ingle_save`. Default: "sheet" if there are `columns`, else what `path` ends in.
    const char *kind;
    int width, height;  ///< Of the frames that will be put.
    int scale;          ///< Default: 1.
    /// The shape of the frames' pixels, which are stretched to make them square. Default: square.
    ingle_rate aspect;
    ingle_rate fps;  ///< The rate of a y4m. Default: 60.
    int plays;       ///< How often a GIF or APNG plays, up to 65,535. Default: for ever.
    int columns;     ///< Frames across a sprite sheet. Default: 1.
    /// Default: the file need only look like the frames, and is made as small as that allows.
    ///
    /// Otherwise the first frame of an animation that is to be kept as it is stored. No frame is
    /// merged; indices, palette order and this picture's ranges and aspect are kept wherever the
    /// format holds them. A y4m, and rgba or pal8 with an `fps`, repeat frames to keep their times.
    /// It is needed only during `ingle_export_open`.
    const ingle_picture *stored;
    ingle_workers workers;  ///< Default: all work is done by the calling thread.
    ingle_report *report;
} ingle_export_desc;

/// The size of each written frame, after `scale` and `aspect`. It may be INGLE_TOO_LARGE.
INGLE_API ingle_status ingle_export_size(const ingle_export_desc *desc, int *width, int *height);

/// Makes a sink. Put its frames in order, each with its `time` and `until`, then finish it.
///
/// Gives INGLE_UNSUPPORTED, and lists the known endings, if it cannot tell the kind. The sink's
/// memory does not grow with the number of frames. It warns of what it drops when it is opened,
/// given its first frame or finished. After a failure it can only be destroyed.
INGLE_API ingle_status ingle_export_open(const ingle_export_desc *desc, ingle_sink **sink);

#ifdef __cplusplus
}
#endif

#endif
