// Numbered files that appear all together or not at all.
//
// They are written into a hidden folder beside their place. A commit moves each older file into
// that folder and the new one out, and undoes all of it if one move fails.

#ifndef INGLE_EXPORT_FILE_SET_H
#define INGLE_EXPORT_FILE_SET_H

#include <ingle/ingle.h>

#include <stdio.h>

#include "system/files.h"

typedef struct {
    const char *pattern;
    int prefix_length, digits;
    const char *suffix;
    char folder[PATH_SIZE];  ///< Empty if there is none.
    int64_t count;           ///< The files numbered below this may exist.
} file_set;

/// Whether the last part of `pattern` holds %d or %Nd, with no letter next. If so, `set` borrows
/// it.
bool ingle_file_set_parse(file_set *set, const char *pattern);

ingle_status ingle_file_set_open(file_set *set, ingle_report *report);

/// The name that file `number` is to have.
void ingle_file_set_name(const file_set *set, int64_t number, char name[PATH_SIZE]);

/// Creates file `number`, which is below the set's `count`; or gives null and sets errno.
/// Several threads may do this at once.
FILE *ingle_file_set_create(const file_set *set, int64_t number);

ingle_status ingle_file_set_commit(file_set *set, ingle_report *report);

/// Removes the hidden folder, and all that is still in it.
void ingle_file_set_close(file_set *set);

#endif
