#include "export.h"

#include <string.h>

#include "budget.h"
#include "changes.h"
#include "inputs.h"
#include "messages.h"
#include "system/command.h"
#include "system/ffmpeg.h"
#include "system/files.h"
#include "threaded_sink.h"

enum { LARGE_PAGE = 10000000 };

static void name_output(const playback *options, ingle_export_desc *desc) {
    static const char *const piped_kinds[] = {[FORMAT_DEFAULT] = "rgba",
                                              [FORMAT_RGBA] = "rgba",
                                              [FORMAT_PAL8] = "pal8",
                                              [FORMAT_Y4M] = "y4m"};
    desc->path = options->output;
    desc->columns = options->sheet;
    desc->sheet_json = options->sheet_json;
    if (!playback_piped(options)) return;
    desc->path = "standard output";
    desc->stream = stdout;
    desc->kind = piped_kinds[options->format];
}

const ingle_kind *output_kind(const playback *options) {
    ingle_export_desc desc = {0};
    name_output(options, &desc);
    return options->output ? ingle_kind_of(&desc) : NULL;
}

bool output_holds(const playback *options, unsigned flags) {
    const ingle_kind *kind = output_kind(options);
    return kind && (kind->holds & flags) == flags;
}

bool output_reduces(const playback *options) {
    // One that holds true colour and indices, but only one bit of alpha, has a table for each
    // frame.
    return output_holds(options, INGLE_HOLDS_INDICES) &&
           !output_holds(options, INGLE_HOLDS_TRUE_COLOR | INGLE_HOLDS_ALPHA);
}

static bool has_crf(const playback *options) {
    const video_format *video = ingle_video_format(output_kind(options)->name);
    return video && video->worst_crf;
}

bool sheet_is_stored(const playback *options) {
    return options->sheet && !options->start.given && !options->fps.num &&
           !playback_length(options);
}

