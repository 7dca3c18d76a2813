// Animated WebP. libwebp encodes the rectangle that each frame changes, and those go to the spool
// as ANMF chunks, since the file's header holds its size.

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <webp/encode.h>

#include "change.h"
#include "exporter.h"

enum {
    MIN_DURATION = 11,  ///< Browsers play less as 100 ms.
    MAX_DURATION = (1 << 24) - 1,
    RIFF_HEADER = 12,
    VP8X_CHUNK = 18,
    ANIM_CHUNK = 14,
    ANMF_HEADER = 24,
};

typedef struct {
    ingle_rect rect;
    int64_t start;  ///< In milliseconds.
    bool blends;    ///< Its clear pixels leave what is under them.
    WebPPicture picture;
    WebPMemoryWriter file;  ///< A whole still WebP.
} webp_frame;

typedef struct {
    exporter base;
    WebPConfig config;
    frame_view shown, incoming;
    ingle_rect damage;  ///< Where the two may differ.
    webp_frame frames[MAX_BATCH];
    int waiting;
    int64_t written, last_start, end;
    bool translucent;
    /// While frames are encoded. A thread may use it only if it is the one that set `reporting`.
    ingle_report *report;
    atomic_bool reporting, cancelled;
} webp_writer;

static ingle_status webp_open(exporter *base, ingle_report *report) {
    webp_writer *self = (webp_writer *)base;
    if (base->width > WEBP_MAX_DIMENSION || base->height > WEBP_MAX_DIMENSION)
        return ingle_fail(report, INGLE_TOO_LARGE, "%s: a WebP has at most %d pixels a side",
                          base->name, WEBP_MAX_DIMENSION);
    if (!WebPConfigInit(&self->config))
        return ingle_fail(report, INGLE_UNAVAILABLE, "libwebp is of another version");
    int loss = base->desc->loss;
    // Without loss, "quality" is effort. More than this costs several times the time for a few
    // percent.
    self->config.lossless = self->config.exact = !loss;
    self->config.quality = (float)(loss ? 100 - loss : 25);
    self->config.method = loss ? 3 : 1;
    self->shown.surface = self->incoming.surface =
        (ingle_surface){.width = base->width, .height = base->height};
    ingle_status status = ingle_view_expand(&self->shown, report);
    return status ? status : ingle_view_expand(&self->incoming, report);
}

/// libwebp's progress hook, which any worker may call. Gives 0 to cancel.
static int on_progress(int percent, const WebPPicture *picture) {
    webp_writer *self = picture->user_data;
    if (!atomic_exchange(&self->reporting, true)) {
        if (ingle_progress(self->report, "compressing", percent, 0)) self->cancelled = true;
        self->reporting = false;
    }
    return !self->cancelled;
}

static void encode(void *job, int index) {
    webp_writer *self = job;
    webp_frame *frame = &self->frames[index];
    frame->picture.writer = WebPMemoryWrite;
    frame->picture.custom_ptr = &frame->file;
    frame->picture.progress_hook = on_progress;
    frame->picture.user_data = self;
    frame->file.size = 0;
    if (on_progress(0, &frame->picture)) WebPEncode(&self->config, &frame->picture);
    WebPPictureFree(&frame->picture);
}

static void emit_le24(byte_writer *out, int64_t value) {
    emit_le16(out, (int)(value & 0xffff));
    emit_u8(out, (int)(value >> 16));
}

/// Writes the chunks of a frame's image, without the header that made them a file.
static void emit_image(byte_writer *out, const webp_frame *frame, int64_t duration) {
    size_t skipped =
        RIFF_HEADER + (memcmp(frame->file.mem + RIFF_HEADER, "VP8X", 4) != 0 ? 0 : VP8X_CHUNK);
    emit(out, "ANMF", 4);
    emit_le32(out, (int64_t)(frame->file.size - skipped) + ANMF_HEADER - 8);
    emit_le24(out, frame->rect.x / 2);
    emit_le24(out, frame->rect.y / 2);
    emit_le24(out, frame->rect.width - 1);
    emit_le24(out, frame->rect.height - 1);
    emit_le24(out, duration);
    emit_u8(out, frame->blends ? 0 : 2);
    emit(out, frame->file.mem + skipped, frame->file.size - skipped);
}

/// Encodes the waiting frames, of which the last lasts until `end`.
static ingle_status spool_waiting(webp_writer *self, int64_t end, ingle_report *report) {
    int count = self->waiting;
    self->report = report;
    ingle_workers_run(self->base.workers, encode, self, count);
    self->waiting = 0;
    if (self->cancelled) return INGLE_CANCELLED;
    for (const webp_frame *frame = self->frames; frame < self->frames + count; frame++) {
        WebPEncodingError error = frame->picture.error_code;
        if (error == VP8_ENC_ERROR_PARTITION0_OVERFLOW || error == VP8_ENC_ERROR_PARTITION_OVERFLOW)
            return ingle_fail(report, INGLE_TOO_LARGE, "%s: a frame is too large for lossy WebP",
                              self->base.name);
        if (error) return ingle_no_memory(report);
        int64_t left = (frame + 1 < self->frames + count ? frame[1].start : end) - frame->start;
        do {
            emit_image(&self->base.spool, frame, min_i64(left, MAX_DURATION));
            self->written++;
        } while ((left -= MAX_DURATION) > 0);
    }
    if (self->base.spool.count < UINT32_MAX - RIFF_HEADER - VP8X_CHUNK - ANIM_CHUNK)
        return INGLE_OK;
    return ingle_fail(report, INGLE_TOO_LARGE, "%s: a WebP holds at most 4 GiB", self->base.name);
}

