#include "script.h"

#include <stdlib.h>

/// An end and a start this close count as one time. Many editors end a cue a millisecond before the
/// next, and mean no gap.
static const ingle_time meeting = 10 * INGLE_MILLISECOND;

static int first_starting_from(const script *plan, ingle_time time) {
    int low = 0, high = plan->cue_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (plan->cues[middle].start < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void close_gaps(script *plan) {
    for (ingle_cue *cue = plan->cues; cue < plan->cues + plan->cue_count; cue++) {
        int next = first_starting_from(plan, cue->end - meeting);
        if (next == plan->cue_count) continue;
        ingle_time start = plan->cues[next].start;
        if (start > cue->start && start <= cue->end + meeting) cue->end = start;
    }
}

/// Gives a cue the lowest lane that is free at its position.
static void join(script *plan, cast *running, int cue) {
    unsigned taken = 0;
    for (int i = 0; i < running->count; i++)
        if (plan->cues[running->cues[i]].position == plan->cues[cue].position)
            taken |= 1U << plan->lanes[running->cues[i]];
    while (taken >> plan->lanes[cue] & 1) plan->lanes[cue]++;
    running->cues[running->count++] = cue;
}

static void retire(const script *plan, cast *running, ingle_time now) {
    int kept = 0;
    for (int i = 0; i < running->count; i++)
        if (plan->cues[running->cues[i]].end > now) running->cues[kept++] = running->cues[i];
    running->count = kept;
}

static void add_title(script *plan, ingle_time start, ingle_time end, ingle_time fade,
                      bool only_departures) {
    ingle_title *title = &plan->titles[plan->title_count];
    plan->moments[plan->title_count++] = start;
    *title = (ingle_title){start, end, fade, fade};
    if (!only_departures) return;
    // A cue that leaves others behind must have faded by its own end, so this dissolve comes early.
    ingle_time third = (title[-1].end - title[-1].start) / 3;
    if (title->fade_in > third) title->fade_in = third;
    title[-1].end = title->start -= title->fade_in;
}

int script_shift(script *plan, ingle_time shift) {
    int count = plan->cue_count;
    plan->cue_count = 0;
    for (int i = 0; i < count; i++) {
        ingle_cue cue = plan->cues[i];
        cue.start = cue.start + shift > 0 ? cue.start + shift : 0;
        cue.end += shift;
        if (cue.end > 0) plan->cues[plan->cue_count++] = cue;
    }
    return count - plan->cue_count;
}

ingle_status script_plan(script *plan, ingle_time fade, ingle_report *report) {
    size_t count = (size_t)plan->cue_count;
    plan->lanes = calloc(count, sizeof *plan->lanes);
    plan->titles = calloc(2 * count, sizeof *plan->titles);
    plan->moments = calloc(2 * count, sizeof *plan->moments);
    if (!plan->lanes || !plan->titles || !plan->moments) return ingle_no_memory(report);
    close_gaps(plan);
    cast running = {0};
    ingle_time now = 0;
    for (int next = 0; next < plan->cue_count || running.count;) {
        int first_arrival = next;
        for (; next < plan->cue_count && plan->cues[next].start == now; next++) {
            if (running.count == MOST_CUES_AT_ONCE)
                return ingle_fail(report, INGLE_TOO_LARGE,
                                  "line %d: over the limit of %d cues at once; check their times",
                                  plan->cues[next].line, MOST_CUES_AT_ONCE);
            join(plan, &running, next);
        }
        ingle_time change = next < plan->cue_count ? plan->cues[next].start : INGLE_FOREVER;
        for (int i = 0; i < running.count; i++)
            if (plan->cues[running.cues[i]].end < change) change = plan->cues[running.cues[i]].end;
        if (running.count) add_title(plan, now, change, fade, next == first_arrival);
        now = change;
        retire(plan, &running, now);
    }
    return INGLE_OK;
}

cast script_cast(const script *plan, ingle_time moment) {
    cast running = {0};
    for (int cue = 0; cue < plan->cue_count && plan->cues[cue].start <= moment; cue++) {
        if (plan->cues[cue].end <= moment) continue;
        int at = running.count++;
        for (; at && plan->lanes[running.cues[at - 1]] > plan->lanes[cue]; at--)
            running.cues[at] = running.cues[at - 1];
        running.cues[at] = cue;
    }
    return running;
}

void script_free(script *plan) {
    free(plan->lanes);
    free(plan->titles);
    free(plan->moments);
    *plan = (script){0};
}
