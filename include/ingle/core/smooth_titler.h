// Smooth, coloured titles that fade and dissolve by palette alone.
//
// Entry 0 is always clear, and no pixel holds 255, as a Blu-ray's title plane wants. A frame's
// damage is tight, and has no rectangles during a fade or a dissolve.

#ifndef INGLE_CORE_SMOOTH_TITLER_H
#define INGLE_CORE_SMOOTH_TITLER_H

#include <ingle/core/titler.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Ink of one colour, as a text renderer gives it.
typedef struct {
    ingle_surface coverage;  ///< From 0 to 255. It may be empty.
    int x, y;                ///< Where its corner goes. It is clipped to the frame.
    ingle_color color;
} ingle_title_layer;

/// A view of layers, each of which is laid over those before it.
typedef struct {
    const ingle_title_layer *items;
    int count;
} ingle_title_layers;

typedef struct {
    int width, height;
    const ingle_title *titles;  ///< In order and not overlapping. They are copied.
    int title_count;
    /// Gives the layers of a title: the same whenever it is asked. They must last until the next
    /// call. A failure becomes that of the frame, which may be asked for again.
    ingle_status (*layers)(void *user, int title, ingle_title_layers *layers, ingle_report *report);
    void *user;
    ingle_report *report;
} ingle_smooth_titler_desc;

/// Makes a source that ends with its last title, timed as `ingle_titler_create`'s is. On failure
/// `*source` is null.
INGLE_API ingle_status ingle_smooth_titler_create(const ingle_smooth_titler_desc *desc,
                                                  ingle_source **source);

#ifdef __cplusplus
}
#endif

#endif
