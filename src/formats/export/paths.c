#include "paths.h"

#include <errno.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

bool ingle_follow_links(char path[PATH_SIZE]) {
    for (int i = 0; i < MAX_LINKS; i++) {
        char link[PATH_SIZE];
        ssize_t length = readlink(path, link, sizeof link);
        if (length <= 0) return true;
        int kept = link[0] == '/' ? 0 : folder_length(path);
        errno = ENAMETOOLONG;
        if (kept + length >= PATH_SIZE) return false;
        memcpy(path + kept, link, (size_t)length);
        path[kept + length] = '\0';
    }
    errno = ELOOP;
    return false;
}
