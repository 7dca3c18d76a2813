// Palettes that change with time: colour cycling, and timelines of key palettes.
//
// Each function depends only on its arguments, so frames may be computed in any order and on any
// thread.

#ifndef INGLE_CORE_CYCLE_H
#define INGLE_CORE_CYCLE_H

#include <ingle/core/color.h>
#include <ingle/core/time.h>

#ifdef __cplusplus
extern "C" {
#endif

/// How a range of n colours moves, after p = |rate| * t steps.
typedef enum {
    INGLE_CYCLE_WRAP,       ///< By p, the last colour wrapping to the first.
    INGLE_CYCLE_PING_PONG,  ///< Out by n and back again.
    INGLE_CYCLE_SINE,       ///< By (sin(2 pi p / n) + 1) * n / 2.
    INGLE_CYCLE_HALF_SINE,  ///< By half of that.
} ingle_cycle_mode;

/// One place in a ring of colours: a palette entry, or with `index` -1 a colour that waits unseen.
typedef struct {
    int index;
    ingle_color color;
} ingle_cell;

/// Colours that cycle: the entries `low` to `high`, or else a list of up to 256 `cells`.
///
/// At a positive rate each colour moves to the next higher index or cell. A range with no rate,
/// fewer than two colours or an entry outside the palette does nothing.
typedef struct {
    int low, high;    ///< With cells, the lowest and highest entry among them.
    ingle_rate rate;  ///< Steps a second; negative in reverse.
    ingle_cycle_mode mode;
    const ingle_cell *cells;
    int cell_count;
} ingle_range;

/// A view of ranges. They apply in order, each to the result of the last.
typedef struct {
    const ingle_range *items;
    int count;
} ingle_ranges;

/// The most ranges that a picture holds.
#define INGLE_MAX_RANGES 256

/// The longest loop that `ingle_cycle_loop` chooses by itself.
#define INGLE_MAX_LOOP (20 * INGLE_SECOND)

/// The number of colours that `range` moves; 0 if it does nothing.
INGLE_API int ingle_range_length(const ingle_range *range);

/// The palette entries that `ranges` move.
INGLE_API ingle_index_set ingle_ranges_entries(ingle_ranges ranges);

/// Rotates `base` through `ranges` as they stand at `time`, into `out`.
///
/// `out` may be `base`. Entries outside the ranges are copied.
INGLE_API void ingle_cycle_apply(const ingle_palette *base, ingle_ranges ranges, ingle_time time,
                                 ingle_palette *out);

/// As `ingle_cycle_apply`, but mixes each entry's two colours by the fraction of a step.
INGLE_API void ingle_cycle_blend(const ingle_palette *base, ingle_ranges ranges, ingle_time time,
                                 ingle_palette *out);

/// The first time after `time` at which a range takes a step, or INGLE_FOREVER.
INGLE_API ingle_time ingle_cycle_next(ingle_ranges ranges, ingle_time time);

/// When `ranges`, and an animation that lasts `animation` (0 for none), first all repeat together.
/// Gives 0 if nothing moves, and INGLE_FOREVER if that is too far off to count.
INGLE_API ingle_time ingle_cycle_period(ingle_ranges ranges, ingle_time animation);

/// Makes `count` ranges loop together with `animation`, and gives the loop's length.
///
/// That is `wanted` if it is not 0, else the true period if it is at most INGLE_MAX_LOOP, else
/// the length up to that (or one animation) at which the worst change of rate is least. Each rate
/// is moved to a whole number of turns, at least one, and a warning says by how much.
INGLE_API ingle_time ingle_cycle_loop(ingle_range *ranges, int count, ingle_time animation,
                                      ingle_time wanted, ingle_report *report);

typedef struct {
    ingle_time time;
    ingle_palette palette;
} ingle_palette_key;

/// A view of key palettes, in rising order of time within one period.
typedef struct {
    const ingle_palette_key *keys;
    int count;
    ingle_time period;  ///< Default: INGLE_DAY.
    /// It is the frames of an animation and not a day: each key is held until the next, with no
    /// mixing, and a player runs it from time 0 at its own speed.
    bool loops;
} ingle_timeline;

/// Blends the two keys around `time` into `out`, wrapping from the last to the first; of a loop,
/// gives the earlier. With no keys, `out` is left alone. Apply cycling to the result.
INGLE_API void ingle_timeline_apply(ingle_timeline timeline, ingle_time time, ingle_palette *out);

#ifdef __cplusplus
}
#endif

#endif
