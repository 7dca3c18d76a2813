// Shortening histories to a few features each, so that neither the memory nor the time that
// clustering takes grows with the number of frames.
//
// The features are a history's coordinates along orthonormal axes: the mean of each channel, and
// the principal components of what is left, found by subspace iteration on a sample of the pixels.

#include <stdlib.h>
#include <string.h>

#include "color/fit.h"
#include "core/numbers.h"
#include "kernels/kernels.h"

enum {
    SAMPLES = 2048,
    ITERATIONS = 4,
    UNIT = 1 << 29,  ///< The length of an axis.
    /// Features are summed in 256ths, in 16 bits. The weights of an axis add up to at most this,
    /// which is under 256 to leave room for rounding.
    GAIN = 252,
    MIDDLE = NO_MOTION * 256,
    PART_PIXELS = 1 << 13,
    SAFE_PRODUCTS = 256,  ///< So many products of a channel and a feature fit in 32 bits.
};

typedef struct {
    clip *clip;
    int dimension;  ///< Of a history: four for each frame.
    int sample_count, places[SAMPLES];
    ingle_color *samples;  ///< SAMPLES for each frame.
    int32_t *axes;         ///< FEATURES of `dimension` components.
    int64_t *draft;        ///< An axis in the making.
    int16_t *weights;      ///< The axes, as the kernel takes them.
    int shift;
    uint16_t origin[FEATURES];  ///< The sums for a history of zeros.
    uint16_t sample_sums[SAMPLES * FEATURES];
    int16_t scores[FEATURES][SAMPLES];  ///< The same, by axis and from the middle.
} projector;

static int64_t draft_length(const projector *self) {
    int64_t sum = 0;
    for (int i = 0; i < self->dimension; i++) sum += self->draft[i] * self->draft[i];
    return square_root(sum);
}

/// Scales the draft to length UNIT, unless it is all zeros.
static void normalize(projector *self) {
    int64_t *draft = self->draft, largest = 0;
    for (int i = 0; i < self->dimension; i++) largest = max_i64(largest, llabs(draft[i]));
    if (!largest) return;
    for (int i = 0; i < self->dimension; i++) draft[i] = draft[i] * (1 << 23) / largest;
    int64_t length = max_i64(draft_length(self), 1);
    for (int i = 0; i < self->dimension; i++) draft[i] = draft[i] * UNIT / length;
}

static int32_t *axis_at(const projector *self, int index) {
    return self->axes + (ptrdiff_t)index * self->dimension;
}

/// Makes axis `index` of the part of the draft that is at right angles to the axes before it.
static void adopt_draft(projector *self, int index) {
    int64_t *draft = self->draft;
    // The second round removes the first one's rounding. If that is most of what was left, there
    // is no such part.
    for (int round = 0; round < 2; round++) {
        normalize(self);
        for (int earlier = 0; earlier < index; earlier++) {
            const int32_t *axis = axis_at(self, earlier);
            int64_t along = 0;
            for (int i = 0; i < self->dimension; i++) along += draft[i] * axis[i];
            along /= UNIT;
            for (int i = 0; i < self->dimension; i++) draft[i] -= along * axis[i] / UNIT;
        }
    }
    bool found = draft_length(self) > UNIT / 2;
    normalize(self);
    for (int i = 0; i < self->dimension; i++)
        axis_at(self, index)[i] = found ? (int32_t)draft[i] : 0;
}

