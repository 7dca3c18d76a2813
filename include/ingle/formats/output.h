// Files that appear whole or not at all.

#ifndef INGLE_FORMATS_OUTPUT_H
#define INGLE_FORMATS_OUTPUT_H

#include <ingle/ingle.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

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
