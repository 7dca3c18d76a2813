// The search for the best file that fits a number of bytes.
//
// Each kind has one level that trades quality for size. That is raised first, since a dropped frame
// is wrong everywhere, and the frame rate falls only when the level would have to be too coarse.
// Sizes are estimated from samples, and each full encode corrects the estimates that follow.

#include <errno.h>
#include <string.h>

#include "budget_trial.h"
#include "core/numbers.h"
#include "system/ffmpeg.h"

enum {
    MOST_LEVELS = 101,
    AIM = 98,     ///< The percentage of the budget to aim at.
    ENOUGH = 90,  ///< A file that fills this percentage ends the search.
    SMOOTH_FPS = 20,
    LEAST_FPS = 4,
};

/// The levels of a kind: `loss`, or for video `crf`.
typedef struct {
    int best, worst;
    int tolerable;  ///< Past this it is better to drop frames, if motion stays smooth.
    int run;  ///< The frames in a run of a sample, enough to show how they build on each other.
} level_range;

typedef struct {
    footage film;
    bool video;
    level_range levels;
    ingle_budget_result result;
    trial chosen;
    int64_t least;  ///< The size of the last try that did not fit.

    int64_t ticks;  ///< As in `trial_desc`, for the frame rate being tried.
    /// At that rate, each level's size as the samples have it, or 0.
    int64_t estimates[MOST_LEVELS];
    int64_t real, estimated;  ///< The two sizes of the last full encode.
} search;

bool ingle_kind_takes_budget(const ingle_kind *kind) {
    return kind && (!strcmp(kind->name, "gif") || !strcmp(kind->name, "webp") ||
                    ingle_video_format(kind->name));
}

static level_range levels_of(const ingle_kind *kind, const ingle_export_desc *output) {
    const video_format *video = ingle_video_format(kind->name);
    level_range levels = {output->loss, 100, strcmp(kind->name, "gif") ? 70 : 36, 4};
    if (video)
        levels = (level_range){or_default(output->crf, video->usual_crf), video->worst_crf,
                               video->worst_crf * 3 / 4, 12};
    levels.best = clamp_int(levels.best, 0, levels.worst);
    levels.tolerable = max_int(levels.tolerable, levels.best);
    return levels;
}

static trial_desc settings(const search *self, int level, int run) {
    trial_desc desc = {.ticks = self->ticks, .run = run};
    if (!self->video)
        desc.loss = level;
    else if (self->levels.worst)
        desc.crf = level ? level : INGLE_NONE;
    return desc;
}

static int64_t budget_share(const search *self, int percentage) {
    return ingle_muldiv(self->film.desc->max_size, percentage, 100, NULL);
}

/// Encodes all the frames, and keeps the file if it fits.
static ingle_status encode(search *self, trial_desc desc, int64_t *size) {
    trial fresh;
    ingle_status status = ingle_trial_run(&self->film, desc, &fresh);
    *size = fresh.size;
    self->result.encodes++;
    if (status || fresh.size > self->film.desc->max_size) {
        self->least = fresh.size;
        ingle_trial_free(&fresh);
        return status;
    }
    ingle_trial_free(&self->chosen);
    self->chosen = fresh;
    self->result.loss = desc.loss;
    self->result.crf = desc.crf;
    return INGLE_OK;
}

static ingle_status sample(search *self, int level, int run, trial *result) {
    ingle_status status = ingle_trial_run(&self->film, settings(self, level, run), result);
    ingle_trial_free(result);
    return status;
}

/// A frame after a cut costs more than one that follows its neighbour. So the first frames of the
/// runs are also encoded alone, and the difference is the cost of the others.
static ingle_status estimate(search *self, int level, int64_t frames) {
    if (self->estimates[level]) return INGLE_OK;
    bool brief = frames <= 2 * (int64_t)SAMPLE_RUNS * self->levels.run;
    trial cuts, runs;
    ingle_status status = sample(self, level, brief ? 0 : self->levels.run, &runs);
    if (!status && !brief) status = sample(self, level, 1, &cuts);
    if (status) return status;
    self->estimates[level] =
        brief ? runs.size
              : cuts.size / SAMPLE_RUNS + 1 +
                    ingle_muldiv(max_i64(runs.size - cuts.size, 0), frames - 1,
                                 (int64_t)SAMPLE_RUNS * (self->levels.run - 1), NULL);
    return INGLE_OK;
}

