// Questions about a merger's palette, for all the code that gives out its entries.

#ifndef INGLE_MERGING_H
#define INGLE_MERGING_H

#include <ingle/core/merge.h>

static inline bool is_given_entry(const ingle_merger *merger, int index) {
    return ingle_index_set_has(&merger->taken, (uint8_t)index) ||
           (merger->keyed && merger->key == index);
}

static inline bool is_free_entry(const ingle_merger *merger, int index) {
    return !is_given_entry(merger, index) &&
           !ingle_index_set_has(&merger->reserved, (uint8_t)index);
}

/// The squared distance between two colours, with the channels weighted as the eye weighs them.
static inline int64_t color_difference(ingle_color a, ingle_color b) {
    int red = a.r - b.r, green = a.g - b.g, blue = a.b - b.b, alpha = a.a - b.a;
    return 3 * red * red + 4 * green * green + 2 * blue * blue + 9 * alpha * alpha;
}

#endif
