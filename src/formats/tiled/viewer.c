// Showing a map: its loop, and the source.

#include <string.h>

#include "formats/tiled/loader.h"

typedef struct {
    ingle_stage stage;
    open_map *map;
    bool whole;
    bool restarts;                         ///< Its loop has an animation that stops.
    ingle_time loop;                       ///< 0 until a loop is asked for.
    ingle_range ranges[INGLE_MAX_RANGES];  ///< The map's, at the rates that the loop needs.
} viewer;

/// How long a loop dwells on the frame that an animation stops at.
#define LAST_HOLD INGLE_SECOND

/// How long a look's animation lasts, or takes to stop; 0 if it does not show or never changes.
static ingle_time length_of(const open_map *map, const tile_look *look) {
    ingle_time length = 0;
    for (int i = 0; look->seen && look->frame_count > 1 && i < look->frame_count - look->stops; i++)
        length = add_saturated(length, map->frames.items[look->first_frame + i].duration);
    return length;
}

/// When all the animations first repeat together, if that is within INGLE_MAX_LOOP; otherwise the
/// most whole turns of the longest that fit, and at least one. It is lengthened by whole periods
/// until the animations that stop have stopped.
static ingle_time natural_length(const open_map *map) {
    ingle_time period = 1, longest = 0, least = 0;
    for (int i = 0; i < map->looks.count; i++) {
        ingle_time length = length_of(map, &map->looks.items[i]);
        if (length && map->looks.items[i].stops) {
            least = max_i64(least, add_saturated(length, LAST_HOLD));
        } else if (length) {
            longest = max_i64(longest, length);
            period = ingle_muldiv(period / gcd(period, length), length, 1, NULL);
        }
    }
    if (!longest) return least;
    if (period > INGLE_MAX_LOOP) period = max_i64(INGLE_MAX_LOOP / longest, 1) * longest;
    return add_saturated(period, max_i64(least - 1, 0) / period * period);
}

static void reset_ranges(viewer *self) {
    ingle_ranges own = self->map->map.ranges;
    if (own.count) memcpy(self->ranges, own.items, (size_t)own.count * sizeof *own.items);
}

/// Fits the ranges to a loop, and gives its length.
static ingle_time fit_ranges(viewer *self, ingle_time wanted, ingle_report *report) {
    int count = self->map->map.ranges.count;
    ingle_time animation = natural_length(self->map);
    reset_ranges(self);
    if (count) return ingle_cycle_loop(self->ranges, count, animation, wanted, report);
    return wanted ? wanted : animation;
}

static ingle_status viewer_loop(ingle_source *source, ingle_time wanted, ingle_report *report) {
    viewer *self = (viewer *)source;
    ingle_time loop = fit_ranges(self, wanted, report);
    int64_t worst = 0;
    for (int tile = 1; tile <= self->map->looks.count; tile++) {
        ingle_time length = length_of(self->map, &self->map->looks.items[tile - 1]);
        bool stops = length && self->map->looks.items[tile - 1].stops;
        self->restarts |= stops;
        if (!length || stops) continue;
        int64_t turns = max_i64(add_saturated(loop, length / 2) / length, 1);
        // Rounded up, so that the last turn does not start again just short of the loop's end.
        ingle_time stretched = (loop - 1) / turns + 1;
        ingle_status status = ingle_tiled_animate(self->map, tile, length, stretched, report);
        if (status) return status;
        worst = max_i64(worst, ingle_muldiv(llabs(length - stretched), 1000, stretched, NULL));
    }
    ingle_tiled_renew_clips(self->map);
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
    ingle_ranges ranges = {self->ranges, self->map->map.ranges.count};
    if (!ranges.count) return INGLE_OK;
    ingle_palette palette;
    ingle_tiled_cycle(self->map, ranges, self->loop ? time % self->loop : time, &palette);
    ingle_scene_set_palette(stage->scene, &palette);
    return INGLE_OK;
}

/// Ends a frame at the ranges' next step, or at the loop's end if an animation starts again there.
static void shorten(const viewer *self, ingle_frame *frame) {
    ingle_time within = self->loop ? frame->time % self->loop : frame->time;
    ingle_time next =
        ingle_cycle_next((ingle_ranges){self->ranges, self->map->map.ranges.count}, within);
    if (self->loop && self->restarts) next = min_i64(next, self->loop);
    if (next != INGLE_FOREVER)
        frame->until = min_i64(frame->until, add_saturated(frame->time, next - within));
}

static ingle_status viewer_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                 ingle_report *report) {
    ingle_status status = ingle_stage_frame(source, time, frame, report);
    if (!status) shorten((viewer *)source, frame);
    return status;
}

static ingle_status viewer_pose(ingle_source *source, ingle_time time, ingle_frame *frame,
                                ingle_scene **scene, ingle_report *report) {
    ingle_status status = ingle_stage_pose(source, time, frame, scene, report);
    if (!status) shorten((viewer *)source, frame);
    return status;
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
    static const ingle_source_ops ops = {.frame = viewer_frame,
                                         .pose = viewer_pose,
                                         .event = ingle_stage_event,
                                         .loop = viewer_loop,
                                         .destroy = viewer_destroy};
    ingle_map *map = desc->map;
    self->whole = !desc->width && !desc->height;
    self->stage =
        (ingle_stage){.source = {.ops = &ops, .length = fit_ranges(self, 0, NULL), .stepped = true},
                      .scene = map->scene,
                      .arrange = viewer_arrange};
    reset_ranges(self);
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
