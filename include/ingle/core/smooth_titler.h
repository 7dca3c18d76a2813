// Smooth, coloured titles that fade and dissolve by palette alone.
//
// Entry 0 is always clear, and no pixel holds 255, as a Blu-ray's title plane wants. A frame's
// damage is tight, and has no rectangles during a fade or a dissolve. A dissolve shares the entries
// between two titles, so it is drawn as it begins, and the new title more finely as it ends.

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

/// The smooth titler's screen, for a source that keeps its own time. It turns layers into indices.
///
/// A picture has one look or two, such as the two ends of a dissolve. Pixels share an entry only if
/// they are alike in both. The indices depend on nothing but the layers of the picture.
typedef struct ingle_title_plane ingle_title_plane;

/// Makes a clear plane. On failure `*plane` is null.
INGLE_API ingle_status ingle_title_plane_create(int width, int height, ingle_title_plane **plane,
                                                ingle_report *report);

/// Gives the next picture a look, and keeps no pointer to `layers`. A third look is INGLE_INVALID.
/// Any failure discards the looks that were added.
INGLE_API ingle_status ingle_title_plane_add(ingle_title_plane *plane, ingle_title_layers layers,
                                             ingle_report *report);

/// Discards the looks that were added since the last picture was drawn.
INGLE_API void ingle_title_plane_discard(ingle_title_plane *plane);

/// Replaces the picture by that of the looks added; with none, it is clear. `palettes`, if not
/// null, receives a palette for each look. Gives the number of indices written.
INGLE_API uint64_t ingle_title_plane_draw(ingle_title_plane *plane, ingle_palette *palettes);

/// Makes the palette under which the picture is like `layers`: each entry has their colour at one
/// of its pixels. It suits layers that differ from a look only by a fade, and draws nothing.
INGLE_API ingle_status ingle_title_plane_sample(const ingle_title_plane *plane,
                                                ingle_title_layers layers, ingle_palette *palette,
                                                ingle_report *report);

/// Fills all of `frame` but its times, with the picture under `palette` and the damage since the
/// last call. It lasts until the next call on the plane.
INGLE_API void ingle_title_plane_show(ingle_title_plane *plane, const ingle_palette *palette,
                                      ingle_frame *frame);

/// Frees `plane`, which may be null.
INGLE_API void ingle_title_plane_destroy(ingle_title_plane *plane);

#ifdef __cplusplus
}
#endif

#endif
