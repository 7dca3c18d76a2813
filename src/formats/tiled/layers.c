// The tree of layers, flattened into placements.

#include <string.h>
#include <strings.h>

#include "formats/tiled/loader.h"

/// Tiled measures an infinite map in squares of this many cells.
enum { CHUNK = 16 };

enum { MAX_COLUMNS = 1 << 20, MAX_PARALLAX = 256 };

static int64_t limited(int64_t fixed, int limit) {
    return max_i64(-(int64_t)limit * INGLE_ONE, min_i64(fixed, (int64_t)limit * INGLE_ONE));
}

static int64_t factor(loader *in, json_t *layer, const char *name, int64_t outer, int limit) {
    return limited(outer * ingle_tiled_fixed(in, layer, name, INGLE_ONE, MAX_PARALLAX) / INGLE_ONE,
                   limit);
}

static ingle_blend_mode mode_of(loader *in, json_t *layer) {
    static const char *const names[] = {[INGLE_BLEND_MIX] = "normal",
                                        [INGLE_BLEND_ADD] = "add",
                                        [INGLE_BLEND_MULTIPLY] = "multiply",
                                        [INGLE_BLEND_SCREEN] = "screen",
                                        [INGLE_BLEND_OVERLAY] = "overlay",
                                        [INGLE_BLEND_DARKEN] = "darken",
                                        [INGLE_BLEND_LIGHTEN] = "lighten",
                                        [INGLE_BLEND_COLOR_DODGE] = "color-dodge",
                                        [INGLE_BLEND_COLOR_BURN] = "color-burn",
                                        [INGLE_BLEND_HARD_LIGHT] = "hard-light",
                                        [INGLE_BLEND_SOFT_LIGHT] = "soft-light",
                                        [INGLE_BLEND_DIFFERENCE] = "difference",
                                        [INGLE_BLEND_EXCLUSION] = "exclusion"};
    const char *name = ingle_tiled_text(layer, "mode", "normal");
    for (int mode = 0; mode < COUNT_OF(names); mode++)
        if (!strcasecmp(names[mode], name)) return (ingle_blend_mode)mode;
    ingle_warn(in->report,
               "layer \"%.60s\" has the unknown blend mode \"%.40s\", so it is drawn as normal",
               ingle_tiled_text(layer, "name", ""), name);
    return INGLE_BLEND_MIX;
}

static layer_style inherit(loader *in, json_t *layer, const layer_style *outer) {
    layer_style style = {
        .x = limited(outer->x + ingle_tiled_fixed(in, layer, "offsetx", 0, MAX_POSITION),
                     MAX_POSITION),
        .y = limited(outer->y + ingle_tiled_fixed(in, layer, "offsety", 0, MAX_POSITION),
                     MAX_POSITION),
        .parallax_x = factor(in, layer, "parallaxx", outer->parallax_x, MAX_PARALLAX),
        .parallax_y = factor(in, layer, "parallaxy", outer->parallax_y, MAX_PARALLAX),
        .tint = multiply(outer->tint, ingle_tiled_color(in, layer, "tintcolor", NO_TINT)),
        .mode = mode_of(in, layer)};
    int64_t opacity = max_i64(factor(in, layer, "opacity", INGLE_ONE, 1), 0);
    style.tint.a = (uint8_t)round_fixed(style.tint.a * opacity);
    style.hidden = outer->hidden || !ingle_tiled_flag(in, layer, "visible", true);
    return style;
}

/// In a scene that is joined, every other depth is left free. The game's sprites may be older than
/// the layers, and so would lie behind those of the same depth.
static int next_depth(const loader *in) {
    return in->desc->depth + in->out->placements.count * (in->desc->scene ? 2 : 1);
}

