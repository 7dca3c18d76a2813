// Opening a map, and building its scene.

#include <string.h>

#include "formats/tiled/loader.h"

/// How many times over a map may cover itself, past an allowance for small ones.
enum { MAX_OVERDRAW = 256, FREE_PIXELS = 1 << 28 };

static void read_header(loader *in) {
    ingle_map *map = &in->out->map;
    const char *orientation = ingle_tiled_text(in->root, "orientation", "orthogonal");
    if (strcmp(orientation, "orthogonal") != 0)
        refuse(in, INGLE_UNSUPPORTED,
               "%.40s maps are not supported, only orthogonal ones; export it from Tiled as an "
               "image",
               orientation);
    map->tile_width = ingle_tiled_size(in, in->root, "tilewidth", INGLE_MAX_SIDE);
    map->tile_height = ingle_tiled_size(in, in->root, "tileheight", INGLE_MAX_SIDE);
    in->infinite = ingle_tiled_flag(in, in->root, "infinite", false);
    if (!in->infinite) {
        in->used_cells.width =
            ingle_tiled_size(in, in->root, "width", MAX_POSITION / map->tile_width);
        in->used_cells.height =
            ingle_tiled_size(in, in->root, "height", MAX_POSITION / map->tile_height);
    }
    map->background = ingle_tiled_color(in, in->root, "backgroundcolor", (ingle_color){0});
    in->out->parallax_x =
        round_fixed(ingle_tiled_fixed(in, in->root, "parallaxoriginx", 0, MAX_POSITION));
    in->out->parallax_y =
        round_fixed(ingle_tiled_fixed(in, in->root, "parallaxoriginy", 0, MAX_POSITION));

    json_t *tilesets = json_object_get(in->root, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets) && !in->status; i++) {
        json_t *reference = json_array_get(tilesets, i);
        ingle_tiled_add_tileset(in, reference, in->desc->path,
                                (uint32_t)ingle_tiled_size(in, reference, "firstgid", GID_MASK));
    }
    map->tileset_count = in->tilesets.count;
}

static void find_bounds(loader *in) {
    ingle_map *map = &in->out->map;
    ingle_rect cells = ingle_rect_empty(in->used_cells) ? (ingle_rect){0, 0, 1, 1} : in->used_cells;
    map->columns = cells.width;
    map->rows = cells.height;
    int left = (int)floor_div(in->least_x, INGLE_ONE),
        right = (int)-floor_div(-in->most_x, INGLE_ONE);
    int top = (int)floor_div(in->least_y, INGLE_ONE),
        bottom = (int)-floor_div(-in->most_y, INGLE_ONE);
    map->bounds = (ingle_rect){cells.x * map->tile_width + left, cells.y * map->tile_height + top,
                               cells.width * map->tile_width + right - left,
                               cells.height * map->tile_height + bottom - top};
    int64_t area = (int64_t)map->bounds.width * map->bounds.height;
    if (in->backdrops + (in->pixels_placed - FREE_PIXELS) / area > MAX_OVERDRAW)
        refuse(in, INGLE_TOO_LARGE, "its tiles lie over the limit of %d deep; merge some layers",
               MAX_OVERDRAW);
}

static ingle_status add_looks(open_map *self, ingle_report *report) {
    ingle_map *map = &self->map;
    ingle_status status = INGLE_OK;
    for (int id = 1; id <= self->looks.count && !status; id++) {
        const tile_look *look = &self->looks.items[id - 1];
        ingle_rect area = look->area;
        ingle_art art = {
            {look->indices, area.width, area.height, 0}, map->merger.keyed, map->merger.key};
        ingle_tile tile = {.picture = id, .x = area.x, .y = area.y + area.height};
        status = ingle_scene_add_picture(map->scene, &art, NULL, report);
        if (!status) status = ingle_scene_add_tile(map->scene, &tile, NULL, report);
    }
    for (int id = 1; id <= self->looks.count && !status; id++) {
        const tile_look *look = &self->looks.items[id - 1];
        if (!look->frame_count) continue;
        map->animation_count++;
        status = ingle_scene_animate_tile(map->scene, id, self->frames.items + look->first_frame,
                                          look->frame_count, report);
    }
    return status;
}

/// A still object becomes a sprite, which can be picked; only a layer's tiles can animate.
static ingle_status add_placement(open_map *self, placement *placed, ingle_report *report) {
    ingle_layer_desc *desc = &placed->desc;
    const tile_look *look = placed->name ? NULL : &self->looks.items[*desc->cells - 1];
    desc->report = report;
    if (!look || look->frame_count)
        return ingle_scene_add_layer(self->map.scene, desc, &placed->layer);
    desc->layer.x += look->area.x;
    desc->layer.y += look->area.y + look->area.height;
    ingle_sprite sprite = {.picture = (int)*desc->cells,
                           .x = desc->layer.x,
                           .y = desc->layer.y,
                           .depth = desc->layer.depth,
                           .hidden = desc->layer.hidden};
    return ingle_scene_add_sprite(self->map.scene, &sprite, &placed->sprite, report);
}

