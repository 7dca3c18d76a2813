#include "page.h"

#include "live/live.h"
#include "stored.h"

bool is_page(const char *path) {
    return path && ingle_path_ends_in(path, ".html .htm");
}

ingle_status page_of_reel(ingle_reel *reel, bool stats, ingle_page_desc desc) {
    desc.aspect = reel->picture.aspect;
    if (!desc.ranges.count) desc.ranges = reel->picture.ranges;
    desc.timeline = reel->picture.timeline;
    ingle_sink *sink;
    ingle_status status = ingle_page_open(&desc, &sink);
    if (!status) status = put_stored_frames(reel, sink, (ingle_rate){0}, 1, desc.report);
    if (!status && stats) print_stats(&(ingle_source){0}, sink);
    ingle_sink_destroy(sink);
    return status;
}

ingle_status page_of_source(const playback *options, const show *what, ingle_report *report) {
    ingle_source *source = what->source;
    ingle_sink *sink;
    ingle_status status = ingle_page_open(&(ingle_page_desc){.path = options->output,
                                                             .title = what->title,
                                                             .scale = options->scale,
                                                             .aspect = source->aspect,
                                                             .report = report},
                                          &sink);
    if (!status) status = playback_loop(options, source, report);
    if (!status)
        status = ingle_record(&(ingle_record_desc){.source = source,
                                                   .sink = sink,
                                                   .fps = options->fps,
                                                   .start = options->start.time,
                                                   .length = playback_length(options),
                                                   .speed = options->speed,
                                                   .report = report});
    if (!status && options->stats) print_stats(source, sink);
    ingle_sink_destroy(sink);
    return status;
}
