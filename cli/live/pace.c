#include "pace.h"

#include "messages.h"

static ingle_time least(ingle_time a, ingle_time b) {
    return a < b ? a : b;
}

static ingle_time most(ingle_time a, ingle_time b) {
    return a > b ? a : b;
}

/// The first running time at which the source has reached `time`.
static ingle_time running_time(const pacer *pace, ingle_time time) {
    if (time == INGLE_FOREVER) return time;
    return -ingle_muldiv(pace->start - time, pace->speed.den, pace->speed.num, NULL);
}

pacer pace_start(const playback *options, const ingle_source *source, ingle_rate refresh) {
    pacer pace = {.speed = options->speed.num ? options->speed : (ingle_rate){1, 1},
                  .fps = options->fps.num || !options->frames ? options->fps : DEFAULT_FPS,
                  .every_frame = options->frames && !options->loop,
                  .repeats = options->loop,
                  .start = options->start.time,
                  .asked = options->loop ? 0 : playback_length(options),
                  .read_at = clock_now()};
    pace.period = ingle_rate_time(refresh.num ? refresh : (ingle_rate){60, 1}, 1);
    return pace;
}

void pace_advance(pacer *pace, const ingle_source *source) {
    ingle_time now = clock_now(), passed = pace->paused ? 0 : now - pace->read_at;
    pace->read_at = now;
    // A source may learn its length late, as an operator's titles do.
    ingle_time whole = source->ends ? most(running_time(pace, source->length), 1) : INGLE_FOREVER;
    pace->end = pace->asked ? pace->asked : whole;
    if (source->catch_up)
        passed = least(passed,
                       most(source->catch_up, pace->fps.num ? ingle_rate_time(pace->fps, 1) : 0));
    pace->played += passed;
    if (pace->every_frame)
        pace->played = least(pace->played, ingle_rate_time(pace->fps, pace->shown + 1) - 1);
}

void pace_skip(pacer *pace) {
    pace->read_at = clock_now();
}

ingle_time pace_time(const pacer *pace) {
    ingle_time played = pace->played;
    if (pace->fps.num) played = ingle_rate_time(pace->fps, ingle_rate_count(pace->fps, played));
    return pace->start + ingle_muldiv(played, pace->speed.num, pace->speed.den, NULL);
}

ingle_time pace_wait(const pacer *pace, ingle_time until) {
    ingle_time due =
        pace->paused && until ? INGLE_FOREVER : least(running_time(pace, until), pace->end);
    if (pace->fps.num && due > 0 && due < pace->end)
        due = ingle_rate_time(pace->fps, ingle_rate_count(pace->fps, due - 1) + 1);
    if (pace->every_frame && !pace->paused)
        due = least(due, ingle_rate_time(pace->fps, pace->shown));
    return most(most(due - pace->played, pace->next_slot - pace->read_at), 0);
}

void pace_show(pacer *pace) {
    pace->next_slot = most(pace->next_slot + pace->period, pace->read_at + pace->period / 2);
    if (pace->fps.num) pace->shown = ingle_rate_count(pace->fps, pace->played) + 1;
}

bool pace_over(pacer *pace, ingle_time *until) {
    if (pace->repeats && pace->played >= pace->end) pace->played = *until = 0;
    return pace->played >= pace->end;
}
