#include <math.h>

#include "inputs.h"
#include "messages.h"
#include "output/export.h"
#include "output/threads.h"
#include "present.h"
#include "system/files.h"
#include "verb.h"

typedef struct {
    int colors;
    size_value size;
} settings;

#define SETTINGS settings
static const option_spec options[] = {
    {OPTION("colors", "N", parse_int, colors, "use at most N entries (256)"), .low = 2,
     .high = 256},
    {OPTION("size", "WxH", parse_size, size, "scale the frames to this size first")},
    {0},
};

/// Refuses a reel of too many frames at once. The fit would find that out only by decoding them.
static ingle_status check_length(const ingle_reel *reel, const ingle_fit_desc *desc) {
    ingle_time length = reel->length - desc->start;
    if (desc->length && desc->length < length) length = desc->length;
    if (desc->fps.num || desc->frames || length <= 0) return INGLE_OK;
    int64_t count = reel->starts ? 0 : ingle_muldiv(reel->frame_count, length, reel->length, NULL);
    for (int i = 0; reel->starts && i < reel->frame_count; i++)
        count += reel->starts[i] >= desc->start && reel->starts[i] - desc->start < length;
    if (count <= INGLE_MAX_KEYS) return INGLE_OK;
    return ingle_fail(desc->report, INGLE_TOO_LARGE,
                      "%lld frames are more than the %d that a fitted loop holds; take fewer with "
                      "--seconds, --frames or --fps",
                      (long long)count, INGLE_MAX_KEYS);
}

/// Fits the frames that a player would show of `reel`, and destroys it.
static ingle_status fit_reel(ingle_reel *reel, ingle_fit_desc desc, ingle_picture *picture,
                             ingle_fit_result *result) {
    ingle_player_desc player = {.reel = reel, .time_of_day = INGLE_DAY / 2, .report = desc.report};
    ingle_status status = ingle_player_create(&player, &desc.source);
    if (!status) status = check_length(reel, &desc);
    if (!status) {
        if (!desc.source->length) ingle_warn(desc.report, "nothing moves, so the fit is a still");
        desc.workers = pool_workers();
        status = ingle_fit(&desc, picture, result);
    }
    ingle_source_destroy(desc.source);
    return status;
}

static void describe(const ingle_picture *picture, ingle_fit_result result, char *line,
                     size_t size) {
    char error[32] = "exact", ranges[32] = "";
    if (!result.exact && !result.squared_error)
        snprintf(error, sizeof error, "exact but for alpha");
    if (result.squared_error)
        snprintf(error, sizeof error, "RGB PSNR %.2f dB",
                 10 * log10(255.0 * 255 * (double)result.samples / (double)result.squared_error));
    int count = picture->ranges.count;
    if (count) snprintf(ranges, sizeof ranges, " and %d range%s", count, count == 1 ? "" : "s");
    snprintf(line, size, "fitted %d frame%s with %d colour%s%s: %s%s", result.frames,
             result.frames == 1 ? "" : "s", picture->color_count,
             picture->color_count == 1 ? "" : "s", ranges, error,
             result.joined ? ", before the end was faded into the start" : "");
}

static ingle_status run(const invocation *call) {
    const settings *chosen = call->settings;
    playback *shown = call->playback;
    input_file file;
    ingle_reel *reel;
    ingle_status status = input_open(call->argument, &file, call->report);
    if (!status && file.kind == FILE_MAP)
        return ingle_fail(call->report, INGLE_UNSUPPORTED,
                          "%s is a map; play it into an animation, and fit that", file.desc.path);
    if (!status && shown->output) status = inputs_spared_by(shown->output, call->report);
    if (!status) status = input_reel(&file, &reel);
    if (status) return status;

    if (reel->picture.timeline.count && !reel->picture.timeline.loops)
        ingle_warn(call->report, "%s: a fit has no day, so it takes one hour of this one",
                   file.desc.path);
    ingle_named_report named;
    ingle_fit_desc desc = {.start = shown->start.time,
                           .length = shown->seconds.time,
                           .frames = shown->frames,
                           .fps = shown->fps,
                           .width = chosen->size.width,
                           .height = chosen->size.height,
                           .colors = chosen->colors,
                           .loop = shown->loop,
                           .iff_rates = output_holds(shown, INGLE_HOLDS_RANGES) &&
                                        !output_holds(shown, INGLE_HOLDS_TIMELINE) &&
                                        !output_holds(shown, INGLE_HOLDS_FRAMES),
                           .report =
                               ingle_named_report_begin(&named, file.desc.path, call->report)};
    ingle_picture picture = {0};
    ingle_fit_result result = {0};
    status = ingle_named_report_end(&named, fit_reel(reel, desc, &picture, &result));
    if (status) return status;

    char summary[160];
    describe(&picture, result, summary, sizeof summary);
    // These chose the input, and have no say in how the result is played.
    shown->start = shown->seconds = (time_value){0};
    shown->fps = (ingle_rate){0};
    shown->frames = 0;
    // With no option left to end it, a pipe gets one loop.
    shown->loop = playback_piped(shown) && !shown->repeat;
    if (!shown->output) say(summary);
    status =
        present_picture(shown, (show){.title = base_name(file.desc.path)}, &picture, call->report);
    if (!status && shown->output) say(summary);
    return status;
}

const verb fit_verb = {
    .name = "fit",
    .argument = "FILE",
    .summary = "Turn an animation or a video into one picture whose palette plays it",
    .options = options,
    .settings_size = sizeof(settings),
    .plays = true,
    .notes = "--start, --seconds, --frames and --fps choose the input's frames, at most 1440;\n"
             "without --fps they keep their own times. --loop fades the end into the start.\n"
             "A .png holds the whole result, and an .lbm or .iff its ranges.",
    .examples = "ingle fit falls.gif -o fitted.png\n"
                "ingle fit falls.gif --size 320x240 --colors 64 -o small.gif",
    .run = run,
};
