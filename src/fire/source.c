// A fire as a source.

#include <stdlib.h>

#include "core/numbers.h"
#include "fire/fire.h"

static const ingle_rate step_rate = {INGLE_FIRE_RATE, 1};

typedef struct {
    ingle_source source;
    ingle_fire *fire;
    int shown_top;  ///< The highest hot row of the last frame.
    ingle_rect burning;
    ingle_damage damage;
} fire_source;

static int highest_hot_row(const ingle_fire *fire) {
    int y = 0;
    while (y < fire->height && !fire->now.hot[y]) y++;
    return y;
}

static ingle_status fire_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                               ingle_report *report) {
    fire_source *self = (fire_source *)source;
    ingle_fire *fire = self->fire;
    int64_t before = fire->step, steps = ingle_rate_count(step_rate, time);
    ingle_status status = ingle_fire_seek(fire, 2 * fire->rows + steps, report);
    if (status) return status;
    source->work.pixels_drawn = fire->cells_drawn;

    int top = highest_hot_row(fire), changed = min_int(top, self->shown_top);
    self->shown_top = top;
    self->burning = (ingle_rect){0, changed, fire->width, fire->height - changed};
    self->damage = (ingle_damage){.rects = &self->burning,
                                  .rect_count = fire->step != before && changed < fire->height};
    *frame = (ingle_frame){.surface = ingle_fire_surface(fire),
                           .palette = &fire->palette,
                           .damage = before ? &self->damage : NULL,
                           .time = time,
                           .until = ingle_rate_time(step_rate, steps + 1)};
    return INGLE_OK;
}

static bool fire_event(ingle_source *source, const ingle_event *event) {
    ingle_fire *fire = ((fire_source *)source)->fire;
    if (event->type != INGLE_EVENT_KEY_DOWN) return false;
    int wind = (event->key == INGLE_KEY_RIGHT) - (event->key == INGLE_KEY_LEFT);
    int decay = (event->key == INGLE_KEY_DOWN) - (event->key == INGLE_KEY_UP);
    ingle_fire_set_wind(fire, clamp_int(fire->wind, -INGLE_MAX_SIDE, INGLE_MAX_SIDE) + wind);
    ingle_fire_set_decay(fire, fire->decay + decay);
    return wind || decay;
}

static void fire_destroy(ingle_source *source) {
    ingle_fire_destroy(((fire_source *)source)->fire);
    free(source);
}

ingle_status ingle_fire_source_create(const ingle_fire_desc *desc, ingle_source **source) {
    static const ingle_source_ops ops = {
        .frame = fire_frame, .event = fire_event, .destroy = fire_destroy};
    *source = NULL;
    fire_source *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    ingle_status status = ingle_fire_create(desc, &self->fire);
    if (status) {
        free(self);
        return status;
    }
    self->source = (ingle_source){.ops = &ops,
                                  .width = self->fire->width,
                                  .height = self->fire->height,
                                  .scale = self->fire->scale,
                                  .length = 4 * INGLE_SECOND,
                                  .catch_up = ingle_rate_time(step_rate, 4)};
    *source = &self->source;
    return INGLE_OK;
}
