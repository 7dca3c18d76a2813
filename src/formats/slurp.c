#include "formats/slurp.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *ingle_open_input(const char *path) {
    if (strcmp(path, "-") != 0) return fopen(path, "rbe");
    int copy = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    FILE *stream = copy < 0 ? NULL : fdopen(copy, "rb");
    if (!stream && copy >= 0) close(copy);
    return stream;
}

static ingle_status read_all(FILE *stream, size_t limit, uint8_t **data, size_t *size) {
    struct stat file;
    if (fstat(fileno(stream), &file)) return INGLE_IO;
    if ((uint64_t)file.st_size > limit) return INGLE_TOO_LARGE;
    // Room for one byte more than expected finds the end without growing.
    for (size_t room = (size_t)file.st_size + 1;; room = room > limit / 2 ? limit + 1 : room * 2) {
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
