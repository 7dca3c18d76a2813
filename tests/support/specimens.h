// Small files that each show one rule of a format, with what they hold worked out by hand.
//
// The tests read each, cut it at every length and starve it of memory; the fuzzers start from them.

#ifndef TESTS_SPECIMENS_H
#define TESTS_SPECIMENS_H

#include "file_builders.h"

/// What is left null is not checked.
typedef struct {
    const char *promise;
    void (*make)(built_file *file);
    const char *format;
    const char *colors;   ///< Each pixel of each frame: rrggbb, rrggbbaa, or - if it is clear.
    const char *indices;  ///< The same, in hexadecimal.
    const char *ranges;   ///< Such as "1-4@15/1 2-9@-1/2:ping-pong [3,ff0000,1]@5/1". Null is none.
    const char *aspect;   ///< Such as "10:11". Null is square.
    const char *durations;  ///< In milliseconds, rounded down. Null is a still picture.
    const char *warning;    ///< Part of the only one. Null is none.
} specimen;

#define SPECIMEN(function, ...)                                                                    \
    { #function, function, __VA_ARGS__ }

/// Black, red, green and blue.
#define KRGB "000000 ff0000 00ff00 0000ff"

/// Each list ends with a null promise.
extern const specimen iff_specimens[], still_specimens[], animated_specimens[],
    aseprite_specimens[];

/// The specimen at `index` among them all, or null past the last.
static inline const specimen *specimen_at(int index) {
    const specimen *lists[] = {iff_specimens, still_specimens, animated_specimens,
                               aseprite_specimens};
    for (size_t i = 0; i < sizeof lists / sizeof(specimen *); i++)
        for (const specimen *item = lists[i]; item->promise; item++)
            if (!index--) return item;
    return NULL;
}

#endif
