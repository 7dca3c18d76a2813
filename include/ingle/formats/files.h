// Reading and writing pictures and animations.

#ifndef INGLE_FORMATS_FILES_H
#define INGLE_FORMATS_FILES_H

#include <ingle/ingle.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Turns `width` by `height` packed true-colour pixels into `picture`, which arrives allocated at
/// that size: sets its indices, palette and colour count.
typedef ingle_status ingle_reducer(void *user, const ingle_color *pixels, ingle_picture *picture,
                                   ingle_report *report);

typedef struct {
    const char *path;  ///< The file to read; with `data`, only a name for messages.
    const void *data;  ///< A file's bytes. A reel borrows them until it is destroyed.
    size_t size;
    /// Called for a frame of more than 256 colours. Default: such a frame is INGLE_UNSUPPORTED.
    ingle_reducer *reduce;
    void *user;  ///< Passed to `reduce`.
    ingle_report *report;
} ingle_open_desc;

/// Opens a picture or animation, recognised by its content, at its first frame.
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
