// The titler's clock is run by hand: from a title's start to its middle, where it waits.

#include "operator.h"

#include <stdlib.h>

typedef struct {
    ingle_filter filter;
    const script *plan;
    int taken;            ///< The title that is on, or the count of them once the last is leaving.
    ingle_time taken_at;  ///< INGLE_FOREVER until the first frame after the key.
    ingle_time length;    ///< INGLE_FOREVER until the last title begins to leave.
} operator_filter;

static ingle_status operator_frame(ingle_filter *filter, ingle_time time, ingle_frame *frame,
                                   ingle_report *report) {
    operator_filter *self = (operator_filter *)filter;
    if (self->taken_at > time) self->taken_at = time;
    bool leaving = self->taken == self->plan->title_count;
    const ingle_title *title = &self->plan->titles[self->taken - leaving];
    ingle_time from = leaving ? title->end - title->fade_out : title->start;
    ingle_time stop = leaving ? title->end : (title->start + title->end) / 2;
    if (leaving) self->length = self->taken_at + title->fade_out;

    ingle_time elapsed = time - self->taken_at;
    ingle_status status = ingle_source_frame(
        filter->inner, elapsed < stop - from ? from + elapsed : stop, frame, report);
    if (status) return status;
    frame->time = time;
    frame->until = frame->until > stop ? INGLE_FOREVER : self->taken_at + frame->until - from;
    return INGLE_OK;
}

static bool operator_event(ingle_filter *filter, const ingle_event *event) {
    operator_filter *self = (operator_filter *)filter;
    if (event->type != INGLE_EVENT_KEY_DOWN || event->key != ' ') return false;
    if (self->taken < self->plan->title_count) {
        self->taken++;
        self->taken_at = INGLE_FOREVER;
    }
    return true;
}

static void operator_describe(ingle_filter *filter) {
    filter->source.length = ((operator_filter *)filter)->length;
}

static void operator_destroy(ingle_filter *filter) {
    free(filter);
}

ingle_status operator_take_over(const script *plan, ingle_source **source, ingle_report *report) {
    static const ingle_filter_ops ops = {.frame = operator_frame,
                                         .event = operator_event,
                                         .describe = operator_describe,
                                         .destroy = operator_destroy};
    operator_filter *self = malloc(sizeof *self);
    if (!self) return ingle_no_memory(report);
    *self = (operator_filter){.plan = plan, .length = INGLE_FOREVER};
    *source = ingle_filter_init(&self->filter, &ops, *source);
    return INGLE_OK;
}