/// The level between `low` and `high` at which `sizes`, where they are known, should cross `aim`.
/// Over a short span, the reciprocal of a size is close to linear in the level.
static int level_between(const int64_t *sizes, int low, int high, int64_t aim) {
    int64_t large = low < 0 ? 0 : sizes[low], small = sizes[high];
    if (large <= aim || small > aim || !small) return (low + high) / 2;
    int64_t share = ingle_muldiv(256 * (large - aim), small, large - small, NULL) / aim;
    return clamp_int(low + (int)(((high - low) * share + 255) / 256), low + 1, high - 1);
}

/// The estimate that should turn out to be the size aimed at.
static int64_t estimate_wanted(const search *self) {
    return ingle_muldiv(budget_share(self, AIM), self->estimated, self->real, NULL);
}

/// The least level above `low` and below `high` that is expected to fit, or else `high`.
static ingle_status predict(search *self, int low, int high, int64_t frames, int *level) {
    int64_t aim = estimate_wanted(self);
    // Until some level has fitted, one look at the highest may rule out the whole rate.
    int next = self->chosen.size ? level_between(self->estimates, low, high, aim) : high - 1;
    while (high - low > 1) {
        ingle_status status = estimate(self, next, frames);
        if (status) return status;
        *(self->estimates[next] > aim ? &low : &high) = next;
        if (high - low > 1) next = level_between(self->estimates, low, high, aim);
    }
    *level = high;
    return INGLE_OK;
}

/// Looks for the best file of the current rate that has a level up to `cap`.
static ingle_status fit_level(search *self, int cap, int64_t frames, bool last_chance) {
    memset(self->estimates, 0, sizeof self->estimates);
    int64_t sizes[MOST_LEVELS] = {0};
    // `low` is known to be too large. `high` fits, or is past the cap.
    int low = self->levels.best - (self->ticks != 0), high = cap + 1;
    while (high - low > 1 && self->chosen.size <= budget_share(self, ENOUGH)) {
        // Real sizes on both sides say more than samples can.
        bool bracketed = self->chosen.size && low >= 0 && sizes[low];
        int level = high;
        ingle_status status = bracketed ? INGLE_OK : predict(self, low, high, frames, &level);
        if (status) return status;
        if (level == high && self->chosen.size) {
            level = level_between(sizes, low, high, budget_share(self, AIM));
        } else if (level == high) {
            // Samples that no full encode has checked may be far out.
            bool doubted =
                self->result.encodes == 1 && self->estimates[cap] / 4 < estimate_wanted(self);
            if (!last_chance && !doubted) break;
            level = cap;
        }
        status = encode(self, settings(self, level, 0), &sizes[level]);
        if (status) return status;
        if (self->estimates[level]) {
            self->estimated = self->estimates[level];
            self->real = sizes[level];
        }
        *(sizes[level] > self->film.desc->max_size ? &low : &high) = level;
    }
    return INGLE_OK;
}

/// The frames that the animation would have at one steady rate. For uneven frames that is the rate
/// of its busy parts, as far as a GIF can show it.
static int64_t full_ticks(const footage *film) {
    bool even = 2 * film->shortest * film->count >= film->length;
    return even ? film->count
                : max_i64(film->length / max_i64(film->shortest, INGLE_SECOND / 50), film->count);
}

static ingle_status shrink(search *self) {
    const footage *film = &self->film;
    level_range levels = self->levels;
    int64_t full = full_ticks(film), frames = film->count;
    // One frame is kept in 1, 2, 3, 4, 6, 9 and so on.
    for (int64_t step = 2;; step += step / 2) {
        int64_t fewer = (full + step / 2) / step;
        int64_t fps = ingle_muldiv(fewer, INGLE_SECOND, max_i64(film->length, 1), NULL);
        bool last = fewer < 2 || (fps < LEAST_FPS && step > 2);
        // The jerkier the next rate would be, the more is put up with to avoid it.
        int jerk = SMOOTH_FPS - (int)min_i64(fps, SMOOTH_FPS);
        int cap = levels.tolerable + (levels.worst - levels.tolerable) * jerk / (2 * SMOOTH_FPS);
        ingle_status status = fit_level(self, last ? levels.worst : cap, frames, last);
        if (status || self->chosen.size || last) return status;
        frames = self->ticks = fewer;
    }
}

typedef struct {
    char text[32];
} size_text;

static size_text size_in_words(int64_t size) {
    size_text words;
    bool large = size >= 1000000;
    if (size < 10000)
        snprintf(words.text, sizeof words.text, "%d bytes", (int)size);
    else
        snprintf(words.text, sizeof words.text, "%.*f %s", large ? 2 : 1,
                 (double)size / (large ? 1e6 : 1e3), large ? "MB" : "kB");
    return words;
}