static ingle_status build_scene(open_map *self, ingle_report *report) {
    ingle_map *map = &self->map;
    const ingle_merger *merger = &map->merger;
    ingle_color black = {0, 0, 0, 255};
    ingle_scene_desc desc = {
        min_int(map->bounds.width, INGLE_MAX_SIDE), min_int(map->bounds.height, INGLE_MAX_SIDE),
        merger->keyed ? merger->key : ingle_palette_nearest(&merger->palette, 256, black), report};
    ingle_status status = ingle_scene_create(&desc, &map->scene);
    if (!status) status = add_looks(self, report);
    for (int i = 0; i < self->placements.count && !status; i++) {
        placement *placed = &self->placements.items[i];
        status = add_placement(self, placed, report);
        free((void *)placed->desc.cells);
        placed->desc.cells = NULL;
    }
    if (status) return status;
    ingle_scene_set_palette(map->scene, &merger->palette);
    ingle_viewport viewport = {
        .camera = {(int64_t)map->bounds.x * INGLE_ONE, (int64_t)map->bounds.y * INGLE_ONE, 0},
        .bounds = map->bounds};
    return ingle_scene_set_viewport(map->scene, 1, &viewport);
}

static void list_files(loader *in) {
    json_t *const sets[] = {in->documents, in->image_ids};
    char **files = calloc(json_object_size(sets[0]) + json_object_size(sets[1]) + 1, sizeof *files);
    in->out->map.files = (const char *const *)files;
    for (int i = 0; i < 2 && have_memory(in, files); i++)
        for (void *at = json_object_iter(sets[i]); at && !in->status;
             at = json_object_iter_next(sets[i], at))
            have_memory(in, (*files++ = strdup(json_object_iter_key(at))) != NULL);
}

static ingle_status read_map(loader *in) {
    read_header(in);
    layer_style outermost = {.parallax_x = INGLE_ONE, .parallax_y = INGLE_ONE, .tint = NO_TINT};
    ingle_tiled_read_layers(in, in->root, &outermost, 0);
    if (!in->status) find_bounds(in);
    if (!in->status) list_files(in);
    if (!in->status) ingle_tiled_color_looks(in);
    if (in->status) return in->status;
    if (in->missing_gid)
        ingle_warn(in->report, "tile %d is not in its tileset's picture, so it is left out",
                   in->missing_gid);
    return build_scene(in->out, in->report);
}

static void release(loader *in) {
    for (int i = 0; i < in->tilesets.count; i++) json_decref(in->tilesets.items[i].tiles);
    for (int i = 0; i < in->images.count; i++) {
        ingle_picture_free(&in->images.items[i].picture);
        free(in->images.items[i].colors);
    }
    for (int i = 0; i < COUNT_OF(in->art); i++) ingle_picture_free(&in->art[i]);
    free(in->tilesets.items);
    free(in->images.items);
    json_decref(in->documents);
    json_decref(in->image_ids);
    json_decref(in->look_ids);
}

ingle_status ingle_map_open(const ingle_map_desc *desc, ingle_map **map) {
    *map = NULL;
    if (!desc->path) return ingle_fail(desc->report, INGLE_INVALID, "a map needs a path");
    loader in = {.desc = desc,
                 .report = desc->report,
                 .out = calloc(1, sizeof *in.out),
                 .documents = json_object(),
                 .image_ids = json_object(),
                 .look_ids = json_object()};
    if (have_memory(&in, in.out && in.documents && in.image_ids && in.look_ids))
        in.root = ingle_tiled_read_map(&in);
    if (in.root) {
        if (desc->merger) in.out->map.merger = *desc->merger;
        ingle_named_report named;
        in.report = ingle_named_report_begin(&named, desc->path, desc->report);
        in.status = ingle_named_report_end(&named, read_map(&in));
    }
    release(&in);
    if (in.status)
        ingle_map_destroy((ingle_map *)in.out);
    else
        *map = &in.out->map;
    return in.status;
}

void ingle_map_destroy(ingle_map *map) {
    open_map *self = (open_map *)map;
    if (!self) return;
    for (int i = 0; i < self->placements.count; i++) {
        free(self->placements.items[i].name);
        free((void *)self->placements.items[i].desc.cells);
    }
    for (const char *const *file = map->files; file && *file; file++) free((void *)*file);
    free((void *)map->files);
    free(self->placements.items);
    free(self->looks.items);
    free(self->frames.items);
    ingle_scene_destroy(map->scene);
    free(self);
}

int ingle_map_layer(const ingle_map *map, const char *name) {
    const open_map *self = (const open_map *)map;
    for (int i = 0; i < self->placements.count; i++) {
        const placement *placed = &self->placements.items[i];
        if (placed->name && !strcmp(placed->name, name)) return placed->layer;
    }
    return 0;
}

uint32_t ingle_map_gid(const ingle_map *map, int tile) {
    const open_map *self = (const open_map *)map;
    return tile >= 1 && tile <= self->looks.count ? self->looks.items[tile - 1].gid : 0;
}
