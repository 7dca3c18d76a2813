// The source that plays a reel: frames by their durations, then the timeline, then cycling.

#include <ingle/core/picture.h>

#include <stdlib.h>

#include "core/numbers.h"

typedef struct {
    ingle_source source;
    ingle_reel *reel;
    ingle_time frame_start;  ///< When the reel's current frame begins, within its length.
    /// Holds only the player's own ranges, whose rates a loop may change, and the bands on show.
    ingle_picture cycling;
    ingle_palette recoloring, shown;
    bool recolored, blend, started;
    ingle_time time_of_day;
    ingle_rate day_speed;
    ingle_time day_length;  ///< 0 unless a day runs at that pace.
    ingle_time loop;        ///< 0 until a loop is asked for.
    ingle_damage damage;
    ingle_rect changed;  ///< The one rectangle of `damage`.
    ingle_form form;     ///< Of the last frame.
} player;

static ingle_status seek(player *self, int index, ingle_report *report) {
    ingle_status status = ingle_reel_seek(self->reel, index, report);
    if (status) return status;
    ingle_rect changed = self->reel->changed;
    self->changed = ingle_rect_union(self->changed, changed);
    self->source.work.pixels_drawn += (uint64_t)changed.width * (uint64_t)changed.height;
    return INGLE_OK;
}

