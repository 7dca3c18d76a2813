// Seeded scenes that change at random, and a painter too simple to share a renderer's faults.

#ifndef TESTS_RANDOM_SCENE_H
#define TESTS_RANDOM_SCENE_H

#include "check.h"

enum {
    RANDOM_PICTURES = 6,
    RANDOM_REMAPS = 3,
    RANDOM_TILES = 12,
    RANDOM_FRAMES = 3,
    RANDOM_LAYERS = 3,
    RANDOM_SPRITES = 24,
    RANDOM_BLENDS = 2,
    RANDOM_CLIPS = 3,
    RANDOM_WINDOWS = 3,
    RANDOM_LINES = 100,
    RANDOM_CHANGES = 6
};

/// A layer's raster effects, and the tables that they point to.
typedef struct {
    ingle_raster raster;
    ingle_shift shifts[RANDOM_LINES];
    ingle_line_mapping mappings[RANDOM_LINES];
    int column_shifts[RANDOM_LINES];
} random_raster;

/// A scene, with a record of its own of all that was put into it. Arrays are indexed by id.
typedef struct {
    ingle_scene *scene;
    uint64_t seed;
    int width, height;
    uint8_t background;
    ingle_palette palette;
    ingle_time time;
    ingle_art pictures[RANDOM_PICTURES + 1];
    uint8_t remaps[RANDOM_REMAPS + 1][256];
    ingle_tile tiles[RANDOM_TILES + 1];
    ingle_tile_frame frames[RANDOM_TILES + 1][RANDOM_FRAMES];  ///< Tile 0 if it is still.
    ingle_layer_desc layers[RANDOM_LAYERS + 1];
    int layer_count;
    ingle_sprite sprites[RANDOM_SPRITES + 1];  ///< Picture 0 if there is none.
    /// When each sprite and layer was added.
    int sprite_added[RANDOM_SPRITES + 1], layer_added[RANDOM_LAYERS + 1], additions;

    /// The odds against each transform, blend and mosaic; 0 if there are none.
    int effect_odds;
    bool tidy;  ///< Every tile fills its cell exactly, as in most games.
    ingle_blend_table *blends;
    ingle_clip_desc clips[RANDOM_CLIPS + 1];
    ingle_clip_frame clip_frames[RANDOM_CLIPS + 1][RANDOM_FRAMES];
    random_raster rasters[RANDOM_LAYERS + 1];
    ingle_clip_window windows[RANDOM_WINDOWS + 1];
    ingle_interval window_lines[RANDOM_WINDOWS + 1][RANDOM_LINES];
    ingle_color_change changes[RANDOM_CHANGES];
    ingle_palette change_colors[RANDOM_CHANGES];
    int change_count;
} random_scene;

/// Makes a scene of an odd size, with some of everything. `self` must not move afterwards.
void random_scene_create(random_scene *self, uint64_t seed);

/// Makes a few changes of any kind, the screen's size included; at times, none or only colours.
void random_scene_step(random_scene *self);

void random_scene_destroy(random_scene *self);

/// The screen, worked out one pixel at a time from the record, for `ingle_surface_free`.
ingle_surface paint_naively(const random_scene *self);

/// Fails unless the packed `colors` are those of the screen's `indices`, row by row.
void assert_naive_colors(const random_scene *self, ingle_surface indices,
                         const ingle_color *colors);

/// What `ingle_scene_features` should give.
int features_naively(const random_scene *self);

/// Holds a sprite's bounds, and its touches with every sprite and layer, against its pixels.
/// Gives the number of things that it touches.
int assert_naive_contacts(const random_scene *self, int sprite);

/// What had a part in a pixel. They are bits.
enum {
    USED_SPRITE = 1,
    USED_LAYER = 2,
    USED_ZOOM = 4,
    USED_TRANSFORM = 8,
    USED_BLEND = 16,
    USED_MOSAIC = 32,
    USED_WINDOW = 64,
    USED_FLIP = 128,
    USED_CLIP = 256,
    USED_LINES = 512,
    USED_COLUMNS = 1024,
    USED_MAPPINGS = 2048,
    USED_PRIORITY = 4096,
    USED_PALETTE = 8192,
    USED_END = 16384
};

/// Whether any one sprite or layer that used all of `uses` has shown in `paint_naively`.
bool painted_with(int uses);

/// The sprite that `ingle_scene_pick` should find.
int pick_naively(const random_scene *self, int x, int y);

#endif
