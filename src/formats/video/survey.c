// Listing a video's packets costs next to nothing, and they are nearly always its frames. Where
// they may not be, ffprobe decodes the whole stream and lists the frames themselves.

#include "formats/video/survey.h"

#include <stdlib.h>
#include <strings.h>

#define NO_STAMP INT64_MIN

/// A packet or a frame, as ffprobe lists it.
typedef struct {
    int64_t stamp, decoding_stamp, duration;
    bool is_key, discarded;
} entry;

typedef struct {
    video_survey *video;
    int room;
    entry first, previous, latest;
    bool begun;
    bool doubtful;  ///< The packets may not be one for each frame, or not tell their order.
    char codec[32];
    ingle_rate rate;
    bool interlaced, on_its_side, has_alpha;
} listing;

void ingle_video_input(reader *in, const video_survey *video, ffmpeg *job) {
    // With the container fixed and no name to go by, ffmpeg has no way to any other file.
    const char *url = ingle_ffmpeg_standard_input;
    ingle_ffmpeg_options(job, "-protocol_whitelist %.*s -f %s", (int)strcspn(url, ":"), url,
                         video->demuxer);
    ingle_ffmpeg_input_stream(job, in->file.stream);
    job->report = in->report;
}

void ingle_video_warn(reader *in, video_survey *video, const char *complaint) {
    if (!complaint[0] || video->warned) return;
    ingle_warn(in->report, "it is damaged or cut short, so frames may be spoiled or missing: %s",
               complaint);
    video->warned = true;
}

/// What follows `key` if `line` starts with it, or else null.
static const char *after(const char *line, const char *key) {
    return strncasecmp(line, key, strlen(key)) ? NULL : line + strlen(key);
}

/// Leaves `number` alone unless `text` is one, and small enough to be subtracted from another.
static void read_number(const char *text, int64_t *number) {
    char *end = NULL;
    int64_t value = text ? strtoll(text, &end, 10) : 0;
    if (end != text && value > INT64_MIN / 4 && value < INT64_MAX / 4) *number = value;
}

/// Leaves `ratio` alone unless both terms are above 0.
static void read_ratio(const char *text, ingle_rate *ratio) {
    int64_t num = 0, den = 0;
    read_number(text, &num);
    if (num > 0 && strpbrk(text, "/:")) read_number(strpbrk(text, "/:") + 1, &den);
    if (den > 0 && num <= INT32_MAX && den <= INT32_MAX) *ratio = ingle_rate_of(num, den);
}

static void read_entry_line(const char *line, entry *item) {
    read_number(after(line, "pts="), &item->stamp);
    read_number(after(line, "best_effort_timestamp="), &item->stamp);
    read_number(after(line, "dts="), &item->decoding_stamp);
    read_number(after(line, "duration="), &item->duration);
    read_number(after(line, "pkt_duration="), &item->duration);
    item->is_key |= after(line, "flags=K") || after(line, "key_frame=1");
    item->discarded |= after(line, "flags=") && strchr(line, 'D');
}

static void read_stream_line(const char *line, listing *list) {
    const char *codec = after(line, "codec_name=");
    if (codec) snprintf(list->codec, sizeof list->codec, " %.29s ", codec);
    read_ratio(after(line, "time_base="), &list->video->tick);
    read_ratio(after(line, "sample_aspect_ratio="), &list->video->aspect);
    read_ratio(after(line, "r_frame_rate="), &list->rate);
    int64_t degrees = 0;
    read_number(after(line, "rotation="), &degrees);
    list->on_its_side |= wrap(degrees, 180) == 90;
    list->interlaced |= after(line, "field_order=t") || after(line, "field_order=b");
    list->has_alpha |= after(line, "TAG:alpha_mode=1") != NULL;
}

static ingle_status add_entry(listing *list, entry item, ingle_report *report) {
    video_survey *video = list->video;
    if (!list->begun) list->first = list->previous = list->latest = item;
    list->begun = true;
    // A stream cut from a longer one begins with packets that lean on what was cut away.
    list->doubtful |= item.stamp == NO_STAMP || !list->first.is_key ||
                      (item.stamp < list->first.stamp && !item.discarded) ||
                      item.decoding_stamp < list->previous.decoding_stamp;
    list->previous = item;
    if (item.discarded) return INGLE_OK;
    if (item.stamp >= list->latest.stamp) list->latest = item;
    if (video->count == INGLE_MAX_FRAMES)
        return ingle_fail(report, INGLE_TOO_LARGE, "over the limit of %d frames", INGLE_MAX_FRAMES);
    if (video->count == list->room) {
        list->room = 2 * list->room + 256;
        video_frame *frames = realloc(video->frames, (size_t)list->room * sizeof *frames);
        if (!frames) return ingle_no_memory(report);
        video->frames = frames;
    }
    video->frames[video->count++] = (video_frame){item.stamp, item.is_key};
    return ingle_progress(report, "counting frames", video->count, 0);
}

static ingle_status read_listing(ffmpeg *job, listing *list) {
    entry item = {0};
    bool in_stream = false;
    char line[256];
    ingle_status status;
    while (!(status = ingle_ffmpeg_read_line(job, job->stream, line, sizeof line))) {
        in_stream |= !strcmp(line, "[STREAM]");
        if (in_stream)
            read_stream_line(line, list);
        else if (!strcmp(line, "[PACKET]") || !strcmp(line, "[FRAME]"))
            item = (entry){.stamp = NO_STAMP, .decoding_stamp = NO_STAMP};
        else if (!strcmp(line, "[/PACKET]") || !strcmp(line, "[/FRAME]"))
            status = add_entry(list, item, job->report);
        else
            read_entry_line(line, &item);
        if (status) return status;
    }
    return status == INGLE_CLOSED ? INGLE_OK : status;
}

