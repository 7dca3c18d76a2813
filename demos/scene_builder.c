#include "scene_builder.h"

#include "assets.h"
#include "numbers.h"

scene_builder builder_open(ingle_stage *stage, int shared, ingle_report *report) {
    scene_builder builder = {.report = report};
    builder.status = ingle_scene_create(&(ingle_scene_desc){.width = stage->source.width,
                                                            .height = stage->source.height,
                                                            .report = report},
                                        &stage->scene);
    builder.scene = stage->scene;
    if (!builder.status)
        builder.status = ingle_merge_reserve(&builder.merger, (ingle_span){.first = shared});
    return builder;
}

int builder_art(scene_builder *builder, ingle_art art) {
    int id = 0;
    if (!builder->status)
        builder->status = ingle_scene_add_picture(builder->scene, &art, &id, builder->report);
    return id;
}

int builder_unmerged(scene_builder *builder, const char *name, ingle_palette *palette) {
    ingle_picture picture = {0};
    if (!builder->status) builder->status = asset_load(name, &picture, builder->report);
    int id = builder_art(builder, (ingle_art){picture.surface, .keyed = true, .key = 0});
    if (palette) *palette = picture.palette;
    ingle_picture_free(&picture);
    return id;
}

int builder_pinned(scene_builder *builder, const char *name, ingle_span pinned, int pinned_to) {
    ingle_picture picture = {0};
    if (!builder->status) builder->status = asset_load(name, &picture, builder->report);
    if (!builder->status)
        builder->status =
            ingle_merge(&builder->merger, &(ingle_merge_desc){.surface = picture.surface,
                                                              .palette = &picture.palette,
                                                              .keyed = true,
                                                              .key = {255, 0, 255, 255},
                                                              .pinned = pinned,
                                                              .pinned_to = pinned_to,
                                                              .exact = true,
                                                              .report = builder->report});
    int id = builder_art(builder,
                         (ingle_art){picture.surface, builder->merger.keyed, builder->merger.key});
    ingle_picture_free(&picture);
    return id;
}

int builder_picture(scene_builder *builder, const char *name) {
    return builder_pinned(builder, name, (ingle_span){0}, 0);
}

int builder_sprite(scene_builder *builder, ingle_sprite sprite) {
    int id = 0;
    if (!builder->status)
        builder->status = ingle_scene_add_sprite(builder->scene, &sprite, &id, builder->report);
    return id;
}

int builder_tile(scene_builder *builder, ingle_tile tile) {
    int id = 0;
    if (!builder->status)
        builder->status = ingle_scene_add_tile(builder->scene, &tile, &id, builder->report);
    return id;
}

int builder_sheet(scene_builder *builder, int picture, int width, int height) {
    int first = 0;
    if (!builder->status)
        builder->status =
            ingle_scene_add_sheet(builder->scene, picture, width, height, &first, builder->report);
    return first;
}

int builder_blend(scene_builder *builder, const ingle_blend_table *table) {
    int id = 0;
    if (!builder->status)
        builder->status = ingle_scene_add_blend(builder->scene, table, &id, builder->report);
    return id;
}

int builder_layer(scene_builder *builder, ingle_layer_desc desc) {
    int id = 0;
    desc.report = builder->report;
    if (!builder->status) builder->status = ingle_scene_add_layer(builder->scene, &desc, &id);
    return id;
}

int builder_backdrop(scene_builder *builder, ingle_tile tile, ingle_layer layer) {
    uint32_t cell = (uint32_t)builder_tile(builder, tile);
    if (builder->status) return 0;
    if (ingle_rect_empty(tile.rect))
        tile.rect =
            ingle_surface_rect(ingle_scene_picture(builder->scene, tile.picture, NULL).surface);
    ingle_layer_desc desc = {.columns = 1,
                             .rows = 1,
                             .cell_width = tile.rect.width,
                             .cell_height = tile.rect.height,
                             .cells = &cell,
                             .layer = layer};
    return builder_layer(builder, desc);
}

void builder_band(scene_builder *builder, ingle_tile tile, ingle_layer layer) {
    layer.wrap_x = true;
    builder_backdrop(builder, tile, layer);
}

ingle_status builder_close(const scene_builder *builder, ingle_stage *stage,
                           ingle_source **source) {
    *source = builder->status ? NULL : &stage->source;
    if (builder->status) ingle_source_destroy(&stage->source);
    return builder->status;
}

int camera_zoom(const demo_options *options) {
    ingle_rate zoom = options->zoom;
    if (!zoom.num) return INGLE_ONE;
    return clamp(ingle_rate_count(zoom, INGLE_ONE * INGLE_SECOND), INGLE_MIN_ZOOM, INGLE_MAX_ZOOM);
}

ingle_status loop_whole(ingle_source *source, ingle_time wanted, ingle_report *report) {
    if (wanted % source->length == 0) return INGLE_OK;
    return ingle_fail(report, INGLE_INVALID,
                      "this demo repeats every %d s; give --loop that length, or none",
                      (int)(source->length / INGLE_SECOND));
}