static void tell_losses(const search *self, const char *name, ingle_report *report) {
    const ingle_budget_result *result = &self->result;
    char quality[96] = "", rate[96] = "";
    if (or_default(result->crf, 0) > self->levels.best)
        snprintf(quality, sizeof quality, "quality (crf %d, from %d)", result->crf,
                 self->levels.best);
    else if (result->loss && strcmp(self->film.kind->name, "gif") != 0)
        snprintf(quality, sizeof quality, "exact colours (lossy, at quality %d of 100)",
                 100 - result->loss);
    else if (result->loss)
        snprintf(quality, sizeof quality,
                 "exact colours (fewer and less precise, at loss %d of 100)", result->loss);
    double seconds = (double)result->length / INGLE_SECOND;
    if (self->ticks)
        snprintf(rate, sizeof rate, "frames (%.3g a second, from %.3g)",
                 (double)self->ticks / seconds, (double)full_ticks(&self->film) / seconds);
    ingle_warn(report, "%s is %s; to fit, it gave up %s%s%s", name,
               size_in_words(result->size).text, quality, *quality && *rate ? " and " : "", rate);
}

static ingle_status deliver(const ingle_export_desc *output, const char *name, ingle_buffer file) {
    ingle_output target = {0};
    ingle_writer to = output->writer;
    if (!to.write && !output->stream) {
        ingle_status status = ingle_output_open(name, &target, output->report);
        if (status) return status;
    }
    FILE *stream = target.stream ? target.stream : output->stream;
    if (!to.write) to = ingle_file_writer(stream);
    int error = to.write(to.user, file.bytes, file.size);
    if (!error && !output->writer.write && fflush(stream)) error = errno;
    if (!error) return target.stream ? ingle_output_commit(&target, output->report) : INGLE_OK;
    ingle_output_discard(&target);
    errno = error;
    return ingle_write_failed(name, output->report);
}

static ingle_status check(const ingle_budget_desc *desc, const char *name) {
    const ingle_export_desc *output = desc->output;
    if (desc->max_size <= 0 || !desc->source == !desc->reel ||
        (desc->source && desc->source->length == INGLE_FOREVER) ||
        !(output->path || output->stream || output->writer.write))
        return ingle_fail(output->report, INGLE_INVALID,
                          "a budget needs a size, an output, and a source that ends or a reel");
    if (ingle_kind_takes_budget(ingle_kind_of(output))) return INGLE_OK;
    return ingle_fail(output->report, INGLE_UNSUPPORTED,
                      "%s: only a GIF, a WebP or a video can be made to fit a size", name);
}

ingle_status ingle_export_within(const ingle_budget_desc *desc, ingle_budget_result *result) {
    if (result) *result = (ingle_budget_result){0};
    const ingle_export_desc *output = desc->output;
    if (!output) return INGLE_INVALID;
    const char *name = output->path ? output->path : "the stream";
    ingle_status status = check(desc, name);
    if (status) return status;
    const ingle_kind *kind = ingle_kind_of(output);
    search self = {.film = {.desc = desc, .kind = kind},
                   .video = ingle_video_format(kind->name) != NULL,
                   .levels = levels_of(kind, output),
                   .real = 1,
                   .estimated = 1};
    int64_t size;
    status = encode(&self, (trial_desc){.loss = output->loss, .crf = output->crf}, &size);
    if (!status && !self.chosen.size) status = shrink(&self);
    if (!status && !self.chosen.size)
        status =
            ingle_fail(output->report, INGLE_TOO_LARGE,
                       "%s does not fit in %s: at the lowest quality and frame rate it is %s", name,
                       size_in_words(desc->max_size).text, size_in_words(self.least).text);
    if (!status) status = deliver(output, name, self.chosen.file);
    if (!status) {
        self.result.size = self.chosen.size;
        self.result.frames = self.chosen.frames;
        self.result.frames_given = self.film.count;
        self.result.length = self.film.length;
        const char *warnings = (const char *)self.chosen.warnings.bytes;
        for (size_t at = 0; at < self.chosen.warnings.size; at += strlen(warnings + at) + 1)
            ingle_warn(output->report, "%s", warnings + at);
        if (self.result.encodes > 1) tell_losses(&self, name, output->report);
        if (result) *result = self.result;
    }
    ingle_trial_free(&self.chosen);
    ingle_footage_free(&self.film);
    return status;
}
