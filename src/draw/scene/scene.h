// The inside of a scene.
//
// Setters record a change and mark the pixels that it touches. A render turns the marks into
// patches (patches.c), lists the quads over each (quads.c) and paints those that show (paint.c).
//
// Each viewport has a canvas: the part of the world that it sees, unzoomed. An item is a sprite or
// a layer in the order of drawing. An item with effects, or a long run of tiles, is listed as one
// "stand-in" quad, which paint_items.c draws. A layer with effects is cut into slices that each
// have one mapping (slices.c), and is read from a flat copy of its pixels (flat.c) if it is small
// enough.

#ifndef INGLE_SCENE_INSIDE_H
#define INGLE_SCENE_INSIDE_H

#include <ingle/core/raster.h>

#include "core/dirty_grid.h"

/// What `quad` covers.
static inline box quad_box(const ingle_quad *quad) {
    bool swapped = quad->flip & INGLE_FLIP_DIAGONAL;
    return (box){quad->x, quad->y, quad->x + (swapped ? quad->rect.height : quad->rect.width),
                 quad->y + (swapped ? quad->rect.width : quad->rect.height)};
}

/// Whether two boxes that are not empty share a pixel.
static inline bool boxes_meet(box a, box b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/// A box that may lie anywhere that scale and parallax can put it.
typedef struct {
    int64_t left, top, right, bottom;
} wide_box;

typedef struct {
    ingle_art art;
    uint64_t revision;
} held_picture;

typedef struct {
    uint8_t entries[256];
} held_remap;

typedef struct {
    ingle_blend_table *table;
} held_blend;

typedef struct {
    ingle_clip_frame frame;
    ingle_time end;  ///< From the start of the clip.
} held_frame;

typedef struct {
    held_frame *frames;
    int count, width, height, plays;
} held_clip;

typedef struct {
    ingle_rect rect;
    LIST(ingle_interval) lines;  ///< None, or one for each row.
    bool outside;
    box bounds;  ///< Of its inside.
} held_window;

typedef struct {
    /// What it draws, placed in the world and untransformed. For a clip, it is the current frame. A
    /// removed sprite has no picture.
    ingle_quad quad;
    bool special;   ///< It has a transform, blend, mosaic or clip window.
    bool ordinary;  ///< It is not special or hidden, and has no parallax: `quad` is all of it.
    ingle_sprite given;
    uint64_t serial;  ///< Orders those of one depth.
    int next_free;
    int frame;  ///< Of its clip.
    wide_box
        bounds;  ///< If it is special: all that it may draw, from its position, but for mosaic.
} held_sprite;

typedef struct {
    ingle_quad quad;       ///< Its `x` and `y` move it from its cell's bottom left corner.
    int shown;             ///< The tile shown for it at the scene's time; itself if it is still.
    ingle_surface pixels;  ///< Those of `quad`.
    uint8_t key;           ///< Its picture's.
    int fits;              ///< The side of a square cell that it fills exactly, or 0.
    int animation;         ///< An id among the scene's animations, or 0.
    /// All that its frames cover, from its cell's bottom left corner: without and with
    /// INGLE_FLIP_DIAGONAL.
    box reach[2];
    uint64_t revision;  ///< When its look last changed.
} held_tile;

typedef struct {
    int tile;
    ingle_tile_frame *frames;
    int count;
    ingle_time length;
} held_animation;

typedef LIST(int) int_list;

typedef union {
    ingle_shift shift;
    ingle_line_mapping mapping;
} raster_line;

typedef struct {
    int top;
    LIST(raster_line) lines;
    bool mapped;  ///< The lines are mappings.
    int_list columns;
    int column_width;
    ingle_shift least, most;  ///< How far any pixel is moved.
} held_raster;

/// A layer's tiles drawn as one picture, with their remap table and offsets applied.
typedef struct {
    bool ready;  ///< Its pixels are up to date, except where `dirty` marks them.
    box area;    ///< The part of the layer that it holds: all of it, or one repeat.
    uint8_t *pixels;
    dirty_grid dirty;
    bool used[256];  ///< The indices that tiles have drawn on it.
    bool keyed;      ///< Somewhere no tile draws. It holds `key` there.
    uint8_t key;
} flat_copy;

enum { MAX_TOUCHED = 16 };

typedef struct {
    ingle_layer given;
    int columns, rows, cell_width, cell_height;
    uint32_t *cells;
    bool leftward, upward;
    box reach;  ///< The union of the `reach` of all the tiles that it has held.
    uint64_t serial;
    bool has_priority;  ///< It has held a cell with INGLE_CELL_PRIORITY.
    held_raster raster;
    flat_copy flats[2];  ///< For its ordinary cells, and for its priority cells if it is split.
    /// Parts of a displaced layer that have changed, and are yet to be found on the canvases.
    box touched[MAX_TOUCHED];
    int touched_count;
} held_layer;

/// A sprite or a layer, in the order of drawing.
typedef struct {
    int depth;
    int id;  ///< A sprite's, or minus a layer's.
    uint64_t serial;
    bool priority;  ///< It is the priority cells of a layer that is split.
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

typedef struct {
    int top, order;
    ingle_span entries;
    int colors;  ///< Where they begin in the scene's list, or -1 for the palette's own.
} held_change;

typedef LIST(ingle_band) band_list;

typedef struct {
    LIST(held_change) changes;  ///< From the top down.
    LIST(ingle_color) colors;
    band_list bands;  ///< As the last frame had them.
    band_list spare;  ///< A larger list for the next frame; the last one still points to `bands`.
} color_changes;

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
    LIST(held_blend) blends;
    LIST(held_clip) clips;
    LIST(held_window) windows;
    LIST(held_sprite) sprites;
    bool any_special;  ///< It has held a special sprite.
    int first_free_sprite;
    LIST(held_tile) tiles;
    LIST(held_animation) animations;
    LIST(held_layer) layers;
    int64_t flat_bytes;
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
    color_changes recoloring;
    bool started;      ///< A frame has been given, which the next one's damage can be against.
    bool screen_kept;  ///< `screen` is up to date, except where a viewport is marked.
    ingle_surface screen;
    ingle_damage damage;
    /// Changes that `ingle_scene_glance` has already drawn. They are added to the damage of the
    /// next frame that is rendered or posed.
    struct {
        bool all;
        ingle_rect area;
        ingle_index_set colors;
    } owed;
    unsigned identity;
    LIST(ingle_rect) changed;
    uint64_t pixels_drawn;
    ingle_workers workers;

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

/// Clamps a position on a canvas to fit an `int`. What was out of view stays out of view.
static inline int narrowed(int64_t position) {
    return (int)max_i64(-2 * INGLE_MAX_WORLD, min_i64(position, 2 * INGLE_MAX_WORLD));
}

/// A sprite's quad on a viewport's canvas.
static inline ingle_quad sprite_quad(const held_sprite *sprite, const held_viewport *viewport) {
    ingle_quad quad = sprite->quad;
    if (sprite->ordinary) {
        quad.x -= viewport->x;
        quad.y -= viewport->y;
        return quad;
    }
    quad.x = narrowed(on_canvas(quad.x, viewport->x, sprite->given.parallax.x));
    quad.y = narrowed(on_canvas(quad.y, viewport->y, sprite->given.parallax.y));
    return quad;
}

/// `area` moved by (x, y), and narrowed.
static inline box placed(wide_box area, int64_t x, int64_t y) {
    return (box){narrowed(area.left + x), narrowed(area.top + y), narrowed(area.right + x),
                 narrowed(area.bottom + y)};
}

/// `area`, grown to hold every square of a mosaic that begins within it.
static inline box with_mosaic(box area, int mosaic) {
    if (mosaic < 2 || box_empty(area)) return area;
    return (box){area.left, area.top, area.right + mosaic - 1, area.bottom + mosaic - 1};
}

static inline bool transforms(const ingle_transform *transform) {
    return (transform->scale_x && transform->scale_x != INGLE_ONE) ||
           (transform->scale_y && transform->scale_y != INGLE_ONE) || transform->angle % INGLE_ONE;
}

static inline bool scale_valid(int scale) {
    return !scale || (scale >= INGLE_MIN_SCALE && scale <= INGLE_MAX_SCALE);
}

/// Whether the effects that sprites and layers share are in range.
static inline bool effects_valid(const ingle_scene *scene, const ingle_transform *transform,
                                 int blend, int mosaic, int clip_window) {
    return scale_valid(transform->scale_x) && scale_valid(transform->scale_y) &&
           within(transform->pivot_x, INGLE_MAX_WORLD) &&
           within(transform->pivot_y, INGLE_MAX_WORLD) &&
           (unsigned)blend <= (unsigned)scene->blends.count && (unsigned)mosaic <= 256 &&
           (unsigned)clip_window <= (unsigned)scene->windows.count;
}

/// Whether a layer has an effect that quads cannot describe, other than its blend.
static inline bool is_resampled(const held_layer *layer) {
    return layer->raster.mapped || transforms(&layer->given.transform) || layer->given.mosaic > 1;
}

/// Whether any of a layer's pixels show elsewhere than its position says.
static inline bool is_displaced(const held_layer *layer) {
    return layer->raster.lines.count || layer->raster.columns.count || is_resampled(layer);
}

static inline bool has_effects(const held_layer *layer) {
    return is_displaced(layer) || layer->given.blend;
}

/// Whether a layer's priority cells are an item of their own.
static inline bool is_split(const held_layer *layer) {
    return layer->has_priority &&
           or_default(layer->given.priority_depth, layer->given.depth) != layer->given.depth;
}

/// Whether each of a layer's tiles keeps within its cell.
static inline bool is_grid(const held_layer *layer) {
    return layer->reach.left >= 0 && layer->reach.right <= layer->cell_width &&
           layer->reach.top >= -layer->cell_height && layer->reach.bottom <= 0;
}

/// All that a layer's tiles may cover, from its own corner, if it does not wrap.
static inline box layer_cover(const held_layer *layer) {
    return (box){layer->reach.left, layer->reach.top + layer->cell_height,
                 layer->reach.right + (layer->columns - 1) * layer->cell_width,
                 layer->reach.bottom + layer->rows * layer->cell_height};
}

/// The cells of a layer that one item draws, with the layer's corner at (x, y).
typedef struct {
    const held_layer *layer;
    uint32_t mask, wanted;  ///< It has the cells whose bits under `mask` are `wanted`.
    int64_t x, y;
} placed_layer;

static inline placed_layer layer_part(const held_layer *layer, bool priority) {
    return (placed_layer){.layer = layer,
                          .mask = is_split(layer) ? INGLE_CELL_PRIORITY : 0,
                          .wanted = priority ? INGLE_CELL_PRIORITY : 0};
}

static inline const ingle_blend_table *blend_of(const ingle_scene *scene, int blend) {
    return blend ? scene->blends.items[blend - 1].table : NULL;
}

static inline const uint8_t *remap_of(const ingle_scene *scene, int remap) {
    return remap ? scene->remaps.items[remap - 1].entries : NULL;
}

/// A quad that stands in for what item `index` of the order draws in `area`.
static inline ingle_quad stand_in(int index, box area, bool opaque) {
    return (ingle_quad){.picture = -1 - index,
                        .rect = {0, 0, area.right - area.left, area.bottom - area.top},
                        .x = area.left,
                        .y = area.top,
                        .opaque = opaque};
}

/// The part of a canvas in `area`, which lies within it.
static inline ingle_surface canvas_part(ingle_surface canvas, box area) {
    return (ingle_surface){canvas.pixels + area.top * canvas.stride + area.left,
                           area.right - area.left, area.bottom - area.top, canvas.stride};
}

static inline held_sprite *find_sprite(const ingle_scene *scene, int id) {
    if (!is_id(id, scene->sprites.count)) return NULL;
    held_sprite *held = &scene->sprites.items[id - 1];
    return held->quad.picture ? held : NULL;
}

/// All that a cell that is not empty may cover, from its bottom left corner.
static inline box cell_reach(const ingle_scene *scene, uint32_t cell) {
    bool swapped = cell >> INGLE_CELL_FLIP_SHIFT & INGLE_FLIP_DIAGONAL;
    return scene->tiles.items[ingle_cell_tile(cell) - 1].reach[swapped];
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

// mapping.c

/// Whether two transforms are known to give the same pixels.
bool ingle_transform_same(const ingle_transform *a, const ingle_transform *b);

/// The mapping of a picture whose corner lies at (x, y), which may be far beyond the world.
ingle_mapping ingle_mapping_at(const ingle_transform *transform, int64_t x, int64_t y);

/// Holds all the pixels that show `area` of a picture at (0, 0), and at most one more each way.
wide_box ingle_mapped_bounds(const ingle_transform *transform, box area);

/// The x of `run` for which start + x * step is at least `low` and under `high`.
ingle_interval ingle_mapped_run(ingle_interval run, int64_t start, int step, int64_t low,
                                int64_t high);

// clips.c

/// The frame of its clip that a sprite shows at the scene's time. Lowers `until` to its next step.
int ingle_clip_frame_of(const ingle_scene *scene, const ingle_sprite *sprite, ingle_time *until);

// colors.c

/// Gives a frame its bands, and adds what changed in them to the scene's damage. Says whether they
/// begin on the rows that the last frame's did.
bool ingle_scene_band(ingle_scene *scene, ingle_frame *frame);

// windows.c

/// The part of `area` outside which nothing that names `window`, or 0, shows.
box ingle_window_limit(const ingle_scene *scene, int window, box area);

bool ingle_window_shows(const held_window *window, int x, int y);

/// Takes the strip of rows at the top of `area` that the window clips alike. Gives the strip's
/// bottom, and in `parts` what shows of it: up to two boxes, either of which may be empty.
int ingle_window_strip(const held_window *window, box area, box parts[2]);

// sprites.c and tiles.c

/// All that a special sprite may cover of a viewport's canvas, whatever its clip window.
box ingle_special_extent(const held_sprite *sprite, const held_viewport *viewport);

/// Marks all that a sprite shows.
void ingle_scene_mark_sprite(ingle_scene *scene, const held_sprite *sprite);

/// Moves the sprites that play clips to the scene's time.
void ingle_scene_play_clips(ingle_scene *scene);

/// Marks all that shows `picture`, whose pixels have changed.
void ingle_scene_refresh_sprites(ingle_scene *scene, int picture);
void ingle_scene_refresh_tiles(ingle_scene *scene, int picture);

// pixels.c

/// A sprite with its position at (x, y), ready to be read pixel by pixel.
typedef struct {
    const held_sprite *sprite;
    int64_t x, y;
    int mosaic;
    ingle_mapping mapping;  ///< From its position to its quad.
} placed_sprite;

placed_sprite ingle_sprite_place(const held_sprite *sprite, int64_t x, int64_t y, int mosaic);
placed_sprite ingle_sprite_on_canvas(const held_sprite *sprite, const held_viewport *viewport);

/// The index that a quad or a sprite draws at (x, y), or -1 if it draws none there.
int ingle_quad_pixel(const ingle_scene *scene, const ingle_quad *quad, int64_t x, int64_t y);
int ingle_sprite_pixel(const ingle_scene *scene, const placed_sprite *sprite, int x, int y);

// slices.c

/// An iterator over slices: the parts of a canvas in each of which one mapping samples a layer,
/// mosaic aside. The first group of fields describes the current slice.
typedef struct {
    box area;
    /// Where the layer's corner lies for it, unless its lines are mapped.
    int64_t x, y;
    ingle_mapping mapping;  ///< From the canvas to the layer.

    const held_raster *raster;
    box whole;
    int64_t home_x, home_y;
    ingle_mapping home;
} layer_slice;

/// Starts cutting `area` into slices. Each call to `ingle_layer_next_slice` then advances to a
/// slice, or gives false if there are no more.
layer_slice ingle_layer_slices(const held_layer *layer, const held_viewport *viewport, box area);
bool ingle_layer_next_slice(layer_slice *slice);

/// Marks the canvases where the parts of layers that were touched show.
void ingle_scene_mark_touched(ingle_scene *scene);

// flat.c

/// Brings a flat copy up to date, if the layer can have one. False if there is no memory.
bool ingle_flat_update(ingle_scene *scene, held_layer *layer, bool priority);

/// Whether a flat copy that has been updated may be read.
static inline bool flat_usable(const flat_copy *flat) {
    return flat->ready && !(flat->keyed && flat->used[flat->key]);
}

/// Notes that `area` of a layer, from its own corner, has changed.
void ingle_flat_mark(held_layer *layer, box area);

// layers.c and walk.c

/// All that a layer may cover of a viewport's canvas, whatever its clip window.
box ingle_layer_extent(const held_layer *layer, const held_viewport *viewport);

/// Marks all that a layer shows.
void ingle_scene_mark_layer(ingle_scene *scene, const held_layer *layer);

/// Updates every layer's `reach`, after that of a tile has grown.
void ingle_scene_measure_layers(ingle_scene *scene);

/// Marks the cells in view whose tile has changed at this revision.
void ingle_scene_mark_changed_tiles(ingle_scene *scene);

/// Marks each place at which a cell shows.
void ingle_scene_mark_cell(ingle_scene *scene, held_layer *layer, int column, int row);

/// Appends the tiles of `part` that touch `area` to the scene's quads.
ingle_status ingle_scene_list_tiles(ingle_scene *scene, const placed_layer *part, box area);

/// As `ingle_scene_list_tiles`, for item `index`. Where it is quicker, it lists a stand-in for many
/// rows of cells.
ingle_status ingle_scene_list_rows(ingle_scene *scene, const placed_layer *part, box area,
                                   int index);

/// The index that `part` draws at (x, y), or -1.
int ingle_layer_pixel(const ingle_scene *scene, const placed_layer *part, int64_t x, int64_t y);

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

/// `zoom`, with its default filled in and clamped to the viewport's limits.
int ingle_viewport_keep_zoom(const held_viewport *viewport, int zoom);

/// Fills the viewport's columns and rows; false if there is no memory.
bool ingle_viewport_fill_tables(held_viewport *viewport);

// quads.c

/// Brings `order` up to date; false if there is no memory.
bool ingle_scene_sort(ingle_scene *scene);

/// Appends what item `index` of the order shows within `area` to the scene's quads. Unless they are
/// `for_view`, they may include stand-ins.
ingle_status ingle_scene_list_item(ingle_scene *scene, const held_viewport *viewport, int index,
                                   box area, bool for_view);

/// Makes the scene's quads all that a viewport shows.
ingle_status ingle_scene_list_all(ingle_scene *scene, const held_viewport *viewport, bool for_view);

/// Explains a failure of the functions above, and gives it.
ingle_status ingle_scene_explain(ingle_status status, ingle_report *report);

// patches.c

/// Turns a viewport's marks into the scene's patches, each linked to the items over it. Where one
/// pass over everything would be quicker, it sets `whole` instead. False if there is no memory.
bool ingle_scene_find_patches(ingle_scene *scene, held_viewport *viewport);

// paint.c, paint_items.c and paint_tiles.c

/// Paints `area` of a canvas from the scene's quads; false if there is no memory.
bool ingle_scene_paint(ingle_scene *scene, const held_viewport *viewport, ingle_surface canvas,
                       box area);

/// Draws what item `index` of the order shows in `area`, which lies within a stand-in for it.
/// Gives the number of pixels that it went over.
uint64_t ingle_scene_paint_item(const ingle_scene *scene, const held_viewport *viewport,
                                ingle_surface canvas, box area, int index);

/// Draws the tiles of `part` on `target`, each through `blend` if there is one. Gives the number of
/// pixels under them.
uint64_t ingle_layer_draw_tiles(const ingle_scene *scene, const placed_layer *part,
                                ingle_surface target, const ingle_blend_table *blend);

#endif
