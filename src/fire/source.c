// A fire as a source.

#include <stdlib.h>

#include "fire/fire.h"

static const ingle_rate step_rate = {INGLE_FIRE_RATE, 1};

enum { STEP_TIME = INGLE_SECOND / INGLE_FIRE_RATE, USUAL_PERIOD = 4 * INGLE_FIRE_RATE };

typedef struct {
    ingle_source source;
    ingle_fire *fire;
    ingle_fire_desc desc;  ///< To make it again at another size. It points only to what is here.
    ingle_tap offsets[INGLE_MAX_TAPS];
    ingle_palette palette;  ///< The description's `palette` or `ramp_from`.
    int64_t first_step;     ///< The fire's step at time 0.
    int64_t shown_step;     ///< The last frame's step, or -1 if the next must be drawn whole.
    row_span shown_rows;
    ingle_rect changed;
    ingle_damage damage;
    int pointer_x, pointer_y;
} fire_source;

/// The steps that a fire takes to reach its full height.
static int64_t warm_up(const ingle_fire *fire) {
    int memory = fire->preset->rule->memory(fire);
    if (memory) return memory;
    int to_climb = 2 * (fire->height + fire->preset->hidden_rows);
    return fire->decay ? min_int(to_climb, 512) : to_climb;
}

static void adopt(fire_source *self, ingle_fire *fire) {
    self->fire = fire;
    self->first_step = fire->settled < INT64_MAX ? fire->settled : warm_up(fire);
    self->shown_step = -1;
    self->source.width = fire->width;
    self->source.height = fire->height;
}

static ingle_status fire_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                               ingle_report *report) {
    fire_source *self = (fire_source *)source;
    ingle_fire *fire = self->fire;
    int64_t steps = time / STEP_TIME, shown_step = self->shown_step;
    self->shown_step = -1;
    ingle_status status = ingle_fire_seek(fire, self->first_step + steps, report);
    if (status) return status;
    source->work.pixels_drawn += fire->cells_drawn;
    fire->cells_drawn = 0;

    row_span rows = rows_union(fire->shown.rows, self->shown_rows);
    self->shown_step = fire->step;
    self->shown_rows = fire->shown.rows;
    self->changed = (ingle_rect){0, rows.top, fire->width, rows.bottom - rows.top};
    self->damage = (ingle_damage){.rects = &self->changed,
                                  .rect_count = fire->step != shown_step && !rows_empty(rows)};
    *frame = (ingle_frame){.surface = fire->shown.surface,
                           .palette = &fire->palette,
                           .damage = shown_step < 0 ? NULL : &self->damage,
                           .time = time,
                           .until = ingle_rate_time(step_rate, steps + 1)};
    return INGLE_OK;
}

static bool take_key(fire_source *self, int key) {
    ingle_fire *fire = self->fire;
    if (key == 'c') return !ingle_fire_set_mask(fire, self->desc.mask, NULL);
    int wind = (key == INGLE_KEY_RIGHT) - (key == INGLE_KEY_LEFT);
    int decay = (key == INGLE_KEY_DOWN) - (key == INGLE_KEY_UP);
    ingle_fire_set_wind(fire, fire->wind + wind);
    ingle_fire_set_decay(fire, fire->decay + decay);
    self->desc.wind = fire->wind;
    if (decay) self->desc.decay = fire->decay ? fire->decay : INGLE_NONE;
    return wind || decay;
}

static bool take_pointer(fire_source *self, const ingle_event *event) {
    int x = clamp_int(event->x, -INGLE_MAX_SIDE, 2 * INGLE_MAX_SIDE);
    int y = clamp_int(event->y, -INGLE_MAX_SIDE, 2 * INGLE_MAX_SIDE);
    bool dragged = event->type == INGLE_EVENT_POINTER_MOVE;
    int from_x = dragged ? self->pointer_x : x, from_y = dragged ? self->pointer_y : y;
    self->pointer_x = x;
    self->pointer_y = y;
    return event->buttons & (INGLE_BUTTON_LEFT | INGLE_BUTTON_RIGHT) &&
           !ingle_fuel_paint(self->fire, from_x, from_y, x, y, event->buttons & INGLE_BUTTON_LEFT);
}

