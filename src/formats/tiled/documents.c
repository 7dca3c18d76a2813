// The files that a map is made of: finding, reading and parsing each once.

#include <string.h>

#include "formats/json.h"
#include "formats/linked_files.h"
#include "formats/tiled/loader.h"

static bool is_json(const char *text, size_t size) {
    return has_text(ingle_text_start((cursor){.at = (const uint8_t *)text, .left = size}), 0, "{");
}

/// Whether the start of a JSON text has a key that only LDtk writes, in a project or a level.
static bool is_ldtk(const char *text, size_t size) {
    static const char *const keys[] = {"\"__header__\"", "\"jsonVersion\"", "\"layerInstances\""};
    char head[INGLE_RECOGNIZE_BYTES + 1] = {0};
    memcpy(head, text, size < INGLE_RECOGNIZE_BYTES ? size : INGLE_RECOGNIZE_BYTES);
    for (int i = 0; i < COUNT_OF(keys); i++) {
        const char *key = strstr(head, keys[i]);
        if (key && *past_blanks(key + strlen(keys[i])) == ':') return true;
    }
    return false;
}

const char *ingle_map_recognize(const void *data, size_t size) {
    // Tiled sorts the keys, so "type" lies far off; one of these comes before the first cells.
    static const char *const keys[] = {"\"layers\"", "\"tilesets\"", "\"compressionlevel\"",
                                       "\"infinite\"", "\"renderorder\""};
    if (!data) return NULL;
    char head[INGLE_RECOGNIZE_BYTES + 1] = {0};
    if (size > INGLE_RECOGNIZE_BYTES) size = INGLE_RECOGNIZE_BYTES;
    memcpy(head, data, size);
    if (!is_json(head, size)) return ingle_tiled_xml_is_map(head, size) ? "tmx" : NULL;
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (strstr(head, keys[i])) return "tmj";
    // So that opening it can say what it is.
    return is_ldtk(head, size) ? "tmj" : NULL;
}

static ingle_status parse(loader *in, const char *text, size_t size, json_t **root,
                          ingle_report *report) {
    if (!is_json(text, size)) return ingle_tiled_parse_xml(text, size, &in->values, root, report);
    // Punctuation tells how large the tree will be, before any of it is made.
    for (size_t i = 0; i < size; i++)
        in->values += text[i] == '{' || text[i] == '[' ? NODE_VALUES
                      : text[i] == ':'                 ? ATTRIBUTE_VALUES - 1
                                                       : text[i] == ',';
    if (in->values > MAX_VALUES) return too_many_values(report);
    return parse_json((cursor){.at = (const uint8_t *)text, .left = size}, root, report);
}

static ingle_status parse_as(loader *in, const char *kind, const char *text, size_t size,
                             json_t **root, ingle_report *report) {
    if (is_json(text, size) && is_ldtk(text, size))
        return ingle_fail(report, INGLE_UNSUPPORTED,
                          "this is an LDtk file; turn on its Tiled export in LDtk's project "
                          "settings, and open the TMX that it then saves");
    if (size > (size_t)(MAX_DOCUMENT_BYTES - in->document_bytes))
        return ingle_fail(report, INGLE_TOO_LARGE,
                          "over the limit of %d MiB for a map and its tilesets; have Tiled "
                          "compress the layers",
                          MAX_DOCUMENT_BYTES >> 20);
    if (!size) return ingle_fail(report, INGLE_TRUNCATED, "the file is empty");
    in->document_bytes += (int64_t)size;
    if (!in->out->map.format) in->out->map.format = is_json(text, size) ? "tmj" : "tmx";
    ingle_status status = parse(in, text, size, root, report);
    // Old JSON files do not say what they are.
    const char *type = ingle_tiled_text(*root, "type", kind);
    if (status || !strcmp(type, kind)) return status;
    return ingle_fail(report, INGLE_UNSUPPORTED, "holds a \"%.40s\", not a Tiled %s", type, kind);
}

static linked_file file_at(const loader *in, const char *path) {
    return (linked_file){.path = path, .fetch = in->desc->fetch, .user = in->desc->user};
}

