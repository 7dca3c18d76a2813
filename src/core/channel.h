// The W3C's formulas for blending one channel, from 0 to 255. Their rounding is Aseprite's.

#ifndef INGLE_CHANNEL_H
#define INGLE_CHANNEL_H

#include <ingle/core/blend.h>

#include <stdlib.h>

#include "core/numbers.h"

static inline int screen(int under, int over) {
    return under + over - times_255ths(under, over);
}

static inline int hard_light(int under, int over) {
    return over < 128 ? times_255ths(under, 2 * over) : screen(under, 2 * over - 255);
}

static inline int soft_light(int under, int over) {
    if (over < 128) return under - times_255ths(255 - 2 * over, times_255ths(under, 255 - under));
    int lifted = ((16 * under - 12 * 255) * under / 255 + 4 * 255) * under / 255;
    if (under >= 64)
        for (lifted = under; lifted * (lifted + 1) < under * 255;) lifted++;  // the square root
    return under + times_255ths(2 * over - 255, lifted - under);
}

static inline int divide(int top, int bottom) {
    if (!top) return 0;
    return top >= bottom ? 255 : (top * 255 + bottom / 2) / bottom;
}

static inline int blend_channel(int under, int over, ingle_blend_mode mode) {
    switch (mode) {
    case INGLE_BLEND_MULTIPLY:
        return times_255ths(under, over);
    case INGLE_BLEND_SCREEN:
        return screen(under, over);
    case INGLE_BLEND_OVERLAY:
        return hard_light(over, under);
    case INGLE_BLEND_DARKEN:
        return min_int(under, over);
    case INGLE_BLEND_LIGHTEN:
        return max_int(under, over);
    case INGLE_BLEND_COLOR_DODGE:
        return divide(under, 255 - over);
    case INGLE_BLEND_COLOR_BURN:
        return 255 - divide(255 - under, over);
    case INGLE_BLEND_HARD_LIGHT:
        return hard_light(under, over);
    case INGLE_BLEND_SOFT_LIGHT:
        return soft_light(under, over);
    case INGLE_BLEND_DIFFERENCE:
        return abs(under - over);
    case INGLE_BLEND_EXCLUSION:
        return under + over - 2 * times_255ths(under, over);
    case INGLE_BLEND_ADD:
        return min_int(under + over, 255);
    default:
        return over;
    }
}

#endif
