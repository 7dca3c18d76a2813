// Noticing that an editor has saved any of some files.

#ifndef CLI_LIVE_WATCH_H
#define CLI_LIVE_WATCH_H

#include <ingle/ingle.h>

/// A hash of the files' identities, sizes and times. It changes whether an editor rewrites a file
/// or renames another over it. It is 0 while the first file is missing or empty.
typedef uint64_t files_stamp;

typedef struct {
    const char *const *paths;  ///< Null if there is nothing to watch.
    files_stamp loaded, tried, seen;
    ingle_time due;
} file_watch;

/// Watches `paths`, which it borrows, if the first is an ordinary file. The list ends with a null,
/// and may itself be null.
file_watch watch_files(const char *const *paths);

/// True once for each change to the files, when they have stayed the same for a moment. Call it
/// several times a second.
bool watch_saved(file_watch *watch);

/// Notes that the files were loaded after `watch_saved` last gave true.
void watch_loaded(file_watch *watch);

/// Whether the files are no longer those that were last loaded.
bool watch_stale(const file_watch *watch);

#endif
