#include <ingle/core/cycle.h>

#include "core/numbers.h"

void ingle_timeline_apply(ingle_timeline timeline, ingle_time time, ingle_palette *out) {
    if (timeline.count < 1) return;
    ingle_time period = timeline.period > 0 ? timeline.period : INGLE_DAY;
    time = wrap(time, period);
    int next = 0;
    while (next < timeline.count && timeline.keys[next].time <= time) next++;
    const ingle_palette_key *from = &timeline.keys[(next + timeline.count - 1) % timeline.count];
    if (timeline.loops) {
        *out = from->palette;
        return;
    }
    const ingle_palette_key *to = &timeline.keys[next % timeline.count];
    ingle_time gap = wrap(to->time - from->time, period);
    int64_t amount = gap ? ingle_muldiv(wrap(time - from->time, period), INGLE_FULL, gap, NULL) : 0;
    ingle_palette_mix(&from->palette, &to->palette, (ingle_span){0},
                      (int)min_i64(amount, INGLE_FULL), out);
}
