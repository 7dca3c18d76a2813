#include "changes.h"

/// A source whose own steps are those frames of another at which it may look different.
typedef struct {
    ingle_source source;
    ingle_source *inner;
    ingle_time start;
    ingle_rate rate;  ///< Frames in a second of the source.
} sampler;

static ingle_status sample(ingle_source *source, ingle_time time, ingle_frame *frame,
                           ingle_report *report) {
    const sampler *self = (sampler *)source;
    ingle_status status = ingle_source_frame(self->inner, time, frame, report);
    if (status || frame->until == INGLE_FOREVER) return status;
    ingle_time last = frame->until > time ? frame->until - 1 : time;
    ingle_time next =
        ingle_rate_time(self->rate, ingle_rate_count(self->rate, last - self->start) + 1);
    frame->until = next < INGLE_FOREVER - self->start ? self->start + next : INGLE_FOREVER;
    return INGLE_OK;
}

ingle_status record_changes(ingle_record_desc job) {
    // At another speed, rounding would move a frame of the source off that of the output.
    if (job.speed.num || job.repeat > 1 || !(job.length || job.source->length))
        return ingle_record(&job);
    static const ingle_source_ops ops = {.frame = sample};
    sampler changes = {*job.source, job.source, job.start, job.fps};
    changes.source.ops = &ops;
    changes.source.stepped = true;
    job.source = &changes.source;
    job.fps = (ingle_rate){0};
    return ingle_record(&job);
}
