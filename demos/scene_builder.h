// Building a demo's scene from assets. The first failure is remembered and later calls do nothing,
// so that the building reads as a list and is checked once.

#ifndef DEMOS_SCENE_BUILDER_H
#define DEMOS_SCENE_BUILDER_H

#include "demos.h"

typedef struct {
    ingle_scene *scene;
    ingle_merger merger;
    ingle_status status;
    ingle_report *report;
} scene_builder;

/// Gives `stage`, whose source is filled, a scene of that size. Art may use the entries below
/// `shared`; the rest are reserved.
scene_builder builder_open(ingle_stage *stage, int shared, ingle_report *report);

/// Adds pixels as they are, and gives the picture's id.
int builder_art(scene_builder *builder, ingle_art art);

/// Adds an asset with its own indices, keyed on entry 0, for a demo whose assets share one palette.
/// That is copied to `palette`, unless it is null.
int builder_unmerged(scene_builder *builder, const char *name, ingle_palette *palette);

/// Adds an asset, keyed on magenta, and gives its id. Its entries in `pinned` move to `pinned_to`,
/// and its other colours join the shared ones.
int builder_pinned(scene_builder *builder, const char *name, ingle_span pinned, int pinned_to);

/// Adds an asset that has only shared colours.
int builder_picture(scene_builder *builder, const char *name);

int builder_sprite(scene_builder *builder, ingle_sprite sprite);

int builder_tile(scene_builder *builder, ingle_tile tile);

/// Cuts a picture into tiles, and gives the first.
int builder_sheet(scene_builder *builder, int picture, int width, int height);

int builder_blend(scene_builder *builder, const ingle_blend_table *table);

int builder_layer(scene_builder *builder, ingle_layer_desc desc);

/// Adds a layer that is one picture, and gives its id.
int builder_backdrop(scene_builder *builder, ingle_tile tile, ingle_layer layer);

/// Adds one that repeats from side to side without end.
void builder_band(scene_builder *builder, ingle_tile tile, ingle_layer layer);

/// Gives the finished source; or destroys it, and gives the first failure.
ingle_status builder_close(const scene_builder *builder, ingle_stage *stage, ingle_source **source);

/// The zoom that `options` ask for, as a camera takes it.
int camera_zoom(const demo_options *options);

/// A `loop` for a source that repeats after its `length`, and at no other time.
ingle_status loop_whole(ingle_source *source, ingle_time wanted, ingle_report *report);

#endif
