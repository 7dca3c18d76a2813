// A scene as a source.

#include <ingle/core/scene.h>

#include "core/numbers.h"

static ingle_status arrange(ingle_stage *stage, ingle_time time, ingle_report *report) {
    ingle_scene_set_time(stage->scene, time);
    return stage->arrange ? stage->arrange(stage, time, report) : INGLE_OK;
}

static void stamp(const ingle_source *source, ingle_time time, ingle_frame *frame) {
    // `arrange` may have moved the scene to a time of its own, such as one within a loop.
    ingle_time lasts = source->stepped ? frame->until - frame->time : 1;
    if (!source->stepped || frame->until != INGLE_FOREVER)
        frame->until = add_saturated(time, lasts);
    frame->time = time;
}

ingle_status ingle_stage_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                               ingle_report *report) {
    ingle_stage *stage = (ingle_stage *)source;
    ingle_status status = arrange(stage, time, report);
    if (!status) status = ingle_scene_render(stage->scene, frame, &source->work, report);
    if (!status) stamp(source, time, frame);
    return status;
}

ingle_status ingle_stage_pose(ingle_source *source, ingle_time time, ingle_frame *frame,
                              ingle_scene **scene, ingle_report *report) {
    ingle_stage *stage = (ingle_stage *)source;
    ingle_status status = arrange(stage, time, report);
    if (status) return status;
    ingle_scene_pose(stage->scene, frame);
    stamp(source, time, frame);
    *scene = stage->scene;
    return INGLE_OK;
}

bool ingle_stage_event(ingle_source *source, const ingle_event *event) {
    return ingle_scene_steer(((ingle_stage *)source)->scene, event);
}

ingle_status ingle_stage_resize(ingle_source *source, int width, int height, ingle_report *report) {
    ingle_status status = ingle_scene_resize(((ingle_stage *)source)->scene, width, height, report);
    if (status) return status;
    source->width = width;
    source->height = height;
    return INGLE_OK;
}
