// Tiled's XML, rewritten as the tree that its JSON has.

#include <expat.h>
#include <string.h>

#include "formats/tiled/loader.h"

typedef enum {
    IN_LIST,    ///< It is appended to its parent's list `key`.
    AS_MEMBER,  ///< It becomes its parent's `key`.
    FLATTENED,  ///< Its attributes and children become its parent's.
    AS_IMAGE,   ///< Its file and key become its parent's.
    AS_CELL,    ///< Its `gid` is appended to its parent's data, as if that were CSV.
} treatment;

typedef struct {
    const char *parents;  ///< Each between spaces.
    const char *element;
    treatment how;
    const char *key, *type;
} rule;

static const rule rules[] = {
    {" map group ", "layer", IN_LIST, "layers", "tilelayer"},
    {" map group ", "objectgroup", IN_LIST, "layers", "objectgroup"},
    {" map group ", "imagelayer", IN_LIST, "layers", "imagelayer"},
    {" map group ", "group", IN_LIST, "layers", "group"},
    {" map ", "tileset", IN_LIST, "tilesets", NULL},
    {" template ", "tileset", AS_MEMBER, "tileset", NULL},
    {" template ", "object", AS_MEMBER, "object", NULL},
    {" objectgroup ", "object", IN_LIST, "objects", NULL},
    {" layer ", "data", FLATTENED, NULL, NULL},
    {" data ", "chunk", IN_LIST, "chunks", NULL},
    {" data chunk ", "tile", AS_CELL, NULL, NULL},
    {" tileset ", "tile", IN_LIST, "tiles", NULL},
    {" tileset ", "tileoffset", AS_MEMBER, "tileoffset", NULL},
    {" tileset tile imagelayer ", "image", AS_IMAGE, NULL, NULL},
    {" tile ", "animation", FLATTENED, NULL, NULL},
    {" animation ", "frame", IN_LIST, "animation", NULL},
    {" tile ", "objectgroup", AS_MEMBER, "objectgroup", NULL},
    {" object ", "ellipse", AS_MEMBER, "ellipse", NULL},
    {" object ", "capsule", AS_MEMBER, "capsule", NULL},
    {" object ", "point", AS_MEMBER, "point", NULL},
    {" object ", "polygon", AS_MEMBER, "polygon", NULL},
    {" object ", "polyline", AS_MEMBER, "polyline", NULL},
    {" object ", "text", AS_MEMBER, "text", NULL},
    {" map tileset tile layer objectgroup imagelayer group object property item ", "properties",
     FLATTENED, NULL, NULL},
    {" properties ", "property", IN_LIST, "properties", NULL},
    {" property item ", "item", IN_LIST, "items", NULL},
};

/// Room for the groups, the map around them, and an object and its properties within.
enum { MAX_DEPTH = MAX_GROUP_DEPTH + 4 + 2 * MAX_MEMBER_DEPTH };

typedef struct {
    char name[16];  ///< Between spaces.
    json_t *node;
    const char *content;
} open_element;

typedef struct {
    XML_Parser parser;
    ingle_report *report;
    ingle_status status;
    json_t *root;
    open_element open[MAX_DEPTH];
    int64_t values;
    int depth;
    int ignored;  ///< How deep it is within an element that does not matter.
    LIST(char) text;
} converter;

static void stop(converter *self, ingle_status status) {
    self->status = status;
    XML_StopParser(self->parser, XML_FALSE);
}

static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (!strcmp(*attributes, name)) return attributes[1];
    return NULL;
}

static bool set_text(json_t *node, const char *key, const char *text) {
    return !text || !json_object_set_new_nocheck(node, key, json_string_nocheck(text));
}

static bool add_text(converter *self, const char *text, int length) {
    if (!length) return true;
    if (!LIST_RESERVE(self->text, length)) return false;
    memcpy(self->text.items + self->text.count, text, (size_t)length);
    self->text.count += length;
    return true;
}

/// The node that an element's attributes and children go to; null if there is no memory.
static json_t *attach(json_t *parent, const rule *found) {
    if (found->how == FLATTENED) return parent;
    json_t *node = json_object();
    if (found->how == AS_MEMBER) return json_object_set_new(parent, found->key, node) ? NULL : node;
    if (!json_is_array(json_object_get(parent, found->key)))
        json_object_set_new(parent, found->key, json_array());
    return json_array_append_new(json_object_get(parent, found->key), node) ? NULL : node;
}

/// The field that the text within an element becomes; null if that does not matter.
static const char *content_field(const char *element) {
    if (!strcmp(element, "data") || !strcmp(element, "chunk")) return "data";
    if (!strcmp(element, "property") || !strcmp(element, "item")) return "content";
    return strcmp(element, "text") ? NULL : "text";
}

static bool enter(converter *self, const char *name, json_t *node, const char **attributes,
                  const char *type) {
    open_element *element = &self->open[self->depth++];
    *element = (open_element){.node = node, .content = content_field(name)};
    snprintf(element->name, sizeof element->name, " %s ", name);
    self->text.count = 0;
    self->values += NODE_VALUES;
    for (; node && *attributes; attributes += 2) {
        self->values += ATTRIBUTE_VALUES;
        if (self->values > MAX_VALUES) break;
        // An attribute must not displace a list or member, which may be an element still open.
        json_t *there = json_object_get(node, attributes[0]);
        if (!there && !set_text(node, attributes[0], attributes[1])) return false;
    }
    return node && set_text(node, "type", type);
}

