#include "inputs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "system/files.h"

typedef struct noted_path {
    struct noted_path *next;
    char path[];
} noted_path;

static noted_path *noted;
static bool note_lost;  ///< There was no memory for a note, so no output can be proved safe.

static bool is_noted(const char *path) {
    for (const noted_path *each = noted; each; each = each->next)
        if (!strcmp(each->path, path)) return true;
    return false;
}

static void add_note(const char *path) {
    noted_path *added = malloc(sizeof *added + strlen(path) + 1);
    note_lost |= !added;
    if (!added) return;
    memcpy(added->path, path, strlen(path) + 1);
    added->next = noted;
    noted = added;
}

void input_note(const char *path) {
    if (path && !is_noted(path)) add_note(path);
}

void inputs_forget(void) {
    for (noted_path *next; noted; noted = next) {
        next = noted->next;
        free(noted);
    }
    note_lost = false;
}

/// Notes each of the files that `pattern` stands for.
static ingle_status note_numbered(const char *pattern, ingle_report *report) {
    int first, count;
    ingle_status status = ingle_numbered_find(pattern, &first, &count, report);
    if (status || is_noted(pattern)) return status;
    add_note(pattern);
    char path[PATH_SIZE];
    for (int number = first + count - 1; number >= first; number--)
        if (ingle_numbered_path(pattern, number, path, sizeof path)) add_note(path);
    return INGLE_OK;
}

bool same_file(const char *first, const char *second) {
    file_facts file;
    return lead_to_one(first, second, &file) && file.regular;
}

/// Whether `input` is one of the files that `output` stands for, if that holds a frame number.
static bool in_series(const char *output, const char *input) {
    const char *name = base_name(output), *mark = strrchr(name, '%');
    const char *letter = mark ? mark + 1 + strspn(mark + 1, "0123456789") : "";
    if (*letter != 'd') return false;
    size_t before = (size_t)(mark - name);
    if (strlen(base_name(input)) < before || !ingle_names_match(name, base_name(input), before))
        return false;
    char member[PATH_SIZE];
    snprintf(member, sizeof member, "%.*s%0*lld%s", (int)(mark - output), output,
             (int)strtol(mark + 1, NULL, 10) % 100, strtoll(base_name(input) + before, NULL, 10),
             letter + 1);
    return same_file(member, input);
}

ingle_status inputs_spared_by(const char *output, ingle_report *report) {
    if (note_lost) return ingle_no_memory(report);
    for (const noted_path *each = noted; each; each = each->next)
        if (same_file(output, each->path) || in_series(output, each->path))
            return ingle_fail(report, INGLE_INVALID,
                              "%s is being read, and would be lost; give -o another name",
                              each->path);
    return INGLE_OK;
}

/// A pipe can be read only once, so it goes to a temporary file, which is then mapped.
/// Only a picture can be long: anything else is cut off, for its reader to refuse.
static ingle_status spool(FILE *pipe, char head[INGLE_RECOGNIZE_BYTES], size_t size,
                          input_file *file) {
    enum { LONGEST_OTHER = 32 << 20 };
    ingle_open_desc *desc = &file->desc;
    FILE *copy = ingle_temporary_open();
    for (; copy && size && !ferror(copy); size = fread(head, 1, INGLE_RECOGNIZE_BYTES, pipe)) {
        desc->size += fwrite(head, 1, size, copy);
        if (file->kind != FILE_PICTURE && desc->size > LONGEST_OTHER) break;
    }
    bool copied = copy && !ferror(pipe) && !fflush(copy) && !ferror(copy);
    desc->data = !copied ? NULL : desc->size ? ingle_stream_map(copy, desc->size) : "";
    int error = errno;
    if (copy) fclose(copy);
    if (desc->data) return INGLE_OK;
    return ingle_fail(desc->report, INGLE_IO, "%s: cannot read: %s", desc->path, strerror(error));
}

ingle_status input_open(const char *path, input_file *file, ingle_report *report) {
    bool standard = !strcmp(path, "-");
    *file = (input_file){.desc = {.path = standard ? "standard input" : path,
                                  .reduce = ingle_default_reducer,
                                  .accepts = INGLE_ANY_FORM,
                                  .report = report}};
    FILE *stream = standard ? stdin : ingle_file_open(path, OPEN_TO_READ);
    file->numbered =
        !stream && errno == ENOENT && ingle_numbered_path(path, 0, (char[PATH_SIZE]){0}, PATH_SIZE);
    if (file->numbered) return note_numbered(path, report);
    input_note(standard ? STANDARD_INPUT_PATH : path);
    if (!stream) {
        // NAME:3 chooses among the palettes in a file.
        const char *colon = strrchr(path, ':');
        if (colon && colon[1] && !colon[1 + strspn(colon + 1, "0123456789")])
            file->kind = FILE_OTHER;
        return INGLE_OK;
    }
    char head[INGLE_RECOGNIZE_BYTES];
    size_t size = fread(head, 1, sizeof head, stream);
    bool picture = !size || ingle_recognize(head, size);
    file->video = !picture && ingle_recognize_video(head, size);
    if (ingle_map_recognize(head, size))
        file->kind = FILE_MAP;
    else if (!picture && !file->video)
        file->kind = FILE_OTHER;
    file_facts about;
    bool rereadable =
        !standard && ingle_stream_facts(stream, &about) && (about.regular || about.folder);
    ingle_status status = INGLE_OK;
    if (!rereadable && file->kind == FILE_MAP)
        status = ingle_fail(report, INGLE_UNSUPPORTED,
                            "%s: a map's tilesets are found from its folder, so give its path",
                            file->desc.path);
    else if (!rereadable)
        status = spool(stream, head, size, file);
    if (!standard) fclose(stream);
    return status;
}

ingle_status input_reel(const input_file *file, ingle_reel **reel) {
    if (file->numbered) return ingle_open_numbered(&file->desc, (ingle_rate){0}, reel);
    return (file->video ? ingle_open_video : ingle_open)(&file->desc, reel);
}

ingle_status input_picture(const char *path, ingle_reducer *reduce, ingle_picture *picture,
                           ingle_report *report) {
    *picture = (ingle_picture){0};
    input_file file;
    ingle_reel *reel = NULL;
    ingle_status status = input_open(path, &file, report);
    file.desc.reduce = reduce;
    file.desc.accepts = INGLE_ONE_PALETTE;
    if (!status) status = input_reel(&file, &reel);
    if (!status) status = ingle_picture_copy(&reel->picture, picture, report);
    ingle_reel_destroy(reel);
    return status;
}
