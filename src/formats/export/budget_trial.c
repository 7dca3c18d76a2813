#include "budget_trial.h"

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"
#include "system/ffmpeg.h"
#include "system/files.h"

enum { MOST_KEPT_BYTES = 256 << 20 };

/// The sink that the animation is played into. It passes some of the frames on to an exporter.
typedef struct {
    ingle_sink sink;
    footage *film;
    trial_desc desc;
    trial *result;
    ingle_sink *inner;     ///< Null once the first try is over the budget.
    ingle_output scratch;  ///< For a video, which can be written only to a file.
    ingle_report report;   ///< The exporter's. Its warnings wait until the try is chosen.
    bool first, out_of_memory;
    int64_t seen, kept_bytes;
    ingle_time last_duration;
    ingle_time time;  ///< The end of the last frame passed on.
} trial_sink;

static const ingle_export_desc *output_of(const trial_sink *self) {
    return self->film->desc->output;
}

static bool pass_progress(void *user, const char *task, int64_t done, int64_t total) {
    const trial_sink *self = user;
    return !ingle_progress(output_of(self)->report, self->first ? task : "shrinking", done, total);
}

/// Puts the file's own name in place of the scratch file's at the start of a message.
static void rename_in(const trial_sink *self, const char *message, ingle_report *to) {
    const char *name = self->scratch.temporary;
    bool named = name && !strncmp(message, name, strlen(name));
    ingle_explain(to, "%s%s", named ? output_of(self)->path : "",
                  message + (named ? strlen(name) : 0));
}

static void hold_warning(void *user, const char *message) {
    trial_sink *self = user;
    ingle_report renamed = {0};
    rename_in(self, message, &renamed);
    ingle_writer held = ingle_buffer_writer(&self->result->warnings);
    self->out_of_memory |= held.write(held.user, renamed.message, strlen(renamed.message) + 1) != 0;
}

static ingle_status explained(const trial_sink *self, ingle_status status, ingle_report *report) {
    if (status) rename_in(self, self->report.message, report);
    return status;
}

static void drop_kept(footage *film, int64_t count) {
    for (int64_t i = 0; film->kept && i < count; i++) ingle_kept_frame_free(&film->kept[i]);
    free(film->kept);
    film->kept = NULL;
}

void ingle_footage_free(footage *film) {
    drop_kept(film, film->count);
}

static ingle_status survey(trial_sink *self, const ingle_frame *frame, ingle_report *report) {
    footage *film = self->film;
    if (!film->shortest || self->last_duration < film->shortest)
        film->shortest = self->last_duration;
    self->last_duration = frame->until - frame->time;
    film->length = frame->until;
    self->kept_bytes +=
        (int64_t)frame->surface.width * frame->surface.height * (frame->palette ? 1 : 4) +
        (int64_t)sizeof(ingle_palette) * (frame->bands.count + 2);
    if (self->kept_bytes > MOST_KEPT_BYTES) {
        drop_kept(film, film->count++);
        return INGLE_OK;
    }
    // The list is full whenever its count is a power of two.
    if (!(film->count & (film->count - 1))) {
        ingle_kept_frame *more =
            realloc(film->kept, (size_t)max_i64(2 * film->count, 1) * sizeof *more);
        if (!more) return ingle_no_memory(report);
        film->kept = more;
    }
    film->kept[film->count] = (ingle_kept_frame){0};
    return ingle_frame_keep(&film->kept[film->count++], frame, NULL, report);
}

static ingle_time tick_time(const trial_sink *self, int64_t tick) {
    return ingle_muldiv(self->film->length, tick, self->desc.ticks, NULL);
}

/// How many ticks come before `time`, forgiving the rounding of both.
static int64_t ticks_before(const trial_sink *self, ingle_time time) {
    if (time >= self->film->length) return self->desc.ticks;
    int64_t rest, whole = ingle_muldiv(max_i64(time - INGLE_MILLISECOND / 100, 0), self->desc.ticks,
                                       self->film->length, &rest);
    return whole + (rest > 0);
}

/// Whether any of the frames, or ticks, from `first` to before `end` is to be encoded.
static bool is_sampled(const trial_sink *self, int64_t first, int64_t end) {
    if (!self->desc.run) return true;
    int64_t count = self->desc.ticks ? self->desc.ticks : self->film->count;
    for (int i = 0; i < SAMPLE_RUNS; i++) {
        int64_t start = count * (3 * i + 1) / (3 * (int64_t)SAMPLE_RUNS);
        if (first < start + self->desc.run && end > start) return true;
    }
    return false;
}

static ingle_status pass_on(trial_sink *self, ingle_frame frame, ingle_time duration) {
    if (!self->first) frame.damage = NULL;
    frame.time = self->time;
    frame.until = self->time += duration;
    self->result->frames++;
    return ingle_sink_put(self->inner, &frame, &self->report);
}

/// A kind with one rate takes a frame for each tick, and others one for as many ticks as it lasts.
static ingle_status pass_ticks(trial_sink *self, const ingle_frame *frame) {
    int64_t first = ticks_before(self, frame->time), end = ticks_before(self, frame->until);
    int64_t step = self->film->kind->holds & INGLE_HOLDS_RATE ? 1 : end - first;
    ingle_status status = INGLE_OK;
    for (int64_t tick = first; !status && tick < end; tick += step)
        if (is_sampled(self, tick, tick + step))
            status = pass_on(self, *frame, tick_time(self, tick + step) - tick_time(self, tick));
    return status;
}