/// Scales all the axes alike, so that no history can take a feature out of its range.
static void make_weights(projector *self) {
    int64_t reach = 1, largest = 1;
    for (int index = 0; index < FEATURES; index++) {
        int64_t sum = 0;
        for (int i = 0; i < self->dimension; i++) {
            sum += abs(axis_at(self, index)[i]);
            largest = max_i64(largest, abs(axis_at(self, index)[i]));
        }
        reach = max_i64(reach, sum);
    }
    self->shift = 15;
    while ((largest * GAIN << self->shift) / reach >= INT16_MAX) self->shift--;
    for (int index = 0; index < FEATURES; index++) {
        int64_t sum = 0;
        for (int i = 0; i < self->dimension; i++) {
            int64_t scaled = axis_at(self, index)[i] * ((int64_t)GAIN << self->shift);
            int16_t weight = (int16_t)floor_div(scaled + reach / 2, reach);
            self->weights[weight_place(i / 4, i % 4, index)] = weight;
            sum += weight;
        }
        self->origin[index] = (uint16_t)(MIDDLE - sum * 255 / (INT64_C(2) << self->shift));
    }
}

/// Adding some frames to the sums of `count` pixels.
typedef struct {
    const projector *projector;
    uint16_t *sums;
    int count, first_frame, frame_count;
    const ingle_color *frames[BATCH];
} projection;

static void project_part(void *user, int part) {
    const projection *job = user;
    const projector *self = job->projector;
    int first = part * PART_PIXELS, count = min_int(PART_PIXELS, job->count - first);
    uint16_t *sums = job->sums + (ptrdiff_t)first * FEATURES;
    for (ptrdiff_t i = 0; !job->first_frame && i < count; i++)
        memcpy(sums + i * FEATURES, self->origin, sizeof self->origin);
    const uint8_t *rows[BATCH];
    for (int i = 0; i < job->frame_count; i++) rows[i] = (const uint8_t *)(job->frames[i] + first);
    ingle_kernels()->nearest.project(sums, count, rows, job->frame_count,
                                     self->weights + weight_place(job->first_frame, 0, 0),
                                     self->shift);
}

static void score_samples(projector *self) {
    projection job = {self, self->sample_sums, .count = self->sample_count};
    for (; job.first_frame < self->clip->count; job.first_frame += BATCH) {
        job.frame_count = min_int(BATCH, self->clip->count - job.first_frame);
        for (int i = 0; i < job.frame_count; i++)
            job.frames[i] = self->samples + (ptrdiff_t)(job.first_frame + i) * SAMPLES;
        project_part(&job, 0);
    }
    for (int i = 0; i < self->sample_count * FEATURES; i++)
        self->scores[i % FEATURES][i / FEATURES] = (int16_t)(self->sample_sums[i] - MIDDLE);
}

/// For one frame, sums the samples' channels times their scores, as the next draft of each axis.
static void weigh_frame(void *job, int frame) {
    const projector *self = job;
    const uint8_t *samples = (const uint8_t *)(self->samples + (ptrdiff_t)frame * SAMPLES);
    for (int channel = 0; channel < 4; channel++) {
        int16_t values[SAMPLES];
        for (int i = 0; i < SAMPLES; i++) values[i] = (int16_t)(samples[4 * i + channel] - 128);
        for (int index = MEAN_AXES; index < FEATURES; index++) {
            int64_t total = 0;
            for (int first = 0; first < self->sample_count; first += SAFE_PRODUCTS) {
                int32_t sum = 0;
                for (int i = first; i < first + SAFE_PRODUCTS; i++)
                    sum += values[i] * self->scores[index][i];
                total += sum;
            }
            axis_at(self, index)[4 * frame + channel] =
                (int32_t)(total / (SAMPLES / SAFE_PRODUCTS));
        }
    }
}

static ingle_status find_axes(projector *self) {
    uint64_t seed = 1;
    for (int index = 0; index < FEATURES; index++) {
        for (int i = 0; i < self->dimension; i++)
            self->draft[i] =
                index < MEAN_AXES ? i % 4 == index : (int64_t)(scatter(seed++) >> 56) - 128;
        adopt_draft(self, index);
    }
    make_weights(self);
    for (int round = 0; self->sample_count && round < ITERATIONS; round++) {
        ingle_status status =
            ingle_progress(self->clip->desc.report, "studying the motion", round, ITERATIONS);
        if (status) return status;
        score_samples(self);
        ingle_workers_run(self->clip->desc.workers, weigh_frame, self, self->clip->count);
        for (int index = MEAN_AXES; index < FEATURES; index++) {
            for (int i = 0; i < self->dimension; i++) self->draft[i] = axis_at(self, index)[i];
            adopt_draft(self, index);
        }
        make_weights(self);
    }
    return INGLE_OK;
}

