// Files that name other files, as a map does its tilesets and a font its pages.

#ifndef INGLE_LINKED_FILES_H
#define INGLE_LINKED_FILES_H

#include <ingle/formats/fetch.h>

#include "formats/cursor.h"

/// A file that comes from the caller's `fetch`, or with none from the file system.
typedef struct {
    const char *path;
    const void *data;  ///< Null until it is read.
    size_t size;
    ingle_fetcher *fetch;
    void *user;
    uint8_t *owned;  ///< For `free`.
} linked_file;

/// The path of what the file at `from` calls `name`, for `free`; null if there is no memory.
char *ingle_linked_path(const char *from, const char *name);

/// Refuses a pipe or a device, so that a file which names one cannot make its reader wait.
ingle_status ingle_linked_check(const linked_file *file, ingle_report *report);

/// Gives `file` its bytes, unless it has them. The file system may give at most `limit`.
/// The message of a failure starts with its path.
ingle_status ingle_linked_read(linked_file *file, size_t limit, ingle_report *report);

/// `text` from its first byte that is neither blank nor a byte-order mark, which tells its format.
cursor ingle_text_start(cursor text);

static inline cursor linked_bytes(const linked_file *file) {
    return (cursor){.at = file->data, .left = file->size};
}

#endif
