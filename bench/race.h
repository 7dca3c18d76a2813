// Timing Ingle beside its peers.

#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include <ingle/ingle.h>

typedef struct {
    const char *name;
    void (*run)(void *job);
    double seconds;  ///< Set by `race`: one run's time.
} contender;

/// Runs the contenders in turn, round after round, and prints a line for each: the title, its name,
/// its best time in microseconds, and that time over the first one's, with tabs between.
/// The list ends with one that has no name. Time is this thread's CPU time.
void race(const char *title, contender *contenders, void *job);

/// Ends the benchmark with `what` unless `holds`.
void require(bool holds, const char *what);

/// The same bytes on every run.
void fill_random(void *bytes, size_t count);

#endif
