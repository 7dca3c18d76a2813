// What is done to a fit's palettes alone: joining their ends, and finding ranges in them.

#include <stdlib.h>

#include "color/fit.h"
#include "core/color_map.h"
#include "core/numbers.h"

/// The squared difference between the picture in two palettes.
static int64_t step_size(const ingle_palette *from, const ingle_palette *to,
                         const uint32_t uses[256]) {
    int64_t sum = 0;
    for (int i = 0; i < 256; i++) {
        ingle_color a = from->colors[i], b = to->colors[i];
        int red = a.r - b.r, green = a.g - b.g, blue = a.b - b.b, alpha = a.a - b.a;
        sum += (int64_t)uses[i] * (red * red + green * green + blue * blue + alpha * alpha);
    }
    return sum;
}

/// Whether the step from the last key to the first is like the others: little more than the
/// largest, and, since the largest may be a cut, at most four times the mean.
static bool ends_meet(const ingle_palette_key *keys, int count, const uint32_t uses[256]) {
    int64_t largest = 0, total = 0;
    for (int i = 1; i < count; i++) {
        int64_t step = step_size(&keys[i - 1].palette, &keys[i].palette, uses);
        largest = max_i64(largest, step);
        total += step;
    }
    int64_t seam = step_size(&keys[count - 1].palette, &keys[0].palette, uses);
    return seam <= largest + largest / 4 && seam * (count - 1) <= 4 * total;
}

void ingle_fit_join(const clip *from, const uint32_t uses[256], ingle_palette_key *keys,
                    ingle_fit_result *result) {
    if (ends_meet(keys, from->wanted, uses)) return;
    int spare = max_int(from->count - from->wanted, max_int(from->count / 4, 1));
    int fade = min_int(ingle_clip_fade(from, from->wanted), spare);
    result->frames = from->count - fade;
    result->joined = true;
    // The loop begins as the frames after its end do, and turns into its own first frames.
    for (int frame = 0; frame < fade; frame++) {
        int amount = INGLE_FULL * (frame + 1) / (fade + 1);
        for (int i = 0; i < 256; i++) {
            ingle_color after = keys[result->frames + frame].palette.colors[i];
            ingle_color *own = &keys[frame].palette.colors[i];
            if (after.a && own->a)
                *own = ingle_color_mix(after, *own, amount);
            else if (amount < INGLE_FULL / 2)
                *own = after;
        }
    }
}

/// Whether the keys are evenly spaced, but for times rounded as a GIF or a video rounds them.
static bool steps_evenly(ingle_timeline timeline) {
    ingle_time centisecond = INGLE_SECOND / 100, slack = centisecond / 2;
    for (int i = 0; i < timeline.count; i++)
        if (timeline.keys[i].time % centisecond) slack = INGLE_MILLISECOND;
    for (int i = 0; i < timeline.count; i++) {
        ingle_time even = ingle_muldiv(timeline.period, i, timeline.count, NULL);
        if (llabs(timeline.keys[i].time - even) > slack) return false;
    }
    return true;
}

/// The colours that `entry` goes through, stored in `length` entries from `low`; 1 if it is still.
typedef struct {
    int entry, low, length;
    int hold;  ///< The frames in one step.
} ring;

static uint32_t color_at(ingle_timeline timeline, int entry, int frame) {
    return color_key(timeline.keys[frame % timeline.count].palette.colors[entry]);
}

/// Whether `entry` shows what `leader` showed `delay` frames before.
static bool follows(ingle_timeline timeline, int entry, int leader, int delay) {
    for (int frame = 0; frame < timeline.count; frame++)
        if (color_at(timeline, entry, frame + delay) != color_at(timeline, leader, frame))
            return false;
    return true;
}

static ring ring_of(ingle_timeline timeline, int entry, int low) {
    int period = 1;
    while (timeline.count % period || !follows(timeline, entry, entry, period)) period++;
    int hold = period;
    for (int frame = 1; frame < period; frame++)
        if (color_at(timeline, entry, frame) != color_at(timeline, entry, frame - 1))
            hold = (int)gcd(hold, frame);
    return (ring){entry, low, period / hold, hold};
}

/// The place of `entry` in one of the rings, or -1.
static int place_among(ingle_timeline timeline, int entry, const ring *rings, int count) {
    for (const ring *each = rings; each < rings + count; each++)
        for (int step = 0; step < each->length; step++)
            if (follows(timeline, entry, each->entry, step * each->hold)) return each->low + step;
    return -1;
}

/// IFF keeps a rate as a whole number, in which 4096 is 15 steps a second.
enum { STORED_ONE = 4096, STORED_STEPS = 15 };

/// The rate of `own`, which is one of `rings`.
///
/// For IFF the rates stay in proportion, so that the rings keep step, and are rounded up, so that a
/// ring has taken its step by the time that the frame is due.
static ingle_rate rate_of(ingle_timeline timeline, ring own, const ring *rings, int count,
                          bool for_iff) {
    // The steps that `own` takes in one loop, and the greatest common divisor of every ring's.
    int64_t steps = timeline.count / own.hold, fewest = steps;
    for (int i = 0; i < count; i++)
        if (rings[i].length > 1) fewest = gcd(fewest, timeline.count / rings[i].hold);
    int64_t wanted = fewest * INGLE_SECOND * STORED_ONE / STORED_STEPS;
    int64_t slowest = (wanted - 1) / timeline.period + 1;
    if (for_iff && slowest * timeline.period - wanted <= wanted / 200)
        return ingle_rate_of(slowest * steps * STORED_STEPS, fewest * STORED_ONE);
    return ingle_rate_of(steps * INGLE_SECOND, timeline.period);
}

ingle_status ingle_fit_ranges(const ingle_fit_desc *desc, ingle_timeline timeline,
                              ingle_picture *picture, bool *made) {
    ring rings[256];
    uint8_t places[256];
    int count = 0, used = 0;
    *made = false;
    for (int entry = 0; entry < picture->color_count; entry++) {
        int place = place_among(timeline, entry, rings, count);
        if (place < 0) {
            rings[count] = ring_of(timeline, entry, place = used);
            used += rings[count++].length;
        }
        if (used > desc->colors) return INGLE_OK;
        places[entry] = (uint8_t)place;
    }
    if (!steps_evenly(timeline)) return INGLE_OK;

    for (int i = 0; i < picture->surface.width * picture->surface.height; i++)
        picture->surface.pixels[i] = places[picture->surface.pixels[i]];
    for (int i = used; i < picture->color_count; i++)
        picture->palette.colors[i] = (ingle_color){.a = 255};
    picture->color_count = used;
    *made = true;
    ingle_status status = INGLE_OK;
    for (int i = 0; !status && i < count; i++) {
        ring each = rings[i];
        for (int step = 0; step < each.length; step++) {
            int frame = (each.length - step) % each.length * each.hold;
            picture->palette.colors[each.low + step] =
                timeline.keys[frame].palette.colors[each.entry];
        }
        if (each.length == 1) continue;
        ingle_range range = {each.low, each.low + each.length - 1,
                             .rate = rate_of(timeline, each, rings, count, desc->iff_rates)};
        status = ingle_picture_add_range(picture, &range, desc->report);
    }
    return status;
}
