#include "clip.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "inputs.h"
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

static void read_time(const char *text, ingle_time *time) {
    double seconds = text ? strtod(text, NULL) : 0;
    if (fabs(seconds) < 1e9 && seconds != 0) *time = llround(seconds * INGLE_SECOND);
}

static void read_picture_line(const char *line, video_clip *clip) {
    read_int(after(line, "index="), &clip->stream);
    read_int(after(line, "width="), &clip->stored.width);
    read_int(after(line, "height="), &clip->stored.height);
    read_int(after(line, "crop_left="), &clip->crop.left);
    read_int(after(line, "crop_top="), &clip->crop.top);
    read_int(after(line, "crop_right="), &clip->crop.right);
    read_int(after(line, "crop_bottom="), &clip->crop.bottom);
    read_ratio(after(line, "sample_aspect_ratio="), &clip->pixel_shape);
    read_ratio(after(line, "r_frame_rate="), &clip->fps);
    read_ratio(after(line, "time_base="), &clip->time_base);
    read_time(after(line, "start_time="), &clip->first_frame);
    read_name(after(line, "codec_name="), clip->codec);
    read_name(after(line, "pix_fmt="), clip->pixel_format);
    read_name(after(line, "color_space="), clip->matrix);
    read_name(after(line, "color_range="), clip->range);
    read_name(after(line, "color_transfer="), clip->transfer);
    read_name(after(line, "color_primaries="), clip->primaries);
    clip->interlaced |= after(line, "field_order=t") || after(line, "field_order=b");
    clip->side_alpha |= after(line, "TAG:alpha_mode=1") || after(line, "TAG:ALPHA_MODE=1");
}

static void set_orientation(video_clip *clip, int degrees, double display[2][2]) {
    if (degrees % 90) return;
    clip->quarter_turns = (int)wrap(degrees / 90, 4);
    clip->mirrored = display[0][0] * display[1][1] < display[0][1] * display[1][0];
    int swapped = clip->quarter_turns % 2;
    clip->flips_x = display[swapped][0] < 0;
    clip->flips_y = display[!swapped][1] < 0;
}

/// Reads up to the end of a stream's section. It keeps the first moving picture, and all sound.
static void read_stream(FILE *answers, video_clip *clip) {
    video_clip with_picture = *clip;
    sound_track sound = {0};
    double display[2][2] = {{1, 0}, {0, 1}};
    int degrees = 0, cover_art = 0;
    char type[32] = "";
    for (char line[256]; fgets(line, sizeof line, answers) && !after(line, "[/STREAM]");) {
        read_picture_line(line, &with_picture);
        read_name(after(line, "codec_type="), type);
        read_int(after(line, "DISPOSITION:attached_pic="), &cover_art);
        read_int(after(line, "rotation="), &degrees);
        read_row(after(line, "00000000:"), display[0]);
        read_row(after(line, "00000001:"), display[1]);
        read_int(after(line, "index="), &sound.stream);
        read_name(after(line, "codec_name="), sound.codec);
        read_int(after(line, "channels="), &sound.channels);
        read_int(after(line, "sample_rate="), &sound.sample_rate);
    }
    if (!strcmp(type, "audio") && clip->sound_count++ < CLIP_MAX_SOUNDS)
        clip->sounds[clip->sound_count - 1] = sound;
    if (strcmp(type, "video") != 0 || cover_art || clip->stored.width) return;
    *clip = with_picture;
    set_orientation(clip, degrees, display);
}

static void read_answers(FILE *answers, video_clip *clip) {
    ingle_time start = 0;
    bool grouped = false;  // Programs and groups list their streams a second time.
    for (char line[256]; fgets(line, sizeof line, answers);) {
        if (after(line, "[PROGRAM]") || after(line, "[STREAM_GROUP]")) grouped = true;
        if (after(line, "[/PROGRAM]") || after(line, "[/STREAM_GROUP]")) grouped = false;
        if (grouped) continue;
        if (after(line, "[STREAM]")) read_stream(answers, clip);
        read_name(after(line, "format_name="), clip->container);
        read_time(after(line, "duration="), &clip->length);
        read_time(after(line, "start_time="), &start);
    }
    clip->first_frame = max_i64(clip->first_frame - start, 0);
    clip->length = max_i64(clip->length, 0);
}

/// A crop that would leave nothing is ignored.
static void apply_crop(video_clip *clip) {
    box crop = clip->crop;
    int64_t width = (int64_t)clip->stored.width - crop.left - crop.right;
    int64_t height = (int64_t)clip->stored.height - crop.top - crop.bottom;
    if (width > 0 && height > 0 && (crop.left | crop.top | crop.right | crop.bottom) >= 0)
        clip->stored = (size_value){(int)width, (int)height};
    else
        clip->crop = (box){0};
}

ingle_status clip_probe(const char *path, video_clip *clip, ingle_report *report) {
    *clip = (video_clip){.path = path, .pixel_shape = {1, 1}, .time_base = {1, 90000}};
    ffmpeg job;
    ingle_ffmpeg_begin(&job, "ffprobe", path);
    ingle_ffmpeg_options(
        &job, "-show_entries stream=index,codec_type,codec_name,width,height,sample_aspect_ratio,"
              "r_frame_rate,time_base,start_time,pix_fmt,color_space,color_range,color_transfer,"
              "color_primaries,field_order,channels,sample_rate"
              ":stream_disposition=attached_pic:stream_tags=alpha_mode"
              ":stream_side_data=rotation,displaymatrix,crop_left,crop_top,crop_right,crop_bottom"
              ":format=start_time,duration,format_name");
    ingle_ffmpeg_input(&job, path);
    ingle_status status = ingle_ffmpeg_start(&job, FFMPEG_READ, report);
    if (!status) read_answers(job.stream, clip);
    status = ingle_ffmpeg_end(&job, status, report);
    if (status && strstr(report->message, "'stream_side_data'"))
        return ingle_fail(report, INGLE_UNAVAILABLE, "%s: --over needs ffmpeg 5.1 or later", path);
    if (status) return status;
    apply_crop(clip);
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

ingle_status clip_check_output(const char *path, const playback *options, ingle_report *report) {
    if (!same_file(options->output, path)) return INGLE_OK;
    return ingle_fail(report, INGLE_INVALID,
                      "%s: the clean clip would be lost; give -o another name", path);
}

const char *clip_changing_option(const playback *options) {
    return options->fps.num        ? "fps"
           : options->speed.num    ? "speed"
           : options->scale        ? "scale"
           : options->loop         ? "loop"
           : options->repeat       ? "repeat"
           : options->sheet        ? "sheet"
           : options->canvas.width ? "canvas"
           : options->max_size     ? "max-size"
                                   : NULL;
}
