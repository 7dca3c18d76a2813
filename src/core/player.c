// The source that plays a reel: frames by their durations, then the timeline, then cycling.

#include <ingle/core/picture.h>

#include <stdlib.h>

#include "core/numbers.h"

typedef struct {
    ingle_source source;
    ingle_reel *reel;
    ingle_time frame_start;  ///< When the reel's current frame begins, within its length.
    /// Holds only ranges: the player's own copy, whose rates a loop may change.
    ingle_picture cycling;
    ingle_palette recoloring, shown;
    bool recolored, blend, started;
    ingle_time time_of_day;
    ingle_rate day_speed;
    ingle_time loop;  ///< 0 until a loop is asked for.
    ingle_damage damage;
    ingle_rect whole;
} player;

/// Moves the reel to the frame that covers `offset`.
static ingle_status wind_to(player *self, ingle_time offset, ingle_report *report) {
    ingle_reel *reel = self->reel;
    ingle_status status = INGLE_OK;
    if (offset < self->frame_start || reel->index == reel->frame_count) {
        self->frame_start = 0;
        self->damage.rect_count = 1;
        status = ingle_reel_seek(reel, 0, report);
    }
    while (!status && offset >= self->frame_start + reel->duration &&
           reel->index + 1 < reel->frame_count) {
        self->frame_start += reel->duration;
        self->damage.rect_count = 1;
        self->source.work.pixels_drawn +=
            (uint64_t)self->whole.width * (uint64_t)self->whole.height;
        status = ingle_reel_seek(reel, reel->index + 1, report);
    }
    return status;
}

static bool day_moves(const player *self) {
    return self->day_speed.num && !self->recolored && self->reel->picture.timeline.count > 1;
}

static void color_at(const player *self, ingle_time time, ingle_palette *out) {
    const ingle_picture *picture = &self->reel->picture;
    *out = self->recolored ? self->recoloring : picture->palette;
    if (!self->recolored) {
        ingle_time passed = ingle_muldiv(time, self->day_speed.num, self->day_speed.den, NULL);
        ingle_timeline_apply(picture->timeline, add_saturated(self->time_of_day, passed), out);
    }
    (self->blend ? ingle_cycle_blend : ingle_cycle_apply)(out, self->cycling.ranges, time, out);
}

static ingle_status player_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                 ingle_report *report) {
    player *self = (player *)source;
    ingle_reel *reel = self->reel;
    ingle_time local = self->loop ? time % self->loop : time;
    ingle_time until = source->stepped ? ingle_cycle_next(self->cycling.ranges, local) : local + 1;
    self->damage = (ingle_damage){.rects = &self->whole};
    if (reel->frame_count > 1 && reel->length) {
        ingle_time offset = local % reel->length;
        ingle_status status = wind_to(self, offset, report);
        if (status) return status;
        until = min_i64(until, add_saturated(local - offset, self->frame_start + reel->duration));
    }
    if (self->loop && until != INGLE_FOREVER) until = min_i64(until, self->loop);

    ingle_palette palette;
    color_at(self, local, &palette);
    self->damage.colors = ingle_palette_update(&self->shown, &palette);
    *frame = (ingle_frame){.surface = reel->picture.surface,
                           .palette = &self->shown,
                           .damage = self->started ? &self->damage : NULL,
                           .time = time,
                           .until = add_saturated(until, time - local)};
    self->started = true;
    return INGLE_OK;
}

static ingle_time animation_length(const player *self) {
    return self->reel->frame_count > 1 ? self->reel->length : 0;
}

static ingle_status player_loop(ingle_source *source, ingle_time wanted, ingle_report *report) {
    player *self = (player *)source;
    ingle_time animation = animation_length(self);
    if (animation && wanted % animation)
        ingle_warn(report, "the loop ends part way through the animation, which lasts %lld ms",
                   (long long)(animation / INGLE_MILLISECOND));
    // A loop holds the time of day: nothing else could join its ends.
    self->day_speed.num = 0;
    source->stepped = !self->blend || !self->cycling.ranges.count;
    self->loop = source->length =
        ingle_cycle_loop((ingle_range *)self->cycling.ranges.items, self->cycling.ranges.count,
                         animation, wanted, report);
    return INGLE_OK;
}

static void player_destroy(ingle_source *source) {
    player *self = (player *)source;
    ingle_reel_destroy(self->reel);
    ingle_picture_free(&self->cycling);
    free(self);
}

static ingle_status set_up(player *self, const ingle_player_desc *desc) {
    static const ingle_source_ops ops = {
        .frame = player_frame, .loop = player_loop, .destroy = player_destroy};
    if (desc->time_of_day < 0 || desc->day_speed.num < 0 || desc->day_speed.den < 0)
        return ingle_fail(desc->report, INGLE_INVALID, "a day cannot run backwards");
    const ingle_picture *picture = &self->reel->picture;
    ingle_status status = ingle_reel_seek(self->reel, 0, desc->report);
    if (!status)
        status = ingle_picture_set_ranges(
            &self->cycling, desc->ranges.count ? desc->ranges : picture->ranges, desc->report);
    if (status) return status;
    self->recolored = desc->palette;
    if (desc->palette) self->recoloring = *desc->palette;
    self->blend = desc->blend;
    self->time_of_day = desc->time_of_day;
    self->day_speed = (ingle_rate){desc->day_speed.num, or_default(desc->day_speed.den, 1)};
    self->whole = ingle_surface_rect(picture->surface);
    ingle_time period = ingle_cycle_period(self->cycling.ranges, animation_length(self));
    self->source = (ingle_source){
        .ops = &ops,
        .width = self->whole.width,
        .height = self->whole.height,
        .aspect = picture->aspect,
        .length = min_i64(period, max_i64(INGLE_MAX_LOOP, animation_length(self))),
        .stepped = !day_moves(self) && !(self->blend && self->cycling.ranges.count),
    };
    return INGLE_OK;
}

ingle_status ingle_player_create(const ingle_player_desc *desc, ingle_source **source) {
    *source = NULL;
    if (!desc->reel) return ingle_fail(desc->report, INGLE_INVALID, "a player needs a reel");
    player *self = calloc(1, sizeof *self);
    if (!self) {
        ingle_reel_destroy(desc->reel);
        return ingle_no_memory(desc->report);
    }
    self->reel = desc->reel;
    ingle_status status = set_up(self, desc);
    if (status)
        player_destroy(&self->source);
    else
        *source = &self->source;
    return status;
}