/// Adds a placement of empty cells, whose position and cell size are yet to be set.
static placement *place(loader *in, int columns, int rows, const layer_style *style) {
    if (in->status ||
        !spend(in, &in->cells, (int64_t)columns * rows, MAX_MAP_CELLS, "cells in all the layers") ||
        !have_memory(in, LIST_RESERVE(in->out->placements, 1)))
        return NULL;
    int depth = next_depth(in);
    placement *placed = &in->out->placements.items[in->out->placements.count++];
    *placed =
        (placement){.owner = style->layer - 1,
                    .desc = {.columns = columns,
                             .rows = rows,
                             .cells = calloc((size_t)columns * (size_t)rows, sizeof(uint32_t)),
                             .layer = {.depth = depth, .hidden = style->hidden}},
                    .parallax = {(int)style->parallax_x, (int)style->parallax_y},
                    .mode = blends_by_table(in, style) ? style->mode : INGLE_BLEND_MIX,
                    .opacity = blends_by_table(in, style) ? style->tint.a : 255};
    return have_memory(in, placed->desc.cells) ? placed : NULL;
}

static void count_pixels(loader *in, int look, const layer_style *style) {
    ingle_rect area = in->out->looks.items[look - 1].area;
    if (!style->hidden) in->pixels_placed += area.width * area.height;
}

placement *ingle_tiled_place_look(loader *in, int look, int x, int y, const layer_style *style) {
    placement *placed = look ? place(in, 1, 1, style) : NULL;
    if (!placed) return NULL;
    count_pixels(in, look, style);
    ingle_layer_desc *desc = &placed->desc;
    *(uint32_t *)desc->cells = (uint32_t)look;
    desc->cell_width = in->out->looks.items[look - 1].area.width;
    desc->cell_height = in->out->looks.items[look - 1].area.height;
    desc->layer.x = x;
    desc->layer.y = y - desc->cell_height;
    return placed;
}

static void read_image_layer(loader *in, json_t *layer, const layer_style *style) {
    cutout cut;
    if (!ingle_tiled_cut_image(in, layer, in->desc->path, &cut)) return;
    bool repeat_x = ingle_tiled_flag(in, layer, "repeatx", false);
    bool repeat_y = ingle_tiled_flag(in, layer, "repeaty", false);
    int look = ingle_tiled_image_look(in, cut, repeat_x, repeat_y, style);
    if (!look) return;
    placement *placed = ingle_tiled_place_look(
        in, look, round_fixed(style->x),
        round_fixed(style->y) + in->out->looks.items[look - 1].area.height, style);
    if (!placed) return;
    placed->desc.layer.wrap_x = repeat_x;
    placed->desc.layer.wrap_y = repeat_y;
    in->backdrops += (repeat_x || repeat_y) && !style->hidden;
}

/// The cells that a layer or a chunk spans.
static ingle_rect extent_of(loader *in, json_t *holder) {
    return (ingle_rect){(int)ingle_tiled_whole(in, holder, "x", 0, -MAX_COLUMNS, MAX_COLUMNS),
                        (int)ingle_tiled_whole(in, holder, "y", 0, -MAX_COLUMNS, MAX_COLUMNS),
                        ingle_tiled_size(in, holder, "width", MAX_COLUMNS),
                        ingle_tiled_size(in, holder, "height", MAX_COLUMNS)};
}

/// Reads a chunk into its place among `cells`, which span `extent`.
static void read_chunk(loader *in, json_t *layer, json_t *chunk, ingle_rect extent,
                       uint32_t *cells) {
    ingle_rect part = extent_of(in, chunk);
    uint32_t *read = calloc((size_t)part.width * (size_t)part.height, sizeof *read);
    if (have_memory(in, read) &&
        ingle_tiled_read_cells(in, layer, chunk, read, part.width * part.height)) {
        cells += (part.y - extent.y) * extent.width + part.x - extent.x;
        for (int row = 0; row < part.height; row++)
            memcpy(cells + row * extent.width, read + row * part.width,
                   (size_t)part.width * sizeof *read);
    }
    free(read);
}

