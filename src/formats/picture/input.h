// The bytes of a file or of memory, seen through a window, so that a long file costs no memory.
//
// Files are read rather than mapped: a mapped file that its editor shortens kills the process.

#ifndef INGLE_INPUT_H
#define INGLE_INPUT_H

#include <ingle/core/status.h>
#include <stdio.h>

#include "formats/cursor.h"

typedef struct {
    int64_t size;
    const uint8_t *memory;  ///< All of the bytes, or null if they are in `stream`.
    FILE *stream;
    FILE *pipe;  ///< What is still to be copied to `stream`.
    uint8_t *window;
    int64_t window_start;
    size_t window_size, window_room;
} input;

/// Opens a file. Of a pipe it takes only enough to recognise, until `ingle_input_drain`.
/// Close `file` even if this fails.
ingle_status ingle_input_open(input *file, const char *path, ingle_report *report);

/// Takes the rest of a pipe.
ingle_status ingle_input_drain(input *file, ingle_report *report);

/// Points `view` at `count` bytes from `offset`, or as many as there are, until the next call.
ingle_status ingle_input_view(input *file, int64_t offset, int64_t count, cursor *view,
                              ingle_report *report);

void ingle_input_close(input *file);

#endif
