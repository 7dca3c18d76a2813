// Noticing that an editor has saved a file.

#ifndef CLI_LIVE_WATCH_H
#define CLI_LIVE_WATCH_H

#include <ingle/ingle.h>

/// What differs after a save, whether that rewrote the file or renamed another over it.
typedef struct {
    int64_t inode, size, seconds, nanoseconds;
} file_stamp;

typedef struct {
    const char *path;  ///< Null if there is nothing to watch.
    file_stamp loaded, tried, seen;
    ingle_time due;
} file_watch;

/// How often `watch_saved` should be called.
#define WATCH_INTERVAL (INGLE_SECOND / 8)

/// Watches `path` if it is an ordinary file; it may be null.
file_watch watch_file(const char *path);

/// True once for each change to the file, when it has stayed the same for a moment.
bool watch_saved(file_watch *watch);

/// Notes that the save just announced could be read.
void watch_loaded(file_watch *watch);

/// Whether the file is no longer the one that was last loaded.
bool watch_stale(const file_watch *watch);

#endif
