// What the files in this folder share. Each stands in for the code that needs one dependency, and
// cmake/Dependencies.cmake chooses among them.

#ifndef INGLE_WITHOUT_H
#define INGLE_WITHOUT_H

#include "formats/cursor.h"
#include "formats/export/kinds.h"

/// Says that `what` is not in this build, and which CMake options put it there.
static inline ingle_status left_out(ingle_report *report, const char *what, const char *options) {
    return ingle_fail(report, INGLE_UNAVAILABLE, "%s is left out of this build; turn on %s", what,
                      options);
}

/// Whether `text` holds `word`. Without a parser, that is how a file's format is recognised.
static inline bool mentions(cursor text, const char *word) {
    for (; text.left; skip_bytes(&text, 1))
        if (has_text(text, 0, word)) return true;
    return false;
}

#endif
