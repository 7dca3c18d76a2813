// A video's frames, streamed from ffmpeg.
//
// ffmpeg announces each frame's stamp in its log, and then sends it as a PAM picture. The stamp
// shows where a jump has landed and whether a frame was lost; the picture's header gives its size
// after whatever turning and cropping this version of ffmpeg does.

#include <ingle/formats/video.h>

#include <inttypes.h>
#include <stdlib.h>

#include "formats/video/survey.h"
#include "system/files.h"

typedef struct {
    const char *name, *demuxer;
    size_t offset;  ///< Of the signature.
    const char *signature;
    bool (*confirm)(cursor head);  ///< Optional.
} container;

typedef struct {
    video_survey video;
    ffmpeg job;
    int next;       ///< The first frame that the job has yet to send.
    int announced;  ///< The frame that it is about to send, or -1 if it has not said.
    bool over;      ///< It has sent all that it will.
    int held;       ///< The frame that the reader's colours hold, or -1.
} decoder;

static bool is_riff(cursor head) {
    return has_text(head, 0, "RIFF");
}

static bool is_webm(cursor head) {
    for (size_t at = 4; at < 48; at++)
        if (has_text(head, at, "\x42\x82\x84webm")) return true;
    return false;
}

/// An old QuickTime file starts with any atom, whose size then starts with a byte that no text has.
static bool is_atom(cursor head) {
    return head.at[0] < '\t';
}

static bool has_sync_bytes(cursor head, size_t first, size_t step) {
    size_t count = 0;
    for (size_t at = first; at + 1 < head.left; at += step, count++)
        if (head.at[at] != 'G') return false;
    // A raw palette is too short for six packets, and a file of nothing but G is no stream.
    return count > 5 && head.at[first + 1] != 'G';
}

static bool is_transport_stream(cursor head) {
    return has_sync_bytes(head, 0, 188) || has_sync_bytes(head, 4, 192);
}

static bool is_program_stream(cursor head) {
    uint32_t code = read_be32(&head);
    int marks = read_u8(&head);
    return code == 0x1ba && ((marks & 0xc4) == 0x44 || (marks & 0xf1) == 0x21);
}

/// Three bytes could be a raw palette's first colour, so a second segment must follow the first.
static bool is_jpeg(cursor head) {
    skip_bytes(&head, 3);
    int marker = read_u8(&head);
    size_t length = read_be16(&head);
    if (marker < 0xc0 || length < 2) return false;
    return head.left + 6 == INGLE_RECOGNIZE_BYTES && length - 2 >= head.left
               ? marker >= 0xe0
               : has_text(head, length - 2, "\xff");
}

/// Only containers that hold their own frames: a playlist would lead ffmpeg to other files.
static const container *container_of(cursor head) {
    static const container containers[] = {
        {"mov", "mov", 4, "ftypqt", NULL},
        {"mp4", "mov", 4, "ftyp", is_atom},
        {"mov", "mov", 4, "moov", is_atom},
        {"mov", "mov", 4, "wide", is_atom},
        {"mov", "mov", 4, "mdat", NULL},
        {"webm", "matroska", 0, "\x1a\x45\xdf\xa3", is_webm},
        {"mkv", "matroska", 0, "\x1a\x45\xdf\xa3", NULL},
        {"avi", "avi", 8, "AVI ", is_riff},
        {"ogg", "ogg", 0, "OggS", NULL},
        {"flv", "flv", 0, "FLV\x01", NULL},
        {"asf", "asf", 0, "\x30\x26\xb2\x75\x8e\x66\xcf\x11", NULL},
        {"mxf", "mxf", 0, "\x06\x0e\x2b\x34\x02\x05\x01\x01", NULL},
        {"nut", "nut", 0, "nut/multimedia", NULL},
        {"ivf", "ivf", 0, "DKIF", NULL},
        {"y4m", "yuv4mpegpipe", 0, "YUV4MPEG2 ", NULL},
        {"webp", "webp_pipe", 8, "WEBP", is_riff},
        {"jpeg", "jpeg_pipe", 0, "\xff\xd8\xff", is_jpeg},
        {"mpeg", "mpeg", 0, "", is_program_stream},
        {"mpeg-ts", "mpegts", 0, "", is_transport_stream},
    };
    head = take_cursor(&head, INGLE_RECOGNIZE_BYTES);
    for (const container *each = containers; each < containers + COUNT_OF(containers); each++)
        if (has_text(head, each->offset, each->signature) &&
            (!each->confirm || each->confirm(head)))
            return each;
    return NULL;
}

const char *ingle_recognize_video(const void *data, size_t size) {
    const container *kind = data ? container_of((cursor){.at = data, .left = size}) : NULL;
    return kind ? kind->name : NULL;
}

