// The frames that a fit works on: which they are, their scaling, and keeping as many as there is
// room for.

#include <stdlib.h>
#include <string.h>

#include "color/fit.h"
#include "core/numbers.h"

enum { SCALED_ROWS = 16, SCALED_COLUMNS = 512 };

static ingle_status too_long(const clip *self) {
    return ingle_fail(self->desc.report, INGLE_TOO_LARGE,
                      "a fitted loop holds at most %d frames; take fewer, or fewer a second",
                      INGLE_MAX_KEYS);
}

static ingle_status choose_span(clip *self) {
    ingle_fit_desc *desc = &self->desc;
    ingle_time whole = desc->source->length, left = whole - desc->start;
    if (!whole) {
        desc->frames = 1;
        desc->length = INGLE_SECOND;
        return INGLE_OK;
    }
    if (left <= 0)
        return ingle_fail(desc->report, INGLE_INVALID,
                          "the start is past the end of the animation, which lasts %lld ms",
                          (long long)(whole / INGLE_MILLISECOND));
    if (desc->length - left > INGLE_MILLISECOND)
        ingle_warn(desc->report, "the animation ends after %lld ms of the length asked for",
                   (long long)(left / INGLE_MILLISECOND));
    if (!desc->length || desc->length > left) desc->length = left;
    if (!desc->fps.num && !desc->source->stepped) desc->fps = (ingle_rate){60, 1};
    int64_t known = desc->fps.num ? ingle_rate_count(desc->fps, desc->length - 1) + 1 : 0;
    return min_i64(known, desc->frames) > INGLE_MAX_KEYS ? too_long(self) : INGLE_OK;
}

ingle_status ingle_clip_open(clip *self, const ingle_fit_desc *given) {
    ingle_report *report = given->report;
    if (!given->source || given->start < 0 || given->length < 0 || given->frames < 0 ||
        given->fps.num < 0 || given->fps.den < 0 || given->cache_bytes < 0)
        return ingle_fail(report, INGLE_INVALID,
                          "a fit needs a source, and no negative time, rate or count");
    ingle_fit_desc *desc = &self->desc;
    *desc = *given;
    if (!desc->colors) desc->colors = 256;
    if (!desc->frames) desc->frames = INT_MAX;
    if (!desc->cache_bytes) desc->cache_bytes = 256 << 20;
    if (!desc->width) desc->width = desc->source->width;
    if (!desc->height) desc->height = desc->source->height;
    if (desc->colors < 2 || desc->colors > 256)
        return ingle_fail(report, INGLE_INVALID, "a fit has from 2 to 256 colours");
    ingle_status status = ingle_size_check(desc->width, desc->height, report);
    if (status) return status;
    self->pixel_count = desc->width * desc->height;
    if (self->pixel_count > INGLE_MAX_FIT_PIXELS)
        return ingle_fail(report, INGLE_TOO_LARGE,
                          "%dx%d is over the %d pixels that a fit holds; choose a smaller size",
                          desc->width, desc->height, INGLE_MAX_FIT_PIXELS);
    return choose_span(self);
}

typedef struct {
    const ingle_color *from;
    ingle_color *to;
    int from_width, from_height, width, height;
} scaling;

/// How much of input pixel `from` lies in output pixel `to`, which measures `from_size` in all.
static uint32_t overlap(int from, int from_size, int to, int to_size) {
    return (uint32_t)(min_int((from + 1) * to_size, (to + 1) * from_size) -
                      max_int(from * to_size, to * from_size));
}

/// Sums `count` columns from `left` over the rows that make output row `y`, weighted by alpha.
static void sum_columns(const scaling *job, int y, int left, int count, uint32_t (*sums)[4]) {
    memset(sums, 0, (size_t)count * sizeof *sums);
    for (int row = y * job->from_height / job->height;
         row * job->height < (y + 1) * job->from_height; row++) {
        uint32_t share = overlap(row, job->from_height, y, job->height);
        const ingle_color *from = job->from + (ptrdiff_t)row * job->from_width + left;
        for (int x = 0; x < count; x++) {
            uint32_t weight = share * from[x].a;
            sums[x][0] += weight * from[x].r;
            sums[x][1] += weight * from[x].g;
            sums[x][2] += weight * from[x].b;
            sums[x][3] += weight;
        }
    }
}

static void scale_row(const scaling *job, int y) {
    uint32_t columns[SCALED_COLUMNS][4];
    uint64_t area = (uint64_t)job->from_width * (uint64_t)job->from_height;
    for (int x = 0, left = 0, right = 0; x < job->width; x++) {
        uint64_t sum[4] = {0};
        for (int column = x * job->from_width / job->width;
             column * job->width < (x + 1) * job->from_width; column++) {
            if (column == right) {
                left = column;
                right = min_int(left + SCALED_COLUMNS, job->from_width);
                sum_columns(job, y, left, right - left, columns);
            }
            uint64_t share = overlap(column, job->from_width, x, job->width);
            for (int i = 0; i < 4; i++) sum[i] += share * columns[column - left][i];
        }
        uint64_t cover = sum[3] ? sum[3] : 1, half = cover / 2;
        job->to[y * job->width + x] = (ingle_color){
            (uint8_t)((sum[0] + half) / cover), (uint8_t)((sum[1] + half) / cover),
            (uint8_t)((sum[2] + half) / cover), (uint8_t)((sum[3] + area / 2) / area)};
    }
}

