#include "pictures.h"

#include <string.h>
#include <sys/stat.h>

#include "output/page.h"

file_kind kind_of_file(const char *path) {
    struct stat about;
    FILE *file = !stat(path, &about) && S_ISREG(about.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) return FILE_PICTURE;
    char head[INGLE_RECOGNIZE_BYTES];
    size_t size = fread(head, 1, sizeof head, file);
    fclose(file);
    if (ingle_map_recognize(head, size)) return FILE_MAP;
    return ingle_recognize(head, size) ? FILE_PICTURE : FILE_OTHER;
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

ingle_status open_reel(const char *path, reduction *how, ingle_reel **reel, ingle_report *report) {
    return ingle_open(
        &(ingle_open_desc){.path = path, .reduce = reduce_colors, .user = how, .report = report},
        reel);
}

ingle_status open_map(const char *path, ingle_map **map, ingle_report *report) {
    // The map's reader says for itself that it has reduced the colours.
    reduction how = {.told = true};
    return ingle_map_open(
        &(ingle_map_desc){.path = path, .reduce = reduce_colors, .user = &how, .report = report},
        map);
}

ingle_status save_picture(const char *path, const ingle_picture *picture, ingle_time time_of_day,
                          ingle_report *report) {
    if (is_page(path)) {
        ingle_reel still = {.frame_count = 1, .picture = *picture};
        return page_of_reel(
            &still, false,
            (ingle_page_desc){.path = path, .time_of_day = time_of_day, .report = report});
    }
    ingle_picture at_that_hour = *picture;
    ingle_timeline_apply(picture->timeline, time_of_day, &at_that_hour.palette);
    at_that_hour.timeline = (ingle_timeline){0};
    return ingle_save(path, &at_that_hour, report);
}
