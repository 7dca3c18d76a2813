// The loop that shows a source live. This is the only place where the clock meets a source.

#include <ingle/display/play.h>

#include <time.h>

#include "core/numbers.h"

#define LONGEST_WAIT (INGLE_SECOND / 8)

/// The state of `ingle_play`. "Running time" is the real time since this play began, less pauses.
typedef struct {
    ingle_play_desc desc;
    ingle_play_state state;
    ingle_time period;     ///< The least time from one frame to the next.
    ingle_time played;     ///< Running time so far.
    ingle_time end;        ///< The running time at which this play is over.
    ingle_time read_at;    ///< When the clock was last read.
    ingle_time next_slot;  ///< By the clock: when the display is ready for another frame.
    int64_t shown;         ///< With a rate, the number of the frame after the last one shown.
    int plays_left;        ///< After this one; INGLE_NONE for no end.
    ingle_time until;      ///< When the frame shown goes out of date; 0 to draw at once.
    bool in_step;          ///< The sink has the source's last frame, so damage can be trusted.
} player;

static ingle_time clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INGLE_SECOND + now.tv_nsec * INGLE_SECOND / 1000000000;
}

/// The first running time at which the source has reached `time`.
static ingle_time running_time(const ingle_play_desc *desc, ingle_time time) {
    if (time == INGLE_FOREVER) return time;
    return -ingle_muldiv(desc->start - time, desc->speed.den, desc->speed.num, NULL);
}

/// Whether the source loops by itself. If so, a repeat does not rewind it: its time just runs on.
static bool goes_round(const player *self) {
    return !self->desc.length && !self->state.source->ends;
}

static ingle_time play_length(const player *self) {
    const ingle_play_desc *desc = &self->desc;
    const ingle_source *source = self->state.source;
    if (desc->length) return desc->length;
    if (source->ends) return max_i64(running_time(desc, source->length), 1);
    if (desc->repeat < 1 || !source->length) return INGLE_FOREVER;
    return ingle_muldiv(source->length, (int64_t)desc->repeat * desc->speed.den, desc->speed.num,
                        NULL);
}

/// Adds the time since the last call, but no more than the source can catch up in a frame.
static void advance(player *self) {
    const ingle_play_desc *desc = &self->desc;
    ingle_play_state *state = &self->state;
    ingle_time now = clock_now(),
               passed = state->paused || state->stalled ? 0 : now - self->read_at;
    self->read_at = now;
    state->stalled = false;
    ingle_time frame = desc->fps.num ? ingle_rate_time(desc->fps, 1) : 0;
    if (state->source->catch_up) passed = min_i64(passed, max_i64(state->source->catch_up, frame));
    self->played += passed;
    if (desc->every_frame)
        self->played = min_i64(self->played, ingle_rate_time(desc->fps, self->shown + 1) - 1);

    // A source's length may change as it plays, as with titles that wait for a key.
    self->end = play_length(self);
    if (self->played >= self->end && self->plays_left && !goes_round(self)) {
        if (self->plays_left > 0) self->plays_left--;
        self->played = self->until = self->shown = 0;
    }
    state->quit |= self->played >= self->end;

    ingle_time played = self->played;
    if (desc->fps.num) played = ingle_rate_time(desc->fps, ingle_rate_count(desc->fps, played));
    ingle_time since = ingle_muldiv(played, desc->speed.num, desc->speed.den, NULL);
    state->time = desc->start + min_i64(since, INGLE_FOREVER - 1 - desc->start);
}

/// How long until a frame is due; 0 for one that is due already.
static ingle_time time_to_wait(const player *self) {
    const ingle_play_desc *desc = &self->desc;
    bool paused = self->state.paused;
    ingle_time due =
        paused && self->until ? INGLE_FOREVER : min_i64(running_time(desc, self->until), self->end);
    if (desc->fps.num && due > 0 && due < self->end)
        due = ingle_rate_time(desc->fps, ingle_rate_count(desc->fps, due - 1) + 1);
    if (desc->every_frame && !paused) due = min_i64(due, ingle_rate_time(desc->fps, self->shown));
    return max_i64(max_i64(due, self->played) - self->played, self->next_slot - self->read_at);
}

/// Forces a full redraw if a hook asked for one, or replaced `source`, the source before it ran.
static void heed_hook(player *self, const ingle_source *source) {
    if (!self->state.redraw && self->state.source == source) return;
    self->state.redraw = self->in_step = false;
    self->until = 0;
}

/// Gives the frame for the state's time. `*scene` is set only if the sink is to draw the scene
/// itself.
static ingle_status fetch(player *self, ingle_frame *frame, ingle_scene **scene) {
    ingle_source *source = self->state.source;
    *scene = NULL;
    if (source->ops->pose && self->desc.sink->ops->put_scene)
        return ingle_source_pose(source, self->state.time, frame, scene, self->desc.report);
    return ingle_source_frame(source, self->state.time, frame, self->desc.report);
}

