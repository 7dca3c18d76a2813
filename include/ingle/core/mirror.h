// A 32-bit copy of a changing frame, kept up to date with the least work.

#ifndef INGLE_CORE_MIRROR_H
#define INGLE_CORE_MIRROR_H

#include <ingle/core/expand.h>
#include <ingle/core/frame.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The mirror divides a frame into cells and learns which indices each holds. It expands a cell
/// only when its indices are damaged or it uses a palette entry that changed.
typedef struct ingle_mirror ingle_mirror;

typedef struct {
    int scale;          ///< Default: 1.
    ingle_order order;  ///< Default: INGLE_RGBA.
    ingle_report *report;
    ingle_workers workers;  ///< Optional: threads to share the rows of a large update.
} ingle_mirror_desc;

/// What a mirror holds after an update. It is valid until the next.
typedef struct {
    const uint8_t *pixels;  ///< Packed rows of 4 bytes a pixel.
    int width, height;      ///< After scaling.
    ingle_rect changed;     ///< Bounds of what this update rewrote, after scaling.
    uint64_t expanded;      ///< The indices that this update looked up.
} ingle_reflection;

INGLE_API ingle_status ingle_mirror_create(const ingle_mirror_desc *desc, ingle_mirror **mirror);

/// Brings the copy up to `frame`, whose damage must be against the last frame given here.
/// The first frame, and one of a new size, is expanded whole.
INGLE_API ingle_status ingle_mirror_update(ingle_mirror *mirror, const ingle_frame *frame,
                                           ingle_reflection *out, ingle_report *report);

/// Frees `mirror`, which may be null.
INGLE_API void ingle_mirror_destroy(ingle_mirror *mirror);

#ifdef __cplusplus
}
#endif

#endif