void export_warn(const playback *options, ingle_report *report) {
    const char *const still = "holds one picture", *const bare = "holds only colours";
    const char *const filed = "is not shown live", *const page = "plays for ever";
    bool frames = output_holds(options, INGLE_HOLDS_FRAMES);
    bool pixels = output_holds(options, INGLE_HOLDS_PIXELS);
    const struct {
        const char *name;
        bool idle;
        const char *reason;
    } rows[] = {
        {"fps", options->fps.num && !frames && !options->loop, still},
        {"frames", options->frames > 1 && !frames && !options->loop, still},
        {"seconds", options->seconds.given && !frames && !options->loop, still},
        {"speed", options->speed.num && !frames, still},
        {"repeat", options->repeat && !frames, still},
        {"repeat", options->repeat > 0 && output_holds(options, INGLE_HOLDS_MOTION), page},
        {"scale", options->scale && !pixels, bare},
        {"aspect", options->aspect && !pixels, bare},
        {"canvas", options->canvas.width && !pixels, bare},
        {"canvas", options->canvas.width && output_holds(options, INGLE_HOLDS_MOTION),
         "fits itself to its window"},
        {"crf", options->crf && !has_crf(options), "is not H.264 or VP9"},
        {"lean", options->lean && !output_holds(options, INGLE_HOLDS_OVERLAY),
         "is not Blu-ray titles"},
        {"terminal", options->terminal, filed},
        {"fullscreen", options->fullscreen, filed},
        {"smooth", options->smooth, filed},
        {"sharp", options->sharp, filed},
        {"scanlines", options->scanlines, filed},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        if (rows[i].idle)
            ingle_warn(report, "%s %s, so --%s changes nothing",
                       playback_piped(options) ? "standard output" : options->output,
                       rows[i].reason, rows[i].name);
}

ingle_status export_check(const playback *options, ingle_report *report) {
    const ingle_kind *kind = output_kind(options);
    if (!kind) {
        // The library's refusal lists the endings that it knows.
        ingle_sink *none;
        ingle_export_open(&(ingle_export_desc){.path = options->output, .report = report}, &none);
        return INGLE_INVALID;
    }
    const ingle_kind *still =
        ingle_kind_of(&(ingle_export_desc){.path = options->output, .kind = "still"});
    if (options->sheet && (!still || strcmp(still->name, "png") != 0))
        return ingle_fail(report, INGLE_INVALID, "%s: --sheet writes a PNG; end the name in .png",
                          options->output);
    if (options->max_size && !ingle_kind_takes_budget(kind))
        return ingle_fail(report, INGLE_INVALID,
                          "%s: --max-size needs a GIF, WebP or video file, which can lose quality",
                          playback_piped(options) ? "standard output" : options->output);
    bool endless =
        playback_piped(options) || kind->holds & (INGLE_HOLDS_PLAYS | INGLE_HOLDS_MOTION);
    if (options->repeat == INGLE_NONE && !endless)
        return ingle_fail(
            report, INGLE_INVALID,
            "%s: only a GIF, APNG or WebP plays for ever; give --repeat a count from 1 up",
            options->output);
    if (playback_piped(options) && ingle_is_terminal(stdout))
        return ingle_fail(report, INGLE_INVALID,
                          "-o - writes binary frames, and standard output is a terminal; pipe them "
                          "to a program, or use --display terminal to watch");
    return INGLE_OK;
}

/// Completes `about`, the output for frames with the size, scale and aspect of `shape`.
static ingle_status describe_output(const playback *options, const ingle_source *shape,
                                    ingle_export_desc *about) {
    ingle_export_desc desc = *about;
    if (options->sheet_json && inputs_spared_by(options->sheet_json, NULL))
        return ingle_fail(desc.report, INGLE_INVALID,
                          "%s is being read, and would be lost; give --sheet-json another name",
                          options->sheet_json);
    name_output(options, &desc);
    if (desc.stream) ingle_pipe_widen(desc.stream);
    // A page fits itself to its window, and shapes its own pixels.
    bool page = output_holds(options, INGLE_HOLDS_MOTION);
    desc.width = shape->width;
    desc.height = shape->height;
    desc.canvas_width = options->canvas.width;
    desc.canvas_height = options->canvas.height;
    desc.crf = options->crf;
    desc.scale = options->scale || page || desc.canvas_width ? options->scale : shape->scale;
    if (options->aspect || page) desc.aspect = shape->aspect;
    if (output_holds(options, INGLE_HOLDS_RATE) || output_holds(options, INGLE_HOLDS_OVERLAY))
        desc.fps = options->fps;
    desc.lean_track = options->lean;
    if (options->repeat)
        desc.plays =
            options->repeat > 0 && output_holds(options, INGLE_HOLDS_PLAYS) ? options->repeat : 0;
    int width, height;
    ingle_status status = page ? INGLE_OK : ingle_export_size(&desc, &width, &height);
    if (status)
        return ingle_fail(desc.report, status, "%s: %s; use %s", desc.path, desc.report->message,
                          desc.canvas_width ? "a larger --canvas" : "a smaller --scale");
    defer_signals();
    *about = desc;
    return INGLE_OK;
}

/// How many times the frames themselves are written, in a kind that cannot say "again".
static int passes(const playback *options) {
    if (output_holds(options, INGLE_HOLDS_PLAYS) || output_holds(options, INGLE_HOLDS_MOTION))
        return 0;
    return options->repeat == INGLE_NONE ? INT_MAX : options->repeat;
}

/// Prints any totals, destroys the sink, and names the output if it refused a count of frames.
static ingle_status close_sink(const playback *options, const ingle_source *source,
                               ingle_sink *sink, ingle_status status, ingle_report *report) {
    if (status == INGLE_TOO_LARGE && sink && !sink->work.frames && sink->capacity)
        ingle_explain(report, "%s: %s", options->output, report->message);
    if (options->stats && !status) print_stats(source, sink);
    if (!status) budget_hint(options, sink, report);
    ingle_sink_destroy(sink);
    return status;
}

/// A count of frames, or the length of a sheet, means frames at a steady rate.
static ingle_rate rate_of(const playback *options) {
    bool steady = options->frames || (options->sheet && options->seconds.given);
    return steady && !options->fps.num ? DEFAULT_FPS : options->fps;
}

/// Writes Blu-ray titles. That sink does too little with a frame to be worth a thread or a copy.
static ingle_status export_overlay(playback options, ingle_source *source,
                                   ingle_export_desc about) {
    if (!options.fps.num) options.fps = FILM_FPS;
    ingle_record_desc job = {.source = source,
                             .fps = options.fps,
                             .start = options.start.time,
                             .length = playback_length(&options),
                             .speed = options.speed,
                             .repeat = passes(&options),
                             .report = about.report};
    ingle_status status = describe_output(&options, source, &about);
    if (!status) status = playback_loop(&options, source, about.report);
    if (!status) status = ingle_export_open(&about, &job.sink);
    if (!status) status = record_changes(job);
    return close_sink(&options, source, job.sink, status, about.report);
}

/// A page may burn the fire itself, so it is told of the loop and times before it opens.
static ingle_status export_fire_page(const playback *options, ingle_record_desc job,
                                     ingle_export_desc about) {
    ingle_status status = describe_output(options, job.source, &about);
    if (!status) status = playback_loop(options, job.source, about.report);
    ingle_page_fire fire = *about.fire;
    fire.loop = options->loop || !job.length ? job.source->length : 0;
    fire.start = job.start;
    fire.length = job.length;
    fire.fps = job.fps;
    fire.speed = job.speed;
    about.fire = &fire;
    if (!status) status = threaded_sink_open(&about, &job.sink);
    if (!status) status = ingle_record(&job);
    return close_sink(options, job.source, job.sink, status, about.report);
}

ingle_status export_source(const playback *options, ingle_source *source, ingle_export_desc about) {
    if (output_holds(options, INGLE_HOLDS_OVERLAY)) return export_overlay(*options, source, about);
    ingle_record_desc job = {.source = source,
                             .fps = rate_of(options),
                             .start = options->start.time,
                             .length = playback_length(options),
                             .speed = options->speed,
                             .repeat = passes(options),
                             .report = about.report};
    bool page = output_holds(options, INGLE_HOLDS_MOTION);
    if (page && about.fire) return export_fire_page(options, job, about);
    ingle_status status = describe_output(options, source, &about);
    if (!status && !options->max_size) status = threaded_sink_open(&about, &job.sink);
    if (status) return status;
    playback looping = *options;
    looping.loop |= job.repeat && !job.length && source->ops->loop;
    bool open_ended = playback_piped(options) && !job.length && !job.repeat && !options->loop;
    if (open_ended && !source->ends) job.length = INGLE_FOREVER;
    file_facts piped_to;
    if (job.length == INGLE_FOREVER && ingle_stream_facts(stdout, &piped_to) && piped_to.regular)
        ingle_warn(about.report, "with no --seconds, --frames or --loop, this writes frames to the "
                                 "file until you stop it or the disk is full");
    // A single frame takes a loop only when asked to, since that may move it.
    if (options->max_size || !job.sink->single || options->loop)
        status = playback_loop(&looping, source, about.report);
    if (!status && options->max_size)
        return budget_export(options, source, about, (ingle_budget_desc){.source = &job});
    if (!status) status = ingle_record(&job);
    // A stream with no stated end runs until its reader has had enough.
    if (status == INGLE_CLOSED && playback_piped(options) &&
        (open_ended || options->repeat == INGLE_NONE))
        status = INGLE_OK;
    if (!status && page && job.sink->work.bytes_written > LARGE_PAGE)
        ingle_warn(about.report,
                   "%s is %.0f MB, since it stores the frames; try fewer --seconds, or a video",
                   options->output, (double)job.sink->work.bytes_written / 1e6);
    return close_sink(options, source, job.sink, status, about.report);
}

/// The slowest rate at which every frame begins on time, or 0 if that is over 100 a second.
static ingle_rate common_rate(const ingle_reel *reel) {
    ingle_time common = reel->length;
    for (int i = 1; common && reel->starts && i < reel->frame_count; i++)
        for (ingle_time rest = reel->starts[i] % common; rest;) {
            ingle_time divisor = rest;
            rest = common % divisor;
            common = divisor;
        }
    return common >= INGLE_SECOND / 100 ? ingle_rate_of(INGLE_SECOND, common) : (ingle_rate){0};
}

/// Moves to the first frame in true colour, if there is one. A GIF that is told of it need not keep
/// the indices of the others, and is much the smaller.
static ingle_status find_true_color(ingle_reel *reel, ingle_report *report) {
    for (int i = 0; i < reel->frame_count; i++) {
        ingle_status status = ingle_reel_seek(reel, i, report);
        if (status || reel->picture.colors) return status;
    }
    return ingle_reel_seek(reel, 0, report);
}

ingle_status export_reel(const playback *given, ingle_reel *reel, ingle_export_desc about) {
    playback options = *given;
    ingle_record_reel_desc job = {.reel = reel, .report = about.report};
    if (options.repeat > 0) job.repeat = passes(&options);
    if (!output_holds(&options, INGLE_HOLDS_OVERLAY)) options.fps = common_rate(reel);
    if (output_holds(&options, INGLE_HOLDS_RATE | INGLE_HOLDS_STREAM)) {
        // Raw output never repeats or merges frames, so it takes their mean rate.
        job.fps = reel->length ? ingle_rate_of(reel->frame_count * INGLE_SECOND, reel->length)
                               : (ingle_rate){1, 1};
        if (reel->length && (job.fps.num != options.fps.num || job.fps.den != options.fps.den))
            ingle_warn(about.report, "%s has one rate, so it evens out the frames' times",
                       output_kind(&options)->name);
        options.fps = job.fps;
    }
    if (!about.stored) about.stored = &reel->picture;
    if (reel->frame_count > 1) about.plays = reel->plays;
    about.speed = options.speed;
    about.tags = reel->tags;
    ingle_source shape = {.width = reel->picture.surface.width,
                          .height = reel->picture.surface.height,
                          .aspect = reel->picture.aspect};
    bool composed = reel->format && !strcmp(reel->format, "gif") && reel->frame_count > 1;
    ingle_status status =
        composed && output_reduces(&options) && output_holds(&options, INGLE_HOLDS_TRUE_COLOR)
            ? find_true_color(reel, about.report)
            : INGLE_OK;
    if (!status) status = describe_output(&options, &shape, &about);
    if (!status && options.max_size)
        return budget_export(&options, &shape, about, (ingle_budget_desc){.reel = &job});
    if (!status) status = threaded_sink_open(&about, &job.sink);
    if (!status && job.sink->single && reel->frame_count > 1)
        ingle_warn(about.report, "%s holds one picture, so %d of the %d frames are dropped",
                   options.output, reel->frame_count - 1, reel->frame_count);
    if (!status) status = ingle_record_reel(&job);
    return close_sink(&options, &shape, job.sink, status, about.report);
}
