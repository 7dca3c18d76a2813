// Flattening a colour, for the terminal and for formats that have no transparency.

#ifndef INGLE_OVER_BLACK_H
#define INGLE_OVER_BLACK_H

#include <ingle/core/color.h>

#include "core/numbers.h"

static inline ingle_color over_black(ingle_color color) {
    return (ingle_color){(uint8_t)times_255ths(color.r, color.a),
                         (uint8_t)times_255ths(color.g, color.a),
                         (uint8_t)times_255ths(color.b, color.a), 255};
}

#endif
