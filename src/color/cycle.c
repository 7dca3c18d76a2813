// The palette at a time: where each range stands, and where a timeline does.

#include <ingle/core/cycle.h>

#include "core/numbers.h"

int ingle_range_length(const ingle_range *range) {
    if (!range->rate.num || (unsigned)range->mode > INGLE_CYCLE_HALF_SINE) return 0;
    if (!range->cells) {
        bool sound = range->low >= 0 && range->low < range->high && range->high < 256;
        return sound ? range->high - range->low + 1 : 0;
    }
    if (range->cell_count < 2 || range->cell_count > 256) return 0;
    for (int i = 0; i < range->cell_count; i++)
        if (range->cells[i].index > 255) return 0;
    return range->cell_count;
}

ingle_index_set ingle_ranges_entries(ingle_ranges ranges) {
    ingle_index_set entries = {0};
    for (int i = 0; i < ranges.count; i++) {
        const ingle_range *range = &ranges.items[i];
        for (int place = 0; place < ingle_range_length(range); place++) {
            int index = range->cells ? range->cells[place].index : range->low + place;
            if (index >= 0) ingle_index_set_add(&entries, (uint8_t)index);
        }
    }
    return entries;
}

enum { ONE = 1 << 30 };

/// The sine of `angle`, where ONE is a whole turn, times ONE. It errs by under 2^-24.
static int64_t sine(int64_t angle) {
    int64_t within = angle % (ONE / 2);
    int64_t quarters = 4 * min_i64(within, ONE / 2 - within);
    int64_t x = quarters * 1686629713 / ONE;  // pi / 2, times ONE
    int64_t series = ONE;
    for (int power = 13; power > 1; power -= 2)
        series = ONE - series * (x * x / ONE) / ONE / (power * (power - 1));
    // Rounding to 24 bits makes the values that are exact fractions, 1/2 and 1, come out so.
    int64_t size = (x * series / ONE + 32) / 64 * 64;
    return angle < ONE / 2 ? size : -size;
}

/// How far `range` of `length` colours has moved at `time`, in 1/INGLE_FULL of a step.
static int64_t shift_at(const ingle_range *range, int length, ingle_time time) {
    int64_t ticks = max_i64(range->rate.den, 1) * INGLE_SECOND, rest;
    int64_t steps =
        ingle_muldiv(time, max_i64(range->rate.num, -(int64_t)range->rate.num), ticks, &rest);
    int64_t fraction = ingle_muldiv(rest, INGLE_FULL, ticks, NULL);
    if (range->mode == INGLE_CYCLE_WRAP) return wrap(steps, length) * INGLE_FULL + fraction;
    if (range->mode == INGLE_CYCLE_PING_PONG) {
        int64_t out = wrap(steps, 2 * length), turn = (int64_t)length * INGLE_FULL;
        if (out < length) return out * INGLE_FULL + fraction;
        return 2 * turn - out * INGLE_FULL + ingle_muldiv(-rest, INGLE_FULL, ticks, NULL);
    }
    int64_t angle = (wrap(steps, length) * ONE + ingle_muldiv(rest, ONE, ticks, NULL)) / length;
    int64_t swing = (sine(angle) + ONE) * length / (ONE / INGLE_FULL);
    return swing / (range->mode == INGLE_CYCLE_SINE ? 2 : 4);
}

static void rotate(ingle_palette *palette, const ingle_range *range, ingle_time time, bool blend) {
    int length = ingle_range_length(range);
    if (!length) return;
    ingle_color ring[256];
    int indices[256];
    for (int i = 0; i < length; i++) {
        indices[i] = range->cells ? range->cells[i].index : range->low + i;
        ring[i] =
            range->cells && indices[i] < 0 ? range->cells[i].color : palette->colors[indices[i]];
    }
    int64_t shift = shift_at(range, length, time);
    int direction = range->rate.num < 0 ? -1 : 1;
    int steps = direction * (int)(shift / INGLE_FULL);
    int fraction = blend ? (int)(shift % INGLE_FULL) : 0;
    for (int i = 0; i < length; i++) {
        if (indices[i] < 0) continue;
        int here = (i - steps + 2 * length) % length, coming = (here - direction + length) % length;
        palette->colors[indices[i]] = ingle_color_mix(ring[here], ring[coming], fraction);
    }
}

void ingle_cycle_apply(const ingle_palette *base, ingle_ranges ranges, ingle_time time,
                       ingle_palette *out) {
    *out = *base;
    for (int i = 0; i < ranges.count; i++) rotate(out, &ranges.items[i], time, false);
}

void ingle_cycle_blend(const ingle_palette *base, ingle_ranges ranges, ingle_time time,
                       ingle_palette *out) {
    *out = *base;
    for (int i = 0; i < ranges.count; i++) rotate(out, &ranges.items[i], time, true);
}

/// The next step of a range that swings. It turns round only at the quarters of `length` steps,
/// so between two of those a change can be found by bisection.
static ingle_time next_swing(const ingle_range *range, int length, ingle_time time) {
    int64_t now = shift_at(range, length, time) / INGLE_FULL;
    int64_t quarter = ingle_muldiv(ingle_rate_count(range->rate, time), 4, length, NULL);
    ingle_time before = time, after = time;
    for (int tried = 0; shift_at(range, length, after) / INGLE_FULL == now; tried++) {
        if (tried > 12 || quarter > INT64_MAX / 1024) return INGLE_FOREVER;
        before = after;
        after = max_i64(ingle_rate_time(range->rate, ++quarter * length) / 4, before);
    }
    while (after - before > 1) {
        ingle_time middle = before + (after - before) / 2;
        *(shift_at(range, length, middle) / INGLE_FULL == now ? &before : &after) = middle;
    }
    return after;
}

static ingle_time next_step(const ingle_range *range, ingle_time time) {
    int length = ingle_range_length(range);
    if (!length) return INGLE_FOREVER;
    if (range->mode != INGLE_CYCLE_WRAP) return next_swing(range, length, time);
    int64_t steps = ingle_rate_count(range->rate, time);
    return steps == INT64_MAX ? INGLE_FOREVER : ingle_rate_time(range->rate, steps + 1);
}

ingle_time ingle_cycle_next(ingle_ranges ranges, ingle_time time) {
    ingle_time next = INGLE_FOREVER;
    for (int i = 0; i < ranges.count; i++) next = min_i64(next, next_step(&ranges.items[i], time));
    return next;
}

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
