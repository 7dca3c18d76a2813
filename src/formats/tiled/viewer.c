// Showing a map: its loop, and the source.

#include "formats/tiled/loader.h"

typedef struct {
    ingle_stage stage;
    open_map *map;
    bool whole;
    ingle_time loop;  ///< 0 until a loop is asked for.
} viewer;

/// How long a look's animation lasts; 0 if it does not show or never changes.
static ingle_time length_of(const open_map *map, const tile_look *look) {
    ingle_time length = 0;
    for (int i = 0; look->seen && look->frame_count > 1 && i < look->frame_count; i++)
        length = add_saturated(length, map->frames.items[look->first_frame + i].duration);
    return length;
}

/// When all the animations first repeat together, if that is within INGLE_MAX_LOOP; otherwise the
/// most whole turns of the longest that fit, and at least one.
static ingle_time natural_length(const open_map *map) {
    ingle_time period = 1, longest = 0;
    for (int i = 0; i < map->looks.count; i++) {
        ingle_time length = length_of(map, &map->looks.items[i]);
        if (!length) continue;
        longest = max_i64(longest, length);
        period = ingle_muldiv(period / gcd(period, length), length, 1, NULL);
    }
    if (!longest) return 0;
    return period <= INGLE_MAX_LOOP ? period : max_i64(INGLE_MAX_LOOP / longest, 1) * longest;
}

/// Stretches an animation from `length` to `stretched`.
static ingle_status retime(open_map *map, int tile, ingle_time length, ingle_time stretched,
                           ingle_report *report) {
    const tile_look *look = &map->looks.items[tile - 1];
    ingle_tile_frame *frames = calloc((size_t)look->frame_count, sizeof *frames);
    if (!frames) return ingle_no_memory(report);
    ingle_time passed = 0, start = 0;
    for (int i = 0; i < look->frame_count; i++) {
        frames[i] = map->frames.items[look->first_frame + i];
        passed = add_saturated(passed, frames[i].duration);
        ingle_time end = ingle_muldiv(passed, stretched, length, NULL);
        frames[i].duration = min_i64(end - start, INGLE_DAY);
        start = end;
    }
    ingle_status status =
        ingle_scene_animate_tile(map->map.scene, map->tile_base + tile, frames, look->frame_count, report);
    free(frames);
    return status;
}

static ingle_status viewer_loop(ingle_source *source, ingle_time wanted, ingle_report *report) {
    viewer *self = (viewer *)source;
    ingle_time loop = wanted ? wanted : natural_length(self->map);
    int64_t worst = 0;
    for (int tile = 1; tile <= self->map->looks.count; tile++) {
        ingle_time length = length_of(self->map, &self->map->looks.items[tile - 1]);
        if (!length) continue;
        int64_t turns = max_i64(add_saturated(loop, length / 2) / length, 1);
        // Rounded up, so that the last turn does not start again just short of the loop's end.
        ingle_time stretched = (loop - 1) / turns + 1;
        ingle_status status = retime(self->map, tile, length, stretched, report);
        if (status) return status;
        worst = max_i64(worst, ingle_muldiv(llabs(length - stretched), 1000, stretched, NULL));
    }
    if (worst)
        ingle_warn(
            report, "to loop in %lld ms, the speed of animated tiles is changed by up to %lld.%d%%",
            (long long)(loop / INGLE_MILLISECOND), (long long)(worst / 10), (int)(worst % 10));
    self->loop = source->length = loop;
    return INGLE_OK;
}

static ingle_status viewer_arrange(ingle_stage *stage, ingle_time time, ingle_report *report) {
    (void)report;
    viewer *self = (viewer *)stage;
    if (self->loop) ingle_scene_set_time(stage->scene, time % self->loop);
    if (!self->whole) ingle_tiled_align_layers(self->map, 1);
    return INGLE_OK;
}

static void viewer_destroy(ingle_source *source) {
    ingle_map_destroy(&((viewer *)source)->map->map);
    free(source);
}

static ingle_status size_view(const ingle_map_viewer_desc *desc, int zoom, int *width,
                              int *height) {
    if (zoom < INGLE_MIN_ZOOM || zoom > INGLE_MAX_ZOOM)
        return ingle_fail(desc->report, INGLE_INVALID, "the zoom must be from 0.125 to 64");
    *width = desc->width;
    *height = desc->height;
    if (*width || *height) return INGLE_OK;
    ingle_rect bounds = desc->map->bounds;
    int64_t across = max_i64(((int64_t)bounds.width * zoom + INGLE_ONE / 2) / INGLE_ONE, 1);
    int64_t down = max_i64(((int64_t)bounds.height * zoom + INGLE_ONE / 2) / INGLE_ONE, 1);
    int64_t most_across = max_i64(across, bounds.width), most_down = max_i64(down, bounds.height);
    if (max_i64(most_across, most_down) > INGLE_MAX_SIDE)
        return ingle_fail(desc->report, INGLE_TOO_LARGE,
                          "all of the map is %lldx%lld, over the limit of %d pixels a side; give a "
                          "size to show a part of it",
                          (long long)most_across, (long long)most_down, INGLE_MAX_SIDE);
    *width = (int)across;
    *height = (int)down;
    return INGLE_OK;
}

static ingle_status set_up(viewer *self, const ingle_map_viewer_desc *desc) {
    static const ingle_source_ops ops = {.frame = ingle_stage_frame,
                                         .pose = ingle_stage_pose,
                                         .event = ingle_stage_event,
                                         .loop = viewer_loop,
                                         .destroy = viewer_destroy};
    ingle_map *map = desc->map;
    self->whole = !desc->width && !desc->height;
    self->stage =
        (ingle_stage){.source = {.ops = &ops, .length = natural_length(self->map), .stepped = true},
                      .scene = map->scene,
                      .arrange = viewer_arrange};
    int width, height, zoom = or_default(desc->zoom, INGLE_ONE);
    ingle_status status = size_view(desc, zoom, &width, &height);
    if (!status) status = ingle_stage_resize(&self->stage.source, width, height, desc->report);
    if (status) return status;
    ingle_camera camera = {(int64_t)map->bounds.x * INGLE_ONE, (int64_t)map->bounds.y * INGLE_ONE,
                           zoom};
    return ingle_scene_set_camera(map->scene, 1, camera);
}

ingle_status ingle_map_viewer_create(const ingle_map_viewer_desc *desc, ingle_source **source) {
    *source = NULL;
    if (!desc->map) return ingle_fail(desc->report, INGLE_INVALID, "a viewer needs a map");
    viewer *self = calloc(1, sizeof *self);
    if (!self) {
        ingle_map_destroy(desc->map);
        return ingle_no_memory(desc->report);
    }
    self->map = (open_map *)desc->map;
    ingle_status status = set_up(self, desc);
    if (status)
        viewer_destroy(&self->stage.source);
    else
        *source = &self->stage.source;
    return status;
}
