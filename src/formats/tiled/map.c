// Opening a map.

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
    map->class_name = ingle_tiled_keep_text(in, in->root, "class");
    map->properties = ingle_tiled_properties(in, &in->root, 1);
    if (!in->status) ingle_tiled_describe_tilesets(in);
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
    ingle_rect grid = {cells.x * map->tile_width, cells.y * map->tile_height,
                       cells.width * map->tile_width, cells.height * map->tile_height};
    map->grid = grid;
    map->bounds = (ingle_rect){grid.x + left, grid.y + top, grid.width + right - left,
                               grid.height + bottom - top};
    int64_t area = (int64_t)map->bounds.width * map->bounds.height;
    if (in->backdrops + (in->pixels_placed - FREE_PIXELS) / area > MAX_OVERDRAW)
        refuse(in, INGLE_TOO_LARGE, "its tiles lie over the limit of %d deep; merge some layers",
               MAX_OVERDRAW);
}

/// Points the map at its lists, and their items at each other, now that they have stopped growing.
static void link_lists(loader *in) {
    open_map *out = in->out;
    ingle_map_layer_info *layers = out->layers.items;
    for (int i = 0; i < out->layers.count; i++)
        if (in->layer_groups.items[i]) layers[i].group = &layers[in->layer_groups.items[i] - 1];
    for (int i = 0; i < out->objects.count; i++) {
        ingle_map_object *object = &out->objects.items[i];
        object->layer = &layers[in->object_layers.items[i] - 1];
        object->depth = object->layer->depth;
    }
    out->map.layers = layers;
    out->map.group_count = out->layers.count - out->map.layer_count;
    out->map.objects = out->objects.items;
    out->map.object_count = out->objects.count;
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
    if (in->desc->whole_tilesets || in->desc->scene) ingle_tiled_load_tilesets(in);
    if (!in->status) link_lists(in);
    if (!in->status) find_bounds(in);
    if (!in->status) list_files(in);
    if (!in->status) ingle_tiled_color_looks(in);
    if (!in->status) ingle_tiled_plan_blends(in);
    if (in->status) return in->status;
    if (in->missing_gid)
        ingle_warn(in->report, "tile %d is not in its tileset's picture, so it is left out",
                   in->missing_gid);
    return ingle_tiled_build_scene(in->out, in->desc, in->report);
}

static void release(loader *in) {
    for (int i = 0; i < in->tilesets.count; i++) json_decref(in->tilesets.items[i].tiles);
    for (int i = 0; i < in->images.count; i++) {
        ingle_picture_free(&in->images.items[i].picture);
        free(in->images.items[i].colors);
    }
    for (int i = 0; i < COUNT_OF(in->art); i++) free(in->art[i]);
    free(in->tilesets.items);
    free(in->images.items);
    free(in->layer_groups.items);
    free(in->object_layers.items);
    json_decref(in->documents);
    json_decref(in->image_ids);
    json_decref(in->look_ids);
}

ingle_status ingle_map_open(const ingle_map_desc *desc, ingle_map **map) {
    *map = NULL;
    if (!desc->path) return ingle_fail(desc->report, INGLE_INVALID, "a map needs a path");
    if (llabs(desc->depth) > 1 << 30)
        return ingle_fail(desc->report, INGLE_INVALID, "a map's depth is up to 2^30 either way");
    loader in = {.desc = desc,
                 .report = desc->report,
                 .translucent = desc->translucent || desc->scene,
                 .out = calloc(1, sizeof *in.out),
                 .documents = json_object(),
                 .image_ids = json_object(),
                 .look_ids = json_object()};
    if (in.out) in.out->texts = json_array();
    if (have_memory(&in, in.out && in.out->texts && in.documents && in.image_ids && in.look_ids))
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
    if (self->joined)
        ingle_tiled_leave_scene(self);
    else
        ingle_scene_destroy(map->scene);
    for (int i = 0; i < self->placements.count; i++)
        free((void *)self->placements.items[i].desc.cells);
    for (int i = 0; i < self->blocks.count; i++) free(self->blocks.items[i]);
    for (const char *const *file = map->files; file && *file; file++) free((void *)*file);
    free((void *)map->files);
    free(self->placements.items);
    free(self->looks.items);
    free(self->frames.items);
    free(self->blends.items);
    free(self->mixes.items);
    ingle_picture_free(&self->cycling);
    free(self->layers.items);
    free(self->objects.items);
    free(self->tiles.items);
    free((void *)self->blocks.items);
    json_decref(self->texts);
    free(self);
}
