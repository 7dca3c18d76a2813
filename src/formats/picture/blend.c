#include "formats/picture/blend.h"

#include <stdlib.h>

#include "core/numbers.h"

typedef struct {
    int channels[3];
} triple;

static int screen(int under, int over) {
    return under + over - times_255ths(under, over);
}

static int hard_light(int under, int over) {
    return over < 128 ? times_255ths(under, 2 * over) : screen(under, 2 * over - 255);
}

static int soft_light(int under, int over) {
    if (over < 128) return under - times_255ths(255 - 2 * over, times_255ths(under, 255 - under));
    int lifted = ((16 * under - 12 * 255) * under / 255 + 4 * 255) * under / 255;
    if (under >= 64)
        for (lifted = under; lifted * (lifted + 1) < under * 255;) lifted++;  // the square root
    return under + times_255ths(2 * over - 255, lifted - under);
}

static int divide(int top, int bottom) {
    if (!top) return 0;
    return top >= bottom ? 255 : (top * 255 + bottom / 2) / bottom;
}

static int blend_channel(int under, int over, blend_mode mode) {
    switch (mode) {
    case BLEND_MULTIPLY:
        return times_255ths(under, over);
    case BLEND_SCREEN:
        return screen(under, over);
    case BLEND_OVERLAY:
        return hard_light(over, under);
    case BLEND_DARKEN:
        return min_int(under, over);
    case BLEND_LIGHTEN:
        return max_int(under, over);
    case BLEND_DODGE:
        return divide(under, 255 - over);
    case BLEND_BURN:
        return 255 - divide(255 - under, over);
    case BLEND_HARD_LIGHT:
        return hard_light(under, over);
    case BLEND_SOFT_LIGHT:
        return soft_light(under, over);
    case BLEND_DIFFERENCE:
        return abs(under - over);
    case BLEND_EXCLUSION:
        return under + over - 2 * times_255ths(under, over);
    case BLEND_ADD:
        return min_int(under + over, 255);
    case BLEND_SUBTRACT:
        return max_int(under - over, 0);
    case BLEND_DIVIDE:
        return divide(under, over);
    default:
        return over;
    }
}

static int lowest(triple color) {
    return min_int(color.channels[0], min_int(color.channels[1], color.channels[2]));
}

static int highest(triple color) {
    return max_int(color.channels[0], max_int(color.channels[1], color.channels[2]));
}

static int luminosity(triple color) {
    return (30 * color.channels[0] + 59 * color.channels[1] + 11 * color.channels[2] + 50) / 100;
}

static triple with_saturation_of(triple color, triple model) {
    int low = lowest(color), spread = highest(color) - low, wanted = highest(model) - lowest(model);
    for (int i = 0; i < 3; i++)
        color.channels[i] = spread ? (color.channels[i] - low) * wanted / spread : 0;
    return color;
}

/// Shifts all channels, and draws them towards grey as far as it takes to keep them in range.
static triple with_luminosity_of(triple color, triple model) {
    int gray = luminosity(model), shift = gray - luminosity(color);
    int below = gray - lowest(color) - shift, above = highest(color) + shift - gray;
    for (int i = 0; i < 3; i++) {
        int offset = color.channels[i] + shift - gray;
        if (below > 0 && below > gray) offset = offset * gray / below;
        if (above > 0 && above > 255 - gray) offset = offset * (255 - gray) / above;
        color.channels[i] = gray + offset;
    }
    return color;
}

static triple blend_opaque(triple under, triple over, blend_mode mode) {
    if (mode == BLEND_HUE) return with_luminosity_of(with_saturation_of(over, under), under);
    if (mode == BLEND_SATURATION) return with_luminosity_of(with_saturation_of(under, over), under);
    if (mode == BLEND_COLOR) return with_luminosity_of(over, under);
    if (mode == BLEND_LUMINOSITY) return with_luminosity_of(under, over);
    for (int i = 0; i < 3; i++)
        over.channels[i] = blend_channel(under.channels[i], over.channels[i], mode);
    return over;
}

/// Goes `amount` 255ths of the way, rounding as Aseprite does in either direction.
static int toward(int from, int to, int amount) {
    int product = (to - from) * amount + 128;
    return from + (((product >> 8) + product) >> 8);
}

ingle_color ingle_blend(ingle_color under, ingle_color over, int opacity, blend_mode mode) {
    over.a = (uint8_t)times_255ths(over.a, opacity);
    if (!over.a) return under;
    if (!under.a || (over.a == 255 && mode == BLEND_NORMAL)) return over;
    triple below = {{under.r, under.g, under.b}}, above = {{over.r, over.g, over.b}};
    triple blended = mode == BLEND_NORMAL ? above : blend_opaque(below, above, mode);
    int alpha = screen(under.a, over.a), overlap = times_255ths(under.a, over.a);
    uint8_t result[3];
    for (int i = 0; i < 3; i++) {
        int start = below.channels[i];
        int plain = start + (above.channels[i] - start) * over.a / alpha;
        int mixed = start + (blended.channels[i] - start) * over.a / alpha;
        // The mode counts for as much as the backdrop is solid, and again as much as both are.
        result[i] = (uint8_t)toward(toward(plain, mixed, under.a), mixed, overlap);
    }
    return (ingle_color){result[0], result[1], result[2], (uint8_t)alpha};
}
