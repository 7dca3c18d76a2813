// Counting the colours of any number of pixels in fixed memory, and choosing a palette for them.

#ifndef INGLE_HISTOGRAM_H
#define INGLE_HISTOGRAM_H

#include "color/matcher.h"

enum { HISTOGRAM_CELLS = 1 << 14, HISTOGRAM_SLOT_BITS = 16 };

typedef struct {
    ingle_color key;  ///< What its colours have in common: all but their dropped bits.
    uint64_t count;
    uint64_t sums[4];  ///< Of premultiplied colours.
} histogram_cell;

/// Each colour has a cell until they run out; then low bits are dropped, and neighbours share.
/// Clear pixels have no cell, and opaque ones never share with translucent ones.
typedef struct {
    int count, dropped_bits;
    ingle_color mask;
    bool has_clear, has_opaque, has_translucent;
    uint16_t slots[1 << HISTOGRAM_SLOT_BITS];  ///< One more than a cell's number; 0 is free.
    histogram_cell cells[HISTOGRAM_CELLS];     ///< In order of appearance.
} histogram;

/// Makes `counts`, which need not be initialised, empty.
void ingle_histogram_clear(histogram *counts);

void ingle_histogram_add(histogram *counts, const ingle_color *pixels, int count);

/// Appends colours to the first `*count` of `palette`, which stay, until it suits the histogram
/// or has `most`. Given the room, there is a clear entry for clear pixels and an opaque one for
/// opaque pixels.
ingle_status ingle_histogram_choose(const histogram *counts, int most, ingle_palette *palette,
                                    int *count, ingle_report *report);

/// The mean squared error, in sixteenths, of the pixels that are not clear under `nearest`.
uint64_t ingle_histogram_error(const histogram *counts, matcher *nearest);

/// Checks a descriptor's number of colours to choose, and of entries given. 0 is the default.
static inline ingle_status check_counts(int colors, int entries, ingle_report *report) {
    if (colors < 0 || colors == 1 || colors > 256)
        return ingle_fail(report, INGLE_INVALID,
                          "colours can be reduced to between 2 and 256, not %d", colors);
    if (entries < 0 || entries > 256)
        return ingle_fail(report, INGLE_INVALID, "a palette cannot have %d entries", entries);
    return INGLE_OK;
}

static inline void warn_of_reduction(ingle_report *report, int colors, bool dither) {
    ingle_warn(report, "reduced to %d colours%s", colors, dither ? ", with dithering" : "");
}

/// Reports progress after every eighth row.
static inline ingle_status row_progress(ingle_report *report, const char *task, int y, int height) {
    return y % 8 == 7 ? ingle_progress(report, task, y + 1, height) : INGLE_OK;
}

#endif
