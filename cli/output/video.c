#include "video.h"

#include <stdlib.h>

#include "playback.h"

/// Below this on its longer side, a video is enlarged by its player, which blurs it.
enum { SMALL_SIDE = 480, GOOD_SIDE = 960 };

typedef struct {
    ingle_sink sink;
    const video_format *format;
    ffmpeg job;
    ingle_sink *frames;  ///< Writes RGBA to the job.
} video;

static const video_format formats[] = {
    {".mp4", "-f mp4 -movflags +faststart", "-c:v libx264 -preset veryfast -crf 16", "yuv420p",
     .even = true},
    {".webm", "-f webm", "-c:v libvpx-vp9 -b:v 0 -crf 20 -deadline good -cpu-used 5 -row-mt 1",
     "yuva420p", .alpha = true},
    {".mov", "-f mov", "-c:v prores_ks -profile:v 4444 -qscale:v 4 -vendor apl0", "yuva444p10le",
     .alpha = true},
};

const video_format *video_format_of(const char *path) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (ingle_path_ends_in(path, formats[i].ending)) return &formats[i];
    return NULL;
}

/// Shows a frame over black, where the colour that hides under a clear pixel would show otherwise.
static void flatten(ingle_frame *frame, ingle_palette *flat) {
    for (int i = 0; i < 256; i++) {
        ingle_color color = frame->palette->colors[i];
        if (color.a < 255) frame->expanded = NULL;
        flat->colors[i] = ingle_color_mix((ingle_color){0, 0, 0, 255},
                                          (ingle_color){color.r, color.g, color.b, 255},
                                          color.a * INGLE_FULL / 255);
    }
    frame->palette = flat;
}

static ingle_status put(ingle_sink *sink, const ingle_frame *given, ingle_report *report) {
    video *self = (video *)sink;
    ingle_frame frame = *given;
    ingle_palette flat;
    if (!self->format->alpha) flatten(&frame, &flat);
    ingle_status status = ingle_sink_put(self->frames, &frame, report);
    sink->work.pixels_expanded = self->frames->work.pixels_expanded;
    return status ? ffmpeg_end(&self->job, status, report) : INGLE_OK;
}

static ingle_status finish(ingle_sink *sink, ingle_report *report) {
    video *self = (video *)sink;
    ingle_status status = ffmpeg_end(&self->job, ingle_sink_finish(self->frames, report), report);
    sink->work.bytes_written = self->job.bytes_written;
    return status;
}

static void destroy(ingle_sink *sink) {
    video *self = (video *)sink;
    ingle_sink_destroy(self->frames);
    ffmpeg_end(&self->job, INGLE_CANCELLED, NULL);
    free(self);
}

static void describe(video *self, int width, int height, ingle_rate fps) {
    const video_format *format = self->format;
    ffmpeg_options(&self->job,
                   "-f rawvideo -pixel_format rgba -video_size %dx%d -framerate %d/%d -i pipe:0",
                   width, height, fps.num, fps.den ? fps.den : 1);
    // Left alone, ffmpeg converts as BT.601 and says nothing, and players then assume BT.709.
    ffmpeg_options(&self->job,
                   "-vf %sscale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd,"
                   "format=%s,setsar=1,setparams=colorspace=bt709:color_primaries=bt709:color_trc="
                   "bt709 -colorspace bt709 -color_primaries bt709 -color_trc bt709 "
                   "-color_range tv %s %s",
                   format->even && (width | height) & 1 ? "pad=ceil(iw/2)*2:ceil(ih/2)*2," : "",
                   format->pixel_format, format->codec, format->container);
}

static void advise(const video *self, const ingle_export_desc *desc, int width, int height) {
    if (self->format->even && (width | height) & 1)
        ingle_warn(desc->report, "%s: padded from %dx%d to %dx%d, since H.264 needs even sides",
                   desc->path, width, height, width + width % 2, height + height % 2);
    int longer = desc->width > desc->height ? desc->width : desc->height;
    // An even scale keeps colour as sharp as brightness.
    if (width < SMALL_SIDE && height < SMALL_SIDE)
        ingle_warn(desc->report, "%s: players blur a video as small as %dx%d; try --scale %d",
                   desc->path, width, height, ((GOOD_SIDE - 1) / longer + 2) / 2 * 2);
    if (desc->stored)
        ingle_warn(desc->report, "%s: a video keeps no indices or palette%s", desc->path,
                   self->format->alpha ? "" : ", and no transparency");
}

static ingle_status start(video *self, const ingle_export_desc *desc) {
    int width, height;
    ingle_status status = ingle_export_size(desc, &width, &height);
    if (status) return status;
    ingle_export_desc feed = *desc;
    feed.kind = "rgba";
    if (!feed.fps.num) feed.fps = DEFAULT_FPS;
    describe(self, width, height, feed.fps);
    status = ffmpeg_output(&self->job, desc->path, desc->report);
    if (!status) status = ffmpeg_start(&self->job, FFMPEG_FEED, desc->report);
    feed.stream = self->job.stream;
    if (!status) status = ingle_export_open(&feed, &self->frames);
    if (!status) advise(self, desc, width, height);
    return status;
}

ingle_status video_open(const ingle_export_desc *desc, ingle_sink **sink) {
    static const ingle_sink_ops ops = {.put = put, .finish = finish, .destroy = destroy};
    *sink = NULL;
    video *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    self->sink.ops = &ops;
    self->format = video_format_of(desc->path);
    ffmpeg_begin(&self->job, "ffmpeg", desc->path);
    ingle_status status = start(self, desc);
    if (status)
        destroy(&self->sink);
    else
        *sink = &self->sink;
    return status;
}
