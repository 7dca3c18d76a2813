#include "file_set.h"

#include <ingle/formats/output.h>

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "system/files.h"

enum { MAX_DIGITS = 20, NAME_ROOM = 64 };

bool ingle_file_set_parse(file_set *set, const char *pattern) {
    for (const char *at = pattern + folder_length(pattern); (at = strchr(at, '%')); at++) {
        size_t length = strspn(at + 1, "0123456789");
        long digits = length ? strtol(at + 1, NULL, 10) : 0;
        // In "100%done.png" or "my%20dog.png" it is no number.
        if (at[1 + length] != 'd' || isalpha((unsigned char)at[2 + length]) || digits > MAX_DIGITS)
            continue;
        set->pattern = pattern;
        set->prefix_length = (int)(at - pattern);
        set->digits = (int)digits;
        set->suffix = at + length + 2;
        return true;
    }
    return false;
}

ingle_status ingle_file_set_open(file_set *set, ingle_report *report) {
    errno = ENAMETOOLONG;
    if (strlen(set->pattern) < PATH_SIZE - 2 * NAME_ROOM) {
        snprintf(set->folder, sizeof set->folder, "%.*s.ingle-XXXXXX", folder_length(set->pattern),
                 set->pattern);
        if (ingle_folder_make_unique(set->folder)) return INGLE_OK;
    }
    set->folder[0] = '\0';
    return ingle_write_failed(set->pattern, report);
}

void ingle_file_set_name(const file_set *set, int64_t number, char name[PATH_SIZE]) {
    snprintf(name, PATH_SIZE, "%.*s%0*lld%s", set->prefix_length, set->pattern, set->digits,
             (long long)number, set->suffix);
}

/// Where the "new" or the "old" file of a number waits.
static const char *staged(const file_set *set, const char *age, int64_t number,
                          char name[PATH_SIZE]) {
    snprintf(name, PATH_SIZE, "%.*s/%s%lld", PATH_SIZE - NAME_ROOM, set->folder, age,
             (long long)number);
    return name;
}

FILE *ingle_file_set_create(const file_set *set, int64_t number) {
    char name[PATH_SIZE];
    return ingle_file_open(staged(set, "new", number, name), OPEN_TO_WRITE);
}

/// Moves one file into place, and gives 0 or an errno value.
static int install(const file_set *set, int64_t number, const char *target) {
    char fresh[PATH_SIZE], old[PATH_SIZE];
    staged(set, "new", number, fresh);
    file_facts file;
    if (ingle_file_facts(target, &file)) {
        if (!file.regular) return file.folder ? EISDIR : EEXIST;
        if (!ingle_file_writable(target) ||
            !ingle_file_rename(target, staged(set, "old", number, old)))
            return errno;
        ingle_file_permit(fresh, file.permissions);
    }
    return ingle_file_rename(fresh, target) ? 0 : errno;
}

/// Undoes `install`, or the part of it that was done. False if an older file is left waiting.
static bool uninstall(const file_set *set, int64_t number, const char *target) {
    char name[PATH_SIZE];
    if (ingle_file_exists(staged(set, "old", number, name))) return ingle_file_rename(name, target);
    if (!ingle_file_exists(staged(set, "new", number, name))) ingle_file_remove(target);
    return true;
}

static bool target_of(const file_set *set, int64_t number, char target[PATH_SIZE]) {
    ingle_file_set_name(set, number, target);
    return ingle_follow_links(target);
}

ingle_status ingle_file_set_commit(file_set *set, ingle_report *report) {
    int error = 0;
    int64_t number = 0;
    for (; !error && number < set->count; number++) {
        char target[PATH_SIZE];
        error = target_of(set, number, target) ? install(set, number, target) : errno;
    }
    if (!error) return INGLE_OK;
    char name[PATH_SIZE];
    ingle_file_set_name(set, number - 1, name);
    errno = error;
    ingle_status status = ingle_write_failed(name, report);
    bool restored = true;
    while (number--) restored &= !target_of(set, number, name) || uninstall(set, number, name);
    if (restored) return status;
    status = ingle_fail(report, status, "%s: could not be put in place; older files are left in %s",
                        set->pattern, set->folder);
    set->folder[0] = '\0';
    return status;
}

void ingle_file_set_close(file_set *set) {
    if (!set->folder[0]) return;
    char name[PATH_SIZE];
    for (int64_t number = 0; number < set->count; number++)
        if (!ingle_file_remove(staged(set, "new", number, name)))
            ingle_file_remove(staged(set, "old", number, name));
    ingle_folder_remove(set->folder);
    set->folder[0] = '\0';
}