static bool fire_event(ingle_source *source, const ingle_event *event) {
    fire_source *self = (fire_source *)source;
    if (event->type == INGLE_EVENT_KEY_DOWN) return take_key(self, event->key);
    return (event->type == INGLE_EVENT_POINTER_DOWN || event->type == INGLE_EVENT_POINTER_MOVE) &&
           take_pointer(self, event);
}

static ingle_status fire_loop(ingle_source *source, ingle_time wanted, ingle_report *report) {
    fire_source *self = (fire_source *)source;
    int64_t nearest = max_i64(add_saturated(max_i64(wanted, 0), STEP_TIME / 2) / STEP_TIME, 1);
    int period = wanted ? (int)min_i64(nearest, INT_MAX) : USUAL_PERIOD;
    ingle_status status = ingle_fire_loop(self->fire, period, report);
    adopt(self, self->fire);
    if (status) return status;
    source->length = (ingle_time)period * STEP_TIME;
    if (wanted && llabs(wanted - source->length) > INGLE_MILLISECOND)
        ingle_warn(report, "a fire loops in whole 60ths of a second, so this loop lasts %d/60 s",
                   period);
    return INGLE_OK;
}

static ingle_status fire_resize(ingle_source *source, int width, int height, ingle_report *report) {
    fire_source *self = (fire_source *)source;
    ingle_status status = ingle_size_check(width, height, report);
    if (status || (width == source->width && height == source->height)) return status;
    ingle_fire_desc desc = self->desc;
    desc.width = width;
    desc.height = height;
    desc.report = report;
    ingle_fire *old = self->fire, *fire;
    status = ingle_fire_create(&desc, &fire);
    if (!status && old->settled < INT64_MAX) status = ingle_fire_loop(fire, old->period, report);
    if (!status) adopt(self, fire);
    ingle_fire_destroy(status ? fire : old);
    return status;
}

static void fire_destroy(ingle_source *source) {
    fire_source *self = (fire_source *)source;
    ingle_fire_destroy(self->fire);
    ingle_surface_free(&self->desc.mask);
    free(self);
}

/// Copies `desc`, which has made a fire and so is sound, and all that it points to.
static ingle_status keep_desc(fire_source *self, const ingle_fire_desc *desc) {
    self->desc = *desc;
    self->desc.shape = self->fire->shape;
    self->desc.mask = (ingle_surface){0};
    self->desc.report = NULL;
    if (desc->palette) {
        self->palette = *desc->palette;
        self->desc.palette = &self->palette;
    }
    if (desc->ramp_from) {
        self->palette = *desc->ramp_from;
        self->desc.ramp_from = &self->palette;
    }
    if (desc->offsets) {
        for (int i = 0; i < desc->taps; i++) self->offsets[i] = desc->offsets[i];
        self->desc.offsets = self->offsets;
    }
    if (ingle_rect_empty(ingle_surface_rect(desc->mask))) return INGLE_OK;
    ingle_status status =
        ingle_surface_alloc(desc->mask.width, desc->mask.height, &self->desc.mask, desc->report);
    if (!status) ingle_surface_stretch(self->desc.mask, desc->mask);
    return status;
}

ingle_status ingle_fire_source_create(const ingle_fire_desc *desc, ingle_source **source) {
#define FIRE_OPS                                                                                   \
    .frame = fire_frame, .event = fire_event, .loop = fire_loop, .destroy = fire_destroy
    static const ingle_source_ops sized = {FIRE_OPS}, resizable = {FIRE_OPS, .resize = fire_resize};
    *source = NULL;
    fire_source *self = calloc(1, sizeof *self);
    if (!self) return ingle_no_memory(desc->report);
    ingle_status status = ingle_fire_create(desc, &self->fire);
    if (!status) status = keep_desc(self, desc);
    if (status) {
        fire_destroy(&self->source);
        return status;
    }
    self->source = (ingle_source){.ops = desc->width || desc->height ? &sized : &resizable,
                                  .scale = self->fire->preset->scale,
                                  .length = (ingle_time)USUAL_PERIOD * STEP_TIME,
                                  .catch_up = (ingle_time)4 * STEP_TIME};
    adopt(self, self->fire);
    *source = &self->source;
    return INGLE_OK;
}
