// The inside of a scene.
//
// Setters record a change and mark the pixels that it touches. A render turns the marks into
// patches (patches.c), lists the quads over each (quads.c) and paints those that show (paint.c).

#ifndef INGLE_SCENE_INSIDE_H
#define INGLE_SCENE_INSIDE_H

#include <ingle/core/tiles.h>

#include "core/dirty_grid.h"

/// What `quad` covers.
static inline box quad_box(const ingle_quad *quad) {
    bool swapped = quad->flip & INGLE_FLIP_DIAGONAL;
    return (box){quad->x, quad->y, quad->x + (swapped ? quad->rect.height : quad->rect.width),
                 quad->y + (swapped ? quad->rect.width : quad->rect.height)};
}

typedef struct {
    ingle_art art;
    uint64_t revision;
} held_picture;

typedef struct {
    uint8_t entries[256];
} held_remap;

typedef struct {
    ingle_quad quad;  ///< Placed in the world. A removed sprite has no picture.
    ingle_sprite given;
    uint64_t serial;  ///< Orders those of one depth.
    int next_free;
} held_sprite;

typedef struct {
    ingle_quad quad;    ///< Its `x` and `y` move it from its cell's bottom left corner.
    int shown;          ///< The tile that stands in for it at the scene's time; itself if still.
    int animation;      ///< An id among the scene's animations, or 0.
    box reach[2];       ///< All that its frames cover from that corner: upright, and swapped.
    uint64_t revision;  ///< When its look last changed.
} held_tile;

typedef struct {
    int tile;
    ingle_tile_frame *frames;
    int count;
    ingle_time length;
} held_animation;

typedef struct {
    ingle_layer given;
    int columns, rows, cell_width, cell_height;
    uint32_t *cells;
    bool leftward, upward;
    box reach;  ///< Of all the tiles that it has held.
    uint64_t serial;
} held_layer;

/// A sprite or a layer, in the order of drawing.
typedef struct {
    int depth;
    int id;  ///< A sprite's, or minus a layer's.
    uint64_t serial;
} item;

/// A rectangle to repaint. Patches never overlap.
typedef struct {
    box area;
    int first;  ///< The link to the rearmost item over it, or -1.
} patch;

typedef struct {
    int item, next;
} item_link;

/// The part of one quad that may show.
typedef struct {
    int quad;
    box area;
} stroke;

typedef LIST(int) int_list;

typedef struct {
    ingle_viewport given;
    ingle_rect frame;  ///< Where the camera's picture lies, before the screen clips it.
    ingle_rect rect;   ///< After that; empty if it is hidden.
    int x, y;          ///< The world's pixel at the canvas's top left corner.
    box canvas;        ///< From (0, 0).
    int_list columns, rows;
    bool tables_ready;

    bool whole;  ///< All of it must be repainted, so nothing needs marking.
    dirty_grid dirty;
    LIST(uint8_t) pixels;  ///< The canvas. At 1:1 there is none: the screen serves.
} held_viewport;

struct ingle_scene {
    int width, height;
    uint8_t background;
    uint64_t revision;
    ingle_time time, until;

    LIST(held_picture) pictures;
    int64_t picture_bytes;
    LIST(held_remap) remaps;
    LIST(held_sprite) sprites;
    int first_free_sprite;
    LIST(held_tile) tiles;
    LIST(held_animation) animations;
    LIST(held_layer) layers;
    held_viewport viewports[INGLE_MAX_VIEWPORTS];
    int viewport_count;

    LIST(item) order;
    bool sorted;

    struct {
        int viewport;
        bool dragging;
        int x, y;
    } steering;

    ingle_palette palette, shown;
    bool started;      ///< A frame has been given, which the next one's damage can be against.
    bool screen_kept;  ///< `screen` is right wherever no viewport is marked.
    ingle_surface screen;
    ingle_damage damage;
    LIST(ingle_rect) changed;
    uint64_t pixels_drawn;

    // Scratch space, kept so that a steady scene allocates nothing.
    LIST(ingle_quad) quads;
    LIST(stroke) strokes;
    LIST(patch) patches;
    LIST(item_link) links;
    int_list cell_patches;
};

/// Whether `id` names one of `count` things.
static inline bool is_id(int id, int count) {
    return id >= 1 && id <= count;
}

static inline bool within(int64_t value, int64_t limit) {
    return value >= -limit && value <= limit;
}

static inline bool parallax_valid(ingle_parallax parallax) {
    return within(or_default(parallax.x, 0), 256 * INGLE_ONE) &&
           within(or_default(parallax.y, 0), 256 * INGLE_ONE);
}

static inline bool parallax_equal(ingle_parallax a, ingle_parallax b) {
    return or_default(a.x, INGLE_ONE) == or_default(b.x, INGLE_ONE) &&
           or_default(a.y, INGLE_ONE) == or_default(b.y, INGLE_ONE);
}

