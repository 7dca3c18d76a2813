#include "watch.h"

#include <sys/stat.h>

#include "messages.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

#define WATCH_INTERVAL (INGLE_SECOND / 10)

static files_stamp stamp_of(const char *const *paths) {
    files_stamp stamp = 0;
    for (int i = 0; paths && paths[i]; i++) {
        struct stat file;
        if (stat(paths[i], &file) || !S_ISREG(file.st_mode)) file = (struct stat){0};
        if (!i && !file.st_size) return 0;
        int64_t facts[] = {(int64_t)file.st_ino, file.st_size, file.st_mtim.tv_sec,
                           file.st_mtim.tv_nsec};
        for (int fact = 0; fact < 4; fact++)
            stamp = (stamp + (uint64_t)facts[fact]) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return stamp;
}

file_watch watch_files(const char *const *paths) {
    files_stamp stamp = stamp_of(paths);
    return (file_watch){
        .paths = stamp ? paths : NULL, .loaded = stamp, .tried = stamp, .seen = stamp};
}

bool watch_saved(file_watch *watch) {
    if (!watch->paths || clock_now() < watch->due) return false;
    watch->due = clock_now() + WATCH_INTERVAL;
    files_stamp before = watch->seen;
    watch->seen = stamp_of(watch->paths);
    if (!watch->seen || watch->seen != before || watch->seen == watch->tried) return false;
    watch->tried = watch->seen;
    return true;
}

void watch_loaded(file_watch *watch) {
    watch->loaded = watch->tried;
}

bool watch_stale(const file_watch *watch) {
    return watch->paths && stamp_of(watch->paths) != watch->loaded;
}
