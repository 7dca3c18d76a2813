#include "clip.h"

#include <stdlib.h>
#include <string.h>

#include "playback.h"
#include "system/ffmpeg.h"

/// A rate above this is a container's clock, not a frame rate.
enum { HIGHEST_FPS = 240 };

/// What follows `key` if `line` starts with it, or else null.
static const char *after(const char *line, const char *key) {
    return strncmp(line, key, strlen(key)) ? NULL : line + strlen(key);
}

static void read_int(const char *text, int *value) {
    if (text) scan_int(&text, value);
}

/// Leaves `ratio` alone unless both terms are above 0.
static void read_ratio(const char *text, ingle_rate *ratio) {
    int num, den;
    if (text && scan_int(&text, &num) && (scan_char(&text, '/') || scan_char(&text, ':')) &&
        scan_int(&text, &den) && num > 0 && den > 0)
        *ratio = (ingle_rate){num, den};
}

static void read_name(const char *text, char name[32]) {
    if (text) snprintf(name, 32, "%.*s", (int)strcspn(text, "\r\n"), text);
}

static void read_row(const char *text, double row[2]) {
    if (!text) return;
    char *rest;
    row[0] = strtod(text, &rest);
    row[1] = strtod(rest, NULL);
}

static void read_answers(FILE *stream, video_clip *clip) {
    double display[2][2] = {{1, 0}, {0, 1}};
    int degrees = 0;
    for (char line[256]; fgets(line, sizeof line, stream);) {
        read_int(after(line, "width="), &clip->stored.width);
        read_int(after(line, "height="), &clip->stored.height);
        read_int(after(line, "rotation="), &degrees);
        read_ratio(after(line, "sample_aspect_ratio="), &clip->pixel_shape);
        read_ratio(after(line, "r_frame_rate="), &clip->fps);
        read_ratio(after(line, "time_base="), &clip->time_base);
        read_name(after(line, "format_name="), clip->container);
        read_name(after(line, "pix_fmt="), clip->pixel_format);
        read_name(after(line, "color_space="), clip->matrix);
        read_name(after(line, "color_range="), clip->range);
        read_name(after(line, "codec_name="), clip->sound);
        read_row(after(line, "00000000:"), display[0]);
        read_row(after(line, "00000001:"), display[1]);
        const char *duration = after(line, "duration=");
        double seconds = duration ? strtod(duration, NULL) : 0;
        if (seconds > 0 && seconds < 1e9) clip->length = (ingle_time)(seconds * INGLE_SECOND);
    }
    if (degrees && degrees % 90 == 0) clip->quarter_turns = (degrees / 90 % 4 + 4) % 4;
    clip->mirrored |= display[0][0] * display[1][1] < display[0][1] * display[1][0];
}

static ingle_status ask(video_clip *clip, const char *streams, const char *entries,
                        ingle_report *report) {
    ffmpeg job;
    ingle_ffmpeg_begin(&job, "ffprobe", clip->path);
    ingle_ffmpeg_options(&job, "-select_streams %s -show_entries %s", streams, entries);
    ingle_ffmpeg_input(&job, clip->path);
    ingle_status status = ingle_ffmpeg_start(&job, FFMPEG_READ, report);
    if (!status) read_answers(job.stream, clip);
    return ingle_ffmpeg_end(&job, status, report);
}

ingle_status clip_probe(const char *path, video_clip *clip, ingle_report *report) {
    *clip = (video_clip){.path = path, .pixel_shape = {1, 1}, .time_base = {1, 90000}};
    ingle_status status =
        ask(clip, "V:0",
            "stream=width,height,sample_aspect_ratio,r_frame_rate,time_base,"
            "pix_fmt,color_space,color_range"
            ":stream_side_data=rotation,displaymatrix:format=duration,format_name",
            report);
    if (status && strstr(report->message, "'stream_side_data'"))
        return ingle_fail(report, INGLE_UNAVAILABLE, "%s: --over needs ffmpeg 5.1 or later", path);
    if (!status) status = ask(clip, "a:0", "stream=codec_name", report);
    if (status) return status;
    if (clip->stored.width < 1 || clip->stored.height < 1)
        return ingle_fail(report, INGLE_UNSUPPORTED, "%s: it has no picture; give --over a video",
                          path);
    if (!clip->fps.num || clip->fps.num / clip->fps.den > HIGHEST_FPS) clip->fps = DEFAULT_FPS;
    size_value seen = clip_seen_size(clip);
    if (!ingle_size_check(seen.width, seen.height, report)) return INGLE_OK;
    return ingle_fail(report, INGLE_TOO_LARGE, "%s: %s", path, report->message);
}

size_value clip_seen_size(const video_clip *clip) {
    int64_t wide =
        ingle_muldiv(clip->stored.width, clip->pixel_shape.num, clip->pixel_shape.den, NULL);
    int width = wide < INT_MAX ? (int)wide : INT_MAX, height = clip->stored.height;
    return clip->quarter_turns % 2 ? (size_value){height, width} : (size_value){width, height};
}
