// One try at fitting a budget: all of an animation's frames, or some, encoded into memory.

#ifndef INGLE_EXPORT_BUDGET_TRIAL_H
#define INGLE_EXPORT_BUDGET_TRIAL_H

#include <ingle/formats/budget.h>

/// An animation that can be played again. The first try fills in all but `desc` and `kind`.
typedef struct {
    const ingle_budget_desc *desc;
    const ingle_kind *kind;
    int64_t count;
    ingle_time length;
    ingle_time shortest;     ///< Of the frames but the last, which may be cut short.
    ingle_kept_frame *kept;  ///< All the frames, or null if they are too many.
} footage;

/// A sample is this many runs of frames, spread evenly over the animation.
enum { SAMPLE_RUNS = 4 };

typedef struct {
    int loss, crf;
    /// Takes the frames that are on show at this many evenly spaced times. Default: all, as given.
    int64_t ticks;
    int run;  ///< If not 0, only a sample is encoded, with this many frames in each run.
} trial_desc;

typedef struct {
    int64_t size;
    int64_t frames;
    ingle_buffer file;      ///< Complete only if `size` is within the budget.
    ingle_buffer warnings;  ///< Strings, one after another.
} trial;

/// Encodes `film`. The first try, which must be of all the frames, also fills it in, and stops
/// encoding once it is over the budget. Free `result` whatever the status.
ingle_status ingle_trial_run(footage *film, trial_desc desc, trial *result);

void ingle_trial_free(trial *result);

void ingle_footage_free(footage *film);

#endif
