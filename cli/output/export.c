// What -o does for a verb that plays.

#include "export.h"

#include <unistd.h>

#include "relay.h"
#include "system/ffmpeg.h"

static ingle_status aim_at_standard_output(const playback *options, ingle_export_desc *desc) {
    static const char *const kinds[] = {[FORMAT_DEFAULT] = "rgba",
                                        [FORMAT_RGBA] = "rgba",
                                        [FORMAT_PAL8] = "pal8",
                                        [FORMAT_Y4M] = "y4m"};
    if (isatty(STDOUT_FILENO))
        return ingle_fail(desc->report, INGLE_INVALID,
                          "-o - writes binary frames, and standard output is a terminal; pipe them "
                          "to a program, or use --display terminal to watch");
    ingle_pipe_widen(stdout);
    desc->path = "standard output";
    desc->stream = stdout;
    desc->kind = kinds[options->format];
    return INGLE_OK;
}

bool counts_plays(const playback *options) {
    return ingle_path_ends_in(options->output, ".gif .apng");
}

bool writes_y4m(const playback *options) {
    return options->format == FORMAT_Y4M || ingle_path_ends_in(options->output, ".y4m");
}

static ingle_status check_output(const playback *options, ingle_report *report) {
    if (options->sheet && !ingle_path_ends_in(options->output, ".png"))
        return ingle_fail(report, INGLE_INVALID, "%s: --sheet writes a PNG; end the name in .png",
                          options->output);
    if (options->repeat == INGLE_NONE && !counts_plays(options) && !playback_piped(options))
        return ingle_fail(report, INGLE_INVALID,
                          "%s: only a GIF or APNG plays for ever; give --repeat a count from 1 up",
                          options->output);
    return INGLE_OK;
}

ingle_status export_open(const playback *options, const ingle_source *shape,
                         const ingle_picture *stored, ingle_sink **sink, ingle_report *report) {
    *sink = NULL;
    const ingle_kind *kind = ingle_kind_of(&(ingle_export_desc){.path = options->output});
    bool has_rate = (kind && kind->holds & INGLE_HOLDS_RATE) || writes_y4m(options);
    ingle_export_desc desc = {.path = options->output,
                              .width = shape->width,
                              .height = shape->height,
                              .scale = options->scale ? options->scale : shape->scale,
                              .aspect = options->aspect ? shape->aspect : (ingle_rate){0},
                              .fps = has_rate ? options->fps : (ingle_rate){0},
                              .plays = options->repeat > 0 && counts_plays(options) ? options->repeat : 0,
                              .columns = options->sheet,
                              .stored = stored,
                              .report = report};
    int width, height;
    ingle_status status = check_output(options, report);
    if (!status && playback_piped(options)) status = aim_at_standard_output(options, &desc);
    if (status) return status;
    status = ingle_export_size(&desc, &width, &height);
    if (status)
        return ingle_fail(report, status, "%s: %s; use a smaller --scale", desc.path,
                          report->message);
    status = relay_open(ingle_export_open, &desc, sink);
    return status == INGLE_UNSUPPORTED ? INGLE_INVALID : status;
}

/// A count of frames, or the length of a sheet, means frames at a steady rate.
static ingle_rate rate_of(const playback *options) {
    bool steady = options->frames || (options->sheet && options->seconds.given);
    return steady && !options->fps.num ? DEFAULT_FPS : options->fps;
}

ingle_status export_run(const playback *options, ingle_source *source, ingle_report *report) {
    ingle_record_desc job = {.source = source,
                             .fps = rate_of(options),
                             .start = options->start.time,
                             .length = playback_length(options),
                             .speed = options->speed,
                             .report = report};
    ingle_status status = export_open(options, source, NULL, &job.sink, report);
    if (status) return status;
    playback looping = *options;
    if (options->repeat && !counts_plays(options)) {
        job.repeat = options->repeat > 0 ? options->repeat : INT_MAX;
        looping.loop |= !job.length && source->ops->loop;
    }
    bool open_ended = playback_piped(options) && !job.length && !job.repeat && !options->loop;
    if (open_ended && !source->ends) job.length = INGLE_FOREVER;
    // A single frame takes a loop only when asked to, since that may move it.
    if (!job.sink->single || options->loop) status = playback_loop(&looping, source, report);
    if (!status) status = ingle_record(&job);
    // A stream with no stated end runs until its reader has had enough.
    if (status == INGLE_CLOSED && playback_piped(options) &&
        (open_ended || options->repeat == INGLE_NONE))
        status = INGLE_OK;
    if (options->stats && !status) print_stats(source, job.sink);
    ingle_sink_destroy(job.sink);
    return status;
}
