// MP4, Matroska, WebM and MOV: raw RGBA, piped to ffmpeg.

#include <stdlib.h>

#include "exporter.h"
#include "frame_colors.h"
#include "system/ffmpeg.h"

/// Below this on its longer side, a video is enlarged by its player, which blurs it.
enum { SMALL_SIDE = 480, GOOD_SIDE = 960 };

typedef struct {
    exporter base;
    const video_format *format;
    ffmpeg job;
    ingle_sink *frames;  ///< Writes RGBA to the job.
    ingle_color *flat;   ///< For a translucent frame that has more palettes than one, or none.
} video_writer;

/// Shows a frame over black, where the colour that hides under a clear pixel would show otherwise.
static ingle_status flatten(video_writer *self, ingle_frame *frame, ingle_palette *palette,
                            ingle_report *report) {
    if (!ingle_frame_transparency(frame, true)) return INGLE_OK;
    ingle_color *colors = palette->colors;
    size_t count = 256;
    if (ingle_frame_form(frame) == INGLE_ONE_PALETTE) {
        *palette = *frame->palette;
        frame->palette = palette;
        frame->expanded = NULL;
    } else {
        ingle_rect whole = ingle_surface_rect(frame->surface);
        count = (size_t)whole.width * (size_t)whole.height;
        if (!self->flat) self->flat = malloc(count * sizeof *colors);
        if (!self->flat) return ingle_no_memory(report);
        colors = self->flat;
        ingle_frame_read(frame, whole, colors, 0);
        *frame = (ingle_frame){.surface = {.width = whole.width, .height = whole.height},
                               .expanded = colors};
    }
    for (size_t i = 0; i < count; i++)
        colors[i] = ingle_color_over(colors[i], (ingle_color){0, 0, 0, 255});
    return INGLE_OK;
}

static ingle_status video_put(exporter *base, const ingle_frame *given, ingle_report *report) {
    video_writer *self = (video_writer *)base;
    ingle_frame frame = *given;
    ingle_palette flat;
    ingle_status status =
        base->kind->holds & INGLE_HOLDS_ALPHA ? INGLE_OK : flatten(self, &frame, &flat, report);
    self->job.report = report;
    if (!status) status = ingle_sink_put(self->frames, &frame, report);
    base->sink.work.pixels_expanded = self->frames->work.pixels_expanded;
    return status ? ingle_ffmpeg_end(&self->job, status, report) : INGLE_OK;
}

static ingle_status video_finish(exporter *base, ingle_report *report) {
    video_writer *self = (video_writer *)base;
    ingle_status status =
        ingle_ffmpeg_end(&self->job, ingle_sink_finish(self->frames, report), report);
    base->sink.work.bytes_written = self->job.bytes_written;
    return status;
}

static void video_close(exporter *base) {
    video_writer *self = (video_writer *)base;
    ingle_sink_destroy(self->frames);
    ingle_ffmpeg_end(&self->job, INGLE_CANCELLED, NULL);
    free(self->flat);
}

static void describe(video_writer *self, int width, int height, ingle_rate fps) {
    const video_format *format = self->format;
    ingle_ffmpeg_options(
        &self->job, "-f rawvideo -pixel_format rgba -video_size %dx%d -framerate %d/%d -i pipe:0",
        width, height, fps.num, fps.den);
    // Left alone, ffmpeg converts as BT.601 and says nothing, and players then assume BT.709.
    ingle_ffmpeg_options(
        &self->job,
        "-vf %sscale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd,"
        "format=%s,setsar=1,setparams=colorspace=bt709:color_primaries=bt709:color_trc="
        "bt709 -colorspace bt709 -color_primaries bt709 -color_trc bt709 "
        "-color_range tv %s",
        format->even && (width | height) & 1 ? "pad=ceil(iw/2)*2:ceil(ih/2)*2," : "",
        format->pixel_format, format->container);
    ingle_ffmpeg_encoder(&self->job, format, self->base.desc->crf);
}

static void advise(const video_writer *self, const ingle_export_desc *desc, int width, int height) {
    if (self->format->even && (width | height) & 1)
        ingle_warn(desc->report, "%s: padded from %dx%d to %dx%d, since H.264 needs even sides",
                   desc->path, width, height, width + width % 2, height + height % 2);
    int longer = desc->width > desc->height ? desc->width : desc->height;
    // An even scale keeps colour as sharp as brightness.
    if (width < SMALL_SIDE && height < SMALL_SIDE)
        ingle_warn(desc->report, "%s: players blur a video as small as %dx%d; try --scale %d",
                   desc->path, width, height, ((GOOD_SIDE - 1) / longer + 2) / 2 * 2);
}

static ingle_status video_open(exporter *base, ingle_report *report) {
    video_writer *self = (video_writer *)base;
    int width = base->width * base->scale, height = base->height * base->scale;
    self->format = ingle_video_format(base->kind->name);
    ingle_ffmpeg_begin(&self->job, "ffmpeg", base->name);
    describe(self, width, height, base->fps);
    ingle_status status = ingle_check_crf(self->format, base->desc->crf, report);
    if (!status) status = ingle_ffmpeg_output(&self->job, base->name, report);
    if (!status) status = ingle_ffmpeg_start(&self->job, FFMPEG_FEED, report);
    ingle_export_desc feed = {.path = base->name,
                              .kind = "rgba",
                              .width = base->width,
                              .height = base->height,
                              .scale = base->scale,
                              .workers = base->workers,
                              .report = report,
                              .writer = ingle_ffmpeg_writer(&self->job)};
    if (!status) status = ingle_export_open(&feed, &self->frames);
    if (!status) advise(self, base->desc, width, height);
    return status;
}

const export_ops ingle_video_ops = {
    .size = sizeof(video_writer),
    .scales = true,
    .opens_files = true,
    .open = video_open,
    .put = video_put,
    .finish = video_finish,
    .close = video_close,
};
