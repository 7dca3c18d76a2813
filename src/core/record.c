#include <ingle/core/record.h>

#include "core/numbers.h"

/// A recording with its defaults filled in.
typedef struct {
    ingle_record_desc desc;
    bool stepped;
    ingle_time end;    ///< Of all the repeats.
    int64_t per_play;  ///< The frames in one play, if that is a whole number; otherwise 0.
} recording;

static ingle_time source_time(const recording *job, ingle_time output) {
    ingle_rate speed = job->desc.speed;
    return add_saturated(job->desc.start, ingle_muldiv(output, speed.num, speed.den, NULL));
}

/// The first time in the output at which the source has reached `time`.
static ingle_time output_time(const recording *job, ingle_time time) {
    if (time == INGLE_FOREVER) return time;
    int64_t rest;
    ingle_rate speed = job->desc.speed;
    ingle_time output =
        ingle_muldiv(max_i64(time - job->desc.start, 0), speed.den, speed.num, &rest);
    return add_saturated(output, rest != 0);
}

static ingle_time whole_length(const recording *job) {
    const ingle_source *source = job->desc.source;
    return output_time(job, source->ends ? source->length
                                         : add_saturated(source->length, job->desc.start));
}

/// The source's frame at `time` into a play, with its `until` in the same terms.
static ingle_status frame_at(const recording *job, ingle_time time, ingle_frame *frame) {
    ingle_status status =
        ingle_source_frame(job->desc.source, source_time(job, time), frame, job->desc.report);
    if (!status) frame->until = max_i64(output_time(job, frame->until), time + 1);
    return status;
}

/// Gets the frame that the source holds from `time` on. A state that lasts under a millisecond,
/// as when two ranges step all but together, is passed over: no file could show it.
static ingle_status stepped_frame(const recording *job, ingle_time time, ingle_frame *frame) {
    ingle_time length = job->desc.length, offset = time % length;
    ingle_status status = frame_at(job, offset, frame);
    if (!status && frame->until - offset < INGLE_MILLISECOND && frame->until < length) {
        status = frame_at(job, min_i64(offset + INGLE_MILLISECOND, length) - 1, frame);
        frame->damage = NULL;
    }
    if (status) return status;
    if (length - frame->until < INGLE_MILLISECOND) frame->until = length;
    frame->until = add_saturated(frame->until, time - offset);
    return INGLE_OK;
}

static ingle_status sampled_frame(const recording *job, int64_t number, ingle_frame *frame) {
    ingle_rate fps = job->desc.fps;
    // Times are rounded, so only frame numbers can repeat exactly.
    ingle_time offset = job->per_play ? ingle_rate_time(fps, number % job->per_play)
                                      : ingle_rate_time(fps, number) % job->desc.length;
    ingle_status status = frame_at(job, offset, frame);
    frame->until = min_i64(ingle_rate_time(fps, number + 1), job->end);
    return status;
}

static ingle_status put_frame(const recording *job, int64_t number, ingle_time *time) {
    ingle_frame frame;
    ingle_status status =
        job->stepped ? stepped_frame(job, *time, &frame) : sampled_frame(job, number, &frame);
    if (status) return status;
    if (!number) frame.damage = NULL;
    frame.time = *time;
    *time = frame.until;
    return ingle_sink_put(job->desc.sink, &frame, job->desc.report);
}

static recording plan(const ingle_record_desc *desc) {
    recording job = {.desc = *desc,
                     .stepped = !desc->fps.num && desc->source->stepped && desc->sink->timed};
    if (!desc->fps.num) job.desc.fps = (ingle_rate){60, 1};
    job.desc.speed = desc->speed.num ? (ingle_rate){desc->speed.num, or_default(desc->speed.den, 1)}
                                     : (ingle_rate){1, 1};
    if (!desc->length) job.desc.length = whole_length(&job);
    if (!job.desc.length || desc->sink->single) {
        job.desc.length = ingle_rate_time(job.desc.fps, 1);
        job.stepped = false;
    }
    int64_t plays = desc->sink->single ? 1 : or_default(desc->repeat, 1);
    int64_t count = ingle_rate_count(job.desc.fps, job.desc.length);
    if (!job.stepped && ingle_rate_time(job.desc.fps, count) == job.desc.length)
        job.per_play = count;
    job.end = job.per_play ? ingle_rate_time(job.desc.fps, ingle_muldiv(count, plays, 1, NULL))
                           : ingle_muldiv(job.desc.length, plays, 1, NULL);
    return job;
}

ingle_status ingle_record(const ingle_record_desc *desc) {
    if (!desc->source || !desc->sink || desc->start < 0 || desc->length < 0 || desc->fps.num < 0 ||
        desc->fps.den < 0 || desc->speed.num < 0 || desc->speed.den < 0 || desc->repeat < 0)
        return ingle_fail(
            desc->report, INGLE_INVALID,
            "a recording needs a source, a sink, and no negative time, rate or count");
    recording job = plan(desc);
    ingle_time total = job.end == INGLE_FOREVER ? 0 : job.end, time = 0;
    int64_t count = job.stepped || !total ? 0 : ingle_rate_count(job.desc.fps, total - 1) + 1;
    ingle_status status = ingle_sink_expect(desc->sink, count, desc->report);
    for (int64_t number = 0; !status && time < job.end; number++) {
        status = put_frame(&job, number, &time);
        if (!status) status = ingle_progress(desc->report, "writing", time, total);
    }
    return status ? status : ingle_sink_finish(desc->sink, desc->report);
}

ingle_status ingle_record_reel(const ingle_record_reel_desc *desc) {
    ingle_reel *reel = desc->reel;
    if (!reel || !desc->sink || desc->fps.num < 0 || desc->fps.den < 0 || desc->repeat < 0)
        return ingle_fail(desc->report, INGLE_INVALID,
                          "a recording needs a reel, a sink, and no negative rate or count");
    int64_t count =
        desc->sink->single ? 1 : (int64_t)reel->frame_count * or_default(desc->repeat, 1);
    ingle_status status = ingle_sink_expect(desc->sink, count, desc->report);
    ingle_palette shown = {0};
    ingle_time time = 0;
    for (int64_t number = 0; !status && number < count; number++) {
        status = ingle_reel_seek(reel, (int)(number % reel->frame_count), desc->report);
        if (status) break;
        ingle_frame frame = ingle_picture_frame(&reel->picture);
        ingle_damage damage = {&reel->changed, !ingle_rect_empty(reel->changed), {{0}}};
        if (frame.palette) damage.colors = ingle_palette_update(&shown, frame.palette);
        if (number && !frame.bands.count) frame.damage = &damage;
        frame.time = time;
        frame.until = time =
            desc->fps.num ? ingle_rate_time(desc->fps, number + 1)
                          : add_saturated(time, reel->duration ? reel->duration : INGLE_SECOND);
        status = ingle_sink_put(desc->sink, &frame, desc->report);
        if (!status) status = ingle_progress(desc->report, "writing", number + 1, count);
    }
    return status ? status : ingle_sink_finish(desc->sink, desc->report);
}
