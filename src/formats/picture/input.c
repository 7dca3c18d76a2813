#include "formats/picture/input.h"

#include <errno.h>
#include <ingle/formats/files.h>
#include <stdlib.h>

#include "core/numbers.h"
#include "formats/slurp.h"
#include "system/files.h"

enum { READ_AHEAD = 1 << 16 };

static ingle_status read_failed(ingle_report *report) {
    if (errno == ENOMEM) return ingle_no_memory(report);
    return ingle_fail(report, INGLE_IO, "cannot read: %s", strerror(errno));
}

static ingle_status spool_failed(ingle_report *report) {
    if (errno == ENOMEM) return ingle_no_memory(report);
    return ingle_fail(report, INGLE_IO, "cannot copy the pipe to a temporary file: %s",
                      strerror(errno));
}

/// Copies from the pipe until it ends or the copy has `wanted` bytes.
static ingle_status spool(input *file, int64_t wanted, ingle_report *report) {
    if (fseeko(file->stream, 0, SEEK_END)) return spool_failed(report);
    while (file->size < wanted && !feof(file->pipe)) {
        uint8_t block[INGLE_RECOGNIZE_BYTES];
        size_t count = fread(block, 1, sizeof block, file->pipe);
        if (ferror(file->pipe)) return read_failed(report);
        if (fwrite(block, 1, count, file->stream) < count) return spool_failed(report);
        file->size += (int64_t)count;
        ingle_status status = ingle_progress(report, "reading", file->size, 0);
        if (status) return status;
    }
    return fflush(file->stream) ? spool_failed(report) : INGLE_OK;
}

ingle_status ingle_input_open(input *file, const char *path, ingle_report *report) {
    *file = (input){.stream = ingle_open_input(path)};
    file_facts facts;
    if (!file->stream || !ingle_stream_facts(file->stream, &facts)) return read_failed(report);
    // Standard input may be a file of which some has been read already.
    if (facts.regular && !ftello(file->stream)) {
        file->size = facts.size;
        return INGLE_OK;
    }
    file->pipe = file->stream;
    file->stream = ingle_temporary_open();
    return file->stream ? spool(file, INGLE_RECOGNIZE_BYTES, report) : spool_failed(report);
}

ingle_status ingle_input_drain(input *file, ingle_report *report) {
    if (!file->pipe) return INGLE_OK;
    ingle_status status = spool(file, INGLE_MAX_BYTES + 1, report);
    if (status || file->size <= INGLE_MAX_BYTES) return status;
    return ingle_fail(report, INGLE_TOO_LARGE,
                      "over the limit of 1 GiB from a pipe; save it as a file first");
}

static ingle_status move_window(input *file, int64_t offset, size_t count, ingle_report *report) {
    file->window_size = 0;
    if (count > file->window_room) {
        free(file->window);
        file->window = malloc(count);
        file->window_room = file->window ? count : 0;
        if (!file->window) return ingle_no_memory(report);
    }
    if (fseeko(file->stream, offset, SEEK_SET)) return read_failed(report);
    file->window_start = offset;
    file->window_size = fread(file->window, 1, count, file->stream);
    return ferror(file->stream) ? read_failed(report) : INGLE_OK;
}

ingle_status ingle_input_view(input *file, int64_t offset, int64_t count, cursor *view,
                              ingle_report *report) {
    *view = (cursor){.at = (const uint8_t *)""};
    count = min_i64(count, file->size - offset);
    if (count <= 0) return INGLE_OK;
    if (count > INGLE_MAX_BYTES)
        return ingle_fail(report, INGLE_TOO_LARGE, "over the limit of 1 GiB for one picture");
    if (file->memory) {
        *view = (cursor){.at = file->memory + offset, .left = (size_t)count};
        return INGLE_OK;
    }
    if (offset < file->window_start ||
        offset + count > file->window_start + (int64_t)file->window_size) {
        ingle_status status = move_window(file, offset, (size_t)max_i64(count, READ_AHEAD), report);
        if (status) return status;
    }
    int64_t skipped = offset - file->window_start;
    *view = (cursor){.at = file->window + skipped,
                     .left = (size_t)min_i64(count, (int64_t)file->window_size - skipped)};
    return INGLE_OK;
}

void ingle_input_close(input *file) {
    if (file->stream) fclose(file->stream);
    if (file->pipe) fclose(file->pipe);
    free(file->window);
    *file = (input){0};
}