static ingle_status probe(reader *in, video_survey *video, const char *entries, listing *list) {
    *list = (listing){.video = video, .rate = {25, 1}};
    video->count = 0;
    ffmpeg job;
    ingle_ffmpeg_begin(&job, "ffprobe", NULL);
    ingle_ffmpeg_options(&job, "-threads 0 -select_streams V:0 -show_streams -show_entries %s",
                         entries);
    ingle_video_input(in, video, &job);
    ingle_status status = ingle_ffmpeg_start(&job, FFMPEG_READ, in->report);
    if (!status) status = read_listing(&job, list);
    status = ingle_ffmpeg_end(&job, status, in->report);
    if (status) return status;
    if (!list->codec[0])
        return ingle_fail(in->report, INGLE_UNSUPPORTED, "it has no video stream to show");
    if (!video->count)
        return damaged(in->report, "%s", job.complaint[0] ? job.complaint : "it has no frames");
    list->doubtful |= job.complaint[0] != '\0';
    ingle_video_warn(in, video, job.complaint);
    return INGLE_OK;
}

/// Other codecs have packets that show nothing, and interlaced H.264 may have one for each field.
static bool has_a_packet_a_frame(const listing *list) {
    static const char codecs[] = " h264 hevc vp9 av1 mpeg1video mpeg2video prores dnxhd cfhd ffv1 "
                                 "huffyuv ffvhuff utvideo mjpeg png rawvideo dvvideo ";
    return strstr(codecs, list->codec) && !(list->interlaced && !strcmp(list->codec, " h264 "));
}

static int compare_stamps(const void *first, const void *second) {
    const video_frame *a = first, *b = second;
    return (a->stamp > b->stamp) - (a->stamp < b->stamp);
}

static bool stamps_rise(const video_survey *video) {
    for (int i = 1; i < video->count; i++)
        if (video->frames[i].stamp <= video->frames[i - 1].stamp) return false;
    return video->frames[0].stamp != NO_STAMP;
}

/// The time that `ticks` make. Matroska rounds to milliseconds, which would have a player at the
/// video's own rate skip frames, so what is within a tick of a whole number of frames is made so.
static ingle_time time_of(const listing *list, int64_t ticks) {
    ingle_rate tick = list->video->tick, rate = list->rate;
    ingle_time time = ingle_muldiv(ticks, INGLE_SECOND * tick.num, tick.den, NULL);
    if (time > 366 * INGLE_DAY) return 366 * INGLE_DAY;
    int64_t frames = (ingle_muldiv(2 * time, rate.num, INGLE_SECOND * rate.den, NULL) + 1) / 2;
    ingle_time whole = ingle_muldiv(frames, INGLE_SECOND * rate.den, rate.num, NULL);
    return llabs(whole - time) < INGLE_SECOND * tick.num / tick.den ? whole : time;
}

/// A frame lasts until the next. Where the stamps do not say when that is, the rate does.
static ingle_status count_frames(reader *in, const listing *list) {
    const video_frame *frames = list->video->frames;
    int count = list->video->count;
    ingle_time usual = max_i64(INGLE_SECOND * list->rate.den / list->rate.num, 1);
    int64_t origin = frames[0].stamp;
    ingle_status status = INGLE_OK;
    for (int i = 0; !status && i < count; i++) {
        ingle_time duration = 0;
        int64_t stamp = frames[i].stamp;
        if (origin == NO_STAMP || stamp < origin) origin = stamp;
        if (i + 1 == count)
            duration = time_of(list, max_i64(list->latest.duration, 0));
        else if (stamp != NO_STAMP && frames[i + 1].stamp > stamp)
            duration = time_of(list, frames[i + 1].stamp - origin) - time_of(list, stamp - origin);
        status = ingle_reader_count_frame(in, duration > 0 ? duration : usual);
        // To the reader every frame is a key frame, since the decoder does its own seeking.
        if (!status) ingle_reader_mark_key(in, 0);
    }
    return status;
}

ingle_status ingle_video_survey(reader *in, video_survey *video) {
    video->tick = (ingle_rate){1, 90000};
    listing list;
    ingle_status status = probe(in, video, "packet=pts,dts,duration,flags", &list);
    if (status) return status;
    qsort(video->frames, (size_t)video->count, sizeof *video->frames, compare_stamps);
    if (list.doubtful || !has_a_packet_a_frame(&list) || !stamps_rise(video))
        status =
            probe(in, video, "frame=best_effort_timestamp,duration,pkt_duration,key_frame", &list);
    if (status) return status;
    video->stamped = stamps_rise(video);
    if (list.on_its_side) video->aspect = (ingle_rate){video->aspect.den, video->aspect.num};
    // WebM keeps alpha as a second picture, which ffmpeg's own decoders pass over.
    if (list.has_alpha && !strcmp(list.codec, " vp8 ")) video->decoder = "libvpx";
    if (list.has_alpha && !strcmp(list.codec, " vp9 ")) video->decoder = "libvpx-vp9";
    return count_frames(in, &list);
}
