#include "pacer.h"

#include "core/numbers.h"

#define LONGEST_CATCH_UP (INGLE_SECOND / 4)
#define LONGEST_UNSHOWN (INGLE_SECOND / 20)

bool ingle_pacer_next(pacer *pace, ingle_time now, ingle_time *wait) {
    ingle_time offset = ingle_rate_time(pace->rate, pace->count);
    if (!pace->count++ || now - (pace->origin + offset) > LONGEST_CATCH_UP)
        pace->origin = now - offset;
    *wait = max_i64(0, pace->origin + offset - now);
    // Showing waits for the display, so a 70 Hz loop on a 60 Hz one keeps time only by skipping.
    bool next_is_due = now >= pace->origin + ingle_rate_time(pace->rate, pace->count);
    if (next_is_due && now - pace->shown < LONGEST_UNSHOWN) return false;
    pace->shown = now + *wait;
    return true;
}
