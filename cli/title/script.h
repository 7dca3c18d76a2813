// From cues, which may overlap, to titles, which follow one another.

#ifndef CLI_TITLE_SCRIPT_H
#define CLI_TITLE_SCRIPT_H

#include <ingle/formats.h>

enum { MOST_CUES_AT_ONCE = 16 };

typedef struct {
    ingle_cue *cues;  ///< Borrowed; in order of their start, each with a position.
    int cue_count;
    /// Of cues that share a position, those in lower lanes stand nearer to the frame's edge.
    uint8_t *lanes;
    ingle_title *titles;  ///< One for each stretch of time in which the same cues show.
    ingle_time *moments;  ///< For each title, a time at which just its cues are running.
    int title_count;
} script;

/// The cues that are running at one time, by their number in the script, in order of lane.
typedef struct {
    int cues[MOST_CUES_AT_ONCE];
    int count;
} cast;

/// Moves the cues later, or earlier if `shift` is negative. It cuts off what then lies before 0,
/// and gives the number of cues that are lost whole.
int script_shift(script *plan, ingle_time shift);

/// Completes a script whose cues are set. It moves an end that all but meets a start onto it.
ingle_status script_plan(script *plan, ingle_time fade, ingle_report *report);

cast script_cast(const script *plan, ingle_time moment);

void script_free(script *plan);

#endif
