// The objects that show a tile.

#include <string.h>

#include "formats/tiled/loader.h"

typedef struct {
    json_t *node, *template;  ///< The template may be null.
    const char *template_file;
    int64_t y;
    size_t place;  ///< In the file.
} tile_object;

/// The node that gives an object's field: its own, or else its template's.
static json_t *giver(const tile_object *object, const char *name) {
    return json_object_get(object->node, name) ? object->node
                                               : json_object_get(object->template, "object");
}

static int64_t measure(loader *in, const tile_object *object, const char *name, int limit) {
    return ingle_tiled_fixed(in, giver(object, name), name, 0, limit);
}

static uint32_t cell_of(loader *in, const tile_object *object) {
    return (uint32_t)ingle_tiled_whole(in, giver(object, "gid"), "gid", 0, 0, UINT32_MAX);
}

/// The place of an object's tileset, and its tile's id there; -1 on failure.
static int find_tile(loader *in, const tile_object *object, uint32_t gid, int *id) {
    if (giver(object, "gid") == object->node) return ingle_tiled_find_tileset(in, gid, id);
    // A template numbers its tile by a tileset of its own.
    json_t *reference = json_object_get(object->template, "tileset");
    *id = (int)(gid - ingle_tiled_whole(in, reference, "firstgid", 1, 1, gid));
    if (!reference) refuse(in, INGLE_CORRUPT, "template %s has no tileset", object->template_file);
    return ingle_tiled_add_tileset(in, reference, object->template_file, 0);
}

static void place_object(loader *in, const tile_object *object, layer_style style) {
    uint32_t cell = cell_of(in, object);
    object_shape shape = {.x = style.x + measure(in, object, "x", MAX_POSITION),
                          .y = style.y + object->y,
                          .width = measure(in, object, "width", INGLE_MAX_SIDE),
                          .height = measure(in, object, "height", INGLE_MAX_SIDE),
                          .degrees = measure(in, object, "rotation", MAX_POSITION),
                          .flip = flip_of(cell)};
    style.hidden |= !ingle_tiled_flag(in, giver(object, "visible"), "visible", true);
    int id, set = find_tile(in, object, cell & GID_MASK, &id);
    if (set < 0) return;
    int look = ingle_tiled_object_look(in, set, id, &shape, &style);
    ingle_tiled_place_look(in, look, round_fixed(shape.x), round_fixed(shape.y), NULL, &style);
}

static int compare_heights(const void *first, const void *second) {
    const tile_object *a = first, *b = second;
    if (a->y != b->y) return a->y < b->y ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

void ingle_tiled_read_objects(loader *in, json_t *layer, const layer_style *style) {
    json_t *nodes = json_object_get(layer, "objects");
    LIST(tile_object) objects = {0};
    for (size_t i = 0; i < json_array_size(nodes) && !in->status; i++) {
        tile_object object = {json_array_get(nodes, i), NULL, in->desc->path, 0, i};
        const char *template = ingle_tiled_text(object.node, "template", NULL);
        if (template)
            object.template =
                ingle_tiled_read_document(in, "template", template, &object.template_file);
        if (!(cell_of(in, &object) & GID_MASK)) continue;
        object.y = measure(in, &object, "y", MAX_POSITION);
        if (spend(in, &in->objects, 1, MAX_OBJECTS, "tile objects"))
            have_memory(in, LIST_ADD(objects, object));
    }
    if (objects.count && strcmp(ingle_tiled_text(layer, "draworder", ""), "index") != 0)
        qsort(objects.items, (size_t)objects.count, sizeof *objects.items, compare_heights);
    for (int i = 0; i < objects.count && !in->status; i++)
        place_object(in, &objects.items[i], *style);
    free(objects.items);
}
