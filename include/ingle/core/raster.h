// Raster effects: what changes from one line of a scene to the next. The rules of scene.h hold
// here.
//
// They are data, which the scene copies, so a frame stays a function of what was set. Lines and
// columns count from a viewport's top left corner, in the world's pixels: at 1:1, the screen's.
// Of a viewport that the screen clips, it is the corner of what is left.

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

/// One line's own mapping: its pixel x shows the layer's pixel
/// floor((u + x * ux) / INGLE_ONE), floor((v + x * vx) / INGLE_ONE), from the layer's own corner.
typedef struct {
    int64_t u, v;  ///< Up to INGLE_MAX_WORLD pixels either way.
    int ux, vx;
} ingle_line_mapping;

/// The pixel (x, y) shows what the layer would have shown, transformed, at
///
///     x' = x - shifts[y - top].x
///     y' = y - shifts[y - top].y - column_shifts[floor(x / column_width)]
///
/// where lines and columns that the tables do not reach are not moved. Mosaic comes first: (x, y)
/// is the corner of the pixel's square.
typedef struct {
    /// The lines of `shifts` or `mappings`, up to INGLE_MAX_SIDE of them. `top` may be negative.
    int top, line_count;
    const ingle_shift *shifts;  ///< Optional.
    /// Optional, in place of all else here and of the layer's position, parallax and transform: a
    /// floor in perspective, say. The layer shows on no other lines.
    const ingle_line_mapping *mappings;
    const int *column_shifts;  ///< Optional: how far each column is moved downward.
    int column_count;          ///< Up to INGLE_MAX_SIDE.
    int column_width;          ///< Default: 1.
} ingle_raster;

/// Gives a layer these effects in place of those that it had; null for none. It allocates only for
/// more lines or columns than before, and only the lines and columns that differ are drawn again.
INGLE_API ingle_status ingle_scene_set_raster(ingle_scene *scene, int layer,
                                              const ingle_raster *raster);

/// An eye above a layer that lies flat.
typedef struct {
    int64_t x, y;  ///< The point of the layer under it, in INGLE_ONE of a pixel.
    int height;    ///< Above the layer, in INGLE_ONE of a pixel.
    int angle;     ///< Clockwise from looking toward the layer's top; INGLE_ONE is a whole turn.
    int center;    ///< The column that looks straight ahead.
    int focus;     ///< The columns from there that look 45 degrees aside. Default: `center`.
} ingle_eye;

/// Fills the mappings of `count` lines, from the one just under the horizon: a Mode 7 floor.
INGLE_API void ingle_floor_mappings(const ingle_eye *eye, ingle_line_mapping *mappings, int count);

/// Where the layer's point (x, y) shows on that floor, as a column and a number of lines under the
/// horizon, and the scale of a sprite that stands there. False if it is behind the eye, or too near
/// or far for a scale.
INGLE_API bool ingle_floor_project(const ingle_eye *eye, int x, int y, int *column, int *line,
                                   int *scale);

// Clip windows

/// The columns from `left` up to, but not including, `right`.
typedef struct {
    int left, right;
} ingle_interval;

/// The part of each viewport in which the sprites and layers that name it show.
typedef struct {
    ingle_rect rect;  ///< Up to INGLE_MAX_SIDE a side. Empty, it holds nothing.
    /// Optional: an interval for each row of `rect`, in place of its columns, for any convex shape.
    const ingle_interval *lines;
    bool outside;  ///< They show everywhere but there.
} ingle_clip_window;

INGLE_API ingle_status ingle_scene_add_clip_window(ingle_scene *scene,
                                                   const ingle_clip_window *window, int *id,
                                                   ingle_report *report);

INGLE_API ingle_status ingle_scene_set_clip_window(ingle_scene *scene, int id,
                                                   const ingle_clip_window *window);

// Colours

/// From the screen's row `top` down, some entries have other colours.
typedef struct {
    int top;
    ingle_span entries;         ///< Default: the whole palette.
    const ingle_color *colors;  ///< One for each; or null, for the scene's palette's own again.
} ingle_color_change;

/// Gives the next frames these changes, in any order of `top`, in place of those that they had. Of
/// two on one row the later wins. Entries that none has reached follow the scene's palette.
///
/// The frames are banded while there are any. It draws no pixels, but a frame whose changes lie on
/// other rows than the last one's has no damage. It allocates only for more than before.
INGLE_API ingle_status ingle_scene_set_color_changes(ingle_scene *scene,
                                                     const ingle_color_change *changes, int count);

#ifdef __cplusplus
}
#endif

#endif