/// Reads a file into the loader's documents. The message of a failure starts with `path`.
static ingle_status load(loader *in, const char *kind, const char *path) {
    linked_file file = file_at(in, path);
    ingle_status status = ingle_linked_read(&file, MAX_DOCUMENT_BYTES, in->report);
    if (status) return status;
    ingle_named_report named;
    ingle_report *report = ingle_named_report_begin(&named, path, in->report);
    json_t *root = NULL;
    status = parse_as(in, kind, file.data, file.size, &root, report);
    free(file.owned);
    if (!status && json_object_set_nocheck(in->documents, path, root))
        status = ingle_no_memory(report);
    json_decref(root);
    return ingle_named_report_end(&named, status);
}

json_t *ingle_tiled_read_map(loader *in) {
    in->status = load(in, "map", in->desc->path);
    return json_object_get(in->documents, in->desc->path);
}

/// The path of what `file` calls `name`, for `free`; null on failure.
static char *resolve(loader *in, const char *name, const char *file) {
    char *path = in->status ? NULL : ingle_linked_path(file, name);
    have_memory(in, path);
    return path;
}

/// Records the outcome of reading a file that the map refers to, and says whether it is good.
static bool settle(loader *in, const char *kind, ingle_status status) {
    if (status)
        in->status = ingle_fail(in->report, status, "%s %s%s", kind, in->report->message,
                                status == INGLE_IO ? "; put it there, or locate it in Tiled" : "");
    return !status;
}

json_t *ingle_tiled_read_document(loader *in, const char *kind, const char *name,
                                  const char **file) {
    char *path = resolve(in, name, *file);
    if (!path) return NULL;
    if (!json_object_get(in->documents, path)) {
        linked_file linked = file_at(in, path);
        ingle_status status = ingle_linked_check(&linked, in->report);
        settle(in, kind, status ? status : load(in, kind, path));
    }
    void *entry = json_object_iter_at(in->documents, path);
    free(path);
    if (!entry) return NULL;
    *file = json_object_iter_key(entry);
    return json_object_iter_value(entry);
}

/// Keeps true colours whole, since the few tiles that a map uses may yet fit a palette.
static ingle_status keep_colors(void *user, const ingle_color *pixels, ingle_picture *picture,
                                ingle_report *report) {
    tiled_image *image = user;
    size_t count = (size_t)picture->surface.width * (size_t)picture->surface.height;
    if (count > MAX_IMAGE_PIXELS)
        return ingle_fail(report, INGLE_TOO_LARGE,
                          "over the limit of %d pixels in a map's pictures", MAX_IMAGE_PIXELS);
    image->colors = malloc(count * sizeof *pixels);
    if (!image->colors) return ingle_no_memory(report);
    memcpy(image->colors, pixels, count * sizeof *pixels);
    picture->color_count = 256;
    return INGLE_OK;
}

static bool load_image(loader *in, const char *path) {
    if (!have_memory(in, LIST_ADD(in->images, (tiled_image){0}))) return false;
    tiled_image *image = &in->images.items[in->images.count - 1];
    // `ingle_load` reads the file system by itself, and needs the bytes only from a fetcher.
    linked_file file = file_at(in, path);
    ingle_status status = file.fetch ? ingle_linked_read(&file, INGLE_MAX_BYTES, in->report)
                                     : ingle_linked_check(&file, in->report);
    ingle_open_desc desc = {.path = path,
                            .data = file.data,
                            .size = file.size,
                            .reduce = keep_colors,
                            .user = image,
                            .report = in->report};
    if (!status) status = ingle_load(&desc, &image->picture);
    ingle_surface surface = image->picture.surface;
    return settle(in, "picture", status) &&
           spend(in, &in->image_pixels, surface.width * surface.height, MAX_IMAGE_PIXELS,
                 "pixels in a map's pictures");
}

int ingle_tiled_read_image(loader *in, const char *name, const char *file) {
    char *path = resolve(in, name, file);
    if (!path) return -1;
    if (!json_object_get(in->image_ids, path) && load_image(in, path))
        have_memory(in, !json_object_set_new_nocheck(in->image_ids, path,
                                                     json_integer(in->images.count - 1)));
    int place = (int)json_integer_value(json_object_get(in->image_ids, path));
    free(path);
    return in->status ? -1 : place;
}
