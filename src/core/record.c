#include <ingle/core/record.h>

#include "core/numbers.h"

/// A recording with its defaults filled in.
typedef struct {
    ingle_record_desc desc;
    bool stepped;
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

/// Gets the frame that the source holds from `time` on. A state that lasts under a millisecond,
/// as when two ranges step all but together, is passed over: no file could show it.
static ingle_status stepped_frame(const recording *job, ingle_time time, ingle_frame *frame) {
    for (ingle_time asked = time;; asked = frame->until) {
        ingle_status status =
            ingle_source_frame(job->desc.source, source_time(job, asked), frame, job->desc.report);
        if (status) return status;
        if (asked != time) frame->damage = NULL;
        frame->until = max_i64(output_time(job, frame->until), asked + 1);
        if (frame->until - time >= INGLE_MILLISECOND || frame->until >= job->desc.length) break;
    }
    if (job->desc.length - frame->until < INGLE_MILLISECOND) frame->until = job->desc.length;
    return INGLE_OK;
}

static ingle_status put_frame(const recording *job, int64_t number, ingle_time *time) {
    const ingle_record_desc *desc = &job->desc;
    ingle_frame frame;
    ingle_status status = job->stepped ? stepped_frame(job, *time, &frame)
                                       : ingle_source_frame(desc->source, source_time(job, *time),
                                                            &frame, desc->report);
    if (status) return status;
    if (!job->stepped) frame.until = ingle_rate_time(desc->fps, number + 1);
    if (!number) frame.damage = NULL;
    frame.time = *time;
    frame.until = *time = min_i64(frame.until, desc->length);
    return ingle_sink_put(desc->sink, &frame, desc->report);
}

ingle_status ingle_record(const ingle_record_desc *desc) {
    if (!desc->source || !desc->sink || desc->start < 0 || desc->length < 0 || desc->fps.num < 0 ||
        desc->fps.den < 0 || desc->speed.num < 0 || desc->speed.den < 0)
        return ingle_fail(desc->report, INGLE_INVALID,
                          "a recording needs a source, a sink, and no negative time or rate");
    recording job = {*desc, !desc->fps.num && desc->source->stepped && desc->sink->timed};
    if (!desc->fps.num) job.desc.fps = (ingle_rate){60, 1};
    job.desc.speed = desc->speed.num ? (ingle_rate){desc->speed.num, or_default(desc->speed.den, 1)}
                                     : (ingle_rate){1, 1};
    if (!desc->length) job.desc.length = whole_length(&job);
    if (!job.desc.length || desc->sink->single) {
        job.desc.length = ingle_rate_time(job.desc.fps, 1);
        job.stepped = false;
    }

    ingle_time total = job.desc.length == INGLE_FOREVER ? 0 : job.desc.length;
    ingle_status status = INGLE_OK;
    ingle_time time = 0;
    for (int64_t number = 0; !status && time < job.desc.length; number++) {
        status = put_frame(&job, number, &time);
        if (!status) status = ingle_progress(desc->report, "writing", time, total);
    }
    return status ? status : ingle_sink_finish(desc->sink, desc->report);
}
