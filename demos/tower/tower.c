// A day in a cut-away tower: the palette does the light, and only what moves is redrawn.

#include "tower.h"

#include <stdlib.h>

#include "assets.h"
#include "clock.h"

enum { WIDTH = 800, HEIGHT = 600 };

typedef struct {
    ingle_stage stage;
    ingle_time head_start;  ///< How far into its day it is at time 0.
    ingle_picture sky;      ///< Holds only a timeline.
    ingle_palette art, lit;
    int lit_minute;  ///< The minute that `lit` is for, or -1.
    tower_life life;
    ingle_surface outlined;
    uint8_t marker;  ///< The key's entry, which is free for outlines since nothing is drawn in it.
    bool outlines_showing;
} tower;

static const ingle_source_ops plain_ops, outlining_ops;

static ingle_status arrange(ingle_stage *stage, ingle_time time, ingle_report *report) {
    static const ingle_range bulbs = {BULB_FIRST, BULB_FIRST + BULB_COUNT - 1, .rate = {6, 1}};
    (void)report;
    tower *self = (tower *)stage;
    ingle_time day = INGLE_DAY / DAY_SPEED, moment = (time % day + self->head_start) % day;
    life_arrange(&self->life, stage->scene, (int)(moment * DAY_TICKS / day));
    // The light moves by whole minutes, twelve a second, so most frames change no colour.
    int minute = (int)(moment * DAY_MINUTES / day);
    if (minute != self->lit_minute) tower_light(&self->art, self->sky.timeline, minute, &self->lit);
    self->lit_minute = minute;
    ingle_palette palette;
    ingle_cycle_apply(&self->lit, (ingle_ranges){&bulbs, 1}, moment, &palette);
    ingle_scene_set_palette(stage->scene, &palette);
    return INGLE_OK;
}

/// Points `frame` at `copy`, which gets its pixels and a box of `index` round each damaged
/// rectangle.
static ingle_status outline_damage(ingle_frame *frame, ingle_surface *copy, uint8_t index,
                                   ingle_report *report) {
    ingle_surface shown = frame->surface;
    if (copy->width != shown.width || copy->height != shown.height) {
        ingle_surface_free(copy);
        ingle_status status = ingle_surface_alloc(shown.width, shown.height, copy, report);
        if (status) return status;
    }
    ingle_surface_stretch(*copy, shown);
    ingle_rect whole = ingle_surface_rect(shown);
    ingle_damage damage = frame->damage ? *frame->damage : (ingle_damage){&whole, 1, {{0}}};
    for (int i = 0; i < damage.rect_count; i++) {
        ingle_rect box = damage.rects[i];
        ingle_fill(*copy, (ingle_rect){box.x, box.y, box.width, 1}, index);
        ingle_fill(*copy, (ingle_rect){box.x, box.y, 1, box.height}, index);
        ingle_fill(*copy, (ingle_rect){box.x, box.y + box.height - 1, box.width, 1}, index);
        ingle_fill(*copy, (ingle_rect){box.x + box.width - 1, box.y, 1, box.height}, index);
    }
    frame->surface = *copy;
    frame->damage = NULL;
    return INGLE_OK;
}

static ingle_status tower_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                ingle_report *report) {
    tower *self = (tower *)source;
    ingle_status status = ingle_stage_frame(source, time, frame, report);
    if (status) return status;
    bool erasing = self->outlines_showing;
    self->outlines_showing = source->ops == &outlining_ops;
    if (self->outlines_showing) return outline_damage(frame, &self->outlined, self->marker, report);
    if (erasing) frame->damage = NULL;
    return INGLE_OK;
}

static bool tower_event(ingle_source *source, const ingle_event *event) {
    if (event->type != INGLE_EVENT_KEY_DOWN || event->key != 'd')
        return ingle_stage_event(source, event);
    source->ops = source->ops == &plain_ops ? &outlining_ops : &plain_ops;
    return true;
}

static void tower_destroy(ingle_source *source) {
    tower *self = (tower *)source;
    ingle_scene_destroy(self->stage.scene);
    ingle_picture_free(&self->sky);
    ingle_surface_free(&self->outlined);
    free(self);
}

static const ingle_source_ops plain_ops = {.frame = tower_frame,
                                           .pose = ingle_stage_pose,
                                           .event = tower_event,
                                           .loop = loop_whole,
                                           .destroy = tower_destroy};

// Only the software renderer has damage to show, so these offer no pose.
static const ingle_source_ops outlining_ops = {
    .frame = tower_frame, .event = tower_event, .loop = loop_whole, .destroy = tower_destroy};

/// Stands the camera in the street, in front of the tower.
static ingle_status aim(ingle_scene *scene, int zoom) {
    ingle_status status = ingle_scene_set_viewport(
        scene, 1, &(ingle_viewport){.bounds = {0, 0, WORLD_WIDTH, WORLD_HEIGHT}});
    ingle_scene_set_background(scene, SKY_FIRST);
    return status ? status : ingle_scene_look_at(scene, 1, MIDDLE, WORLD_HEIGHT, zoom);
}

ingle_status tower_create(const demo_options *options, ingle_source **source) {
    *source = NULL;
    tower *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(options->report);
    self->stage = (ingle_stage){
        .source = {&plain_ops, WIDTH, HEIGHT, .length = INGLE_DAY / DAY_SPEED}, .arrange = arrange};
    self->head_start = options->time_of_day / DAY_SPEED;
    self->lit_minute = -1;
    scene_builder builder = builder_open(&self->stage, BANK_SIZE, options->report);
    tower_build(&builder, &self->life);
    self->art = builder.merger.palette;
    self->marker = builder.merger.key;
    self->art.colors[self->marker] = (ingle_color){255, 0, 160, 255};
    if (!builder.status) builder.status = asset_load_day("tower/day/", &self->sky, options->report);
    if (!builder.status) builder.status = aim(builder.scene, camera_zoom(options));
    return builder_close(&builder, &self->stage, source);
}
