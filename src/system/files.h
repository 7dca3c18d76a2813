// Files and folders, alike on every system. Names are UTF-8 and streams are binary.
//
// A function that fails gives false or null, and sets `errno`.

#ifndef INGLE_SYSTEM_FILES_H
#define INGLE_SYSTEM_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { PATH_SIZE = 4096 };

/// Names standard input to `ingle_file_open` and `ingle_file_facts`.
#define STANDARD_INPUT_PATH "/dev/stdin"

/// The characters that end a folder's name. A slash is always one.
extern const char ingle_separators[];

/// The length of the "/", "C:\" or "\\server\share\" that starts `path`; 0 if it is relative.
int ingle_root_length(const char *path);

/// The length of all that comes before the last part of `path`.
static inline int folder_length(const char *path) {
    int root = ingle_root_length(path), length = (int)strlen(path);
    while (length > root && !strchr(ingle_separators, path[length - 1])) length--;
    return length;
}

/// The last part of `path`.
static inline const char *base_name(const char *path) {
    return path + folder_length(path);
}

/// Whether the system takes two names, cut to `most` bytes, for the same one.
bool ingle_names_match(const char *first, const char *second, size_t most);

/// Replaces `path` while it names a symbolic link. Unlike `realpath`, it reaches a file that is
/// yet to be made.
bool ingle_follow_links(char path[PATH_SIZE]);

typedef struct {
    bool regular, folder;  ///< A pipe or a device is neither.
    int64_t size;
    uint64_t device, number;  ///< Together they tell one file from all others.
    uint64_t written;         ///< Changes when the file is written to.
    unsigned permissions;
} file_facts;

/// Links are followed. On failure `facts` is all zeros.
bool ingle_file_facts(const char *path, file_facts *facts);
bool ingle_stream_facts(FILE *stream, file_facts *facts);

/// Whether both paths lead to one file or folder, which `facts` then describes.
static inline bool lead_to_one(const char *first, const char *second, file_facts *facts) {
    file_facts other;
    return ingle_file_facts(first, facts) && ingle_file_facts(second, &other) &&
           facts->device == other.device && facts->number == other.number;
}

/// Whether anything at all is at `path`.
bool ingle_file_exists(const char *path);

bool ingle_file_writable(const char *path);

typedef enum {
    OPEN_TO_READ,
    OPEN_TO_WRITE,   ///< Makes the file, or empties it.
    OPEN_TO_UPDATE,  ///< Reads and writes a file that is there.
    OPEN_NEW,        ///< Reads and writes a new file, or fails with EEXIST.
} open_mode;

/// No program that is started inherits the stream, and others may still use or rename the file.
FILE *ingle_file_open(const char *path, open_mode mode);

/// A second stream on standard input, which may be closed.
FILE *ingle_standard_input_open(void);

/// A file to write and read, which is gone once it is closed.
FILE *ingle_temporary_open(void);

/// The first `size` bytes, at least one, of a flushed file. They last as long as the program.
const void *ingle_stream_map(FILE *stream, size_t size);

/// Waits until a flushed file is on the disk, if its file system can tell.
bool ingle_stream_sync(FILE *stream);

/// `errno` after a failed write to a stream, which is EPIPE if its reader has gone.
int ingle_write_errno(void);

/// Gives a file the `permissions` from another's facts, where the system has such things.
void ingle_file_permit(const char *path, unsigned permissions);

/// Replaces any file at `to`, even one that is open.
bool ingle_file_rename(const char *from, const char *to);

bool ingle_file_remove(const char *path);

bool ingle_folder_make(const char *path);

/// Makes a new folder, whose name it gets by changing the "XXXXXX" that ends `path`.
bool ingle_folder_make_unique(char *path);

/// Removes a folder that is empty.
bool ingle_folder_remove(const char *path);

/// Calls `visit` with each name in a folder, in no particular order.
bool ingle_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user);

#endif
