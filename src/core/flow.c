// The gate: every call on a source, filter or sink passes here.

#include <ingle/core/reduce.h>
#include <ingle/core/scene.h>

static ingle_status begin_frame(ingle_time time, ingle_frame *frame, ingle_report *report) {
    *frame = (ingle_frame){0};
    if (time < 0) return ingle_fail(report, INGLE_INVALID, "a source has no frames before time 0");
    return INGLE_OK;
}

ingle_status ingle_source_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                ingle_report *report) {
    ingle_status status = begin_frame(time, frame, report);
    return status ? status : source->ops->frame(source, time, frame, report);
}

ingle_status ingle_source_pose(ingle_source *source, ingle_time time, ingle_frame *frame,
                               ingle_scene **scene, ingle_report *report) {
    *scene = NULL;
    ingle_status status = begin_frame(time, frame, report);
    if (status) return status;
    if (!source->ops->pose) return ingle_fail(report, INGLE_UNSUPPORTED, "this has no scene");
    return source->ops->pose(source, time, frame, scene, report);
}

ingle_status ingle_source_resize(ingle_source *source, int width, int height,
                                 ingle_report *report) {
    if (!source->ops->resize) return ingle_fail(report, INGLE_UNSUPPORTED, "this has a fixed size");
    ingle_status status = ingle_size_check(width, height, report);
    return status ? status : source->ops->resize(source, width, height, report);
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

// Filters

/// Copies the inner source's size, length and totals to the filter after a call, and gives that
/// call's `status`.
static ingle_status follow(ingle_filter *filter, ingle_status status) {
    filter->source = *filter->inner;
    filter->source.ops = &filter->forwards;
    ingle_work *total = &filter->source.work;
    total->pixels_drawn += filter->work.pixels_drawn;
    total->pixels_expanded += filter->work.pixels_expanded;
    total->bytes_uploaded += filter->work.bytes_uploaded;
    if (filter->ops->describe) filter->ops->describe(filter);
    return status;
}

static ingle_status filter_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                 ingle_report *report) {
    ingle_filter *filter = (ingle_filter *)source;
    return follow(filter, filter->ops->frame(filter, time, frame, report));
}

static bool filter_event(ingle_source *source, const ingle_event *event) {
    ingle_filter *filter = (ingle_filter *)source;
    bool used = (filter->ops->event && filter->ops->event(filter, event)) ||
                ingle_source_event(filter->inner, event);
    follow(filter, INGLE_OK);
    return used;
}

static ingle_status filter_resize(ingle_source *source, int width, int height,
                                  ingle_report *report) {
    ingle_filter *filter = (ingle_filter *)source;
    return follow(filter, ingle_source_resize(filter->inner, width, height, report));
}

static ingle_status filter_loop(ingle_source *source, ingle_time wanted, ingle_report *report) {
    ingle_filter *filter = (ingle_filter *)source;
    return follow(filter, ingle_source_loop(filter->inner, wanted, report));
}

static void filter_destroy(ingle_source *source) {
    ingle_filter *filter = (ingle_filter *)source;
    ingle_source *inner = filter->inner;
    filter->ops->destroy(filter);
    ingle_source_destroy(inner);
}

ingle_source *ingle_filter_init(ingle_filter *filter, const ingle_filter_ops *ops,
                                ingle_source *inner) {
    *filter =
        (ingle_filter){.inner = inner,
                       .ops = ops,
                       .forwards = {.frame = filter_frame,
                                    .event = ops->event || inner->ops->event ? filter_event : NULL,
                                    .resize = inner->ops->resize ? filter_resize : NULL,
                                    .loop = inner->ops->loop ? filter_loop : NULL,
                                    .destroy = filter_destroy}};
    follow(filter, INGLE_OK);
    return &filter->source;
}

// Sinks

ingle_form ingle_sink_accepts(const ingle_sink *sink) {
    return sink->ops->accepts ? sink->ops->accepts(sink) : INGLE_ONE_PALETTE;
}

ingle_status ingle_sink_expect(const ingle_sink *sink, int64_t count, ingle_report *report) {
    if (!sink->capacity || count <= sink->capacity) return INGLE_OK;
    return ingle_fail(report, INGLE_TOO_LARGE, "%lld frames are over the output's limit of %lld",
                      (long long)count, (long long)sink->capacity);
}

static ingle_status check_open(const ingle_sink *sink, ingle_report *report) {
    if (!sink->gate.finished) return INGLE_OK;
    return ingle_fail(report, INGLE_INVALID, "the output has been finished");
}

