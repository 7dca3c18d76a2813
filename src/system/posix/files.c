#include "system/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { MAX_LINKS = 40 };

const char ingle_separators[] = "/";

int ingle_root_length(const char *path) {
    return *path == '/';
}

bool ingle_names_match(const char *first, const char *second, size_t most) {
    return !strncmp(first, second, most);
}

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

static file_facts facts_of(const struct stat *file) {
    return (file_facts){.regular = S_ISREG(file->st_mode),
                        .folder = S_ISDIR(file->st_mode),
                        .size = file->st_size,
                        .device = (uint64_t)file->st_dev,
                        .number = file->st_ino,
                        .written = (uint64_t)file->st_mtim.tv_sec * 1000000000 +
                                   (uint64_t)file->st_mtim.tv_nsec,
                        .permissions = file->st_mode & 0777};
}

bool ingle_file_facts(const char *path, file_facts *facts) {
    struct stat file;
    bool found = !stat(path, &file);
    *facts = found ? facts_of(&file) : (file_facts){0};
    return found;
}

bool ingle_stream_facts(FILE *stream, file_facts *facts) {
    struct stat file;
    bool found = !fstat(fileno(stream), &file);
    *facts = found ? facts_of(&file) : (file_facts){0};
    return found;
}

bool ingle_file_exists(const char *path) {
    return !access(path, F_OK);
}

bool ingle_file_writable(const char *path) {
    return !access(path, W_OK);
}

FILE *ingle_file_open(const char *path, open_mode mode) {
    static const char *const letters[] = {[OPEN_TO_READ] = "rbe",
                                          [OPEN_TO_WRITE] = "wbe",
                                          [OPEN_TO_UPDATE] = "r+be",
                                          [OPEN_NEW] = "w+bxe"};
    return fopen(path, letters[mode]);
}

FILE *ingle_standard_input_open(void) {
    int copy = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    FILE *stream = copy < 0 ? NULL : fdopen(copy, "rb");
    if (!stream && copy >= 0) close(copy);
    return stream;
}

FILE *ingle_temporary_open(void) {
    return tmpfile();
}

const void *ingle_stream_map(FILE *stream, size_t size) {
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(stream), 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

bool ingle_stream_sync(FILE *stream) {
    return !fsync(fileno(stream)) || errno == EINVAL;
}

int ingle_write_errno(void) {
    return errno;
}

void ingle_file_permit(const char *path, unsigned permissions) {
    chmod(path, (mode_t)permissions);
}

bool ingle_file_rename(const char *from, const char *to) {
    return !rename(from, to);
}

bool ingle_file_remove(const char *path) {
    return !unlink(path);
}

bool ingle_folder_make(const char *path) {
    return !mkdir(path, 0777);
}

bool ingle_folder_make_unique(char *path) {
    return mkdtemp(path);
}

bool ingle_folder_remove(const char *path) {
    return !rmdir(path);
}

bool ingle_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    if (!folder) return false;
    for (const struct dirent *file; (file = readdir(folder));) visit(user, file->d_name);
    closedir(folder);
    return true;
}