/// The last key frame at or before `index`, or else 0.
static int key_before(const video_survey *video, int index) {
    if (!video->stamped) return 0;
    while (index > 0 && !video->frames[index].is_key) index--;
    return max_int(index, 0);
}

/// The last frame stamped no later than `stamp`, or else 0.
static int frame_stamped(const video_survey *video, int64_t stamp) {
    int low = 0, high = video->count;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        *(video->frames[middle].stamp <= stamp ? &low : &high) = middle;
    }
    return low;
}

static void stop(decoder *self) {
    ingle_ffmpeg_end(&self->job, INGLE_CANCELLED, NULL);
}

/// Has ffmpeg decode from frame `key`, and send the frames from `first` on.
static ingle_status start(reader *in, int key, int first) {
    decoder *self = in->state;
    const video_survey *video = &self->video;
    ffmpeg *job = &self->job;
    stop(self);
    self->next = first;
    self->announced = self->held = -1;
    self->over = false;
    ingle_ffmpeg_begin(job, "ffmpeg", NULL);
    if (video->stamped) ingle_ffmpeg_options(job, "-copyts");
    if (key && video->frames[key].stamp > 0) {
        // Rounding down would land on the key frame before.
        int64_t microseconds = ingle_muldiv(
            video->frames[key].stamp, INT64_C(1000000) * video->tick.num, video->tick.den, NULL);
        ingle_ffmpeg_options(job, "-noaccurate_seek -seek_timestamp 1 -ss %" PRId64 "us",
                             add_saturated(microseconds, 1));
    }
    if (video->decoder) ingle_ffmpeg_options(job, "-c:v %s", video->decoder);
    ingle_video_input(in, video, job);
    char skip[64] = "";
    if (first)
        snprintf(skip, sizeof skip, "select=gte(pts\\,%" PRId64 "),", video->frames[first].stamp);
    ingle_ffmpeg_options(job,
                         "-map 0:V:0 -vsync passthrough -vf %smetadata=add:ingle:1,"
                         "metadata=print:ingle:direct=1:file=pipe\\\\:2 "
                         "-c:v pam -threads 1 -pix_fmt rgba -flush_packets 1 -f image2pipe pipe:1",
                         skip);
    return ingle_ffmpeg_start(job, FFMPEG_READ_BOTH, in->report);
}

/// Reads the log until a frame is `announced`, or the job is `over`.
static ingle_status await_frame(reader *in) {
    decoder *self = in->state;
    ffmpeg *job = &self->job;
    ingle_status status = INGLE_OK;
    while (!status && self->announced < 0 && !self->over) {
        char line[1024];
        status = ingle_ffmpeg_read_line(job, job->log, line, sizeof line);
        const char *frame = strstr(line, "frame:"), *stamp = frame ? strstr(frame, " pts:") : NULL;
        if (status == INGLE_CLOSED) {
            status = ingle_ffmpeg_end(job, INGLE_OK, in->report);
            self->over = !status;
        } else if (stamp) {
            self->announced = self->video.stamped
                                  ? frame_stamped(&self->video, strtoll(stamp + 5, NULL, 10))
                                  : self->next;
        } else if (!strstr(line, "ingle=1") && !strstr(line, "monotonically") &&
                   !strstr(line, "message repeated")) {
            // Complaints that stamps do not rise are passed over: the PAM stream's are not used.
            ingle_ffmpeg_hear(job, line);
        }
    }
    return status;
}

/// Reads the announced frame into the reader's colours. The first settles the picture's size.
static ingle_status receive_frame(reader *in) {
    decoder *self = in->state;
    ffmpeg *job = &self->job;
    ingle_picture *picture = &in->reel.picture;
    int width = 0, height = 0;
    ingle_status status = INGLE_OK;
    for (char line[64] = ""; !status && strcmp(line, "ENDHDR") != 0;) {
        status = ingle_ffmpeg_read_line(job, job->stream, line, sizeof line);
        if (!strncmp(line, "WIDTH ", 6)) width = (int)strtol(line + 6, NULL, 10);
        if (!strncmp(line, "HEIGHT ", 7)) height = (int)strtol(line + 7, NULL, 10);
    }
    if (!status && !in->colors)
        status = ingle_frame_alloc(width, height, picture, &in->colors, in->report);
    if (!status && (width != picture->surface.width || height != picture->surface.height))
        return ingle_fail(in->report, INGLE_UNSUPPORTED, "its size changes from %dx%d to %dx%d",
                          picture->surface.width, picture->surface.height, width, height);
    if (!status) status = ingle_ffmpeg_read(job, in->colors, (size_t)width * (size_t)height * 4);
    if (status == INGLE_CLOSED) return ingle_ffmpeg_end(job, status, in->report);
    self->held = self->announced;
    self->next = self->announced + 1;
    self->announced = -1;
    return status;
}

