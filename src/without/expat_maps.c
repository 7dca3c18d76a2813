// A build with jansson and without expat reads maps in JSON only.

#include "formats/tiled/loader.h"
#include "without.h"

ingle_status ingle_tiled_parse_xml(const char *text, size_t size, int64_t *values, json_t **root,
                                   ingle_report *report) {
    *root = NULL;
    return left_out(report, "reading Tiled's XML", "INGLE_WITH_EXPAT");
}

bool ingle_tiled_xml_is_map(const char *text, size_t size) {
    return mentions((cursor){.at = (const uint8_t *)text, .left = size}, "<map ");
}
