// The gate: every call on a source, filter or sink, and every frame that is kept, passes here.

#include <ingle/core/reduce.h>

#include <stdlib.h>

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

/// Brings a filter's description up to date after a call, and passes that call's `status` on.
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

static void drop_indexer(ingle_sink *sink) {
    ingle_indexer_destroy(sink->gate.indexer);
    sink->gate.indexer = NULL;
}

/// Makes `frame` one that the sink takes.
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

ingle_status ingle_sink_put(ingle_sink *sink, const ingle_frame *frame, ingle_report *report) {
    ingle_frame suited = *frame;
    ingle_status status = check_open(sink, report);
    if (!status) status = ingle_frame_check(frame, report);
    if (!status) status = suit(sink, &suited, report);
    if (!status) status = sink->ops->put(sink, &suited, report);
    if (!status) sink->work.frames++;
    return status;
}

ingle_status ingle_sink_put_scene(ingle_sink *sink, ingle_scene *scene, const ingle_frame *frame,
                                  ingle_report *report) {
    if (!sink->ops->put_scene)
        return ingle_fail(report, INGLE_UNSUPPORTED, "this output does not draw scenes");
    if (!scene || !frame->palette)
        return ingle_fail(report, INGLE_INVALID, "a posed frame needs a scene and a palette");
    ingle_status status = check_open(sink, report);
    if (!status) status = sink->ops->put_scene(sink, scene, frame, report);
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
    drop_indexer(sink);
    return INGLE_OK;
}

void ingle_sink_destroy(ingle_sink *sink) {
    if (!sink) return;
    drop_indexer(sink);
    sink->ops->destroy(sink);
}

// Keeping frames

struct ingle_frame_store {
    ingle_picture picture;  ///< Holds the pixels, the palette and the bands.
    ingle_damage damage;
    int rect_room;
};

void ingle_kept_frame_free(ingle_kept_frame *kept) {
    if (kept->store) {
        ingle_picture_free(&kept->store->picture);
        free((void *)kept->store->damage.rects);
        free(kept->store);
    }
    *kept = (ingle_kept_frame){0};
}

static ingle_status keep_pixels(ingle_picture *picture, const ingle_frame *frame,
                                const ingle_rect *stale, ingle_report *report) {
    ingle_rect area = ingle_surface_rect(frame->surface);
    if (picture->surface.width != area.width || picture->surface.height != area.height ||
        !picture->colors == !frame->palette) {
        ingle_picture_free(picture);
        ingle_picture original = {.surface = frame->surface,
                                  .colors = frame->palette ? NULL : (ingle_color *)frame->expanded};
        return ingle_picture_copy(&original, picture, report);
    }
    if (stale) area = ingle_rect_intersect(area, *stale);
    ptrdiff_t width = picture->surface.width;
    if (picture->colors)
        ingle_frame_read(frame, area, picture->colors + area.y * width + area.x, width);
    else
        ingle_surface_stretch(ingle_surface_crop(picture->surface, area),
                              ingle_surface_crop(frame->surface, area));
    return INGLE_OK;
}

static ingle_status keep_damage(struct ingle_frame_store *store, const ingle_damage *damage,
                                ingle_report *report) {
    ingle_rect *rects = (ingle_rect *)store->damage.rects;
    if (damage->rect_count > store->rect_room) {
        rects = realloc(rects, (size_t)damage->rect_count * sizeof *rects);
        if (!rects) return ingle_no_memory(report);
        store->rect_room = damage->rect_count;
    }
    for (int i = 0; i < damage->rect_count; i++) rects[i] = damage->rects[i];
    store->damage = (ingle_damage){rects, damage->rect_count, damage->colors};
    return INGLE_OK;
}

ingle_status ingle_frame_keep(ingle_kept_frame *kept, const ingle_frame *frame,
                              const ingle_rect *stale, ingle_report *report) {
    ingle_status status = ingle_frame_check(frame, report);
    if (!kept->store) kept->store = calloc(1, sizeof *kept->store);
    struct ingle_frame_store *store = kept->store;
    if (!store) return ingle_no_memory(report);
    if (!status) status = keep_pixels(&store->picture, frame, stale, report);
    if (!status) status = ingle_picture_set_bands(&store->picture, frame->bands, report);
    if (!status && frame->damage) status = keep_damage(store, frame->damage, report);
    if (status) {
        ingle_kept_frame_free(kept);
        return status;
    }
    if (frame->palette) store->picture.palette = *frame->palette;
    kept->frame = ingle_picture_frame(&store->picture);
    kept->frame.damage = frame->damage ? &store->damage : NULL;
    kept->frame.time = frame->time;
    kept->frame.until = frame->until;
    return INGLE_OK;
}