static ingle_status add_frame(webp_writer *self, ingle_rect rect, int64_t start,
                              ingle_report *report) {
    // A frame's corner lies on even coordinates.
    rect =
        (ingle_rect){rect.x & ~1, rect.y & ~1, rect.width + rect.x % 2, rect.height + rect.y % 2};
    webp_frame *frame = &self->frames[self->waiting];
    frame->rect = rect;
    frame->start = self->last_start = start;
    frame->blends = self->base.count && self->config.lossless &&
                    ingle_blending_pays(&self->shown, &self->incoming, rect);
    if (!WebPPictureInit(&frame->picture)) return ingle_no_memory(report);
    frame->picture.use_argb = true;
    frame->picture.width = rect.width;
    frame->picture.height = rect.height;
    if (!WebPPictureAlloc(&frame->picture)) return ingle_no_memory(report);
    self->waiting++;
    for (int y = 0; y < rect.height; y++) {
        ingle_color *old = view_row(&self->shown, rect.y + y) + rect.x;
        const ingle_color *now = view_row(&self->incoming, rect.y + y) + rect.x;
        uint32_t *to = frame->picture.argb + (ptrdiff_t)y * frame->picture.argb_stride;
        for (int x = 0; x < rect.width; x++) {
            ingle_color color =
                frame->blends && ingle_color_equal(old[x], now[x]) ? (ingle_color){0} : now[x];
            to[x] = (uint32_t)color.a << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 |
                    color.b;
            self->translucent |= color.a < 255;
            old[x] = now[x];
        }
    }
    return INGLE_OK;
}

static ingle_status webp_put(exporter *base, const ingle_frame *frame, ingle_report *report) {
    webp_writer *self = (webp_writer *)base;
    self->damage = ingle_rect_union(self->damage, ingle_damage_bounds(frame));
    self->end = milliseconds(frame->until);
    int64_t start = milliseconds(frame->time);
    if (base->count && !base->keeps && start < self->last_start + MIN_DURATION) {
        start = self->last_start + MIN_DURATION;
        if (self->end <= start) return INGLE_OK;
    }
    ingle_view_read(&self->incoming, frame, self->damage);
    ingle_rect changed = base->count
                             ? ingle_visible_change(&self->shown, &self->incoming, self->damage)
                             : self->damage;
    self->damage = (ingle_rect){0};
    if (ingle_rect_empty(changed) && !base->keeps) return INGLE_OK;
    if (ingle_rect_empty(changed)) changed = (ingle_rect){0, 0, 1, 1};
    ingle_status status =
        self->waiting == base->batch ? spool_waiting(self, start, report) : INGLE_OK;
    return status ? status : add_frame(self, changed, start, report);
}

static ingle_status webp_finish(exporter *base, ingle_report *report) {
    webp_writer *self = (webp_writer *)base;
    byte_writer *out = &base->out;
    ingle_status status = spool_waiting(self, self->end, report);
    if (status) return status;
    if (self->written == 1 && !base->plays) {
        emit(out, self->frames->file.mem, self->frames->file.size);
        return INGLE_OK;
    }
    emit(out, "RIFF", 4);
    emit_le32(out, 4 + VP8X_CHUNK + ANIM_CHUNK + (int64_t)base->spool.count);
    emit(out, "WEBPVP8X", 8);
    emit_le32(out, VP8X_CHUNK - 8);
    emit_le32(out, self->translucent ? 0x12 : 0x02);  // The flags for alpha and for animation.
    emit_le24(out, base->width - 1);
    emit_le24(out, base->height - 1);
    emit(out, "ANIM", 4);
    emit_le32(out, ANIM_CHUNK - 8);
    emit_le32(out, 0);  // A clear background.
    emit_le16(out, base->plays);
    return ingle_spool_copy(base, report);
}

static void webp_close(exporter *base) {
    webp_writer *self = (webp_writer *)base;
    for (int i = 0; i < MAX_BATCH; i++) {
        WebPPictureFree(&self->frames[i].picture);
        WebPMemoryWriterClear(&self->frames[i].file);
    }
    ingle_view_free(&self->shown);
    ingle_view_free(&self->incoming);
}

const export_ops ingle_webp_ops = {
    .size = sizeof(webp_writer),
    .timed = true,
    .spools = true,
    .open = webp_open,
    .put = webp_put,
    .finish = webp_finish,
    .close = webp_close,
};