static ingle_status draw(player *self) {
    const ingle_play_desc *desc = &self->desc;
    self->next_slot = max_i64(self->next_slot + self->period, self->read_at + self->period / 2);
    if (desc->fps.num) self->shown = ingle_rate_count(desc->fps, self->played) + 1;
    ingle_frame frame;
    ingle_scene *scene;
    ingle_status status = fetch(self, &frame, &scene);
    if (status) {
        const ingle_source *source = self->state.source;
        if (status == INGLE_CANCELLED || !desc->recover || !desc->recover(desc->user, &self->state))
            return status;
        self->until = INGLE_FOREVER;
        self->in_step = false;
        heed_hook(self, source);
        return INGLE_OK;
    }
    if (!self->in_step) frame.damage = NULL;
    self->in_step = true;
    self->until = frame.until;
    return scene ? ingle_sink_put_scene(desc->sink, scene, &frame, desc->report)
                 : ingle_sink_put(desc->sink, &frame, desc->report);
}

static void take_event(player *self, const ingle_event *event) {
    ingle_play_state *state = &self->state;
    ingle_source *source = state->source;
    ingle_event_type type = event->type;
    state->quit |= type == INGLE_EVENT_QUIT;
    state->redraw |= type == INGLE_EVENT_RESIZE || type == INGLE_EVENT_REDRAW;
    bool input = !state->quit && !state->redraw && type != INGLE_EVENT_DROP;
    if (input && ingle_source_event(source, event)) {
        self->until = 0;
        return;
    }
    // A key may pause or resume, so first account for the time that passed in the present state.
    if (type == INGLE_EVENT_KEY_DOWN) advance(self);
    bool used = self->desc.event && self->desc.event(self->desc.user, state, event);
    if (!used && type == INGLE_EVENT_KEY_DOWN) {
        state->quit |= event->key == 'q' || event->key == INGLE_KEY_ESCAPE;
        if (event->key == ' ') state->paused = !state->paused;
    }
    heed_hook(self, source);
}

/// Draws a frame if one is due, then waits for the next or for input.
static ingle_status turn(player *self) {
    const ingle_play_desc *desc = &self->desc;
    ingle_status status = ingle_progress(desc->report, "playing", 0, 0);
    if (status) return status;
    const ingle_source *source = self->state.source;
    if (desc->tick) desc->tick(desc->user, &self->state);
    heed_hook(self, source);
    advance(self);
    if (self->state.quit) return INGLE_OK;
    ingle_time wait = min_i64(time_to_wait(self), LONGEST_WAIT);
    if (!wait) status = draw(self);
    if (wait && !desc->sink->ops->poll)
        nanosleep(&(struct timespec){0, (long)(wait * 1000000000 / INGLE_SECOND)}, NULL);
    ingle_event event;
    for (; !status && !self->state.quit && ingle_sink_poll(desc->sink, wait, &event); wait = 0)
        take_event(self, &event);
    return status;
}

static const char *problem_with(const ingle_play_desc *desc) {
    if (!desc->source || !desc->sink) return "playing needs a source and a sink";
    if (desc->speed.num < 0 || desc->speed.den < 0 || desc->fps.num < 0 || desc->fps.den < 0)
        return "a speed or a rate of frames cannot be negative";
    if (desc->start < 0 || desc->length < 0 || (desc->repeat < 0 && desc->repeat != INGLE_NONE))
        return "a start, length or count of plays cannot be negative";
    if (desc->every_frame && !desc->fps.num) return "showing every frame needs a rate of frames";
    return NULL;
}

ingle_status ingle_play(const ingle_play_desc *desc) {
    const char *problem = problem_with(desc);
    if (problem) return ingle_fail(desc->report, INGLE_INVALID, "%s", problem);
    ingle_rate refresh = desc->sink->refresh.num ? desc->sink->refresh : (ingle_rate){60, 1};
    player self = {.desc = *desc,
                   .state = {.source = desc->source,
                             .time = desc->start,
                             .paused = desc->paused,
                             .stalled = true},
                   .period = ingle_rate_time(refresh, 1),
                   .plays_left = desc->repeat > 0 ? desc->repeat - 1 : desc->repeat};
    self.desc.speed = desc->speed.num ? (ingle_rate){desc->speed.num, max_int(desc->speed.den, 1)}
                                      : (ingle_rate){1, 1};
    // Reaching the first frame may take a while, which must not count as playing.
    ingle_frame first;
    ingle_scene *scene;
    ingle_status status = fetch(&self, &first, &scene);
    while (!status && !self.state.quit) status = turn(&self);
    return status;
}
