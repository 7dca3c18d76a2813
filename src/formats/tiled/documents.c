// The files that a map is made of: finding, reading and parsing each once.

#include <string.h>

#include "formats/slurp.h"
#include "formats/tiled/loader.h"
#include "system/files.h"

/// Where the JSON object in `text` begins, past any byte-order mark; null if it holds none.
static const char *json_start(const char *text, size_t size) {
    const char *end = text + size;
    if (size >= 3 && !memcmp(text, "\xef\xbb\xbf", 3)) text += 3;
    const char *first = text;
    while (first < end && is_blank(*first)) first++;
    return first < end && *first == '{' ? text : NULL;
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
    if (!json_start(head, size)) return ingle_tiled_xml_is_map(head, size) ? "tmx" : NULL;
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (strstr(head, keys[i])) return "tmj";
    // So that opening it can say what it is.
    return is_ldtk(head, size) ? "tmj" : NULL;
}

static ingle_status parse(loader *in, const char *text, size_t size, json_t **root,
                          ingle_report *report) {
    const char *start = json_start(text, size);
    if (!start) return ingle_tiled_parse_xml(text, size, &in->values, root, report);
    // Jansson has no limit of its own, and a tree may take a hundred times the room of its text.
    for (size_t i = 0; i < size; i++)
        in->values += text[i] == '{' || text[i] == '[' ? NODE_VALUES
                      : text[i] == ':'                 ? ATTRIBUTE_VALUES - 1
                                                       : text[i] == ',';
    if (in->values > MAX_VALUES) return too_many_values(report);
    json_error_t error;
    *root = json_loadb(start, size - (size_t)(start - text), 0, &error);
    if (*root) return INGLE_OK;
    // Jansson leaves most failures to allocate unexplained.
    if (!*error.text || json_error_code(&error) == json_error_out_of_memory)
        return ingle_no_memory(report);
    bool cut = json_error_code(&error) == json_error_premature_end_of_input;
    return ingle_fail(report, cut ? INGLE_TRUNCATED : INGLE_CORRUPT, "line %d: bad JSON: %s",
                      error.line, error.text);
}

/// Asks the caller's function for a file. The message of a failure starts with `path`.
static ingle_status fetch(const loader *in, const char *path, const void **data, size_t *size) {
    ingle_named_report named;
    ingle_report *report = ingle_named_report_begin(&named, path, in->report);
    return ingle_named_report_end(&named,
                                  in->desc->fetch(in->desc->user, path, data, size, report));
}

static ingle_status parse_as(loader *in, const char *kind, const char *text, size_t size,
                             json_t **root, ingle_report *report) {
    if (json_start(text, size) && is_ldtk(text, size))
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
    if (!in->out->map.format) in->out->map.format = json_start(text, size) ? "tmj" : "tmx";
    ingle_status status = parse(in, text, size, root, report);
    // Old JSON files do not say what they are.
    const char *type = ingle_tiled_text(*root, "type", kind);
    if (status || !strcmp(type, kind)) return status;
    return ingle_fail(report, INGLE_UNSUPPORTED, "holds a \"%.40s\", not a Tiled %s", type, kind);
}

/// Reads a file into the loader's documents. The message of a failure starts with `path`.
static ingle_status load(loader *in, const char *kind, const char *path) {
    uint8_t *owned = NULL;
    const void *data = "";
    size_t size;
    ingle_status status = in->desc->fetch
                              ? fetch(in, path, &data, &size)
                              : ingle_slurp(path, MAX_DOCUMENT_BYTES, &owned, &size, in->report);
    if (status) return status;
    ingle_named_report named;
    ingle_report *report = ingle_named_report_begin(&named, path, in->report);
    json_t *root = NULL;
    status = parse_as(in, kind, owned ? owned : data, size, &root, report);
    free(owned);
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
    size_t folder = ingle_root_length(name) ? 0 : (size_t)folder_length(file),
           size = strlen(name) + 1;
    char *path = in->status ? NULL : malloc(folder + size);
    if (!have_memory(in, path)) return NULL;
    memcpy(path, file, folder);
    memcpy(path + folder, name, size);
    return path;
}

/// A map must not make its reader wait on a pipe or a device.
static ingle_status check_is_file(const loader *in, const char *path) {
    file_facts file;
    if (in->desc->fetch || !ingle_file_facts(path, &file) || file.regular) return INGLE_OK;
    return ingle_fail(in->report, INGLE_IO, "%s: not a file", path);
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
        ingle_status status = check_is_file(in, path);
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
    ingle_open_desc desc = {
        .path = path, .reduce = keep_colors, .user = image, .report = in->report};
    ingle_status status =
        in->desc->fetch ? fetch(in, path, &desc.data, &desc.size) : check_is_file(in, path);
    // With no data, `ingle_load` would go to the file system.
    if (in->desc->fetch && !desc.data) desc.data = "";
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
