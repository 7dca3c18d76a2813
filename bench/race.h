// Timing Ingle beside its peers.

#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include <ingle/ingle.h>

typedef struct {
    const char *name;
    void (*run)(void *job);
    bool yardstick;  ///< It does other work, as `memset` does, to give the times a scale.
    double seconds;  ///< Set by `race`: one run's time.
} contender;

/// Runs the contenders in turn, round after round, and prints each one's best time on this thread's
/// CPU. Ingle comes first. The list ends with one that has no name, and one with nothing to run is
/// left out. Does nothing unless the race is wanted.
void race(const char *title, contender *contenders, void *job);

/// Prints the `seconds` of each contender that has any, in microseconds.
void print_race(const char *title, const contender *contenders);

/// Prints one line in the format that report.py reads: the title, a contender's name, its figure,
/// and that over `first`, which is the first contender's. Tabs lie between them.
void print_figure(const char *title, const char *name, double value, const char *unit,
                  double first);

/// This thread's CPU time.
double cpu_seconds(void);

/// Ends the benchmark unless each contender, given `size` bytes of zeros at `output`, leaves there
/// what the first does. A yardstick is exempt.
void require_same_output(const contender *contenders, void *job, void *output, size_t size);

/// Whether to run the race of this title: all are wanted, unless the environment variable
/// INGLE_RACES is set to something that their titles must contain.
bool race_wanted(const char *title);

/// The sizes of screen that races cover, then one of 0 by 0.
extern const ingle_rect race_sizes[];

/// `size` bytes of zeros on a cache line, for `free`. Ends the benchmark if there is no room.
void *race_memory(size_t size);

/// Ends the benchmark with `what`.
_Noreturn void give_up(const char *what);

static inline void require(bool holds, const char *what) {
    if (!holds) give_up(what);
}

/// The same bytes on every run.
void fill_random(void *bytes, size_t count);

#endif
