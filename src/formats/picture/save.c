// Saving a still picture: all that is the same for every format.

#include <ingle/formats/output.h>

#include "formats/picture/named_report.h"
#include "formats/picture/registry.h"

ingle_status ingle_save(const char *path, const ingle_picture *picture, ingle_report *report) {
    if (!path || !ingle_surface_valid(picture->surface) ||
        ingle_rect_empty(ingle_surface_rect(picture->surface)))
        return ingle_fail(report, INGLE_INVALID, "saving needs a path and a picture with pixels");
    const file_format *format = ingle_format_of_path(path);
    if (!format)
        return ingle_fail(report, INGLE_INVALID,
                          "%s: end a picture's name in .png, .gif, .bmp, .pcx, .iff or .lbm", path);
    ingle_output output;
    ingle_status status = ingle_output_open(path, &output, report);
    if (status) return status;

    named_report named;
    ingle_report *inner = ingle_named_report_begin(&named, path, report);
    if (picture->timeline.count)
        ingle_warn(inner, "the format holds one palette, so the time-of-day palettes are dropped");
    status = format->write(output.stream, picture, inner);
    if (!status) return ingle_output_commit(&output, report);
    status = ferror(output.stream) ? ingle_write_failed(path, report)
                                   : ingle_named_report_end(&named, status);
    ingle_output_discard(&output);
    return status;
}
