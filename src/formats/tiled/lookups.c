// What a game asks of an open map.

#include <string.h>

#include "formats/tiled/loader.h"

static bool is_called(const char *name, const char *wanted) {
    return wanted && !strcmp(name, wanted);
}

int ingle_map_layer(const ingle_map *map, const char *name) {
    for (int i = 0; i < map->layer_count + map->group_count; i++)
        if (map->layers[i].layer && is_called(map->layers[i].name, name))
            return map->layers[i].layer;
    return 0;
}

const ingle_map_layer_info *ingle_map_find_layer(const ingle_map *map, const char *name) {
    for (int i = 0; i < map->layer_count + map->group_count; i++)
        if (is_called(map->layers[i].name, name)) return &map->layers[i];
    return NULL;
}

const ingle_map_object *ingle_map_find(const ingle_map *map, const char *name) {
    for (int i = 0; i < map->object_count; i++)
        if (is_called(map->objects[i].name, name)) return &map->objects[i];
    return NULL;
}

const ingle_map_object *ingle_map_find_id(const ingle_map *map, int id) {
    for (int i = 0; id && i < map->object_count; i++)
        if (map->objects[i].id == id) return &map->objects[i];
    return NULL;
}

const ingle_map_object *ingle_map_next(const ingle_map *map, const char *class_name,
                                       const ingle_map_object *last) {
    for (int i = last ? (int)(last - map->objects) + 1 : 0; i < map->object_count; i++)
        if (is_called(map->objects[i].class_name, class_name)) return &map->objects[i];
    return NULL;
}

uint32_t ingle_map_gid(const ingle_map *map, int tile) {
    const open_map *self = (const open_map *)map;
    int look = ingle_cell_tile((uint32_t)tile) - self->tile_base;
    return look >= 1 && look <= self->looks.count ? self->looks.items[look - 1].gid : 0;
}

uint32_t ingle_map_cell(const ingle_map *map, uint32_t gid) {
    const open_map *self = (const open_map *)map;
    int found = 0;
    for (int i = 0; i < self->looks.count; i++) {
        const tile_look *look = &self->looks.items[i];
        if (look->in_cell && look->gid == (gid & GID_MASK) &&
            (!found || ingle_color_equal(look->tint, NO_TINT)))
            found = i + 1;
    }
    return found ? ingle_tile_flipped(self->tile_base + found, flip_of(gid)) : 0;
}

/// What the tileset says of a tile, or null if it says nothing.
static const ingle_map_tile *find_tile(const open_map *self, uint32_t gid) {
    for (int low = 0, high = self->tiles.count; low < high;) {
        const ingle_map_tile *middle = &self->tiles.items[(low + high) / 2];
        if (middle->gid == gid) return middle;
        if (middle->gid < gid)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    }
    return NULL;
}

ingle_map_tile ingle_map_tile_of(const ingle_map *map, uint32_t gid) {
    uint32_t number = gid & GID_MASK;
    const ingle_map_tile *known = find_tile((const open_map *)map, number);
    ingle_map_tile tile = known ? *known : (ingle_map_tile){.class_name = ""};
    for (int i = 0; i < map->tileset_count; i++) {
        const ingle_map_tileset *set = &map->tilesets[i];
        if (set->first_gid <= number && (!tile.tileset || set->first_gid > tile.tileset->first_gid))
            tile.tileset = set;
    }
    if (!tile.tileset) return tile;
    tile.gid = number;
    tile.id = (int)(number - tile.tileset->first_gid);
    tile.flip = flip_of(gid);
    return tile;
}

/// The tile that `layer` has at a point, if it is a tile layer that `name` admits.
static ingle_map_tile tile_in(const ingle_map *map, const ingle_map_layer_info *layer,
                              const char *name, int x, int y) {
    bool admitted = layer->kind == INGLE_LAYER_TILES && (!name || is_called(layer->name, name));
    uint32_t cell = admitted ? ingle_scene_cell_at(map->scene, layer->layer, x, y) : 0;
    ingle_map_tile tile = ingle_map_tile_of(map, ingle_map_gid(map, ingle_cell_tile(cell)));
    tile.flip = (int)(cell >> INGLE_CELL_FLIP_SHIFT);
    return tile;
}

ingle_map_tile ingle_map_tile_at(const ingle_map *map, const char *layer, int x, int y) {
    for (int i = map->layer_count + map->group_count - 1; i >= 0; i--) {
        ingle_map_tile tile = tile_in(map, &map->layers[i], layer, x, y);
        if (tile.gid) return tile;
    }
    return ingle_map_tile_of(map, 0);
}

ingle_property ingle_map_property_at(const ingle_map *map, const char *layer, int x, int y,
                                     const char *name) {
    ingle_property found = ingle_property_get((ingle_properties){0}, name);
    for (int i = map->layer_count + map->group_count - 1; i >= 0 && !found.type; i--) {
        ingle_map_tile tile = tile_in(map, &map->layers[i], layer, x, y);
        found = ingle_property_get(tile.properties, name);
        if (tile.gid && !found.type) found = ingle_property_get(map->layers[i].properties, name);
    }
    return found;
}

void ingle_map_palette(const ingle_map *map, ingle_time time, ingle_palette *out) {
    ingle_tiled_cycle((const open_map *)map, map->ranges, time, out);
}
