// A build without zlib cannot compress a slice at a time. So it writes no sprite sheet, which is
// never held whole, and progress cannot cancel the compressing of a frame.

#include "formats/export/deflate.h"
#include "formats/export/exporter.h"
#include "without.h"

ingle_status ingle_deflate(struct libdeflate_compressor *compressor, const uint8_t *from,
                           size_t size, uint8_t *to, size_t *room, ingle_report *report) {
    *room = libdeflate_zlib_compress(compressor, from, size, to, *room);
    return INGLE_OK;
}

static ingle_status sheet_open(exporter *self, ingle_report *report) {
    return left_out(report, "writing a sprite sheet", "INGLE_WITH_ZLIB");
}

static ingle_status sheet_put(exporter *self, const ingle_frame *frame, ingle_report *report) {
    return sheet_open(self, report);
}

const export_ops ingle_sheet_ops = {.size = sizeof(exporter), .open = sheet_open, .put = sheet_put};
