// Raster effects: what changes from one line of a scene to the next. The rules of scene.h hold
// here.
//
// Effects are tables that the scene copies, not callbacks, so a frame depends only on what was set.
// Lines and columns are counted from a viewport's top left corner, or from the corner of its
// visible part if the screen clips it. They are in the world's pixels, which at a zoom of 1:1 are
// the screen's.

#ifndef INGLE_CORE_RASTER_H
#define INGLE_CORE_RASTER_H

#include <ingle/core/tiles.h>

#ifdef __cplusplus
extern "C" {
#endif

/// How far a line of a layer is moved, rightward and downward, up to INGLE_MAX_WORLD either way.
typedef struct {
    int x, y;
} ingle_shift;

/// How one line samples a layer. Counting from the layer's top left corner, the line's pixel x
/// shows column floor((u + x * ux) / INGLE_ONE) and row floor((v + x * vx) / INGLE_ONE).
typedef struct {
    int64_t u, v;  ///< Up to INGLE_MAX_WORLD pixels either way.
    int ux, vx;
} ingle_line_mapping;

/// A layer's raster effects. The pixel (x, y) shows what the layer, with its transform, would
/// otherwise have shown at
///
///     x' = x - shifts[y - top].x
///     y' = y - shifts[y - top].y - column_shifts[floor(x / column_width)]
///
/// where lines and columns that the tables do not reach are not moved. With a mosaic, (x, y) is the
/// top left corner of the pixel's square.
typedef struct {
    /// `shifts` or `mappings` has an item for each of `line_count` lines, starting at line `top`,
    /// which may be negative. There may be up to INGLE_MAX_SIDE lines.
    int top, line_count;
    const ingle_shift *shifts;  ///< Optional.
    /// Optional: a mapping for each line, as for a floor in perspective. The shifts and the layer's
    /// position, parallax and transform are then ignored, and the layer shows only on these lines.
    const ingle_line_mapping *mappings;
    const int *column_shifts;  ///< Optional: how far each column is moved downward.
    int column_count;          ///< Up to INGLE_MAX_SIDE.
    int column_width;          ///< Default: 1.
} ingle_raster;

/// Replaces a layer's raster effects; null removes them. It allocates only for more lines or
/// columns than before, and only the lines and columns that differ are drawn again.
INGLE_API ingle_status ingle_scene_set_raster(ingle_scene *scene, int layer,
                                              const ingle_raster *raster);

/// A point of view above a layer, which is seen in perspective as a floor.
typedef struct {
    int64_t x, y;  ///< The point of the layer under the eye; INGLE_ONE is a pixel.
    int height;    ///< Above the layer; INGLE_ONE is a pixel.
    int angle;     ///< Clockwise from looking toward the layer's top; INGLE_ONE is a whole turn.
    int center;    ///< The column that looks straight ahead.
    /// The field of view: how many columns from `center` the eye looks 45 degrees aside. Default:
    /// `center`.
    int focus;
} ingle_eye;

/// Fills in the mappings that show a layer as a floor in perspective, as the SNES's Mode 7 does.
/// They are for `count` lines, starting with the one just under the horizon.
INGLE_API void ingle_floor_mappings(const ingle_eye *eye, ingle_line_mapping *mappings, int count);

/// Finds where the layer's point (x, y) shows on that floor: its column, its number of lines under
/// the horizon, and the scale for a sprite that stands there. Any of the three may be null. Gives
/// false if the point is behind the eye, or if its scale would be out of a transform's range.
INGLE_API bool ingle_floor_project(const ingle_eye *eye, int x, int y, int *column, int *line,
                                   int *scale);

// Clip windows

/// The columns from `left` up to, but not including, `right`.
typedef struct {
    int left, right;
} ingle_interval;

/// An area of each viewport. Sprites and layers whose `clip_window` is its id show only there.
typedef struct {
    ingle_rect rect;  ///< Up to INGLE_MAX_SIDE a side. It may be empty.
    /// Optional: the columns inside the window on each row of `rect`, in place of the rectangle's
    /// own columns. This can describe any convex shape.
    const ingle_interval *lines;
    bool outside;  ///< Inverts the window: they show everywhere except in it.
} ingle_clip_window;

/// Adds a clip window and gives its id in `id`, which may be null.
INGLE_API ingle_status ingle_scene_add_clip_window(ingle_scene *scene,
                                                   const ingle_clip_window *window, int *id,
                                                   ingle_report *report);

/// Moves or reshapes a clip window.
INGLE_API ingle_status ingle_scene_set_clip_window(ingle_scene *scene, int id,
                                                   const ingle_clip_window *window);

// Colours

/// Gives some palette entries other colours, from the screen's row `top` downward.
typedef struct {
    int top;
    ingle_span entries;  ///< Default: the whole palette.
    /// A colour for each entry. Null returns the entries to the scene's palette.
    const ingle_color *colors;
} ingle_color_change;

/// Replaces the scene's colour changes, from the next frame on. They may be in any order. If two
/// set an entry on the same row, the later in the array wins. An entry has the colour in the
/// scene's palette until a change sets it.
///
/// While there are any changes, the scene's frames are INGLE_BANDED. No pixels are redrawn, but if
/// the changes move to other rows, the next frame's damage is null. The call allocates only for
/// more changes or colours than before.
INGLE_API ingle_status ingle_scene_set_color_changes(ingle_scene *scene,
                                                     const ingle_color_change *changes, int count);

#ifdef __cplusplus
}
#endif

#endif
