#include "export.h"

#include <ingle/formats.h>

#include <string.h>

ingle_status export_open(const playback *options, const ingle_source *source,
                         const ingle_picture *stored, ingle_sink **sink, ingle_report *report) {
    bool piped = !strcmp(options->output, "-");
    return ingle_export_open(
        &(ingle_export_desc){.path = piped ? NULL : options->output,
                             .stream = piped ? stdout : NULL,
                             .kind = options->format == FORMAT_PAL8 ? "pal8" : "rgba",
                             .width = source->width,
                             .height = source->height,
                             .scale = options->scale ? options->scale : source->scale,
                             .report = report},
        sink);
}

ingle_status export_run(const playback *options, ingle_source *source, ingle_report *report) {
    bool piped = !strcmp(options->output, "-");
    ingle_sink *sink;
    ingle_status status = export_open(options, source, NULL, &sink, report);
    if (status) return status;
    if (!sink->single) status = playback_loop(options, source, report);
    ingle_time length = playback_length(options);
    if (!length && piped && !options->loop && !source->ends) length = INGLE_FOREVER;
    if (!status)
        status = ingle_record(&(ingle_record_desc){.source = source,
                                                   .sink = sink,
                                                   .fps = options->fps,
                                                   .start = options->start.time,
                                                   .length = length,
                                                   .speed = options->speed,
                                                   .report = report});
    if (status == INGLE_CLOSED && length == INGLE_FOREVER) status = INGLE_OK;
    if (options->stats) print_stats(source, sink);
    ingle_sink_destroy(sink);
    return status;
}
