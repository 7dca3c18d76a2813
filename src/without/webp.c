// A build without libwebp writes no WebP.

#include "formats/export/exporter.h"
#include "without.h"

static ingle_status webp_open(exporter *self, ingle_report *report) {
    return left_out(report, "writing WebP", "INGLE_WITH_WEBP");
}

static ingle_status webp_put(exporter *self, const ingle_frame *frame, ingle_report *report) {
    return webp_open(self, report);
}

const export_ops ingle_webp_ops = {.size = sizeof(exporter), .open = webp_open, .put = webp_put};
