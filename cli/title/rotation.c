#include "rotation.h"

#include <arpa/inet.h>
#include <errno.h>
#include <string.h>

/// A track header of either version ends with a 3x3 matrix, a width and a height.
enum { MATRIX_FROM_END = 11 * 4 };

/// Moves into the next box called `name`, and gives the size of its contents, or -1 without one.
static off_t enter(FILE *file, const char *name) {
    for (uint32_t head[2], wide[2]; fread(head, sizeof head, 1, file);) {
        off_t size = (off_t)ntohl(head[0]) - 8;
        if (ntohl(head[0]) == 1 && fread(wide, sizeof wide, 1, file))
            size = (off_t)((uint64_t)ntohl(wide[0]) << 32 | ntohl(wide[1])) - 16;
        if (!memcmp(&head[1], name, 4)) return size;
        if (size < 0 || fseeko(file, size, SEEK_CUR)) break;
    }
    return -1;
}

static bool write_matrix(FILE *file, int quarter_turns) {
    static const int32_t sines[] = {0, 1 << 16, 0, -(1 << 16), 0};
    int32_t sine = sines[quarter_turns], cosine = sines[quarter_turns + 1];
    const int32_t matrix[9] = {cosine, -sine, 0, sine, cosine, 0, 0, 0, 1 << 30};
    uint32_t stored[9];
    for (int i = 0; i < 9; i++) stored[i] = htonl((uint32_t)matrix[i]);

    if (enter(file, "moov") < 0 || enter(file, "trak") < 0) return false;
    off_t size = enter(file, "tkhd");
    return size >= MATRIX_FROM_END && !fseeko(file, size - MATRIX_FROM_END, SEEK_CUR) &&
           fwrite(stored, sizeof stored, 1, file);
}

ingle_status rotation_set(const ingle_output *movie, int quarter_turns, ingle_report *report) {
    errno = 0;
    FILE *file = fopen(movie->temporary, "r+be");
    bool written = file && write_matrix(file, quarter_turns);
    if (file && fclose(file)) written = false;
    return written ? INGLE_OK : ingle_write_failed(movie->path, report);
}
