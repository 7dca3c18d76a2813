// A scene as a whole.

#include "draw/scene/scene.h"

#include <stdatomic.h>

ingle_status ingle_scene_create(const ingle_scene_desc *desc, ingle_scene **scene) {
    *scene = NULL;
    ingle_status status = ingle_size_check(desc->width, desc->height, desc->report);
    if (status) return status;
    ingle_scene *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    static atomic_uint made;
    self->identity = ++made;
    self->width = desc->width;
    self->height = desc->height;
    self->background = desc->background;
    self->until = INGLE_FOREVER;
    self->viewport_count = self->steering.viewport = 1;
    ingle_palette_clear(&self->palette);
    ingle_scene_fit_viewports(self);
    *scene = self;
    return INGLE_OK;
}

static void free_layer(held_layer *layer) {
    free(layer->cells);
    free(layer->raster.lines.items);
    free(layer->raster.columns.items);
    for (int i = 0; i < COUNT_OF(layer->flats); i++) {
        free(layer->flats[i].pixels);
        free(layer->flats[i].dirty.cells.items);
    }
}

void ingle_scene_destroy(ingle_scene *scene) {
    if (!scene) return;
    for (int i = 0; i < scene->pictures.count; i++)
        ingle_surface_free(&scene->pictures.items[i].art.surface);
    for (int i = 0; i < scene->animations.count; i++) free(scene->animations.items[i].frames);
    for (int i = 0; i < scene->layers.count; i++) free_layer(&scene->layers.items[i]);
    for (int i = 0; i < scene->blends.count; i++) free(scene->blends.items[i].table);
    for (int i = 0; i < scene->clips.count; i++) free(scene->clips.items[i].frames);
    for (int i = 0; i < scene->windows.count; i++) free(scene->windows.items[i].lines.items);
    for (int i = 0; i < scene->viewport_count; i++) {
        held_viewport *viewport = &scene->viewports[i];
        free(viewport->columns.items);
        free(viewport->rows.items);
        free(viewport->dirty.cells.items);
        free(viewport->pixels.items);
    }
    void *lists[] = {scene->pictures.items,
                     scene->remaps.items,
                     scene->sprites.items,
                     scene->tiles.items,
                     scene->animations.items,
                     scene->layers.items,
                     scene->order.items,
                     scene->changed.items,
                     scene->quads.items,
                     scene->strokes.items,
                     scene->patches.items,
                     scene->links.items,
                     scene->cell_patches.items,
                     scene->blends.items,
                     scene->clips.items,
                     scene->windows.items,
                     scene->recoloring.changes.items,
                     scene->recoloring.colors.items,
                     scene->recoloring.bands.items,
                     scene->recoloring.spare.items};
    for (int i = 0; i < COUNT_OF(lists); i++) free(lists[i]);
    ingle_surface_free(&scene->screen);
    free(scene);
}

ingle_status ingle_scene_resize(ingle_scene *scene, int width, int height, ingle_report *report) {
    ingle_status status = ingle_size_check(width, height, report);
    if (status || (width == scene->width && height == scene->height)) return status;
    scene->width = width;
    scene->height = height;
    scene->started = scene->screen_kept = false;
    scene->revision++;
    ingle_scene_fit_viewports(scene);
    return INGLE_OK;
}

void ingle_scene_set_workers(ingle_scene *scene, ingle_workers workers) {
    scene->workers = workers;
}

void ingle_scene_set_background(ingle_scene *scene, uint8_t index) {
    if (index == scene->background) return;
    scene->background = index;
    scene->screen_kept = false;
    scene->revision++;
}

void ingle_scene_set_palette(ingle_scene *scene, const ingle_palette *palette) {
    scene->palette = *palette;
}

ingle_scene_summary ingle_scene_summarize(const ingle_scene *scene) {
    return (ingle_scene_summary){.width = scene->width,
                                 .height = scene->height,
                                 .background = scene->background,
                                 .picture_count = scene->pictures.count,
                                 .remap_count = scene->remaps.count,
                                 .viewport_count = scene->viewport_count,
                                 .revision = scene->revision,
                                 .identity = scene->identity};
}

static int features_of(const ingle_transform *transform, int blend, int mosaic) {
    return (transforms(transform) ? INGLE_SCENE_TRANSFORM : 0) | (blend ? INGLE_SCENE_BLEND : 0) |
           (mosaic > 1 ? INGLE_SCENE_MOSAIC : 0);
}

int ingle_scene_features(const ingle_scene *scene) {
    int features = scene->recoloring.changes.count ? INGLE_SCENE_BANDS : 0;
    for (int i = 0; scene->any_special && i < scene->sprites.count; i++) {
        const ingle_sprite *sprite = &scene->sprites.items[i].given;
        if (!sprite->hidden)
            features |= features_of(&sprite->transform, sprite->blend, sprite->mosaic);
    }
    for (int i = 0; i < scene->layers.count; i++) {
        const ingle_layer *layer = &scene->layers.items[i].given;
        if (layer->hidden) continue;
        features |= features_of(&layer->transform, layer->blend, layer->mosaic);
        if (scene->layers.items[i].raster.mapped) features |= INGLE_SCENE_TRANSFORM;
    }
    return features;
}

/// The next step of an animated tile, or of a clip that is not hidden.
static ingle_time next_step(const ingle_scene *scene) {
    ingle_time until = scene->until;
    for (int i = 0; scene->clips.count && i < scene->sprites.count; i++) {
        const ingle_sprite *sprite = &scene->sprites.items[i].given;
        if (sprite->clip && !sprite->hidden) ingle_clip_frame_of(scene, sprite, &until);
    }
    return until;
}

void ingle_scene_pose(ingle_scene *scene, ingle_frame *frame) {
    scene->damage = (ingle_damage){.colors = ingle_palette_update(&scene->shown, &scene->palette)};
    *frame = (ingle_frame){.surface = {.width = scene->width, .height = scene->height},
                           .palette = &scene->shown,
                           .time = scene->time,
                           .until = next_step(scene)};
    if (ingle_scene_band(scene, frame) && scene->started && !scene->owed.all)
        frame->damage = &scene->damage;
    ingle_index_set_join(&scene->damage.colors, scene->owed.colors);
    scene->owed.colors = (ingle_index_set){{0}};
    scene->owed.all = false;
    scene->started = true;
}