/// Takes in an element within the root, and says whether there was the memory.
static bool convert(converter *self, const char *name, const char **attributes) {
    const open_element *parent = &self->open[self->depth - 1];
    const rule *found = rules;
    while (found < rules + COUNT_OF(rules) &&
           (strcmp(found->element, name) != 0 || !strstr(found->parents, parent->name)))
        found++;
    self->ignored = 1;
    if (found == rules + COUNT_OF(rules)) return true;
    if (found->how == AS_CELL) {
        const char *gid = attribute(attributes, "gid");
        return (!gid || add_text(self, gid, (int)strlen(gid))) &&
               add_text(self, gid ? "," : "0,", gid ? 1 : 2);
    }
    if (found->how == AS_IMAGE)
        return set_text(parent->node, "image", attribute(attributes, "source")) &&
               set_text(parent->node, "imageformat", attribute(attributes, "format")) &&
               set_text(parent->node, "transparentcolor", attribute(attributes, "trans"));
    self->ignored = 0;
    return enter(self, name, attach(parent->node, found), attributes, found->type);
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes) {
    converter *self = user;
    if (self->status) return;
    bool had_memory = true;
    if (self->depth + self->ignored >= 4 * MAX_DEPTH ||
        (self->depth == MAX_DEPTH && strcmp(name, "tile") != 0))
        stop(self, ingle_fail(self->report, INGLE_TOO_LARGE,
                              "nested too deeply; groups may lie %d deep", MAX_GROUP_DEPTH));
    else if (self->ignored)
        self->ignored++;
    else if (self->root)
        had_memory = convert(self, name, attributes);
    else
        had_memory = enter(self, name, self->root = json_object(), attributes, name);
    if (!had_memory) stop(self, ingle_no_memory(self->report));
    if (self->values > MAX_VALUES) stop(self, too_many_values(self->report));
}

static void XMLCALL on_end(void *user, const char *name) {
    (void)name;
    converter *self = user;
    if (self->status) return;
    if (self->ignored) {
        self->ignored--;
        return;
    }
    const open_element *element = &self->open[--self->depth];
    if (!element->content) return;
    json_t *data =
        json_stringn_nocheck(self->text.count ? self->text.items : "", (size_t)self->text.count);
    if (json_object_set_new(element->node, element->content, data))
        stop(self, ingle_no_memory(self->report));
    self->text.count = 0;
}

static void XMLCALL on_text(void *user, const char *text, int length) {
    converter *self = user;
    if (self->status || self->ignored || !self->open[self->depth - 1].content) return;
    if (!add_text(self, text, length)) stop(self, ingle_no_memory(self->report));
}

/// Declarations could make a small file large, and Tiled writes none.
static void XMLCALL on_doctype(void *user, const char *name, const char *system, const char *public,
                               int has_declarations) {
    (void)name, (void)system, (void)public;
    converter *self = user;
    if (has_declarations)
        stop(self, ingle_fail(self->report, INGLE_UNSUPPORTED,
                              "its DOCTYPE has declarations of its own; save it again in Tiled"));
}

static ingle_status explain(const converter *self) {
    enum XML_Error error = XML_GetErrorCode(self->parser);
    if (error == XML_ERROR_NO_MEMORY) return ingle_no_memory(self->report);
    unsigned long line = (unsigned long)XML_GetCurrentLineNumber(self->parser);
    if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN)
        return ingle_fail(self->report, INGLE_TRUNCATED, "line %lu: the XML is cut short", line);
    return ingle_fail(self->report, INGLE_CORRUPT, "line %lu: bad XML: %s", line,
                      XML_ErrorString(error));
}

ingle_status ingle_tiled_parse_xml(const char *text, size_t size, int64_t *values, json_t **root,
                                   ingle_report *report) {
    converter self = {.parser = XML_ParserCreate(NULL), .report = report, .values = *values};
    if (!self.parser) return ingle_no_memory(report);
    XML_SetUserData(self.parser, &self);
    XML_SetElementHandler(self.parser, on_start, on_end);
    XML_SetCharacterDataHandler(self.parser, on_text);
    XML_SetStartDoctypeDeclHandler(self.parser, on_doctype);
    if (XML_Parse(self.parser, text, (int)size, XML_TRUE) != XML_STATUS_OK && !self.status)
        self.status = explain(&self);
    XML_ParserFree(self.parser);
    free(self.text.items);
    *values = self.values;
    if (self.status)
        json_decref(self.root);
    else
        *root = self.root;
    return self.status;
}

static void XMLCALL on_first(void *parser, const char *name, const char **attributes) {
    (void)attributes;
    *(bool *)XML_GetUserData((XML_Parser)parser) = !strcmp(name, "map");
    XML_StopParser(parser, XML_FALSE);
}

bool ingle_tiled_xml_is_map(const char *text, size_t size) {
    XML_Parser parser = XML_ParserCreate(NULL);
    if (!parser) return false;
    bool is_map = false;
    XML_SetUserData(parser, &is_map);
    XML_UseParserAsHandlerArg(parser);
    XML_SetStartElementHandler(parser, on_first);
    XML_Parse(parser, text, (int)size, XML_FALSE);
    XML_ParserFree(parser);
    return is_map;
}
