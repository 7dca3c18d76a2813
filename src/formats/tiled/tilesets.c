// Tilesets: from a tile's number to its pixels, its class and its properties.

#include "formats/tiled/loader.h"

typedef struct {
    char text[12];
} id_key;

static id_key key_of(int id) {
    id_key key;
    snprintf(key.text, sizeof key.text, "%d", id);
    return key;
}

/// Before Tiled 1.2, JSON had the tiles' properties and their types in tables of their own.
static void adopt_old_properties(loader *in, tileset *set) {
    json_t *table = json_object_get(set->node, "tileproperties");
    for (void *at = json_object_iter(table); at && !in->status;
         at = json_object_iter_next(table, at)) {
        const char *id = json_object_iter_key(at);
        if (!json_is_object(json_object_get(set->tiles, id)))
            json_object_set_new(set->tiles, id, json_object());
        json_t *tile = json_object_get(set->tiles, id);
        json_t *types = json_object_get(json_object_get(set->node, "tilepropertytypes"), id);
        have_memory(in, !json_object_set(tile, "properties", json_object_iter_value(at)) &&
                            (!types || !json_object_set(tile, "propertytypes", types)));
    }
}

static void index_tiles(loader *in, tileset *set) {
    json_t *tiles = json_object_get(set->node, "tiles");
    // Before Tiled 1.2, JSON had them by id already.
    set->tiles = json_is_object(tiles) ? json_incref(tiles) : json_object();
    have_memory(in, set->tiles);
    adopt_old_properties(in, set);
    for (size_t i = 0; i < json_array_size(tiles) && !in->status; i++) {
        json_t *tile = json_array_get(tiles, i);
        id_key key = key_of((int)ingle_tiled_whole(in, tile, "id", 0, 0, GID_MASK));
        have_memory(in, !json_object_set(set->tiles, key.text, tile));
    }
}

int ingle_tiled_add_tileset(loader *in, json_t *reference, const char *file, uint32_t first_gid) {
    tileset set = {.first_gid = first_gid, .node = reference, .file = file};
    const char *source = ingle_tiled_text(reference, "source", NULL);
    if (source) set.node = ingle_tiled_read_document(in, "tileset", source, &set.file);
    if (in->status) return -1;
    for (int i = 0; i < in->tilesets.count; i++) {
        if (in->tilesets.items[i].node != set.node) continue;
        if (!first_gid) return i;
        set.tiles = in->tilesets.items[i].tiles;
    }
    int64_t count = in->tilesets.count;
    if (!spend(in, &count, 1, MAX_TILESETS, "tilesets") ||
        !have_memory(in, LIST_RESERVE(in->tilesets, 1)))
        return -1;
    if (set.tiles)
        json_incref(set.tiles);
    else
        index_tiles(in, &set);
    in->tilesets.items[in->tilesets.count++] = set;
    return in->status ? -1 : in->tilesets.count - 1;
}

int ingle_tiled_find_tileset(loader *in, uint32_t gid, int *id) {
    int found = -1;
    uint32_t first = 0;
    for (int i = 0; i < in->tilesets.count; i++) {
        if (in->tilesets.items[i].first_gid <= first || in->tilesets.items[i].first_gid > gid)
            continue;
        first = in->tilesets.items[i].first_gid;
        found = i;
    }
    if (found < 0)
        refuse(in, INGLE_CORRUPT, "tile %lu belongs to no tileset; add its tileset in Tiled",
               (unsigned long)gid);
    *id = (int)(gid - first);
    return found;
}

json_t *ingle_tiled_tile_node(const tileset *set, int id) {
    return json_object_get(set->tiles, key_of(id).text);
}

bool ingle_tiled_cut_image(loader *in, json_t *node, const char *file, cutout *cut) {
    const char *name = ingle_tiled_text(node, "image", NULL);
    if (!name && json_object_get(node, "imageformat"))
        refuse(in, INGLE_UNSUPPORTED, "a picture is embedded in %s; save it as a file of its own",
               file);
    int image = name ? ingle_tiled_read_image(in, name, file) : -1;
    if (image < 0) return false;
    *cut = (cutout){image, ingle_surface_rect(in->images.items[image].picture.surface),
                    ingle_tiled_color(in, node, "transparentcolor", (ingle_color){0})};
    return !in->status;
}

/// Narrows `cut` to the part that a tile with a picture of its own asks for.
static bool cut_own_part(loader *in, json_t *tile, cutout *cut) {
    ingle_rect part = {
        (int)ingle_tiled_whole(in, tile, "x", 0, 0, INGLE_MAX_SIDE),
        (int)ingle_tiled_whole(in, tile, "y", 0, 0, INGLE_MAX_SIDE),
        (int)ingle_tiled_whole(in, tile, "width", INGLE_MAX_SIDE, 0, INGLE_MAX_SIDE),
        (int)ingle_tiled_whole(in, tile, "height", INGLE_MAX_SIDE, 0, INGLE_MAX_SIDE)};
    cut->rect = ingle_rect_intersect(cut->rect, part);
    return !ingle_rect_empty(cut->rect);
}

