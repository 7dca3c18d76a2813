// Tiles, and the layers of a scene that are made of them. The rules of scene.h hold here too.

#ifndef INGLE_CORE_TILES_H
#define INGLE_CORE_TILES_H

#include <ingle/core/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A layer's cell is 32 bits. The lowest hold a tile's id, or 0 if the cell is empty. Above them
/// come an optional palette number, a priority bit, and INGLE_FLIP_ bits shifted left by this.
#define INGLE_CELL_FLIP_SHIFT 29

/// The most tiles in a scene.
#define INGLE_MAX_TILES (1 << 20)

/// The most cells in a layer.
#define INGLE_MAX_CELLS (1 << 26)

/// The cell that shows `tile` with these INGLE_FLIP_ bits.
static inline uint32_t ingle_tile_flipped(int tile, int flip) {
    return (uint32_t)tile | (uint32_t)flip << INGLE_CELL_FLIP_SHIFT;
}

/// A cell's palette number, from 0 to 127, is shifted left by this. The tile's indices are moved up
/// by that many times the layer's `palette_size`, on top of the layer's `offset`.
#define INGLE_CELL_PALETTE_SHIFT 21

/// A cell with this bit is drawn at its layer's `priority_depth`.
#define INGLE_CELL_PRIORITY (UINT32_C(1) << 28)

/// The tile in a cell, without its flips, palette and priority.
static inline int ingle_cell_tile(uint32_t cell) {
    return (int)(cell & ((UINT32_C(1) << INGLE_CELL_PALETTE_SHIFT) - 1));
}

/// A tile may be of any size. Once flipped, it stands on its cell's bottom left corner.
typedef struct {
    int picture;
    ingle_rect rect;  ///< The part of the picture to show, within it. Default: all of it.
    int x, y;         ///< Moves it from that corner, up to INGLE_MAX_SIDE either way.
} ingle_tile;

/// Adds one tile. Ids are given in order, from 1.
INGLE_API ingle_status ingle_scene_add_tile(ingle_scene *scene, const ingle_tile *tile, int *id,
                                            ingle_report *report);

/// Cuts a whole picture into tiles of one size, row by row, and gives the id of the first.
INGLE_API ingle_status ingle_scene_add_sheet(ingle_scene *scene, int picture, int tile_width,
                                             int tile_height, int *first, ingle_report *report);

typedef struct {
    int tile;             ///< Shown still: any animation of its own is ignored.
    ingle_time duration;  ///< From 0 to INGLE_DAY.
} ingle_tile_frame;

/// Makes every cell that holds `tile` show `frames` in turn, over and over from the scene's time 0.
/// Together they must last longer than 0. A `count` of 0 makes the tile still again.
INGLE_API ingle_status ingle_scene_animate_tile(ingle_scene *scene, int tile,
                                                const ingle_tile_frame *frames, int count,
                                                ingle_report *report);

/// Where and how a layer shows.
typedef struct {
    int x, y;   ///< Where its top left corner lies in the world. Change them to scroll it alone.
    int depth;  ///< Among sprites and layers alike.
    int remap, offset;    ///< As a sprite's.
    bool wrap_x, wrap_y;  ///< It repeats without end.
    bool hidden;
    ingle_parallax parallax;
    /// The depth of the cells that have INGLE_CELL_PRIORITY; INGLE_NONE for 0. Default: `depth`. If
    /// the two differ, those cells are drawn as a second layer with all the same effects.
    int priority_depth;
    int palette_size;  ///< See INGLE_CELL_PALETTE_SHIFT. Default: 16.
    /// `transform`, `blend` and `mosaic` apply to the layer as one picture, and not tile by tile.
    /// So tiles that overlap cover each other, and are not blended with each other.
    ingle_transform transform;
    int blend;   ///< As a sprite's.
    int mosaic;  ///< Squares of this side, up to 256, laid from the viewport's top left corner.
    int clip_window;  ///< As a sprite's.
} ingle_layer;

typedef struct {
    int columns, rows;
    int cell_width, cell_height;  ///< In pixels. The layer may be INGLE_MAX_WORLD a side.
    const uint32_t *cells;        ///< Row by row. Default: all empty.
    /// The order in which tiles that overlap are drawn. Default: rightward along each row, and the
    /// rows downward.
    bool leftward, upward;
    ingle_layer layer;
    ingle_report *report;
} ingle_layer_desc;

/// Adds a layer and gives its id in `id`, which may be null. The cost of drawing it depends on how
/// much of it is in view, not on its size.
INGLE_API ingle_status ingle_scene_add_layer(ingle_scene *scene, const ingle_layer_desc *desc,
                                             int *id);

/// The layer as it was last set; all zeros for an unknown id.
INGLE_API ingle_layer ingle_scene_layer(const ingle_scene *scene, int id);

/// Changes where and how a layer shows. Its cells stay as they are.
INGLE_API ingle_status ingle_scene_set_layer(ingle_scene *scene, int id, const ingle_layer *layer);

/// A layer's cell; 0 outside it.
INGLE_API uint32_t ingle_scene_cell(const ingle_scene *scene, int layer, int column, int row);

/// Changes one cell of a layer. A cell outside the layer, or an unknown tile, is INGLE_INVALID.
INGLE_API ingle_status ingle_scene_set_cell(ingle_scene *scene, int layer, int column, int row,
                                            uint32_t cell);

/// The cell of a layer, untransformed, that holds a point of the world; 0 if there is none.
INGLE_API uint32_t ingle_scene_cell_at(const ingle_scene *scene, int layer, int x, int y);

/// Whether a sprite and a layer both draw some pixel of the world, by the rule of
/// `ingle_scene_sprites_touch`. A hidden layer counts too, and the layer's transform and raster
/// effects are ignored.
INGLE_API bool ingle_scene_touches_layer(const ingle_scene *scene, int sprite, int layer);

#ifdef __cplusplus
}
#endif

#endif
