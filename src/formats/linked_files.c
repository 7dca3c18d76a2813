#include "formats/linked_files.h"

#include <stdlib.h>
#include <string.h>

#include "formats/slurp.h"
#include "system/files.h"

char *ingle_linked_path(const char *from, const char *name) {
    size_t folder = ingle_root_length(name) ? 0 : (size_t)folder_length(from);
    if (!folder && !strcmp(name, "-")) name = "./-";  // A file cannot ask for standard input.
    size_t size = strlen(name) + 1;
    char *path = malloc(folder + size);
    if (!path) return NULL;
    memcpy(path, from, folder);
    memcpy(path + folder, name, size);
    return path;
}

ingle_status ingle_linked_check(const linked_file *file, ingle_report *report) {
    file_facts found;
    if (file->fetch || !ingle_file_facts(file->path, &found) || found.regular) return INGLE_OK;
    return ingle_fail(report, INGLE_IO, "%s: not a file", file->path);
}

ingle_status ingle_linked_read(linked_file *file, size_t limit, ingle_report *report) {
    if (file->data) return INGLE_OK;
    if (!file->fetch) {
        ingle_status status = ingle_slurp(file->path, limit, &file->owned, &file->size, report);
        file->data = file->owned;
        return status;
    }
    ingle_named_report named;
    ingle_report *inner = ingle_named_report_begin(&named, file->path, report);
    ingle_status status = file->fetch(file->user, file->path, &file->data, &file->size, inner);
    if (!status && !file->data) status = ingle_fail(inner, INGLE_TRUNCATED, "the file is empty");
    return ingle_named_report_end(&named, status);
}

cursor ingle_text_start(cursor text) {
    if (has_text(text, 0, "\xef\xbb\xbf")) skip_bytes(&text, 3);
    while (text.left && *text.at && strchr(" \t\r\n", *text.at)) skip_bytes(&text, 1);
    return text;
}