/// Where something at `position` in the world lies on a canvas whose edge is at `origin`.
static inline int64_t on_canvas(int position, int origin, int parallax) {
    if (!parallax) return position - origin;
    return position - floor_div((int64_t)origin * or_default(parallax, 0), INGLE_ONE);
}

/// Brings a position on a canvas near enough for `int`, without bringing anything into view.
static inline int narrowed(int64_t position) {
    return (int)max_i64(-2 * INGLE_MAX_WORLD, min_i64(position, 2 * INGLE_MAX_WORLD));
}

/// A sprite's quad on a viewport's canvas.
static inline ingle_quad sprite_quad(const held_sprite *sprite, const held_viewport *viewport) {
    ingle_quad quad = sprite->quad;
    quad.x = narrowed(on_canvas(quad.x, viewport->x, sprite->given.parallax.x));
    quad.y = narrowed(on_canvas(quad.y, viewport->y, sprite->given.parallax.y));
    return quad;
}

static inline int cell_tile(uint32_t cell) {
    return (int)(cell & ((UINT32_C(1) << INGLE_CELL_FLIP_SHIFT) - 1));
}

/// All that a cell that is not empty may cover, from its bottom left corner.
static inline box cell_reach(const ingle_scene *scene, uint32_t cell) {
    bool swapped = cell >> INGLE_CELL_FLIP_SHIFT & INGLE_FLIP_DIAGONAL;
    return scene->tiles.items[cell_tile(cell) - 1].reach[swapped];
}

/// Notes that `area` of a viewport's canvas has changed.
static inline void viewport_mark(held_viewport *viewport, box area) {
    if (!viewport->whole) ingle_dirty_grid_add(&viewport->dirty, area);
}

// art.c

/// Fills in the default of a part of a picture, and says whether it lies within one.
bool ingle_scene_resolve_part(const ingle_scene *scene, int picture, ingle_rect *rect);

/// Whether the part of its picture that `quad` shows holds no key.
bool ingle_scene_is_opaque(const ingle_scene *scene, const ingle_quad *quad);

// sprites.c and tiles.c

/// Marks all that shows `picture`, whose pixels have changed.
void ingle_scene_refresh_sprites(ingle_scene *scene, int picture);
void ingle_scene_refresh_tiles(ingle_scene *scene, int picture);

// layers.c and walk.c

/// All that a layer may cover of a viewport's canvas.
box ingle_layer_extent(const held_layer *layer, const held_viewport *viewport);

/// Takes in that the reach of a tile has grown.
void ingle_scene_measure_layers(ingle_scene *scene);

/// Marks the cells in view whose tile has changed at this revision.
void ingle_scene_mark_changed_tiles(ingle_scene *scene);

/// Marks each place at which a cell shows.
void ingle_scene_mark_cell(ingle_scene *scene, const held_layer *layer, int column, int row);

/// Appends the tiles of `layer` that touch `area` to the scene's quads.
ingle_status ingle_scene_list_tiles(ingle_scene *scene, const held_viewport *viewport,
                                    const held_layer *layer, box area);

// viewports.c

/// Works out every viewport anew, for a screen of another size.
void ingle_scene_fit_viewports(ingle_scene *scene);

/// How far into the world the centre of a viewport's pixel lies, in INGLE_ONE.
static inline int64_t world_offset(int pixel, int zoom) {
    return floor_div((2 * (int64_t)pixel + 1) * (INGLE_ONE / 2) * INGLE_ONE, zoom);
}

/// How much of the world a number of the screen's pixels span, in INGLE_ONE.
static inline int64_t world_span(int64_t pixels, int zoom) {
    return pixels * INGLE_ONE * INGLE_ONE / zoom;
}

/// `zoom` as a viewport would keep it.
int ingle_viewport_keep_zoom(const held_viewport *viewport, int zoom);

/// Fills the viewport's columns and rows; false if there is no memory.
bool ingle_viewport_fill_tables(held_viewport *viewport);

// quads.c

/// Brings `order` up to date; false if there is no memory.
bool ingle_scene_sort(ingle_scene *scene);

/// Appends what item `index` of the order shows within `area` to the scene's quads.
ingle_status ingle_scene_list_item(ingle_scene *scene, const held_viewport *viewport, int index,
                                   box area);

/// Makes the scene's quads all that a viewport shows.
ingle_status ingle_scene_list_all(ingle_scene *scene, const held_viewport *viewport);

/// Explains a failure of the functions above, and gives it.
ingle_status ingle_scene_explain(ingle_status status, ingle_report *report);

// patches.c

/// Turns a viewport's marks into the scene's patches, each linked to the items over it. Where one
/// pass over everything would be quicker, it sets `whole` instead. False if there is no memory.
bool ingle_scene_find_patches(ingle_scene *scene, held_viewport *viewport);

// paint.c

/// Paints `area` of a canvas from the scene's quads; false if there is no memory.
bool ingle_scene_paint(ingle_scene *scene, ingle_surface canvas, box area);

#endif
