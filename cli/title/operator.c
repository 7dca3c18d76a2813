// The titler's clock is run by hand: from a title's start to its middle, where it waits.

#include "operator.h"

#include <stdlib.h>

typedef struct {
    ingle_source source;
    ingle_source *titler;
    const script *plan;
    int taken;            ///< The title that is on, or the count of them once the last is leaving.
    ingle_time taken_at;  ///< INGLE_FOREVER until the first frame after the key.
} operator_source;

static ingle_status operator_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                   ingle_report *report) {
    operator_source *self = (operator_source *)source;
    if (self->taken_at > time) self->taken_at = time;
    bool leaving = self->taken == self->plan->title_count;
    const ingle_title *title = &self->plan->titles[self->taken - leaving];
    ingle_time from = leaving ? title->end - title->fade_out : title->start;
    ingle_time stop = leaving ? title->end : (title->start + title->end) / 2;
    if (leaving) source->length = self->taken_at + title->fade_out;

    ingle_time elapsed = time - self->taken_at;
    ingle_status status = ingle_source_frame(
        self->titler, elapsed < stop - from ? from + elapsed : stop, frame, report);
    if (status) return status;
    source->work = self->titler->work;
    frame->time = time;
    frame->until = frame->until > stop ? INGLE_FOREVER : self->taken_at + frame->until - from;
    return INGLE_OK;
}

static bool operator_event(ingle_source *source, const ingle_event *event) {
    operator_source *self = (operator_source *)source;
    if (event->type != INGLE_EVENT_KEY_DOWN || event->key != ' ') return false;
    if (self->taken < self->plan->title_count) {
        self->taken++;
        self->taken_at = INGLE_FOREVER;
    }
    return true;
}

static void operator_destroy(ingle_source *source) {
    ingle_source_destroy(((operator_source *)source)->titler);
    free(source);
}

ingle_status operator_take_over(const script *plan, ingle_source **source, ingle_report *report) {
    static const ingle_source_ops ops = {
        .frame = operator_frame, .event = operator_event, .destroy = operator_destroy};
    operator_source *self = malloc(sizeof *self);
    if (!self) return ingle_no_memory(report);
    *self = (operator_source){.source = **source, .titler = *source, .plan = plan};
    self->source.ops = &ops;
    self->source.length = INGLE_FOREVER;
    *source = &self->source;
    return INGLE_OK;
}