/// Widens the used part of an infinite map to hold a cell.
static void use_cell(loader *in, int column, int row) {
    ingle_rect square = {column - (int)wrap(column, CHUNK), row - (int)wrap(row, CHUNK), CHUNK,
                         CHUNK};
    in->used_cells = ingle_rect_union(in->used_cells, square);
}

/// One slot of a layer's hash table of the tiles that it has met.
typedef struct {
    uint32_t gid;
    int look;
} known_tile;

static int look_of(loader *in, known_tile *table, uint32_t slots, uint32_t gid,
                   const layer_style *style) {
    uint32_t slot = (uint32_t)scatter(gid) & (slots - 1);
    while (table[slot].gid && table[slot].gid != gid) slot = (slot + 1) & (slots - 1);
    if (!table[slot].gid && spend(in, &in->lookups, 1, INGLE_MAX_TILES, "different tiles"))
        table[slot] = (known_tile){gid, ingle_tiled_cell_look(in, gid, style)};
    return table[slot].look;
}

/// Turns Tiled's cells into the scene's.
static void translate(loader *in, uint32_t *cells, ingle_rect extent, const layer_style *style) {
    int count = extent.width * extent.height;
    uint32_t slots = 2;
    while (slots < 2 * (uint32_t)min_int(count, INGLE_MAX_TILES)) slots *= 2;
    known_tile *table = calloc(slots, sizeof *table);
    have_memory(in, table);
    for (int i = 0; table && i < count && !in->status; i++) {
        uint32_t gid = cells[i] & GID_MASK;
        int look = gid ? look_of(in, table, slots, gid, style) : 0;
        cells[i] = look ? ingle_tile_flipped(look, flip_of(cells[i])) : 0;
        if (look) count_pixels(in, look, style);
        if (gid && in->infinite)
            use_cell(in, extent.x + i % extent.width, extent.y + i / extent.width);
    }
    free(table);
}

/// The cells that all of a layer's chunks span; empty if there are none.
static ingle_rect extent_of_chunks(loader *in, json_t *chunks) {
    ingle_rect extent = {0};
    int64_t cells = in->cells;
    for (size_t i = 0; i < json_array_size(chunks) && !in->status; i++) {
        ingle_rect part = extent_of(in, json_array_get(chunks, i));
        spend(in, &cells, (int64_t)part.width * part.height, MAX_MAP_CELLS,
              "cells in all the layers");
        extent = ingle_rect_union(extent, part);
    }
    // Chunks that overlap take time, though no room.
    in->cells = max_i64(in->cells, cells - (int64_t)extent.width * extent.height);
    return extent;
}

static bool fits_world(loader *in, ingle_rect extent) {
    const ingle_map *map = &in->out->map;
    int64_t across = (abs(extent.x) + (int64_t)extent.width) * map->tile_width;
    int64_t down = (abs(extent.y) + (int64_t)extent.height) * map->tile_height;
    return max_i64(across, down) <= MAX_POSITION ||
           refuse(in, INGLE_TOO_LARGE,
                  "a layer reaches over the limit of %d pixels from the origin", MAX_POSITION);
}

static bool has_data(json_t *layer) {
    return json_array_size(json_object_get(layer, "data")) ||
           *past_blanks(ingle_tiled_text(layer, "data", ""));
}

