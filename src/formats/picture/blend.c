#include "formats/picture/blend.h"

#include "core/channel.h"

typedef struct {
    int channels[3];
} triple;

static int aseprite_channel(int under, int over, blend_mode mode) {
    static const ingle_blend_mode standard[BLEND_MODES] = {
        [BLEND_MULTIPLY] = INGLE_BLEND_MULTIPLY,     [BLEND_SCREEN] = INGLE_BLEND_SCREEN,
        [BLEND_OVERLAY] = INGLE_BLEND_OVERLAY,       [BLEND_DARKEN] = INGLE_BLEND_DARKEN,
        [BLEND_LIGHTEN] = INGLE_BLEND_LIGHTEN,       [BLEND_DODGE] = INGLE_BLEND_COLOR_DODGE,
        [BLEND_BURN] = INGLE_BLEND_COLOR_BURN,       [BLEND_HARD_LIGHT] = INGLE_BLEND_HARD_LIGHT,
        [BLEND_SOFT_LIGHT] = INGLE_BLEND_SOFT_LIGHT, [BLEND_DIFFERENCE] = INGLE_BLEND_DIFFERENCE,
        [BLEND_EXCLUSION] = INGLE_BLEND_EXCLUSION,   [BLEND_ADD] = INGLE_BLEND_ADD,
    };
    if (mode == BLEND_SUBTRACT) return max_int(under - over, 0);
    if (mode == BLEND_DIVIDE) return divide(under, over);
    return blend_channel(under, over, mode < BLEND_MODES ? standard[mode] : INGLE_BLEND_MIX);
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
        over.channels[i] = aseprite_channel(under.channels[i], over.channels[i], mode);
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
        // Move from the normal result to the mode's by the backdrop's alpha, then by both alphas.
        result[i] = (uint8_t)toward(toward(plain, mixed, under.a), mixed, overlap);
    }
    return (ingle_color){result[0], result[1], result[2], (uint8_t)alpha};
}
