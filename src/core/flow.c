#include <ingle/core/flow.h>

ingle_status ingle_source_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                ingle_report *report) {
    if (time < 0) return ingle_fail(report, INGLE_INVALID, "a source has no frames before time 0");
    return source->ops->frame(source, time, frame, report);
}

bool ingle_source_event(ingle_source *source, const ingle_event *event) {
    return source->ops->event && source->ops->event(source, event);
}

ingle_status ingle_source_loop(ingle_source *source, ingle_time wanted, ingle_report *report) {
    if (wanted < 0)
        return ingle_fail(report, INGLE_INVALID, "a loop cannot have a negative length");
    if (!source->ops->loop)
        return ingle_fail(report, INGLE_UNSUPPORTED, "this cannot be made into a seamless loop");
    return source->ops->loop(source, wanted, report);
}

void ingle_source_destroy(ingle_source *source) {
    if (source) source->ops->destroy(source);
}

ingle_status ingle_sink_put(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    if (!frame->palette || !ingle_surface_valid(frame->surface) ||
        ingle_rect_empty(ingle_surface_rect(frame->surface)))
        return ingle_fail(report, INGLE_INVALID, "a frame needs pixels and a palette");
    ingle_status status = sink->ops->put(sink, frame, report);
    if (!status) sink->work.frames++;
    return status;
}

bool ingle_sink_poll(ingle_sink *sink, ingle_time wait, ingle_event *event) {
    return sink->ops->poll && sink->ops->poll(sink, wait, event);
}

ingle_status ingle_sink_finish(ingle_sink *sink, ingle_report *report) {
    return sink->ops->finish ? sink->ops->finish(sink, report) : INGLE_OK;
}

void ingle_sink_destroy(ingle_sink *sink) {
    if (sink) sink->ops->destroy(sink);
}
