// Custom properties, and the memory that they and the map's other facts are kept in.

#include <string.h>

#include "formats/tiled/loader.h"

void *ingle_tiled_keep(loader *in, size_t count, size_t size) {
    if (!count || in->status ||
        !spend(in, &in->properties, (int64_t)count, MAX_PROPERTIES, "properties") ||
        !have_memory(in, LIST_RESERVE(in->out->blocks, 1)))
        return NULL;
    void *block = calloc(count, size);
    in->out->blocks.items[in->out->blocks.count++] = block;
    have_memory(in, block);
    return block;
}

static const char *keep_string(loader *in, json_t *string) {
    bool kept =
        json_string_length(string) && have_memory(in, !json_array_append(in->out->texts, string));
    return kept ? json_string_value(string) : "";
}

const char *ingle_tiled_keep_text(loader *in, json_t *node, const char *name) {
    return keep_string(in, json_object_get(node, name));
}

const char *ingle_tiled_class(loader *in, json_t *node) {
    return ingle_tiled_keep_text(in, node, ingle_tiled_text(node, "type", NULL) ? "type" : "class");
}

/// The type that is named; or, as JSON names none for a class's members, that `value` has.
static ingle_property_type type_of(const char *name, json_t *value) {
    static const char *const names[] = {"",      "string", "int",    "float", "bool",
                                        "color", "file",   "object", "class", "list"};
    for (int type = INGLE_PROPERTY_STRING; type < COUNT_OF(names); type++)
        if (!strcmp(names[type], name)) return (ingle_property_type)type;
    return json_is_integer(value)   ? INGLE_PROPERTY_INT
           : json_is_real(value)    ? INGLE_PROPERTY_FLOAT
           : json_is_boolean(value) ? INGLE_PROPERTY_BOOL
           : json_is_object(value)  ? INGLE_PROPERTY_CLASS
           : json_is_array(value)   ? INGLE_PROPERTY_LIST
                                    : INGLE_PROPERTY_STRING;
}

static ingle_properties read_all(loader *in, json_t *all, json_t *types, int depth);

static ingle_property read_value(loader *in, const char *type, json_t *value, int depth) {
    ingle_property property = {.name = "", .type = type_of(type, value), .type_name = ""};
    property.text = keep_string(in, value);
    if (property.type == INGLE_PROPERTY_CLASS || property.type == INGLE_PROPERTY_LIST) {
        property.members = read_all(in, value, NULL, depth + 1);
        return property;
    }
    enum { LONGEST_NUMBER = 64 };
    if (json_string_length(value) > LONGEST_NUMBER) return property;
    property.number = ingle_tiled_number(value, 0);
    property.integer = clamped(property.number);
    property.flag = property.number != 0;
    if (*property.text == '#') ingle_tiled_parse_color(property.text, &property.color);
    // TMX has a text where TMJ has none, and the two should read alike.
    if (property.type != INGLE_PROPERTY_STRING && property.type != INGLE_PROPERTY_FILE &&
        property.type != INGLE_PROPERTY_COLOR)
        property.text = "";
    return property;
}

/// Reads a node that has a type, a value and, unless it is an item of a list, a name.
static ingle_property read_node(loader *in, json_t *node, int depth) {
    // TMX holds members, items and a text of several lines within the element.
    static const char *const holders[] = {"properties", "items", "value", "content"};
    const char *type = ingle_tiled_text(node, "type", "");
    json_t *value = json_is_object(node) ? NULL : node;
    for (int i = 0; !value && i < COUNT_OF(holders); i++) value = json_object_get(node, holders[i]);
    ingle_property property = read_value(in, type, value, depth);
    if (property.type == INGLE_PROPERTY_CLASS || property.type == INGLE_PROPERTY_LIST)
        property.text = "";
    property.name = ingle_tiled_keep_text(in, node, "name");
    property.type_name = ingle_tiled_keep_text(in, node, "propertytype");
    return property;
}

static int compare_names(const void *first, const void *second) {
    return strcmp(((const ingle_property *)first)->name, ((const ingle_property *)second)->name);
}

/// Reads a list of nodes, or a table of values by name with, optionally, a table of their types.
static ingle_properties read_all(loader *in, json_t *all, json_t *types, int depth) {
    int count = (int)(json_array_size(all) + json_object_size(all));
    if (count && depth > MAX_MEMBER_DEPTH)
        refuse(in, INGLE_TOO_LARGE, "nested too deeply; properties may lie %d deep",
               MAX_MEMBER_DEPTH);
    ingle_property *items = ingle_tiled_keep(in, (size_t)count, sizeof *items);
    if (!items) return (ingle_properties){0};
    void *at = json_object_iter(all);
    bool named = true;
    for (int i = 0; i < count; i++) {
        if (at) {
            const char *key = json_object_iter_key(at);
            json_t *name = json_string_nocheck(key);
            have_memory(in, name);
            items[i] =
                read_value(in, ingle_tiled_text(types, key, ""), json_object_iter_value(at), depth);
            items[i].name = keep_string(in, name);
            json_decref(name);
            at = json_object_iter_next(all, at);
        } else {
            items[i] = read_node(in, json_array_get(all, (size_t)i), depth);
        }
        named &= *items[i].name != 0;
    }
    if (named) qsort(items, (size_t)count, sizeof *items, compare_names);
    return (ingle_properties){items, count};
}

/// `own`, with whatever only `base` has. Two values of a class are joined member by member.
static ingle_properties inherit(loader *in, ingle_properties base, ingle_properties own) {
    if (!base.count || !own.count) return base.count ? base : own;
    ingle_property *items =
        ingle_tiled_keep(in, (size_t)base.count + (size_t)own.count, sizeof *items);
    int count = 0;
    for (int b = 0, o = 0; items && (b < base.count || o < own.count); count++) {
        int order = b == base.count  ? 1
                    : o == own.count ? -1
                                     : compare_names(&base.items[b], &own.items[o]);
        items[count] = order < 0 ? base.items[b] : own.items[o];
        if (!order && base.items[b].type == INGLE_PROPERTY_CLASS &&
            own.items[o].type == INGLE_PROPERTY_CLASS)
            items[count].members = inherit(in, base.items[b].members, own.items[o].members);
        b += order <= 0;
        o += order >= 0;
    }
    return (ingle_properties){items, count};
}

ingle_properties ingle_tiled_properties(loader *in, json_t *const *nodes, int count) {
    ingle_properties all = {0};
    for (int i = 0; i < count; i++)
        all = inherit(in, all,
                      read_all(in, json_object_get(nodes[i], "properties"),
                               json_object_get(nodes[i], "propertytypes"), 0));
    return all;
}

ingle_property ingle_property_get(ingle_properties properties, const char *name) {
    ingle_property found = {.name = "", .type_name = "", .text = ""};
    for (int i = 0; name && i < properties.count; i++) {
        const ingle_property *property = &properties.items[i];
        size_t length = strlen(property->name);
        if (strncmp(property->name, name, length) != 0) continue;
        if (!name[length]) return *property;
        if (name[length] == '.' && !found.type)
            found = ingle_property_get(property->members, name + length + 1);
    }
    return found;
}
