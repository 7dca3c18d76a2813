#include "formats/slurp.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "system/files.h"

FILE *ingle_open_input(const char *path) {
    return strcmp(path, "-") ? ingle_file_open(path, OPEN_TO_READ) : ingle_standard_input_open();
}

static ingle_status read_all(FILE *stream, size_t limit, uint8_t **data, size_t *size) {
    file_facts file;
    if (!ingle_stream_facts(stream, &file)) return INGLE_IO;
    if ((uint64_t)file.size > limit) return INGLE_TOO_LARGE;
    // Room for one byte more than expected finds the end without growing.
    for (size_t room = (size_t)file.size + 1;; room = room > limit / 2 ? limit + 1 : room * 2) {
        uint8_t *grown = realloc(*data, room);
        if (!grown) return INGLE_NO_MEMORY;
        *data = grown;
        *size += fread(grown + *size, 1, room - *size, stream);
        if (ferror(stream)) return INGLE_IO;
        if (*size > limit) return INGLE_TOO_LARGE;
        if (*size < room) break;
    }
    (*data)[*size] = 0;
    return INGLE_OK;
}

ingle_status ingle_slurp(const char *path, size_t limit, uint8_t **data, size_t *size,
                         ingle_report *report) {
    *data = NULL;
    *size = 0;
    FILE *stream = ingle_open_input(path);
    ingle_status status = stream ? read_all(stream, limit, data, size) : INGLE_IO;
    if (status == INGLE_TOO_LARGE)
        ingle_explain(report, "%s: over the limit of %zu MiB for this kind of file", path,
                      limit >> 20);
    else if (status)
        ingle_explain(report, "%s: cannot read: %s", path, strerror(errno));
    if (stream) fclose(stream);
    if (status) {
        free(*data);
        *data = NULL;
    }
    return status;
}