static ingle_status put(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    trial_sink *self = (trial_sink *)sink;
    ingle_status status = self->first ? survey(self, frame, report) : INGLE_OK;
    if (status || !self->inner) return status;
    if (self->desc.ticks)
        status = pass_ticks(self, frame);
    else if (is_sampled(self, self->seen, self->seen + 1))
        status = pass_on(self, *frame, frame->until - frame->time);
    self->seen++;
    self->result->size = (int64_t)self->inner->work.bytes_written;
    if (self->first && self->result->size > self->film->desc->max_size) {
        ingle_sink_destroy(self->inner);
        self->inner = NULL;
    }
    return explained(self, status, report);
}

static ingle_status read_scratch(trial_sink *self, ingle_report *report) {
    ingle_buffer *file = &self->result->file;
    size_t size = (size_t)self->result->size;
    *file = (ingle_buffer){.bytes = malloc(size + 1), .size = size};
    if (!file->bytes) return ingle_no_memory(report);
    FILE *stream = ingle_file_open(self->scratch.temporary, OPEN_TO_READ);
    bool whole = stream && fread(file->bytes, 1, size + 1, stream) == size;
    if (stream) fclose(stream);
    return whole ? INGLE_OK
                 : ingle_fail(report, INGLE_IO, "%s: the encoded video could not be read back",
                              output_of(self)->path);
}

static ingle_status finish(ingle_sink *sink, ingle_report *report) {
    trial_sink *self = (trial_sink *)sink;
    if (!self->inner) return INGLE_OK;
    ingle_status status = explained(self, ingle_sink_finish(self->inner, &self->report), report);
    if (status) return status;
    if (self->out_of_memory) return ingle_no_memory(report);
    trial *result = self->result;
    result->size =
        (int64_t)(self->scratch.stream ? self->inner->work.bytes_written : result->file.size);
    bool wanted = !self->desc.run && result->size <= self->film->desc->max_size;
    return self->scratch.stream && wanted ? read_scratch(self, report) : INGLE_OK;
}

static ingle_form accepts(const ingle_sink *sink) {
    (void)sink;
    return INGLE_ANY_FORM;
}

static void destroy(ingle_sink *sink) {
    trial_sink *self = (trial_sink *)sink;
    ingle_sink_destroy(self->inner);
    ingle_output_discard(&self->scratch);
}

static ingle_status open_inner(trial_sink *self, ingle_report *report) {
    ingle_export_desc desc = *output_of(self);
    desc.kind = self->film->kind->name;
    desc.loss = self->desc.loss;
    desc.crf = self->desc.crf;
    desc.report = &self->report;
    if (self->desc.ticks)
        desc.fps = ingle_rate_of(self->desc.ticks * INGLE_SECOND, self->film->length);
    if (!ingle_video_format(desc.kind)) {
        desc.stream = NULL;
        desc.writer = ingle_buffer_writer(&self->result->file);
    } else if (desc.path && !desc.stream && !desc.writer.write) {
        ingle_status status = ingle_output_open(desc.path, &self->scratch, report);
        if (status) return status;
        if (!self->scratch.temporary)
            return ingle_fail(report, INGLE_INVALID,
                              "%s: a video of a limited size can go only to a plain file",
                              desc.path);
        desc.path = self->scratch.temporary;
    }
    return explained(self, ingle_export_open(&desc, &self->inner), report);
}

static ingle_status play(trial_sink *self, ingle_report *report) {
    const footage *film = self->film;
    if (film->kept) {
        ingle_status status = INGLE_OK;
        for (int64_t i = 0; !status && i < film->count; i++) {
            status = ingle_sink_put(&self->sink, &film->kept[i].frame, report);
            if (!status) status = ingle_progress(report, "writing", i + 1, film->count);
        }
        return status ? status : ingle_sink_finish(&self->sink, report);
    }
    if (film->desc->source) {
        ingle_record_desc job = *film->desc->source;
        job.sink = &self->sink;
        job.report = report;
        return ingle_record(&job);
    }
    ingle_record_reel_desc job = *film->desc->reel;
    job.sink = &self->sink;
    job.report = report;
    return ingle_record_reel(&job);
}

ingle_status ingle_trial_run(footage *film, trial_desc desc, trial *result) {
    static const ingle_sink_ops ops = {
        .put = put, .finish = finish, .destroy = destroy, .accepts = accepts};
    *result = (trial){0};
    trial_sink self = {.sink.ops = &ops,
                       .film = film,
                       .desc = desc,
                       .result = result,
                       .report = {.warn = hold_warning, .progress = pass_progress, .user = &self},
                       .first = !film->count};
    // The source's own warnings are heard the first time only.
    ingle_report *report = film->desc->output->report;
    ingle_report quiet = {.progress = pass_progress, .user = &self};
    ingle_status status = open_inner(&self, report);
    if (!status) {
        self.sink.timed = self.inner->timed;
        self.sink.capacity = self.inner->capacity;
        status = play(&self, self.first ? report : &quiet);
        if (status && !self.first) ingle_explain(report, "%s", quiet.message);
    }
    ingle_sink_destroy(&self.sink);
    return status;
}

void ingle_trial_free(trial *result) {
    ingle_buffer_free(&result->file);
    ingle_buffer_free(&result->warnings);
}
