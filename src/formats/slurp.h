#ifndef INGLE_SLURP_H
#define INGLE_SLURP_H

#include <ingle/core/status.h>
#include <stdio.h>

/// Opens a file, or for "-" standard input, to be read and closed. Gives null and sets `errno`.
FILE *ingle_open_input(const char *path);

/// Reads all of a file or pipe into `*data`, for `free`, with a zero byte after its `*size` bytes.
/// Refuses more than `limit` bytes. The message of a failure starts with `path`.
ingle_status ingle_slurp(const char *path, size_t limit, uint8_t **data, size_t *size,
                         ingle_report *report);

#endif