static void read_tile_layer(loader *in, json_t *layer, const layer_style *style) {
    json_t *chunks = json_object_get(layer, "chunks");
    bool chunked = json_array_size(chunks) || (in->infinite && !has_data(layer));
    ingle_rect extent = chunked ? extent_of_chunks(in, chunks) : extent_of(in, layer);
    if (ingle_rect_empty(extent) || !fits_world(in, extent)) return;
    placement *placed = place(in, extent.width, extent.height, style);
    if (!placed) return;
    ingle_layer_desc *desc = &placed->desc;
    desc->cell_width = in->out->map.tile_width;
    desc->cell_height = in->out->map.tile_height;
    desc->layer.x = round_fixed(style->x) + extent.x * desc->cell_width;
    desc->layer.y = round_fixed(style->y) + extent.y * desc->cell_height;
    const char *order = ingle_tiled_text(in->root, "renderorder", "");
    desc->leftward = strstr(order, "left");
    desc->upward = strstr(order, "up");

    uint32_t *cells = (uint32_t *)desc->cells;
    if (!chunked) ingle_tiled_read_cells(in, layer, layer, cells, extent.width * extent.height);
    for (size_t i = 0; i < json_array_size(chunks) && !in->status; i++)
        read_chunk(in, layer, json_array_get(chunks, i), extent, cells);
    translate(in, cells, extent, style);
}

static void read_leaf(loader *in, json_t *layer, const char *type, const layer_style *style) {
    int64_t count = in->out->map.layer_count++;
    if (!in->status) in->status = ingle_progress(in->report, "reading layers", count, 0);
    if (in->status || !spend(in, &count, 1, MAX_LAYERS, "layers")) return;
    in->least_x = min_i64(in->least_x, style->x);
    in->least_y = min_i64(in->least_y, style->y);
    in->most_x = max_i64(in->most_x, style->x);
    in->most_y = max_i64(in->most_y, style->y);
    if (!strcmp(type, "tilelayer"))
        read_tile_layer(in, layer, style);
    else if (!strcmp(type, "imagelayer"))
        read_image_layer(in, layer, style);
    else if (!strcmp(type, "objectgroup"))
        ingle_tiled_read_objects(in, layer, style);
    else
        refuse(in, INGLE_UNSUPPORTED,
               "layer \"%.60s\" has the type \"%.40s\", which Tiled does not write",
               ingle_tiled_text(layer, "name", ""), type);
}

/// Adds a layer to the map's list, and gives its place there, from 1; 0 on failure.
static int describe(loader *in, json_t *layer, const char *type, int group, bool hidden) {
    ingle_map_layer_info info = {.id = clamped(ingle_tiled_number(json_object_get(layer, "id"), 0)),
                                 .name = ingle_tiled_keep_text(in, layer, "name"),
                                 .class_name = ingle_tiled_keep_text(in, layer, "class"),
                                 .kind = !strcmp(type, "group")         ? INGLE_LAYER_GROUP
                                         : !strcmp(type, "objectgroup") ? INGLE_LAYER_OBJECTS
                                         : !strcmp(type, "imagelayer")  ? INGLE_LAYER_IMAGE
                                                                        : INGLE_LAYER_TILES,
                                 .visible = !hidden,
                                 .properties = ingle_tiled_properties(in, &layer, 1)};
    bool added = LIST_ADD(in->out->layers, info) && LIST_ADD(in->layer_groups, group);
    return have_memory(in, added) ? in->out->layers.count : 0;
}

void ingle_tiled_read_layers(loader *in, json_t *parent, const layer_style *style, int depth) {
    if (depth > MAX_GROUP_DEPTH)
        refuse(in, INGLE_TOO_LARGE, "nested too deeply; groups may lie %d deep", MAX_GROUP_DEPTH);
    json_t *layers = json_object_get(parent, "layers");
    for (size_t i = 0; i < json_array_size(layers) && !in->status; i++) {
        json_t *layer = json_array_get(layers, i);
        layer_style inner = inherit(in, layer, style);
        const char *type = ingle_tiled_text(layer, "type", "");
        inner.layer = describe(in, layer, type, style->layer, inner.hidden);
        if (!inner.layer) return;
        if (!strcmp(type, "group"))
            ingle_tiled_read_layers(in, layer, &inner, depth + 1);
        else
            read_leaf(in, layer, type, &inner);
        in->out->layers.items[inner.layer - 1].depth = next_depth(in) - 1;
    }
}
