// Putting an engine's files on the disk.

#include <ingle/formats/engine.h>

#include <errno.h>
#include <string.h>

#include "core/numbers.h"
#include "system/files.h"

/// Makes each missing folder of `path`, which ends in a slash, and marks in `made` where the name
/// of each ends.
static bool make_folders(char *path, bool *made) {
    char *start = path + max_int(ingle_root_length(path), 1);
    for (char *end = start; (end = strpbrk(end, ingle_separators)); end++) {
        char separator = *end;
        *end = '\0';
        bool exists = ingle_file_exists(path);
        made[end - path] = !exists && ingle_folder_make(path);
        *end = separator;
        if (!exists && !made[end - path] && errno != EEXIST) return false;
    }
    return true;
}

static void remove_folders(char *path, const bool *made) {
    for (size_t end = strlen(path); end--;) {
        path[end] = '\0';
        if (made[end]) ingle_folder_remove(path);
    }
}

/// Writes all of `file`, so that only its renaming is left to do.
static ingle_status stage(const char *folder, const ingle_engine_file *file, ingle_output *output,
                          ingle_report *report) {
    char path[PATH_SIZE];
    errno = ENAMETOOLONG;
    if (snprintf(path, sizeof path, "%s%s", folder, file->name) >= PATH_SIZE)
        return ingle_write_failed(folder, report);
    ingle_status status = ingle_output_open(path, output, report);
    if (status) return status;
    size_t size = file->content.size;
    bool written =
        fwrite(file->content.bytes, 1, size, output->stream) == size && !fflush(output->stream);
    return written ? INGLE_OK : ingle_write_failed(path, report);
}

ingle_status ingle_engine_save(const char *folder, const ingle_engine_files *files,
                               ingle_report *report) {
    if (!*folder) return ingle_fail(report, INGLE_INVALID, "the folder has no name");
    char path[PATH_SIZE];
    bool made[PATH_SIZE] = {0};
    errno = ENAMETOOLONG;
    bool ready =
        snprintf(path, sizeof path, "%s%s", folder, *base_name(folder) ? "/" : "") < PATH_SIZE &&
        make_folders(path, made);
    ingle_status status = ready ? INGLE_OK : ingle_write_failed(folder, report);
    ingle_output outputs[COUNT_OF(files->items)] = {0};
    for (int i = 0; !status && i < files->count; i++)
        status = stage(path, &files->items[i], &outputs[i], report);
    if (!status) status = ingle_progress(report, "writing", files->count, files->count);
    for (int i = 0; i < files->count; i++) {
        if (!status) status = ingle_output_commit(&outputs[i], report);
        ingle_output_discard(&outputs[i]);
    }
    if (status) remove_folders(path, made);
    return status;
}
