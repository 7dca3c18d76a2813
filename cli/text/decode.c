// Bringing users' text to UTF-8.

#include <ingle/formats.h>

#include <stdlib.h>
#include <string.h>

#include "system/command.h"
#include "text.h"

ingle_status text_decode(const char *bytes, size_t size, const char *encoding, char **text,
                         size_t *length, ingle_report *report) {
    *text = malloc(4 * size + 1);
    ingle_status status =
        *text ? ingle_text_decode(bytes, size, encoding, *text, length) : INGLE_NO_MEMORY;
    if (!status || status == INGLE_CORRUPT) {
        (*text)[*length] = 0;
        return status;
    }
    free(*text);
    *text = NULL;
    if (status == INGLE_NO_MEMORY) return ingle_no_memory(report);
    return ingle_fail(report, status, "--encoding '%.100s' is not known; %s", encoding,
                      ingle_encodings_hint);
}

ingle_status text_check(const char *text, ingle_report *report) {
    size_t length = strlen(text);
    if (length > INGLE_MAX_CUE_BYTES)
        return ingle_fail(report, INGLE_INVALID, "--text is over the limit of %d bytes; shorten it",
                          INGLE_MAX_CUE_BYTES);
    char *copy;
    ingle_status status = text_decode(text, length, "UTF-8", &copy, &length, report);
    free(copy);
    if (status != INGLE_CORRUPT) return status;
    return ingle_fail(report, INGLE_INVALID, "--text is not UTF-8 at byte %zu; convert it first",
                      length + 1);
}
