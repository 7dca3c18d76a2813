#include "watch.h"

#include <string.h>
#include <sys/stat.h>

#include "messages.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

/// All zeros if there is no such file.
static file_stamp stamp_of(const char *path) {
    struct stat file;
    if (!path || stat(path, &file) || !S_ISREG(file.st_mode)) return (file_stamp){0};
    return (file_stamp){(int64_t)file.st_ino, file.st_size, file.st_mtim.tv_sec,
                        file.st_mtim.tv_nsec};
}

static bool same(file_stamp a, file_stamp b) {
    return !memcmp(&a, &b, sizeof a);
}

file_watch watch_file(const char *path) {
    file_stamp stamp = stamp_of(path);
    return (file_watch){
        .path = stamp.size ? path : NULL, .loaded = stamp, .tried = stamp, .seen = stamp};
}

bool watch_saved(file_watch *watch) {
    if (!watch->path || clock_now() < watch->due) return false;
    watch->due = clock_now() + WATCH_INTERVAL;
    file_stamp before = watch->seen;
    watch->seen = stamp_of(watch->path);
    if (!watch->seen.size || !same(watch->seen, before) || same(watch->seen, watch->tried))
        return false;
    watch->tried = watch->seen;
    return true;
}

void watch_loaded(file_watch *watch) {
    watch->loaded = watch->tried;
}

bool watch_stale(const file_watch *watch) {
    return watch->path && !same(stamp_of(watch->path), watch->loaded);
}
