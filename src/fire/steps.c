// A fire in time: stepping, seeking and looping.

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "fire/fire.h"

/// A loop too short for its preset is a time-lapse of one that has at least this many ticks.
enum { LIVELY_CYCLE = 72 };

/// The rule's memory, in steps.
static int memory_of(const ingle_fire *fire) {
    return (fire->preset->rule->memory(fire) + fire->pace - 1) / fire->pace;
}

static void advance(ingle_fire *fire, int64_t unseen_steps) {
    int unseen = (int)min_i64(unseen_steps, 2 * INGLE_MAX_SIDE) * fire->pace;
    for (fire->tick = 0; fire->tick < fire->pace; fire->tick++)
        fire->preset->rule->advance(fire, unseen + fire->pace - 1 - fire->tick);
    fire->tick = 0;
    fire->step++;
}

static void start_cold(ingle_fire *fire, int64_t step) {
    fire->preset->rule->chill(fire);
    ingle_heat_confine(&fire->canvas, (row_span){0});
    fire->shown = fire->canvas;
    fire->step = step;
}

static ingle_status burn(ingle_fire *fire, int64_t steps, ingle_report *report) {
    for (int64_t done = 1; done <= steps; done++) {
        advance(fire, steps - done);
        bool due = done * fire->pace % 64 < fire->pace;
        ingle_status status = due ? ingle_progress(report, "burning", done, steps) : INGLE_OK;
        if (status) {
            start_cold(fire, 0);
            return status;
        }
    }
    if (steps) ingle_fire_show(fire);
    return INGLE_OK;
}

void ingle_fire_step(ingle_fire *fire) {
    if (fire->step < INT64_MAX) burn(fire, 1, NULL);
}

int64_t ingle_fire_position(const ingle_fire *fire) {
    return fire->step;
}

ingle_status ingle_fire_seek(ingle_fire *fire, int64_t step, ingle_report *report) {
    if (step < 0) return ingle_fail(report, INGLE_INVALID, "a fire has no step before 0");
    // Within a loop, any step is less than a period ahead.
    if (min_i64(step, fire->step) >= fire->settled && step >= fire->period)
        fire->step = step - wrap(step - fire->step, fire->period);
    int memory = memory_of(fire);
    int64_t first = memory ? max_i64(step - memory, 0) : 0;
    if (step < fire->step || fire->step < first) start_cold(fire, first);
    return burn(fire, step - fire->step, report);
}

static bool same_cells(ingle_surface a, ingle_surface b) {
    for (int y = 0; y < a.height; y++)
        if (memcmp(ingle_surface_row(a, y), ingle_surface_row(b, y), (size_t)a.width) != 0)
            return false;
    return true;
}

/// Burns whole periods until one leaves the state as it found it. `before` is scratch.
static ingle_status burn_until_repeated(ingle_fire *fire, ingle_surface before,
                                        ingle_report *report) {
    const fire_rule *rule = fire->preset->rule;
    int64_t bound = 4096 + 16 * fire->height + 2 * fire_cycle(fire);
    while ((fire->step + fire->period) * fire->pace <= bound) {
        ingle_surface_stretch(before, rule->cells(fire));
        ingle_status status = burn(fire, fire->period, report);
        if (!status) status = ingle_progress(report, "looping", fire->step, 0);
        if (status || same_cells(before, rule->cells(fire))) return status;
    }
    return ingle_fail(report, INGLE_UNSUPPORTED,
                      "the fire has not repeated within %" PRId64
                      " steps: give it more decay, or taps that look only down",
                      bound);
}

static ingle_status settle(ingle_fire *fire, ingle_report *report) {
    const fire_rule *rule = fire->preset->rule;
    int memory = memory_of(fire);
    if (memory) return burn(fire, memory, report);
    ingle_surface before = rule->cells(fire);
    before.stride = 0;
    before.pixels = malloc((size_t)before.width * (size_t)before.height);
    if (!before.pixels) return ingle_no_memory(report);
    ingle_status status = burn_until_repeated(fire, before, report);
    free(before.pixels);
    return status;
}

ingle_status ingle_fire_loop(ingle_fire *fire, int period, ingle_report *report) {
    if (period < 1 || period > INGLE_FIRE_MAX_PERIOD)
        return ingle_fail(report, INGLE_INVALID, "a fire's loop lasts from one step to a day");
    fire->period = period;
    bool brief = fire->time_lapse && period > 1 && period < fire->preset->shortest_loop;
    fire->pace = brief ? (LIVELY_CYCLE + period - 1) / period : 1;
    start_cold(fire, 0);
    ingle_status status = settle(fire, report);
    fire->settled = status ? INT64_MAX : fire->step;
    if (status) {
        fire->period = ENDLESS_PERIOD;
        fire->pace = 1;
        start_cold(fire, 0);
    }
    return status;
}
