// The input is a map and, after a zero byte, the one tileset or template that it can refer to.
// Any file whose name ends in "p" is a fixed BMP. Nothing is read from the file system.

#include <ingle/formats/tiled.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

enum { SIDE = 20, HEADER = 54 };

typedef struct {
    const uint8_t *map, *other;
    size_t map_size, other_size;
    uint8_t picture[HEADER + SIDE * SIDE * 3];
} archive;

static ingle_status fetch(void *user, const char *path, const void **data, size_t *size,
                          ingle_report *report) {
    (void)report;
    const archive *files = user;
    bool is_map = !strcmp(path, "m"), is_picture = path[strlen(path) - 1] == 'p';
    *data = is_map ? files->map : is_picture ? files->picture : files->other;
    *size = is_map ? files->map_size : is_picture ? sizeof files->picture : files->other_size;
    return INGLE_OK;
}

static void question(const ingle_map *map) {
    for (int i = 0; i < map->object_count && i < 64; i++) {
        const ingle_map_object *object = &map->objects[i];
        if (!ingle_map_find(map, object->name) || !ingle_map_next(map, object->class_name, NULL))
            abort();
        ingle_property_get(object->properties, "a.b");
        ingle_map_property_at(map, NULL, object->box.x, object->box.y, "a");
        ingle_map_cell(map, ingle_map_tile_of(map, object->gid).gid);
    }
}

static ingle_status show(ingle_map *map, ingle_report *report) {
    ingle_source *source;
    ingle_status status = ingle_map_viewer_create(
        &(ingle_map_viewer_desc){.map = map, .width = 48, .height = 32, .report = report}, &source);
    if (!status) status = ingle_source_loop(source, 0, report);
    for (int step = 0; step < 4 && !status; step++) {
        ingle_frame frame;
        status = ingle_source_frame(source, step * INGLE_SECOND / 7, &frame, report);
        if (!status && frame.until <= frame.time) abort();
        if (step)
            ingle_source_event(source,
                               &(ingle_event){.type = INGLE_EVENT_WHEEL, .steps = 2 * step - 3});
    }
    ingle_source_destroy(source);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *end = data + size, *zero = memchr(data, 0, size);
    archive files = {
        .map = data,
        .map_size = (size_t)((zero ? zero : end) - data),
        .other = zero ? zero + 1 : end,
        .other_size = zero ? (size_t)(end - zero - 1) : 0,
        .picture = {'B',
                    'M', [10] = HEADER, [14] = 40, [18] = SIDE, [22] = SIDE, [26] = 1, [28] = 24}};
    // More than 256 colours, so that a map may or may not use too many.
    for (int i = 0; i < SIDE * SIDE * 3; i++) files.picture[HEADER + i] = (uint8_t)(i * i / 7);

    ingle_map_recognize(data, size);
    ingle_report report = {0};
    ingle_map *map;
    ingle_status status = ingle_map_open(&(ingle_map_desc){.path = "m",
                                                           .fetch = fetch,
                                                           .user = &files,
                                                           .report = &report,
                                                           .whole_tilesets = size % 3 == 0,
                                                           .translucent = size % 2},
                                         &map);
    if (!status) question(map);
    if (!status) status = show(map, &report);
    // A bad file is never the caller's fault, and is always explained.
    if (status == INGLE_INVALID || (status && !*report.message)) abort();
    return 0;
}
