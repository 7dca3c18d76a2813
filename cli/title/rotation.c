#include "rotation.h"

#include <errno.h>
#include <string.h>

#include "formats/cursor.h"
#include "system/files.h"

/// A track header of either version ends with a 3x3 matrix, a width and a height.
enum { MATRIX_FROM_END = 11 * 4 };

/// Moves into the next box called `name`, and gives the size of its contents, or -1 without one.
static off_t enter(FILE *file, const char *name) {
    for (uint8_t head[8], wide[8]; fread(head, sizeof head, 1, file);) {
        off_t size = (off_t)read_be32(&(cursor){.at = head, .left = 4}) - 8;
        if (size == 1 - 8 && fread(wide, sizeof wide, 1, file)) {
            cursor in = {.at = wide, .left = sizeof wide};
            uint64_t high = read_be32(&in);
            size = (off_t)((high << 32 | read_be32(&in)) - 16);
        }
        if (!memcmp(head + 4, name, 4)) return size;
        if (size < 0 || fseeko(file, size, SEEK_CUR)) break;
    }
    return -1;
}

static bool write_matrix(FILE *file, int quarter_turns) {
    static const int32_t sines[] = {0, 1 << 16, 0, -(1 << 16), 0};
    int32_t sine = sines[quarter_turns], cosine = sines[quarter_turns + 1];
    const int32_t matrix[9] = {cosine, -sine, 0, sine, cosine, 0, 0, 0, 1 << 30};
    uint8_t stored[9 * 4];
    for (int i = 0; i < 9 * 4; i++)
        stored[i] = (uint8_t)((uint32_t)matrix[i / 4] >> (24 - i % 4 * 8));

    if (enter(file, "moov") < 0 || enter(file, "trak") < 0) return false;
    off_t size = enter(file, "tkhd");
    return size >= MATRIX_FROM_END && !fseeko(file, size - MATRIX_FROM_END, SEEK_CUR) &&
           fwrite(stored, sizeof stored, 1, file);
}

ingle_status rotation_set(const ingle_output *movie, int quarter_turns, ingle_report *report) {
    errno = 0;
    FILE *file = ingle_file_open(movie->temporary, OPEN_TO_UPDATE);
    bool written = file && write_matrix(file, quarter_turns);
    if (file && fclose(file)) written = false;
    return written ? INGLE_OK : ingle_write_failed(movie->path, report);
}