static void scale_part(void *job, int part) {
    int end = min_int((part + 1) * SCALED_ROWS, ((const scaling *)job)->height);
    for (int y = part * SCALED_ROWS; y < end; y++) scale_row(job, y);
}

/// Copies pixels, turning the clear ones to zeros. `to` may be `from`.
static void blacken_clear(ingle_color *to, const ingle_color *from, int count) {
    uint32_t alpha, bits;
    memcpy(&alpha, &(ingle_color){.a = 255}, sizeof alpha);
    for (int i = 0; i < count; i++) {
        memcpy(&bits, &from[i], sizeof bits);
        bits = bits & alpha ? bits : 0;
        memcpy(&to[i], &bits, sizeof bits);
    }
}

/// Allocates `*pixels` unless that has been done, and says whether they are there.
static bool reserve(ingle_color **pixels, int width, int height) {
    if (!*pixels) *pixels = malloc((size_t)width * (size_t)height * sizeof **pixels);
    return *pixels;
}

/// Reads frame `index` into the cache if there is room for it, and else into the batch.
static ingle_status load(clip *self, int index, const ingle_color **pixels, ingle_time *until) {
    const ingle_fit_desc *desc = &self->desc;
    ingle_frame frame;
    ingle_status status =
        ingle_source_frame(desc->source, desc->start + self->times[index], &frame, desc->report);
    if (!status) status = ingle_frame_check(&frame, desc->report);
    if (status) return status;
    int width = frame.surface.width, height = frame.surface.height;
    if (width != desc->source->width || height != desc->source->height)
        return ingle_fail(desc->report, INGLE_INVALID, "a frame is not the size of its source");
    bool cached = (index + INT64_C(1)) * self->pixel_count * 4 <= desc->cache_bytes;
    bool scaled = width != desc->width || height != desc->height;
    ingle_color **to = cached ? &self->cached[index] : &self->batch[index % BATCH];
    if (!reserve(to, desc->width, desc->height) ||
        (scaled && !frame.expanded && !reserve(&self->unscaled, width, height)))
        return ingle_no_memory(desc->report);
    ingle_color *expanded = scaled ? self->unscaled : *to;
    if (!frame.expanded) ingle_frame_read(&frame, (ingle_rect){0, 0, width, height}, expanded, 0);
    const ingle_color *from = frame.expanded ? frame.expanded : expanded;
    if (scaled) {
        scaling job = {from, *to, width, height, desc->width, desc->height};
        ingle_workers_run(desc->workers, scale_part, &job, (desc->height - 1) / SCALED_ROWS + 1);
    }
    blacken_clear(*to, scaled ? *to : from, self->pixel_count);
    *pixels = *to;
    *until = frame.until - desc->start;
    return INGLE_OK;
}

int ingle_clip_fade(const clip *self, int count) {
    int frames = 1;
    while (frames < count / 3 && self->times[frames + 1] <= INGLE_SECOND) frames++;
    return frames;
}

/// Whether another frame follows, within what was asked for or for a fade beyond it.
static bool goes_on(const clip *self, bool *wanted) {
    const ingle_fit_desc *desc = &self->desc;
    // A frame that would begin within a millisecond of the end is only a rounded time stamp.
    ingle_time time = self->count ? self->times[self->count] + INGLE_MILLISECOND : 0;
    *wanted = self->count < desc->frames && time < desc->length;
    return *wanted || (desc->loop && time < desc->source->length - desc->start &&
                       self->count < INGLE_MAX_KEYS && self->wanted > 1 &&
                       self->count < self->wanted + ingle_clip_fade(self, self->wanted));
}

ingle_status ingle_clip_next(clip *self, const ingle_color **pixels) {
    const ingle_fit_desc *desc = &self->desc;
    bool wanted;
    *pixels = NULL;
    if (!goes_on(self, &wanted)) return INGLE_OK;
    if (self->count == INGLE_MAX_KEYS) return too_long(self);
    ingle_time time = self->times[self->count], until;
    ingle_status status = load(self, self->count, pixels, &until);
    if (status) return status;
    self->wanted += wanted;
    self->count++;
    if (desc->fps.num) until = ingle_rate_time(desc->fps, self->count);
    ingle_time end = wanted ? desc->length : desc->source->length - desc->start;
    self->times[self->count] = max_i64(min_i64(until, end), time + 1);
    if (desc->frames != INT_MAX)
        return ingle_progress(desc->report, "reading", self->wanted, desc->frames);
    return ingle_progress(desc->report, "reading", min_i64(time, desc->length), desc->length);
}

ingle_status ingle_clip_read(clip *self, int first, int count, const char *task,
                             const ingle_color **frames) {
    ingle_status status = INGLE_OK;
    for (int i = 0; !status && i < count; i++) {
        ingle_time until;
        frames[i] = self->cached[first + i];
        if (!frames[i]) status = load(self, first + i, &frames[i], &until);
        if (!status) status = ingle_progress(self->desc.report, task, first + i, self->count);
    }
    return status;
}

void ingle_clip_close(clip *self) {
    for (int i = 0; i < INGLE_MAX_KEYS; i++) free(self->cached[i]);
    for (int i = 0; i < BATCH; i++) free(self->batch[i]);
    free(self->unscaled);
}
