#include "burn.h"

#include <inttypes.h>
#include <string.h>

#include "feed.h"
#include "inputs.h"
#include "messages.h"
#include "rotation.h"
#include "system/ffmpeg.h"

static const video_format *video_format_of(const char *path) {
    const ingle_kind *kind = ingle_kind_of(&(ingle_export_desc){.path = path});
    return kind ? ingle_video_format(kind->name) : NULL;
}

ingle_status burn_check(const playback *options, const char *clip, ingle_report *report) {
    if (!options->output || !video_format_of(options->output))
        return ingle_fail(report, INGLE_INVALID,
                          "--over needs -o and a .mp4, .mkv, .mov or .webm file");
    if (same_file(options->output, clip))
        return ingle_fail(report, INGLE_INVALID,
                          "%s: the clean clip would be lost; give -o another name", clip);
    const char *refused = options->fps.num        ? "fps"
                          : options->speed.num    ? "speed"
                          : options->scale        ? "scale"
                          : options->loop         ? "loop"
                          : options->repeat       ? "repeat"
                          : options->sheet        ? "sheet"
                          : options->canvas.width ? "canvas"
                          : options->max_size     ? "max-size"
                                                  : NULL;
    if (options->renderer == INGLE_RENDERER_GL)
        ingle_warn(report, "ffmpeg lays the titles over the clip, so --renderer changes nothing");
    if (!refused) return ingle_check_crf(video_format_of(options->output), options->crf, report);
    return ingle_fail(report, INGLE_INVALID,
                      "--%s does not go with --over, which keeps the clip's size and timing",
                      refused);
}

static bool is(const video_format *format, const char *name) {
    return !strcmp(format->name, name);
}

/// The name that ffmpeg's scaler has for the clip's matrix. Without a tag, players go by size.
static const char *matrix_of(const video_clip *clip) {
    if (!strncmp(clip->matrix, "bt2020", 6)) return "bt2020";
    if (!strcmp(clip->matrix, "smpte170m") || !strcmp(clip->matrix, "bt470bg")) return "smpte170m";
    bool large = clip->stored.width >= 1280 || clip->stored.height > 576;
    return large || !strcmp(clip->matrix, "bt709") ? "bt709" : "smpte170m";
}

/// `turns` is how far the titles are turned clockwise to lie as the clip's pictures do.
static void add_filters(ffmpeg *job, const video_clip *clip, const video_format *format,
                        int turns) {
    static const char *const turning[] = {"", "transpose=clock,", "hflip,vflip,",
                                          "transpose=cclock,"};
    bool swapped = (clip->quarter_turns - turns) % 2;
    bool deep = strstr(clip->pixel_format, "p10") || strstr(clip->pixel_format, "p12");
    bool yuv = !strncmp(clip->pixel_format, "yuv", 3), full = !strcmp(clip->range, "pc");
    bool prores = is(format, "mov");
    const char *matrix = matrix_of(clip);
    char colors[100];
    snprintf(colors, sizeof colors, "in_color_matrix=%s:out_color_matrix=%s:out_range=%s", matrix,
             matrix, full && yuv && !prores ? "pc" : "tv");
    // Left to itself, ffmpeg would convert an RGB or full-range clip otherwise than the titles.
    char conversion[200] = "";
    if (!yuv)
        snprintf(conversion, sizeof conversion,
                 ",scale=iw:ih:%s,format=yuv444p10le,setparams=colorspace=%s", colors,
                 strcmp(matrix, "bt2020") ? matrix : "bt2020nc");
    else if (full)
        snprintf(conversion, sizeof conversion, ",scale=iw:ih:%s", colors);
    ingle_ffmpeg_options(job,
                         "-filter_complex [1:v]%sformat=rgba,scale=%d:%d:%s[titles];"
                         "[0:V:0]%s%s[clip];[clip][titles]overlay=eof_action=pass:format=yuv%s",
                         turning[turns], swapped ? clip->stored.height : clip->stored.width,
                         swapped ? clip->stored.width : clip->stored.height, colors,
                         format->even ? "pad=ceil(iw/2)*2:ceil(ih/2)*2" : "null", conversion,
                         prores ? (deep ? "422p10" : "444") : (deep ? "420p10" : "420"));
    if (prores) ingle_ffmpeg_options(job, "-pix_fmt yuv444p10le");
}

static void add_sound(ffmpeg *job, const video_clip *clip, const video_format *format,
                      ingle_report *report) {
    if (!clip->sound[0]) return;
    char word[sizeof clip->sound + 2];
    snprintf(word, sizeof word, " %s ", clip->sound);
    bool mov = is(format, "mov");
    const char *held = is(format, "webm") ? " opus vorbis "
                       : mov              ? " aac ac3 alac eac3 mp2 mp3 "
                                          : " aac ac3 alac dts eac3 mp2 mp3 opus ";
    ingle_ffmpeg_options(job, "-map 0:a");
    if (strstr(held, word) || (is(format, "mkv") && strncmp(clip->sound, "pcm_", 4) != 0) ||
        (mov && !strncmp(clip->sound, "pcm_", 4))) {
        ingle_ffmpeg_options(job, "-c:a copy");
        return;
    }
    ingle_ffmpeg_options(job, "-c:a %s -b:a 192k", is(format, "webm") ? "libopus" : "aac");
    ingle_warn(report, "%s: a .%s file cannot hold its %s sound, which is encoded again",
               clip->path, format->name, clip->sound);
}

