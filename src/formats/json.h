// Parsing JSON with Jansson. This is all in a header so that a build without Jansson never sees it.

#ifndef INGLE_JSON_H
#define INGLE_JSON_H

#include <ingle/core/status.h>
#include <jansson.h>

#include "formats/cursor.h"

/// Makes `*root`, for `json_decref`. The caller must limit `text`: Jansson has no limit of its own,
/// and a tree may take a hundred times the room of its text.
static inline ingle_status parse_json(cursor text, json_t **root, ingle_report *report) {
    // Blank lines are left in, so that messages count lines as an editor does.
    if (has_text(text, 0, "\xef\xbb\xbf")) skip_bytes(&text, 3);
    json_error_t error;
    *root = json_loadb((const char *)text.at, text.left, 0, &error);
    if (*root) return INGLE_OK;
    // Jansson leaves most failures to allocate unexplained.
    if (!*error.text || json_error_code(&error) == json_error_out_of_memory)
        return ingle_no_memory(report);
    bool cut = json_error_code(&error) == json_error_premature_end_of_input;
    return ingle_fail(report, cut ? INGLE_TRUNCATED : INGLE_CORRUPT, "line %d: bad JSON: %s",
                      error.line, error.text);
}

#endif