/// The last frame that begins by `offset`, in a reel that has `starts`.
static int frame_covering(const ingle_reel *reel, ingle_time offset) {
    int low = 0, high = reel->frame_count;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        if (reel->starts[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/// Moves the reel to the frame that covers `offset`.
static ingle_status wind_to(player *self, ingle_time offset, ingle_report *report) {
    ingle_reel *reel = self->reel;
    if (reel->starts) {
        int index = frame_covering(reel, offset);
        self->frame_start = reel->starts[index];
        return seek(self, index, report);
    }
    ingle_status status = INGLE_OK;
    if (offset < self->frame_start || reel->index == reel->frame_count) {
        self->frame_start = 0;
        status = seek(self, 0, report);
    }
    for (bool skips = false; !status && offset >= self->frame_start + reel->duration &&
                             reel->index + 1 < reel->frame_count;
         skips = true) {
        if (skips) status = ingle_progress(report, "seeking", self->frame_start, offset);
        if (status) break;
        self->frame_start += reel->duration;
        status = seek(self, reel->index + 1, report);
    }
    return status;
}

/// The timeline that is on show, with its period filled in.
static ingle_timeline timeline_of(const player *self) {
    ingle_timeline timeline = self->reel->picture.timeline;
    if (self->recolored || !timeline.count) timeline = (ingle_timeline){0};
    if (timeline.period <= 0) timeline.period = INGLE_DAY;
    return timeline;
}

/// Where the timeline stands at `time`.
static ingle_time timeline_time(const player *self, ingle_time time) {
    ingle_timeline timeline = timeline_of(self);
    if (timeline.loops) return time;
    ingle_time passed =
        self->day_length
            ? ingle_muldiv(time % self->day_length, timeline.period, self->day_length, NULL)
            : ingle_muldiv(time, self->day_speed.num, self->day_speed.den, NULL);
    return add_saturated(self->time_of_day, passed);
}

/// The first time after `time` at which a timeline that loops moves to another key.
static ingle_time next_key(ingle_timeline timeline, ingle_time time) {
    if (!timeline.loops || timeline.count < 2) return INGLE_FOREVER;
    ingle_time offset = time % timeline.period;
    for (int i = 0; i < timeline.count; i++)
        if (timeline.keys[i].time > offset)
            return add_saturated(time - offset, min_i64(timeline.keys[i].time, timeline.period));
    return add_saturated(add_saturated(time - offset, timeline.period), timeline.keys[0].time);
}

static bool is_stepped(const player *self) {
    ingle_timeline timeline = timeline_of(self);
    bool day_moves =
        (self->day_speed.num || self->day_length) && timeline.count > 1 && !timeline.loops;
    return !day_moves && !(self->blend && self->cycling.ranges.count);
}

/// Cycles `base` into `shown`, and adds the entries that this changes to the damage.
static void show_colors(player *self, ingle_palette base, ingle_time time, ingle_palette *shown) {
    (self->blend ? ingle_cycle_blend : ingle_cycle_apply)(&base, self->cycling.ranges, time, &base);
    ingle_index_set_join(&self->damage.colors, ingle_palette_update(shown, &base));
}

static bool begin_alike(ingle_bands a, ingle_bands b) {
    for (int i = 0; a.count == b.count && i < a.count; i++)
        if (a.items[i].top != b.items[i].top) return false;
    return a.count == b.count;
}

/// Gives an indexed `frame` of the reel's picture its colours at `time`.
static ingle_status color_frame(player *self, ingle_time time, ingle_frame *frame,
                                ingle_report *report) {
    ingle_palette base = self->recolored ? self->recoloring : *frame->palette;
    ingle_timeline_apply(timeline_of(self), timeline_time(self, time), &base);
    show_colors(self, base, time, &self->shown);
    frame->palette = &self->shown;

    ingle_bands stored = self->recolored ? (ingle_bands){0} : frame->bands;
    if (!begin_alike(stored, self->cycling.bands)) {
        self->started = false;
        ingle_status status = ingle_picture_set_bands(&self->cycling, stored, report);
        if (status) return status;
    }
    frame->bands = self->cycling.bands;
    for (int i = 0; i < stored.count; i++)
        show_colors(self, stored.items[i].palette, time,
                    (ingle_palette *)&frame->bands.items[i].palette);
    return INGLE_OK;
}

static ingle_status player_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                                 ingle_report *report) {
    player *self = (player *)source;
    ingle_reel *reel = self->reel;
    ingle_time local = self->loop ? time % self->loop : time;
    ingle_time until = source->stepped ? ingle_cycle_next(self->cycling.ranges, local) : local + 1;
    until = min_i64(until, next_key(timeline_of(self), local));
    self->changed = (ingle_rect){0};
    if (reel->frame_count > 1 && reel->length) {
        ingle_time offset = local % reel->length;
        ingle_status status = wind_to(self, offset, report);
        if (status) return status;
        until = min_i64(until, add_saturated(local - offset, self->frame_start + reel->duration));
    }
    if (self->loop && until != INGLE_FOREVER) until = min_i64(until, self->loop);

    self->damage = (ingle_damage){&self->changed, !ingle_rect_empty(self->changed), {{0}}};
    *frame = ingle_picture_frame(&reel->picture);
    ingle_status status = frame->palette ? color_frame(self, local, frame, report) : INGLE_OK;
    if (status) return status;
    if (self->started && self->form == ingle_frame_form(frame)) frame->damage = &self->damage;
    frame->time = time;
    frame->until = add_saturated(until, time - local);
    self->form = ingle_frame_form(frame);
    self->started = true;
    return INGLE_OK;
}

/// When the reel's frames and those of a timeline that loops first repeat together; 0 for neither.
static ingle_time animation_length(const player *self) {
    ingle_time frames = self->reel->frame_count > 1 ? self->reel->length : 0;
    ingle_timeline timeline = timeline_of(self);
    if (!timeline.loops || timeline.count < 2) return frames;
    if (!frames) return timeline.period;
    ingle_time both = ingle_muldiv(frames, timeline.period, gcd(frames, timeline.period), NULL);
    return both <= INGLE_MAX_LOOP ? both : max_i64(frames, timeline.period);
}

static ingle_status player_loop(ingle_source *source, ingle_time wanted, ingle_report *report) {
    player *self = (player *)source;
    ingle_time animation = animation_length(self);
    if (!wanted) wanted = self->day_length;
    if (self->day_length && wanted % self->day_length)
        ingle_warn(report, "the loop ends part way through the day, which lasts %lld ms",
                   (long long)(self->day_length / INGLE_MILLISECOND));
    if (animation && wanted % animation)
        ingle_warn(report, "the loop ends part way through the animation, which lasts %lld ms",
                   (long long)(animation / INGLE_MILLISECOND));
    // A day of no stated length stands still: nothing else could join the loop's ends.
    self->day_speed.num = 0;
    source->stepped = is_stepped(self);
    ingle_ranges own = self->cycling.ranges;
    if (own.count)
        wanted = ingle_cycle_loop((ingle_range *)own.items, own.count, animation, wanted, report);
    self->loop = source->length = wanted ? wanted : animation;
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
    if (desc->time_of_day < 0 || desc->day_speed.num < 0 || desc->day_speed.den < 0 ||
        desc->day_length < 0)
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
    if (timeline_of(self).count && !timeline_of(self).loops) self->day_length = desc->day_length;
    ingle_time period = ingle_cycle_period(self->cycling.ranges, animation_length(self));
    period = min_i64(period, max_i64(INGLE_MAX_LOOP, animation_length(self)));
    self->source = (ingle_source){
        .ops = &ops,
        .width = picture->surface.width,
        .height = picture->surface.height,
        .aspect = picture->aspect,
        .length = self->day_length ? self->day_length : period,
        .stepped = is_stepped(self),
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
