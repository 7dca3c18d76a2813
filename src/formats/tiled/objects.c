// Objects: what a game is told of each, and the places of those that show a tile.

#include <string.h>

#include "formats/tiled/loader.h"

typedef struct {
    json_t *node, *template;  ///< The template may be null.
    const char *template_file;
    int64_t y;
    int place;  ///< Among the map's objects.
} object_source;

/// The node that gives an object's field: its own, or else its template's.
static json_t *giver(const object_source *object, const char *name) {
    return json_object_get(object->node, name) ? object->node
                                               : json_object_get(object->template, "object");
}

static int64_t measure(loader *in, const object_source *object, const char *name, int limit) {
    return ingle_tiled_fixed(in, giver(object, name), name, 0, limit);
}

static uint32_t cell_of(loader *in, const object_source *object) {
    return (uint32_t)ingle_tiled_whole(in, giver(object, "gid"), "gid", 0, 0, UINT32_MAX);
}

/// The place of an object's tileset, and its tile's id there; -1 on failure.
static int find_tile(loader *in, const object_source *object, uint32_t gid, int *id) {
    if (giver(object, "gid") == object->node) return ingle_tiled_find_tileset(in, gid, id);
    // A template numbers its tile by a tileset of its own.
    json_t *reference = json_object_get(object->template, "tileset");
    *id = (int)(gid - ingle_tiled_whole(in, reference, "firstgid", 1, 1, gid));
    if (!reference) refuse(in, INGLE_CORRUPT, "template %s has no tileset", object->template_file);
    return ingle_tiled_add_tileset(in, reference, object->template_file, 0);
}

/// A field as a number. One that is not valid reads as absent, since it spoils no picture.
static double number_of(const object_source *object, const char *name, double fallback) {
    return ingle_tiled_number(json_object_get(giver(object, name), name), fallback);
}

/// TMX has a text of points, as "0,0 8,-4.5". Gives the list of them that TMJ has.
static json_t *parse_points(loader *in, const char *text) {
    json_t *points = json_array(), *point = NULL;
    have_memory(in, points);
    for (int count = 0; !in->status && *(text += strspn(text, ", \t\r\n")); count++) {
        size_t length = strcspn(text, ", \t\r\n");
        if (!spend(in, &in->values, NODE_VALUES, MAX_VALUES, "values")) break;
        if (count % 2 == 0) have_memory(in, !json_array_append_new(points, point = json_object()));
        if (in->status) break;
        have_memory(in, !json_object_set_new(point, count % 2 ? "y" : "x",
                                             json_stringn_nocheck(text, length)));
        text += length;
    }
    return points;
}

static void read_points(loader *in, json_t *outline, ingle_map_object *object) {
    json_t *list = json_is_array(outline)
                       ? json_incref(outline)
                       : parse_points(in, ingle_tiled_text(outline, "points", ""));
    ingle_map_point *points = ingle_tiled_keep(in, json_array_size(list), sizeof *points);
    object->points = points;
    object->point_count = points ? (int)json_array_size(list) : 0;
    for (int i = 0; i < object->point_count; i++) {
        json_t *point = json_array_get(list, (size_t)i);
        points[i] = (ingle_map_point){ingle_tiled_number(json_object_get(point, "x"), 0),
                                      ingle_tiled_number(json_object_get(point, "y"), 0)};
    }
    json_decref(list);
}

/// Reads the shape that `node` has, and says whether it has one other than a rectangle.
static bool read_shape(loader *in, json_t *node, ingle_map_object *object) {
    static const char *const names[] = {
        [INGLE_OBJECT_ELLIPSE] = "ellipse",   [INGLE_OBJECT_CAPSULE] = "capsule",
        [INGLE_OBJECT_POINT] = "point",       [INGLE_OBJECT_POLYGON] = "polygon",
        [INGLE_OBJECT_POLYLINE] = "polyline", [INGLE_OBJECT_TEXT] = "text"};
    for (int shape = INGLE_OBJECT_ELLIPSE; shape < COUNT_OF(names); shape++) {
        json_t *detail = json_object_get(node, names[shape]);
        if (!detail || json_is_false(detail)) continue;
        object->shape = (ingle_map_shape)shape;
        object->text = ingle_tiled_keep_text(in, detail, "text");
        if (shape == INGLE_OBJECT_POLYGON || shape == INGLE_OBJECT_POLYLINE)
            read_points(in, detail, object);
        return true;
    }
    return false;
}

/// In INGLE_ONE, and no further than `far` either way.
static int64_t fixed_of(double number, int far) {
    return (int64_t)((number > far ? far : number < -far ? -far : number) * INGLE_ONE);
}

static ingle_rect pixels_spanned(const ingle_map_object *object) {
    const ingle_map_point corners[] = {
        {0, 0}, {object->width, 0}, {0, object->height}, {object->width, object->height}};
    const ingle_map_point *points = object->point_count ? object->points : corners;
    int64_t degrees = wrap(fixed_of(object->rotation, MAX_POSITION), (int64_t)360 * INGLE_ONE);
    // Turning a point that is further off would overflow.
    int far = degrees ? 1 << 17 : INGLE_MAX_WORLD;
    int left = INT_MAX, top = INT_MAX, right = INT_MIN, bottom = INT_MIN;
    for (int i = 0; i < (object->point_count ? object->point_count : COUNT_OF(corners)); i++) {
        fixed_point at = {fixed_of(points[i].x, far), fixed_of(points[i].y, far)};
        if (degrees) at = ingle_tiled_turn(at, degrees);
        int x = round_fixed(at.x + fixed_of(object->x, INGLE_MAX_WORLD));
        int y = round_fixed(at.y + fixed_of(object->y, INGLE_MAX_WORLD));
        left = min_int(left, x);
        top = min_int(top, y);
        right = max_int(right, x);
        bottom = max_int(bottom, y);
    }
    return (ingle_rect){left, top, right - left, bottom - top};
}

