#include "watch.h"

#include "messages.h"
#include "system/files.h"

#define WATCH_INTERVAL (INGLE_SECOND / 10)

static files_stamp stamp_of(const char *const *paths) {
    files_stamp stamp = 0;
    for (int i = 0; paths && paths[i]; i++) {
        file_facts file;
        if (!ingle_file_facts(paths[i], &file) || !file.regular) file = (file_facts){0};
        if (!i && !file.size) return 0;
        uint64_t facts[] = {file.number, (uint64_t)file.size, file.written};
        for (int fact = 0; fact < 3; fact++)
            stamp = (stamp + facts[fact]) * UINT64_C(0x9e3779b97f4a7c15);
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