static void free_gate(ingle_sink *sink) {
    ingle_kept_frame_free(&sink->gate.rendered);
    ingle_indexer_destroy(sink->gate.indexer);
    sink->gate.indexer = NULL;
}

/// Reduces `frame` to one palette if the sink does not take its form.
static ingle_status suit(ingle_sink *sink, ingle_frame *frame, ingle_report *report) {
    ingle_form form = ingle_frame_form(frame);
    if (form != sink->gate.form) frame->damage = NULL;
    sink->gate.form = form;
    if (!(form & ~ingle_sink_accepts(sink))) return INGLE_OK;
    ingle_status status =
        sink->gate.indexer
            ? INGLE_OK
            : ingle_indexer_create(&(ingle_indexer_desc){.report = report}, &sink->gate.indexer);
    bool undamaged = !frame->damage;
    if (!status) status = ingle_indexer_apply(sink->gate.indexer, frame, report);
    // The sink may have had other frames since the indexer's last.
    if (undamaged) frame->damage = NULL;
    return status;
}

static ingle_status put(ingle_sink *sink, ingle_frame frame, ingle_report *report) {
    ingle_status status = check_open(sink, report);
    if (!status) status = ingle_frame_check(&frame, report);
    if (!status) status = suit(sink, &frame, report);
    if (!status) status = sink->ops->put(sink, &frame, report);
    if (!status) sink->work.frames++;
    return status;
}

/// Says whether the sink's last frame was one that the gate rendered, and forgets that frame.
static bool leave_rendering(ingle_sink *sink) {
    bool rendered = sink->gate.rendered.store;
    ingle_kept_frame_free(&sink->gate.rendered);
    return rendered;
}

ingle_status ingle_sink_put(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    leave_rendering(sink);
    return put(sink, *frame, report);
}

/// Renders a scene for a sink that cannot draw it. The damage is found by comparing with the last
/// frame, because posing has reset the scene's own, and other code may render the scene too.
static ingle_status put_rendered(ingle_sink *sink, ingle_scene *scene, const ingle_frame *posed,
                                 ingle_report *report) {
    ingle_frame frame;
    ingle_status status = ingle_scene_glance(scene, true, &frame, &sink->work, report);
    if (status) return status;
    frame.palette = posed->palette;
    frame.bands = posed->bands;
    frame.time = posed->time;
    frame.until = posed->until;
    status = ingle_frame_track(&sink->gate.rendered, &frame, report);
    if (status) return status;
    frame.damage = posed->damage ? sink->gate.rendered.frame.damage : NULL;
    status = put(sink, frame, report);
    if (status) leave_rendering(sink);
    return status;
}

ingle_status ingle_sink_put_scene(ingle_sink *sink, ingle_scene *scene, const ingle_frame *frame,
                                  ingle_report *report) {
    if (!sink->ops->put_scene)
        return ingle_fail(report, INGLE_UNSUPPORTED, "this output does not draw scenes");
    if (!scene || !frame->palette)
        return ingle_fail(report, INGLE_INVALID, "a posed frame needs a scene and a palette");
    ingle_status status = check_open(sink, report);
    if (status) return status;
    int features = ingle_scene_features(scene) | (frame->bands.count ? INGLE_SCENE_BANDS : 0);
    if (features & ~sink->ops->scene_features) return put_rendered(sink, scene, frame, report);

    ingle_frame posed = *frame;
    if (leave_rendering(sink) || ingle_frame_form(frame) != sink->gate.form) posed.damage = NULL;
    status = sink->ops->put_scene(sink, scene, &posed, report);
    if (status) return status;
    sink->gate.form = ingle_frame_form(frame);
    sink->work.frames++;
    return INGLE_OK;
}

bool ingle_sink_poll(ingle_sink *sink, ingle_time wait, ingle_event *event) {
    return sink->ops->poll && sink->ops->poll(sink, wait, event);
}

ingle_status ingle_sink_finish(ingle_sink *sink, ingle_report *report) {
    ingle_status status = check_open(sink, report);
    if (!status && sink->ops->finish) status = sink->ops->finish(sink, report);
    if (status) return status;
    sink->gate.finished = true;
    free_gate(sink);
    return INGLE_OK;
}

void ingle_sink_destroy(ingle_sink *sink) {
    if (!sink) return;
    free_gate(sink);
    sink->ops->destroy(sink);
}
