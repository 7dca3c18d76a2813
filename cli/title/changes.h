// When the picture of an ASS script changes. libass draws any moment, but cannot say how long that
// picture lasts, so the times are read here from the events' tags. All are in milliseconds.

#ifndef CLI_TITLE_CHANGES_H
#define CLI_TITLE_CHANGES_H

#include <ass/ass.h>
#include <stdbool.h>
#include <stdint.h>

/// From `from` up to, but not including, `to`.
typedef struct {
    int64_t from, to;
} period;

static inline bool period_has(period span, int64_t time) {
    return span.from <= time && time < span.to;
}

static inline period period_of(const ASS_Event *event) {
    return (period){event->Start, event->Start + event->Duration};
}

/// What is known of the script round some moment.
typedef struct {
    period still;  ///< Nothing changes within this.
    period drawn;  ///< Only fades act within this. Every moment of it gives the same period.
    /// The moments of `drawn` to give the title plane as its looks: pixels that are alike at these
    /// are alike throughout. There are none if no event shows.
    int64_t looks[2];
    int look_count;
} outlook;

outlook outlook_at(const ASS_Track *track, int64_t time);

/// Whether libass may move `event` out of the way of others.
bool event_floats(const ASS_Event *event);

#endif