/// Divides the moving pixels into equal runs and samples the history of one in each, chosen at
/// random so as not to follow a pattern in the picture.
static ingle_status take_samples(projector *self, const uint8_t *moves) {
    clip *from = self->clip;
    int moving = 0;
    for (int i = 0; i < from->pixel_count; i++) moving += moves[i];
    int run = moving / SAMPLES + 1;
    for (int i = 0, seen = 0; i < from->pixel_count; i++)
        if (moves[i] && seen++ == self->sample_count * run +
                                      (int)(scatter((uint64_t)self->sample_count) % (uint64_t)run))
            self->places[self->sample_count++] = i;
    for (int frame = 0; self->sample_count && frame < from->count; frame++) {
        const ingle_color *pixels;
        ingle_status status = ingle_clip_read(from, frame, 1, "sampling", &pixels);
        if (status) return status;
        for (int i = 0; i < self->sample_count; i++)
            self->samples[frame * SAMPLES + i] = pixels[self->places[i]];
    }
    return INGLE_OK;
}

static ingle_status project_all(const projector *self, const uint8_t *moves, uint16_t *sums) {
    clip *from = self->clip;
    projection job = {self, sums, .count = from->pixel_count};
    for (; job.first_frame < from->count; job.first_frame += BATCH) {
        job.frame_count = min_int(BATCH, from->count - job.first_frame);
        ingle_status status =
            ingle_clip_read(from, job.first_frame, job.frame_count, "measuring", job.frames);
        if (status) return status;
        ingle_workers_run(from->desc.workers, project_part, &job,
                          (job.count - 1) / PART_PIXELS + 1);
    }
    // The sums are rounded to bytes, in place.
    for (ptrdiff_t pixel = 0; pixel < job.count; pixel++) {
        uint8_t bytes[FEATURES];
        for (int i = 0; i < FEATURES; i++)
            bytes[i] = (uint8_t)((sums[pixel * FEATURES + i] + 128) >> 8);
        if (!moves[pixel]) memset(bytes + MEAN_AXES, NO_MOTION, FEATURES - MEAN_AXES);
        memcpy((uint8_t *)sums + pixel * FEATURES, bytes, FEATURES);
    }
    return INGLE_OK;
}

ingle_status ingle_fit_features(clip *from, const uint8_t *moves, uint8_t **features) {
    size_t dimension = 4 * (size_t)from->count;
    projector *self = calloc(1, sizeof *self);
    *features = NULL;
    if (!self) return ingle_no_memory(from->desc.report);
    self->clip = from;
    self->dimension = (int)dimension;
    self->samples = calloc((size_t)from->count * SAMPLES, sizeof *self->samples);
    self->axes = calloc(dimension * FEATURES, sizeof *self->axes);
    self->draft = calloc(dimension, sizeof *self->draft);
    self->weights = malloc(dimension * FEATURES * sizeof *self->weights);
    uint16_t *sums = calloc((size_t)from->pixel_count * FEATURES, sizeof *sums);
    bool ready = self->samples && self->axes && self->draft && self->weights && sums;
    ingle_status status = ready ? take_samples(self, moves) : ingle_no_memory(from->desc.report);
    if (!status) status = find_axes(self);
    if (!status) status = project_all(self, moves, sums);
    free(self->samples);
    free(self->axes);
    free(self->draft);
    free(self->weights);
    free(self);
    *features = (uint8_t *)sums;
    return status;
}