/// Narrows `cut` to a tile of a sheet.
static bool cut_from_sheet(loader *in, json_t *sheet, int id, cutout *cut) {
    int width = ingle_tiled_size(in, sheet, "tilewidth", INGLE_MAX_SIDE);
    int height = ingle_tiled_size(in, sheet, "tileheight", INGLE_MAX_SIDE);
    int margin = (int)ingle_tiled_whole(in, sheet, "margin", 0, 0, INGLE_MAX_SIDE);
    int spacing = (int)ingle_tiled_whole(in, sheet, "spacing", 0, 0, INGLE_MAX_SIDE);
    int columns = (cut->rect.width - margin + spacing) / (width + spacing);
    int rows = (cut->rect.height - margin + spacing) / (height + spacing);
    if (columns < 1 || id / columns >= rows) return false;
    cut->rect = (ingle_rect){margin + id % columns * (width + spacing),
                             margin + id / columns * (height + spacing), width, height};
    return true;
}

bool ingle_tiled_cut_tile(loader *in, const tileset *set, int id, cutout *cut) {
    json_t *tile = ingle_tiled_tile_node(set, id);
    bool found = ingle_tiled_cut_image(in, tile, set->file, cut)
                     ? cut_own_part(in, tile, cut)
                     : ingle_tiled_cut_image(in, set->node, set->file, cut) &&
                           cut_from_sheet(in, set->node, id, cut);
    if (!found) in->missing_gid = max_int((int)set->first_gid, 1) + id;
    return found && !in->status;
}

/// The tile id that an entry of a tileset's `tiles` is for; -1 if the map has no gid for it.
static int id_at(loader *in, const tileset *set, void *entry) {
    long wanted = strtol(json_object_iter_key(entry), NULL, 10);
    int id;
    if (wanted < 0 || wanted > (long)(GID_MASK - set->first_gid)) return -1;
    int place = ingle_tiled_find_tileset(in, gid_of(set, (int)wanted), &id);
    return &in->tilesets.items[place] == set ? id : -1;
}

static int compare_gids(const void *first, const void *second) {
    const ingle_map_tile *a = first, *b = second;
    return (a->gid > b->gid) - (a->gid < b->gid);
}

static int count_in(json_t *node, const char *name) {
    return clamped(ingle_tiled_number(json_object_get(node, name), 0));
}

void ingle_tiled_describe_tilesets(loader *in) {
    open_map *out = in->out;
    ingle_map_tileset *told = ingle_tiled_keep(in, (size_t)out->map.tileset_count, sizeof *told);
    out->map.tilesets = told;
    for (int i = 0; told && i < out->map.tileset_count && !in->status; i++) {
        const tileset *set = &in->tilesets.items[i];
        told[i] = (ingle_map_tileset){ingle_tiled_keep_text(in, set->node, "name"),
                                      ingle_tiled_keep_text(in, set->node, "class"),
                                      set->first_gid,
                                      count_in(set->node, "tilecount"),
                                      count_in(set->node, "tilewidth"),
                                      count_in(set->node, "tileheight"),
                                      ingle_tiled_properties(in, &set->node, 1)};
        for (void *at = json_object_iter(set->tiles); at && !in->status;
             at = json_object_iter_next(set->tiles, at)) {
            json_t *node = json_object_iter_value(at);
            int id = id_at(in, set, at);
            if (!spend(in, &in->properties, 1, MAX_PROPERTIES, "properties") || id < 0) continue;
            ingle_map_tile tile = {.gid = gid_of(set, id),
                                   .class_name = ingle_tiled_class(in, node),
                                   .properties = ingle_tiled_properties(in, &node, 1)};
            ingle_tiled_read_shapes(in, set, node, &tile);
            have_memory(in, LIST_ADD(out->tiles, tile));
        }
    }
    if (out->tiles.count)
        qsort(out->tiles.items, (size_t)out->tiles.count, sizeof *out->tiles.items, compare_gids);
}

void ingle_tiled_load_tilesets(loader *in) {
    const layer_style unseen = {.tint = NO_TINT, .hidden = true};
    for (int i = 0; i < in->out->map.tileset_count && !in->status; i++) {
        const tileset *set = &in->tilesets.items[i];
        cutout sheet;
        bool more = ingle_tiled_cut_image(in, set->node, set->file, &sheet);
        for (int id = 0, own_id; more; id++) {
            cutout cut = sheet;
            more = cut_from_sheet(in, set->node, id, &cut) &&
                   ingle_tiled_find_tileset(in, gid_of(set, id), &own_id) == i &&
                   ingle_tiled_cell_look(in, gid_of(set, id), &unseen);
        }
        for (void *at = json_object_iter(set->tiles); at && !in->status;
             at = json_object_iter_next(set->tiles, at)) {
            int id = id_at(in, set, at);
            if (id >= 0 && json_object_get(json_object_iter_value(at), "image"))
                ingle_tiled_cell_look(in, gid_of(set, id), &unseen);
        }
    }
}
