// A flight past islands: tile layers with parallax, cycling water and a sprite to steer.

#include "scroller.h"

#include <stdlib.h>

#include "numbers.h"

enum { GULLS = 5, GULL_WIDTH = 9, GULL_HEIGHT = 5, GULL_LAP = 960, GULL_SPEED = 60 };

typedef struct {
    ingle_stage stage;
    ingle_palette art;
    int plane, gulls[GULLS];  ///< Sprites.
    pilot pilot;
    ingle_time shown;  ///< The time of the last frame, which is when a key counts as pressed.
} scroller;

/// Moves a sprite, and shows frame `frame` of the row that it is cut from.
static void place(ingle_scene *scene, int id, int x, int y, int64_t frame) {
    ingle_sprite sprite = ingle_scene_sprite(scene, id);
    sprite.x = x;
    sprite.y = y;
    sprite.rect.x = (int)frame * sprite.rect.width;
    ingle_scene_set_sprite(scene, id, &sprite);
}

static void flow(const scroller *self, ingle_time time) {
    ingle_range rings[SEA_RINGS + 1];
    for (int i = 0; i < COUNT_OF(rings); i++) {
        int first = SEA_FIRST + i * RING;
        rings[i] =
            (ingle_range){first, first + RING - 1, .rate = {first == CASCADE_FIRST ? 30 : 10, 1}};
    }
    ingle_palette palette;
    ingle_cycle_apply(&self->art, (ingle_ranges){rings, COUNT_OF(rings)}, time, &palette);
    ingle_scene_set_palette(self->stage.scene, &palette);
}

static ingle_status arrange(ingle_stage *stage, ingle_time time, ingle_report *report) {
    (void)report;
    scroller *self = (scroller *)stage;
    self->shown = time;
    int x, y;
    pilot_position(&self->pilot, time, &x, &y);
    // This keeps the camera within the world; the layers repeat much sooner by themselves.
    time %= INGLE_DAY;
    place(stage->scene, self->plane, x, y, time * 15 / INGLE_SECOND % 2);
    int fallen_back = (int)(time * GULL_SPEED / INGLE_SECOND);
    for (int i = 0; i < GULLS; i++)
        place(stage->scene, self->gulls[i],
              GULL_LAP - GULL_WIDTH - (fallen_back + 560 + i * 13) % GULL_LAP,
              34 + i * 5 + i % 2 * 9, (time * 8 / INGLE_SECOND + i) % 4);
    flow(self, time);
    return ingle_scene_set_camera(stage->scene, 1,
                                  (ingle_camera){.x = time * SPEED / INGLE_SECOND * INGLE_ONE});
}

static bool scroller_event(ingle_source *source, const ingle_event *event) {
    scroller *self = (scroller *)source;
    return pilot_event(&self->pilot, event, self->shown);
}

static void scroller_destroy(ingle_source *source) {
    ingle_scene_destroy(((scroller *)source)->stage.scene);
    free(source);
}

static ingle_sprite flier(scene_builder *builder, const char *name, int width, int height) {
    return (ingle_sprite){.picture = builder_picture(builder, name),
                          .rect = {0, 0, width, height},
                          .depth = DEPTH_FLIERS,
                          .parallax = {INGLE_NONE, INGLE_NONE}};
}

ingle_status scroller_create(const demo_options *options, ingle_source **source) {
    static const ingle_source_ops ops = {.frame = ingle_stage_frame,
                                         .pose = ingle_stage_pose,
                                         .event = scroller_event,
                                         .loop = loop_whole,
                                         .destroy = scroller_destroy};
    *source = NULL;
    scroller *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(options->report);
    self->stage = (ingle_stage){
        .source = {&ops, WIDTH, HEIGHT, .scale = 3, .length = LOOP_SECONDS * INGLE_SECOND},
        .arrange = arrange};
    scene_builder builder = builder_open(&self->stage, SEA_FIRST, options->report);
    scenery_build(&builder);
    ingle_sprite gull = flier(&builder, "scroller/gull.bmp", GULL_WIDTH, GULL_HEIGHT);
    for (int i = 0; i < GULLS; i++) self->gulls[i] = builder_sprite(&builder, gull);
    self->plane =
        builder_sprite(&builder, flier(&builder, "scroller/plane.bmp", PLANE_WIDTH, PLANE_HEIGHT));
    self->art = builder.merger.palette;
    // Nothing is drawn in the key, but a clear entry would make files claim transparency.
    self->art.colors[builder.merger.key] = (ingle_color){255, 0, 255, 255};
    return builder_close(&builder, &self->stage, source);
}
