// A build without libpng recognises a PNG, but neither reads nor writes a still one.

#include "formats/picture/registry.h"
#include "without.h"

static const char options[] = "INGLE_WITH_PNG and INGLE_WITH_ZLIB";

bool ingle_is_png(cursor head) {
    return has_text(head, 0, "\x89PNG");
}

ingle_status ingle_png_read(reader *in) {
    return left_out(in->report, "reading PNG", options);
}

static ingle_status write_png(byte_writer *out, const ingle_picture *picture,
                              ingle_report *report) {
    return left_out(report, "writing PNG", options);
}

const export_ops ingle_png_ops = {.write_picture = write_png};