/// Whether to reach frame `index` with a new process. In the time that one takes to start, about
/// 40 million pixels are decoded; a frame that is sent as well costs twice as much.
static bool should_restart(const reader *in, int index) {
    enum { START_COST = 40 << 20, LEAST_FRAME_COST = 1 << 14 };
    const decoder *self = in->state;
    if (self->held < 0 || index < self->held) return true;
    if (!self->video.stamped || self->over || index <= self->next) return false;
    ingle_surface size = in->reel.picture.surface;
    int64_t frame_cost = max_i64((int64_t)size.width * size.height, LEAST_FRAME_COST);
    return frame_cost * 2 * (index - self->next) >
           frame_cost * (index - key_before(&self->video, index)) + START_COST;
}

/// Starts a job whose first frame is `index`, or failing that an earlier one.
static ingle_status jump_to(reader *in, int index) {
    decoder *self = in->state;
    const video_survey *video = &self->video;
    int key = key_before(video, index), first = video->stamped ? index : 0;
    // MPEG streams have no index, and a jump to a key frame's time lands just after it.
    if (!strncmp(video->demuxer, "mpeg", 4)) key = key_before(video, key - 1);
    for (int back = 1;; back *= 4) {
        ingle_status status = start(in, key, first);
        if (!status) status = await_frame(in);
        if (status || !first || (!self->over && self->announced <= index)) {
            // A decoder that starts in the middle complains of what it has missed.
            if (key) self->job.complaint[0] = '\0';
            return status;
        }
        // The jump landed late, or the frame cannot be decoded and one before it must stand in.
        if (!key || back > 4) first = max_int(first - back, 0);
        key = key_before(video, min_int(key - back, first));
    }
}

/// Decodes up to frame `index`. If ffmpeg does not send that frame, the one before stands in.
static ingle_status wind_to(reader *in, int index) {
    decoder *self = in->state;
    ingle_status status = should_restart(in, index) ? jump_to(in, index) : INGLE_OK;
    while (!status && self->held < index) {
        status = await_frame(in);
        if (status || self->over || (self->announced > index && self->held >= 0)) break;
        status = receive_frame(in);
        if (!status && self->held < index)
            status = ingle_progress(in->report, "seeking", self->held, index);
    }
    if (status) return status;
    const char *complaint = self->job.complaint;
    if (self->held < 0)
        return damaged(in->report, "%s", complaint[0] ? complaint : "no frame can be decoded");
    if (self->held != index && !complaint[0]) complaint = "a frame cannot be decoded";
    ingle_video_warn(in, &self->video, complaint);
    return INGLE_OK;
}

static ingle_status load(reader *in, int index) {
    decoder *self = in->state;
    self->job.report = in->report;
    ingle_status status = wind_to(in, index);
    if (status) {
        stop(self);
        self->held = -1;
    }
    ingle_set_aspect(&in->reel.picture, self->video.aspect.num, self->video.aspect.den);
    return status;
}

static void release(void *state) {
    decoder *self = state;
    stop(self);
    free(self->video.frames);
}

static ingle_status read_video(reader *in) {
    static const animation video = {sizeof(decoder), load, release};
    enum { WEBP_FLAGS = 20, WEBP_ANIMATED = 2 };
    cursor head;
    ingle_status status = view_at(in, 0, INGLE_RECOGNIZE_BYTES, &head);
    if (status) return status;
    const container *kind = container_of(head);
    if (!kind)
        return ingle_fail(in->report, INGLE_UNSUPPORTED,
                          "not a video that Ingle reads; save it as MP4, WebM, Matroska or MOV");
    if (has_text(head, 8, "WEBPVP8X") && head.left > WEBP_FLAGS &&
        head.at[WEBP_FLAGS] & WEBP_ANIMATED)
        return ingle_fail(in->report, INGLE_UNSUPPORTED,
                          "an animated WebP is not read; save it as APNG, GIF or video");
    in->reel.format = kind->name;
    status = ingle_input_drain(&in->file, in->report);
    if (!status && !in->file.stream) {
        FILE *copy = in->file.stream = ingle_temporary_open();
        size_t size = (size_t)in->file.size;
        if (!copy || fwrite(in->file.memory, 1, size, copy) != size || fflush(copy))
            status = ingle_fail(in->report, INGLE_IO, "cannot copy it to a temporary file");
    }
    if (!status) status = ingle_reader_animate(in, &video);
    if (status) return status;
    decoder *self = in->state;
    self->video.demuxer = kind->demuxer;
    self->held = -1;
    bool still = !strcmp(kind->name, "jpeg") || !strcmp(kind->name, "webp");
    return still ? ingle_reader_count_frame(in, 0) : ingle_video_survey(in, &self->video);
}

ingle_status ingle_open_video(const ingle_open_desc *desc, ingle_reel **reel) {
    return ingle_reader_open(desc, read_video, reel);
}
