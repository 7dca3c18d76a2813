// Rectangles by their edges, for inner loops. The caller keeps coordinates far from overflow.

#ifndef INGLE_BOX_H
#define INGLE_BOX_H

#include <ingle/core/surface.h>

#include "core/numbers.h"

/// `right` and `bottom` lie just outside it.
typedef struct {
    int left, top, right, bottom;
} box;

static inline bool box_empty(box a) {
    return a.left >= a.right || a.top >= a.bottom;
}

/// The pixels in a box whose edges are in order.
static inline uint64_t box_pixels(box a) {
    return (uint64_t)(a.right - a.left) * (uint64_t)(a.bottom - a.top);
}

static inline box box_overlap(box a, box b) {
    return (box){max_int(a.left, b.left), max_int(a.top, b.top), min_int(a.right, b.right),
                 min_int(a.bottom, b.bottom)};
}

static inline box box_around(box a, box b) {
    if (box_empty(a)) return b;
    return (box){min_int(a.left, b.left), min_int(a.top, b.top), max_int(a.right, b.right),
                 max_int(a.bottom, b.bottom)};
}

/// Joins `below` to `above` if together they make a rectangle, and says whether they do.
static inline bool box_extend_down(box *above, box below) {
    if (above->bottom != below.top || above->left != below.left || above->right != below.right)
        return false;
    above->bottom = below.bottom;
    return true;
}

static inline box box_moved(box a, int x, int y) {
    return (box){a.left + x, a.top + y, a.right + x, a.bottom + y};
}

static inline box box_of(ingle_rect rect) {
    return (box){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

static inline ingle_rect rect_of(box a) {
    return (ingle_rect){a.left, a.top, a.right - a.left, a.bottom - a.top};
}

static inline bool rect_equal(ingle_rect a, ingle_rect b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

#endif
