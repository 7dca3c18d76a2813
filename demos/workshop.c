#include "workshop.h"

#include "assets.h"
#include "numbers.h"

workshop workshop_open(ingle_stage *stage, int shared, ingle_report *report) {
    workshop shop = {.report = report};
    shop.status = ingle_scene_create(&(ingle_scene_desc){.width = stage->source.width,
                                                         .height = stage->source.height,
                                                         .report = report},
                                     &stage->scene);
    shop.scene = stage->scene;
    if (!shop.status)
        shop.status = ingle_merge_reserve(&shop.merger, (ingle_span){.first = shared});
    return shop;
}

int workshop_pinned(workshop *shop, const char *name, ingle_span pinned, int pinned_to) {
    ingle_picture picture = {0};
    int id = 0;
    if (!shop->status) shop->status = asset_load(name, &picture, shop->report);
    if (!shop->status)
        shop->status = ingle_merge(&shop->merger, &(ingle_merge_desc){.surface = picture.surface,
                                                                      .palette = &picture.palette,
                                                                      .keyed = true,
                                                                      .key = {255, 0, 255, 255},
                                                                      .pinned = pinned,
                                                                      .pinned_to = pinned_to,
                                                                      .exact = true,
                                                                      .report = shop->report});
    ingle_art art = {picture.surface, shop->merger.keyed, shop->merger.key};
    if (!shop->status) shop->status = ingle_scene_add_picture(shop->scene, &art, &id, shop->report);
    ingle_picture_free(&picture);
    return id;
}

int workshop_picture(workshop *shop, const char *name) {
    return workshop_pinned(shop, name, (ingle_span){0}, 0);
}

int workshop_sprite(workshop *shop, ingle_sprite sprite) {
    int id = 0;
    if (!shop->status)
        shop->status = ingle_scene_add_sprite(shop->scene, &sprite, &id, shop->report);
    return id;
}

int workshop_tile(workshop *shop, ingle_tile tile) {
    int id = 0;
    if (!shop->status) shop->status = ingle_scene_add_tile(shop->scene, &tile, &id, shop->report);
    return id;
}

void workshop_band(workshop *shop, ingle_tile tile, ingle_layer layer) {
    int id = workshop_tile(shop, tile);
    if (shop->status) return;
    if (ingle_rect_empty(tile.rect))
        tile.rect =
            ingle_surface_rect(ingle_scene_picture(shop->scene, tile.picture, NULL).surface);
    layer.wrap_x = true;
    shop->status = ingle_scene_add_layer(shop->scene,
                                         &(ingle_layer_desc){.columns = 1,
                                                             .rows = 1,
                                                             .cell_width = tile.rect.width,
                                                             .cell_height = tile.rect.height,
                                                             .cells = &(uint32_t){(uint32_t)id},
                                                             .layer = layer,
                                                             .report = shop->report},
                                         NULL);
}

ingle_status workshop_close(const workshop *shop, ingle_stage *stage, ingle_source **source) {
    *source = shop->status ? NULL : &stage->source;
    if (shop->status) ingle_source_destroy(&stage->source);
    return shop->status;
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
