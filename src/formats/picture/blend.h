// Laying one true colour over another, for formats that have layers or partial frames.

#ifndef INGLE_BLEND_H
#define INGLE_BLEND_H

#include <ingle/core/color.h>

/// Numbered as in Aseprite's files.
typedef enum {
    BLEND_NORMAL,
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_OVERLAY,
    BLEND_DARKEN,
    BLEND_LIGHTEN,
    BLEND_DODGE,
    BLEND_BURN,
    BLEND_HARD_LIGHT,
    BLEND_SOFT_LIGHT,
    BLEND_DIFFERENCE,
    BLEND_EXCLUSION,
    BLEND_HUE,
    BLEND_SATURATION,
    BLEND_COLOR,
    BLEND_LUMINOSITY,
    BLEND_ADD,
    BLEND_SUBTRACT,
    BLEND_DIVIDE,
    BLEND_MODES,
} blend_mode;

/// `over`, at `opacity` from 0 to 255, on `under`, as Aseprite composites by default.
/// In the normal mode that is the usual "source over".
ingle_color ingle_blend(ingle_color under, ingle_color over, int opacity, blend_mode mode);

#endif
