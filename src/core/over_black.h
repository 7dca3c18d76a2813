// Flattening a colour, for the terminal and for formats that have no transparency.

#ifndef INGLE_OVER_BLACK_H
#define INGLE_OVER_BLACK_H

#include <ingle/core/color.h>

static inline ingle_color over_black(ingle_color color) {
    return (ingle_color){(uint8_t)((color.r * color.a + 127) / 255),
                         (uint8_t)((color.g * color.a + 127) / 255),
                         (uint8_t)((color.b * color.a + 127) / 255), 255};
}

#endif