static void add_time(ffmpeg *job, const char *option, ingle_time time) {
    if (time)
        ingle_ffmpeg_options(job, "%s %" PRId64 "us", option,
                             ingle_muldiv(time, 1000000, INGLE_SECOND, NULL));
}

static void compose(ffmpeg *job, const playback *options, const video_clip *clip, int turns,
                    ingle_report *report) {
    const video_format *format = video_format_of(options->output);
    if (turns) ingle_ffmpeg_options(job, "-noautorotate");
    // An MPEG stream has no index, and a seek in it may land past the key frame that is needed.
    // It is decoded from its beginning instead, and the output is cut.
    ingle_time cut = strncmp(clip->container, "mpeg", 4) != 0 ? 0 : options->start.time;
    add_time(job, "-ss", options->start.time - cut);
    ingle_ffmpeg_input(job, clip->path);
    add_time(job, "-itsoffset", cut);
    ingle_ffmpeg_options(job, FEED_INPUT);
    add_time(job, "-ss", cut);
    add_filters(job, clip, format, turns);
    add_sound(job, clip, format, report);
    ingle_ffmpeg_encoder(job, format, options->crf);
    ingle_ffmpeg_options(job, "-fps_mode passthrough -enc_time_base:v %d:%d", clip->time_base.num,
                         clip->time_base.den);
    add_time(job, "-t", playback_length(options));
    ingle_ffmpeg_options(job, "%s", format->container);
    if (format->even && (clip->stored.width | clip->stored.height) % 2)
        ingle_warn(report, "%s: its sides must be even, so a row or column of black is added",
                   options->output);
}

/// How much of the titles to send: up to a clear frame after the last, or as much as is wanted.
static ingle_time feed_length(const playback *options, const ingle_source *titles) {
    ingle_time left = titles->length - options->start.time, wanted = playback_length(options);
    if (wanted && wanted < left) left = wanted;
    return (left > 0 ? left : 0) + 2 * ingle_rate_time(options->fps, 1);
}

static ingle_status feed_titles(ffmpeg *job, const playback *options, ingle_source *titles,
                                title_feed *feed, ingle_report *report) {
    ingle_status status = ingle_ffmpeg_start(job, FFMPEG_FEED, report);
    if (status) return status;
    *feed = feed_into(fileno(job->stream), options->fps);
    status = ingle_record(&(ingle_record_desc){.source = titles,
                                               .sink = &feed->sink,
                                               .fps = options->fps,
                                               .start = options->start.time,
                                               .length = feed_length(options, titles),
                                               .report = report});
    // The clip may end before the titles do; whether that was a failure is for ffmpeg to say.
    return status == INGLE_CLOSED ? INGLE_OK : status;
}

ingle_status burn_run(const playback *given, const video_clip *clip, ingle_source *titles,
                      ingle_report *report) {
    playback options = *given;
    options.fps = clip->fps;
    const char *path = options.output;
    if (clip->length && options.start.time >= clip->length)
        return ingle_fail(report, INGLE_INVALID, "--start is past the end of %s", clip->path);
    ingle_status spared = inputs_spared_by(path, report);
    if (spared) return spared;
    const video_format *format = video_format_of(path);
    defer_signals();
    // Where a rotation cannot be kept as a tag, ffmpeg turns the pictures upright instead.
    ingle_output draft = {0};
    if (clip->quarter_turns && !clip->mirrored && !is(format, "webm") && !is(format, "mkv")) {
        ingle_status status = ingle_output_open(path, &draft, report);
        if (status) return status;
    }
    int turns = draft.temporary ? clip->quarter_turns : 0;

    ffmpeg job;
    title_feed feed = {0};
    ingle_ffmpeg_begin(&job, "ffmpeg", path);
    compose(&job, &options, clip, turns, report);
    ingle_status status = ingle_ffmpeg_output(&job, turns ? draft.temporary : path, report);
    if (!status) status = feed_titles(&job, &options, titles, &feed, report);
    status = ingle_ffmpeg_end(&job, status, report);
    if (!status && turns) status = rotation_set(&draft, turns, report);
    if (!status && turns) status = ingle_output_commit(&draft, report);
    ingle_output_discard(&draft);
    feed.sink.work.bytes_written = job.bytes_written;
    if (!status && options.stats) print_stats(titles, &feed.sink);
    return status;
}
