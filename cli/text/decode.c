#include <ingle/formats.h>

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "text.h"

ingle_status text_decode(const char *bytes, size_t size, const char *encoding, char **text,
                         size_t *length, ingle_report *report) {
    *text = NULL;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return ingle_fail(report, INGLE_INVALID,
                          "--encoding '%.100s' is not known; 'iconv -l' lists the names", encoding);
    size_t room = 4 * size;
    char *in = (char *)bytes, *out = *text = malloc(room + 1);
    bool whole = out && iconv(converter, &in, &size, &out, &room) != (size_t)-1;
    iconv_close(converter);
    if (!out) return ingle_no_memory(report);
    *out = 0;
    *length = (size_t)(out - *text);
    return whole ? INGLE_OK : INGLE_CORRUPT;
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
