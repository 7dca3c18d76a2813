#include "track.h"

#include <stdlib.h>
#include <string.h>

#include "inputs.h"
#include "messages.h"
#include "system/ffmpeg.h"

ingle_status track_check(const playback *options, const char *clip, ingle_report *report) {
    if (!options->output || !ingle_path_ends_in(options->output, ".mkv"))
        return ingle_fail(report, INGLE_INVALID,
                          "--add-track needs -o and a .mkv file; for another kind, leave it out "
                          "to burn the titles in");
    if (same_file(options->output, clip))
        return ingle_fail(report, INGLE_INVALID,
                          "%s: the clean clip would be lost; give -o another name", clip);
    return INGLE_OK;
}

ingle_status track_run(const playback *given, const video_clip *clip, ingle_source *titles,
                       ingle_report *report) {
    ingle_status status = track_check(given, clip->path, report);
    if (!status) status = inputs_spared_by(given->output, report);
    if (status) return status;
    FILE *track = tmpfile();
    if (!track) return ingle_write_failed("a temporary file", report);
    defer_signals();
    ingle_sink *sink;
    status = ingle_export_open(&(ingle_export_desc){.path = given->output,
                                                    .stream = track,
                                                    .kind = "sup",
                                                    .width = titles->width,
                                                    .height = titles->height,
                                                    .fps = clip->fps,
                                                    .report = report},
                               &sink);
    if (!status)
        status = ingle_record(&(ingle_record_desc){
            .source = titles, .sink = sink, .fps = clip->fps, .report = report});
    ingle_sink_destroy(sink);
    ffmpeg job;
    ingle_ffmpeg_begin(&job, "ffmpeg", given->output);
    ingle_ffmpeg_options(&job, "-copyts");
    ingle_ffmpeg_input(&job, clip->path);
    ingle_ffmpeg_options(&job, "-f sup");
    ingle_ffmpeg_input_stream(&job, track);
    ingle_ffmpeg_options(&job, "-map 0 -map 1 -c copy -f matroska");
    if (!status) status = ingle_ffmpeg_output(&job, given->output, report);
    if (!status) status = ingle_ffmpeg_start(&job, FFMPEG_READ, report);
    status = ingle_ffmpeg_end(&job, status, report);
    fclose(track);
    return status;
}
