// Where a file that is to be written really lies.

#ifndef INGLE_EXPORT_PATHS_H
#define INGLE_EXPORT_PATHS_H

#include <stdbool.h>
#include <string.h>

enum { PATH_SIZE = 4096 };

/// The length of `path` up to and including its last slash.
static inline int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/// Replaces `path` while it names a symbolic link. Unlike `realpath`, it reaches a file that is
/// yet to be made. On failure it gives false and sets errno.
bool ingle_follow_links(char path[PATH_SIZE]);

#endif
