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
    RANDOM_SPRITES = 24
};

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
} random_scene;

/// Makes a scene of an odd size, with pictures, tiles, layers, sprites and viewports.
void random_scene_create(random_scene *self, uint64_t seed);

/// Makes a few changes of any kind, the screen's size included; at times, none or only colours.
void random_scene_step(random_scene *self);

void random_scene_destroy(random_scene *self);

/// The screen, worked out one pixel at a time from the record, for `ingle_surface_free`.
ingle_surface paint_naively(const random_scene *self);

/// The sprite that `ingle_scene_pick` should find.
int pick_naively(const random_scene *self, int x, int y);

#endif
