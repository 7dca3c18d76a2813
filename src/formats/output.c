#include <ingle/formats/output.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "system/files.h"
#include "system/process.h"

ingle_status ingle_write_failed(const char *name, ingle_report *report) {
    int cause = errno ? ingle_write_errno() : EIO;
    if (cause == ENOMEM) return ingle_no_memory(report);
    if (cause == ECANCELED) return ingle_fail(report, INGLE_CANCELLED, "stopped");
    const char *advice = cause == ENOSPC   ? "; free some space or write elsewhere"
                         : cause == ENOENT ? "; make its folder first"
                                           : "";
    return ingle_fail(report, cause == EPIPE ? INGLE_CLOSED : INGLE_IO, "%s: cannot write: %s%s",
                      name, strerror(cause), advice);
}

bool ingle_path_ends_in(const char *path, const char *endings) {
    size_t path_length = strlen(path);
    while (*endings) {
        size_t length = strcspn(endings, " ");
        if (length <= path_length && !strncasecmp(path + path_length - length, endings, length))
            return true;
        endings += length + (endings[length] == ' ');
    }
    return false;
}

/// Creates a new file beside the target. Unlike mkstemp, this leaves its mode to the umask.
static FILE *create_temporary(ingle_output *output, const file_facts *old) {
    int folder = folder_length(output->target);
    size_t size = (size_t)folder + 48;
    char *name = malloc(size);
    if (!name) return NULL;
    FILE *stream;
    int attempt = 0;
    do {
        snprintf(name, size, "%.*s.ingle-%ld-%d", folder, output->target, ingle_process_number(),
                 attempt++);
        stream = ingle_file_open(name, OPEN_NEW);
    } while (!stream && errno == EEXIST);
    if (!stream) {
        free(name);
        return NULL;
    }
    output->temporary = name;
    if (old) ingle_file_permit(name, old->permissions);
    return stream;
}

static FILE *open_stream(ingle_output *output) {
    file_facts old;
    bool exists = ingle_file_facts(output->path, &old);
    if (exists && !old.regular) {
        FILE *stream = ingle_file_open(output->path, OPEN_TO_WRITE);
        // With nothing held back, discarding never waits for a reader that has stalled.
        if (stream) setvbuf(stream, NULL, _IONBF, 0);
        return stream;
    }
    // A rename would replace even a file that its owner has write-protected.
    if (exists && !ingle_file_writable(output->path)) return NULL;
    char target[PATH_SIZE];
    errno = ENAMETOOLONG;
    if (snprintf(target, sizeof target, "%s", output->path) >= PATH_SIZE ||
        !ingle_follow_links(target))
        return NULL;
    output->target = strdup(target);
    return output->target ? create_temporary(output, exists ? &old : NULL) : NULL;
}

ingle_status ingle_output_open(const char *path, ingle_output *output, ingle_report *report) {
    *output = (ingle_output){.path = strdup(path)};
    if (output->path) output->stream = open_stream(output);
    if (output->stream) return INGLE_OK;
    ingle_status status = ingle_write_failed(path, report);
    ingle_output_discard(output);
    return status;
}

ingle_status ingle_output_commit(ingle_output *output, ingle_report *report) {
    bool written = !fflush(output->stream) && !ferror(output->stream);
    // Only a file that replaces another must reach the disk first: a crash could lose both.
    if (written && output->target && ingle_file_exists(output->target))
        written = ingle_stream_sync(output->stream);
    if (written) {
        written = !fclose(output->stream);
        output->stream = NULL;
    }
    if (written && output->target) written = ingle_file_rename(output->temporary, output->target);
    ingle_status status = written ? INGLE_OK : ingle_write_failed(output->path, report);
    if (written) {
        free(output->temporary);
        output->temporary = NULL;
    }
    ingle_output_discard(output);
    return status;
}

void ingle_output_discard(ingle_output *output) {
    if (output->stream) fclose(output->stream);
    if (output->temporary) ingle_file_remove(output->temporary);
    free(output->path);
    free(output->target);
    free(output->temporary);
    *output = (ingle_output){0};
}
