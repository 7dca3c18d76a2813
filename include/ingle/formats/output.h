// Where written bytes go: to memory, to your own functions, or to a file that appears whole or not
// at all.

#ifndef INGLE_FORMATS_OUTPUT_H
#define INGLE_FORMATS_OUTPUT_H

#include <ingle/ingle.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Takes the bytes of one file. Each function gives 0, or an `errno` value that ends the writing.
/// They are called on the thread that called the library.
typedef struct {
    /// Takes all `size` bytes, at the current place, and moves past them.
    int (*write)(void *user, const void *bytes, size_t size);
    /// Optional: moves by `distance`, within what has been written. Without it, a format whose
    /// header is known last keeps its frames in memory until then.
    int (*seek)(void *user, int64_t distance);
    void *user;
} ingle_writer;

/// Memory that grows as it is written. Zeroed, it is empty.
typedef struct {
    uint8_t *bytes;
    size_t size;
    size_t room, position;  ///< The writer's own.
} ingle_buffer;

/// A writer that adds to `buffer`, which must outlast it.
INGLE_API ingle_writer ingle_buffer_writer(ingle_buffer *buffer);

/// Frees the bytes of `buffer`, and zeroes it.
INGLE_API void ingle_buffer_free(ingle_buffer *buffer);

/// A writer to `stream`, which must be able to seek and must not be in append mode.
INGLE_API ingle_writer ingle_file_writer(FILE *stream);

/// A file on its way to `path`. It is written under another name in the same folder and renamed
/// when it is complete, so that a failure leaves an older file untouched.
///
/// A symbolic link is followed and the old file's permissions are kept. A device or a pipe cannot
/// be replaced, and is written directly.
typedef struct {
    FILE *stream;
    char *path;       ///< As the caller named it.
    char *target;     ///< What a commit replaces; null if the stream is the thing itself.
    char *temporary;  ///< Where the bytes are until then; null likewise.
} ingle_output;

/// On failure `output` is all zeros.
INGLE_API ingle_status ingle_output_open(const char *path, ingle_output *output,
                                         ingle_report *report);

/// Puts the file in place if every write to it succeeded. Either way `output` is closed and zeroed.
INGLE_API ingle_status ingle_output_commit(ingle_output *output, ingle_report *report);

/// Throws the file away and zeroes `output`. Does nothing to one that is already zeroed.
INGLE_API void ingle_output_discard(ingle_output *output);

/// Explains `errno` after a failed write to `name`. Gives INGLE_CLOSED or INGLE_IO.
INGLE_API ingle_status ingle_write_failed(const char *name, ingle_report *report);

/// Whether `path` ends in one of `endings`, a list such as ".iff .ilbm", in either letter case.
INGLE_API bool ingle_path_ends_in(const char *path, const char *endings);

#ifdef __cplusplus
}
#endif

#endif