static ingle_map_object describe(loader *in, const object_source *from, const layer_style *style) {
    ingle_map_object object = {
        .id = clamped(ingle_tiled_number(json_object_get(from->node, "id"), 0)),
        .name = ingle_tiled_keep_text(in, giver(from, "name"), "name"),
        .class_name = "",
        .x = number_of(from, "x", 0) + (double)style->x / INGLE_ONE,
        .y = number_of(from, "y", 0) + (double)style->y / INGLE_ONE,
        .width = number_of(from, "width", 0),
        .height = number_of(from, "height", 0),
        .rotation = number_of(from, "rotation", 0),
        .text = "",
        .visible = number_of(from, "visible", 1) != 0,
        .opacity = number_of(from, "opacity", 1),
        .template_path = ingle_tiled_keep_text(in, from->node, "template")};
    enum { TILE, TEMPLATE, OWN, GIVERS };
    json_t *nodes[GIVERS] = {NULL, json_object_get(from->template, "object"), from->node};
    uint32_t cell = style->layer ? cell_of(in, from) : 0;
    int id, set = cell & GID_MASK ? find_tile(in, from, cell & GID_MASK, &id) : -1;
    if (set >= 0) {
        nodes[TILE] = ingle_tiled_tile_node(&in->tilesets.items[set], id);
        object.shape = INGLE_OBJECT_TILE;
        object.gid = gid_of(&in->tilesets.items[set], id);
        object.flip = flip_of(cell);
    } else if (!read_shape(in, nodes[OWN], &object)) {
        read_shape(in, nodes[TEMPLATE], &object);
    }
    for (int i = OWN; i >= TILE && !*object.class_name; i--)
        object.class_name = ingle_tiled_class(in, nodes[i]);
    object.properties = ingle_tiled_properties(in, nodes, GIVERS);
    object.box = pixels_spanned(&object);
    return object;
}

static object_source source_of(loader *in, json_t *node, const char *file) {
    object_source object = {.node = node, .template_file = file};
    const char *template = ingle_tiled_text(node, "template", NULL);
    if (template)
        object.template =
            ingle_tiled_read_document(in, "template", template, &object.template_file);
    return object;
}

void ingle_tiled_read_shapes(loader *in, const tileset *set, json_t *node, ingle_map_tile *tile) {
    json_t *nodes = json_object_get(json_object_get(node, "objectgroup"), "objects");
    ingle_map_object *shapes = ingle_tiled_keep(in, json_array_size(nodes), sizeof *shapes);
    tile->shapes = shapes;
    tile->shape_count = shapes ? (int)json_array_size(nodes) : 0;
    for (int i = 0; i < tile->shape_count && !in->status; i++) {
        object_source shape = source_of(in, json_array_get(nodes, (size_t)i), set->file);
        shapes[i] = describe(in, &shape, &(layer_style){0});
    }
}

static void place_object(loader *in, const object_source *object, layer_style style) {
    uint32_t cell = cell_of(in, object);
    object_shape shape = {.x = style.x + measure(in, object, "x", MAX_POSITION),
                          .y = style.y + object->y,
                          .width = measure(in, object, "width", INGLE_MAX_SIDE),
                          .height = measure(in, object, "height", INGLE_MAX_SIDE),
                          .degrees = measure(in, object, "rotation", MAX_POSITION),
                          .flip = flip_of(cell)};
    style.hidden |= !ingle_tiled_flag(in, giver(object, "visible"), "visible", true);
    ingle_map_object *told = &in->out->objects.items[object->place];
    int64_t opacity = max_i64(fixed_of(told->opacity, 1), 0);
    style.tint.a = (uint8_t)round_fixed(style.tint.a * opacity);
    int id, set = find_tile(in, object, cell & GID_MASK, &id);
    if (set < 0) return;
    int look = ingle_tiled_object_look(in, set, id, &shape, &style);
    int x = round_fixed(shape.x), y = round_fixed(shape.y);
    placement *placed = ingle_tiled_place_look(in, look, x, y, &style);
    if (!placed) return;
    placed->object = object->place + 1;
    in->out->looks.items[look - 1].in_object = true;
    ingle_rect area = in->out->looks.items[look - 1].area;
    told->box = (ingle_rect){x + area.x, y + area.y, area.width, area.height};
    told->width = (double)shape.width / INGLE_ONE;
    told->height = (double)shape.height / INGLE_ONE;
}

static int compare_heights(const void *first, const void *second) {
    const object_source *a = first, *b = second;
    if (a->y != b->y) return a->y < b->y ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

void ingle_tiled_read_objects(loader *in, json_t *layer, const layer_style *style) {
    json_t *nodes = json_object_get(layer, "objects");
    LIST(object_source) objects = {0};
    for (size_t i = 0; i < json_array_size(nodes) && !in->status; i++) {
        object_source object = source_of(in, json_array_get(nodes, i), in->desc->path);
        object.place = in->out->objects.count;
        ingle_map_object told = describe(in, &object, style);
        have_memory(in,
                    LIST_ADD(in->out->objects, told) && LIST_ADD(in->object_layers, style->layer));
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
