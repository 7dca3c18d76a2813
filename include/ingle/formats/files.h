// Reading and writing pictures and animations.

#ifndef INGLE_FORMATS_FILES_H
#define INGLE_FORMATS_FILES_H

#include <ingle/ingle.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most frames in an animation that is read.
#define INGLE_MAX_FRAMES 1000000

/// How much of the start of a file `ingle_recognize` looks at.
#define INGLE_RECOGNIZE_BYTES 4096

/// The format that a file starting with these bytes seems to have, in static storage, or null:
/// "ilbm", "pbm", "acbm", "anim", "png", "gif", "bmp", "pcx", "fli", "flc", "aseprite" or
/// "canvas-cycle"; or "iff" for any other IFF file, which `ingle_open` refuses.
INGLE_API const char *ingle_recognize(const void *data, size_t size);

typedef struct {
    const char *path;  ///< The file to read, or "-" for standard input; with `data`, only a name.
    const void *data;  ///< A file's bytes. A reel borrows them until it is destroyed.
    size_t size;
    /// Called for a frame of more than 256 colours. Default: such a frame is INGLE_UNSUPPORTED.
    ingle_reducer *reduce;
    void *user;  ///< Passed to `reduce`.
    ingle_report *report;
    /// The set of forms that the caller takes as they are; frames of others are given one palette.
    /// A still picture whose colours fit one palette always gets one.
    ingle_form accepts;
    /// Names, then null. Only these layers of an Aseprite file are drawn, even if they are hidden,
    /// and all else is clear. A group stands for the layers in it. A name that the file lacks is
    /// INGLE_INVALID. Default: the visible layers.
    const char *const *layers;
} ingle_open_desc;

/// Opens a picture or animation, recognised by its content, at its first frame.
///
/// An animation keeps its file open and calls `reduce` as it goes, so `user` must outlast the reel.
/// A pipe is first copied to a temporary file. On failure `*reel` is null.
INGLE_API ingle_status ingle_open(const ingle_open_desc *desc, ingle_reel **reel);

/// Reads a picture, or an animation's first frame. On failure `picture` is all zeros.
INGLE_API ingle_status ingle_load(const ingle_open_desc *desc, ingle_picture *picture);

/// Whether the ending of `path` names a format that `ingle_save` writes.
INGLE_API bool ingle_can_save(const char *path);

/// Writes `picture` in the format that the ending of `path` names, whole or not at all.
/// Warns of whatever that format cannot hold.
INGLE_API ingle_status ingle_save(const char *path, const ingle_picture *picture,
                                  ingle_report *report);

#ifdef __cplusplus
}
#endif

#endif
