#include "pictures.h"

ingle_status open_map(const char *path, ingle_map **map, ingle_report *report) {
    // The map's reader says for itself that it has reduced the colours.
    reduction how = {.told = true};
    ingle_status status = ingle_map_open(
        &(ingle_map_desc){.path = path, .reduce = reduce_colors, .user = &how, .report = report},
        map);
    for (int i = 0; !status && (*map)->files[i]; i++) input_note((*map)->files[i]);
    return status;
}
