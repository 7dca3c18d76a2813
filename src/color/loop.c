// When cycling repeats, and how to make it repeat sooner.

#include <ingle/core/cycle.h>

#include "core/numbers.h"

/// An exact length of time: `ticks / parts`, in lowest terms.
typedef struct {
    int64_t ticks, parts;
} period;

enum { BILLION = 1000000000 };

/// The steps in one turn of `range`; 0 if it does nothing.
static int turn_steps(const ingle_range *range) {
    return ingle_range_length(range) * (range->mode == INGLE_CYCLE_PING_PONG ? 2 : 1);
}

static period turn_period(const ingle_range *range) {
    int64_t parts = max_i64(range->rate.num, -(int64_t)range->rate.num);
    int64_t ticks = max_i64(range->rate.den, 1) * INGLE_SECOND;
    int64_t common = gcd(ticks, parts);
    ticks /= common;
    parts /= common;
    common = gcd(turn_steps(range), parts);
    return (period){ingle_muldiv(ticks, turn_steps(range) / common, 1, NULL), parts / common};
}

ingle_time ingle_cycle_period(ingle_ranges ranges, ingle_time animation) {
    period all = {animation, animation ? 1 : 0};
    for (int i = 0; i < ranges.count; i++) {
        if (!turn_steps(&ranges.items[i])) continue;
        period turn = turn_period(&ranges.items[i]);
        all.ticks = all.ticks
                        ? ingle_muldiv(all.ticks, turn.ticks, gcd(all.ticks, turn.ticks), NULL)
                        : turn.ticks;
        all.parts = gcd(all.parts, turn.parts);
        if (all.ticks == INT64_MAX) return INGLE_FOREVER;
    }
    return all.parts ? (all.ticks - 1) / all.parts + 1 : 0;
}

/// The whole number of turns, at least 1, that comes closest to the range's rate over `length`,
/// and by how many billionths that changes the rate.
static int64_t fit_turns(const ingle_range *range, ingle_time length, int64_t *change) {
    period turn = turn_period(range);
    int64_t exact = max_i64(ingle_muldiv(length, turn.parts * BILLION, turn.ticks, NULL), 1);
    int64_t turns = max_i64(add_saturated(exact, BILLION / 2) / BILLION, 1);
    *change = ingle_muldiv(turns, (int64_t)BILLION * BILLION, exact, NULL) - BILLION;
    return turns;
}

static int64_t worst_change(ingle_ranges ranges, ingle_time length) {
    int64_t worst = 0;
    for (int i = 0; i < ranges.count; i++) {
        int64_t change = 0;
        if (turn_steps(&ranges.items[i])) fit_turns(&ranges.items[i], length, &change);
        worst = max_i64(worst, max_i64(change, -change));
    }
    return worst;
}

/// Tries each whole number of animations, or else of centiseconds, which a GIF keeps exactly.
static ingle_time best_length(ingle_ranges ranges, ingle_time animation) {
    ingle_time centisecond = INGLE_SECOND / 100;
    ingle_time unit = animation ? animation * ((centisecond - 1) / animation + 1) : centisecond;
    ingle_time best = unit;
    int64_t least = worst_change(ranges, unit);
    for (ingle_time length = unit; length <= INGLE_MAX_LOOP - unit;) {
        length += unit;
        int64_t change = worst_change(ranges, length);
        if (change < least) {
            least = change;
            best = length;
        }
    }
    return best;
}

ingle_time ingle_cycle_loop(ingle_range *ranges, int count, ingle_time animation, ingle_time wanted,
                            ingle_report *report) {
    ingle_ranges view = {ranges, count};
    ingle_time exact = ingle_cycle_period(view, animation);
    if (!wanted && exact <= max_i64(INGLE_MAX_LOOP, animation)) return exact;
    ingle_time length = wanted ? wanted : best_length(view, animation);
    int64_t worst = worst_change(view, length);
    for (int i = 0; i < count; i++) {
        ingle_range *range = &ranges[i];
        if (!turn_steps(range)) continue;
        int64_t change, common = gcd(INGLE_SECOND, length);
        int64_t steps = ingle_muldiv(fit_turns(range, length, &change), turn_steps(range), 1, NULL);
        int64_t size = ingle_muldiv(steps, INGLE_SECOND / common, 1, NULL);
        range->rate = ingle_rate_of(range->rate.num < 0 ? -size : size, length / common);
    }
    if (worst) {
        long long centiseconds = (length + INGLE_SECOND / 200) / (INGLE_SECOND / 100);
        long long thousandths = (worst - 1) / (BILLION / 100000) + 1;
        ingle_warn(report, "cycling rates changed by up to %lld%s%.*lld%% to loop in %lld.%02lld s",
                   thousandths / 1000, thousandths % 1000 ? "." : "", thousandths % 1000 ? 3 : 0,
                   thousandths % 1000, centiseconds / 100, centiseconds % 100);
    }
    return length;
}
