// A build without jansson opens no map and no sprites. As there is then never one to look in, each
// lookup finds nothing.

#include <ingle/formats.h>

#include "without.h"

static const char option[] = "INGLE_WITH_JANSSON";
static const ingle_property no_property = {.name = "", .type_name = "", .text = ""};

ingle_status ingle_sprites_open(const ingle_sprites_desc *desc, ingle_sprites **sprites) {
    *sprites = NULL;
    return left_out(desc->report, "reading sprites", option);
}

int ingle_sprites_clip(const ingle_sprites *sprites, const char *name) {
    return 0;
}

void ingle_sprites_destroy(ingle_sprites *sprites) {}

const char *ingle_map_recognize(const void *data, size_t size) {
    cursor file = {.at = data, .left = data ? size : 0};
    cursor head = take_cursor(&file, size < INGLE_RECOGNIZE_BYTES ? size : INGLE_RECOGNIZE_BYTES);
    if (mentions(head, "<map ")) return "tmx";
    return mentions(head, "\"layers\"") || mentions(head, "\"tilesets\"") ? "tmj" : NULL;
}

ingle_status ingle_map_open(const ingle_map_desc *desc, ingle_map **map) {
    *map = NULL;
    return left_out(desc->report, "reading a map", option);
}

ingle_status ingle_map_viewer_create(const ingle_map_viewer_desc *desc, ingle_source **source) {
    *source = NULL;
    return left_out(desc->report, "showing a map", option);
}

void ingle_map_destroy(ingle_map *map) {}

void ingle_map_align(ingle_map *map, int viewport) {}

void ingle_map_palette(const ingle_map *map, ingle_time time, ingle_palette *out) {
    *out = map->merger.palette;
}

int ingle_map_layer(const ingle_map *map, const char *name) {
    return 0;
}

const ingle_map_layer_info *ingle_map_find_layer(const ingle_map *map, const char *name) {
    return NULL;
}

const ingle_map_object *ingle_map_find(const ingle_map *map, const char *name) {
    return NULL;
}

const ingle_map_object *ingle_map_find_id(const ingle_map *map, int id) {
    return NULL;
}

const ingle_map_object *ingle_map_next(const ingle_map *map, const char *class_name,
                                       const ingle_map_object *last) {
    return NULL;
}

uint32_t ingle_map_gid(const ingle_map *map, int tile) {
    return 0;
}

uint32_t ingle_map_cell(const ingle_map *map, uint32_t gid) {
    return 0;
}

ingle_map_tile ingle_map_tile_of(const ingle_map *map, uint32_t gid) {
    return (ingle_map_tile){0};
}

ingle_map_tile ingle_map_tile_at(const ingle_map *map, const char *layer, int x, int y) {
    return (ingle_map_tile){0};
}

ingle_property ingle_map_property_at(const ingle_map *map, const char *layer, int x, int y,
                                     const char *name) {
    return no_property;
}

ingle_property ingle_property_get(ingle_properties properties, const char *name) {
    return no_property;
}
