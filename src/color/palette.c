#include <ingle/core/color.h>
#include <ingle/core/failure.h>

#include "color/mix.h"
#include "core/numbers.h"

ingle_color ingle_color_mix(ingle_color from, ingle_color to, int amount) {
    return mix(from, to, amount);
}

static bool span_has(ingle_span span, int index) {
    return index >= span.first && (!span.count || (int64_t)index - span.first < span.count);
}

void ingle_palette_clear(ingle_palette *palette) {
    for (int index = 0; index < 256; index++) palette->colors[index] = (ingle_color){0, 0, 0, 255};
}

ingle_status ingle_palette_ramp(ingle_palette *palette, const ingle_stop *stops, int count) {
    bool rising = stops && count >= 1 && stops[0].index >= 0 && stops[count - 1].index <= 255;
    for (int i = 1; rising && i < count; i++) rising = stops[i].index > stops[i - 1].index;
    if (!rising)
        return ingle_note_failure(INGLE_INVALID,
                                  "a ramp needs stops whose indices rise within 0 to 255");
    palette->colors[stops[0].index] = stops[0].color;
    for (int i = 1; i < count; i++) {
        ingle_stop from = stops[i - 1], to = stops[i];
        for (int index = from.index + 1; index <= to.index; index++)
            palette->colors[index] = blend(from.color, to.color, (uint32_t)(index - from.index),
                                           (uint32_t)(to.index - from.index));
    }
    return INGLE_OK;
}

void ingle_palette_fade(const ingle_palette *base, ingle_span span, ingle_color color, int amount,
                        ingle_palette *out) {
    for (int index = 0; index < 256; index++) {
        ingle_color from = base->colors[index], to = color;
        if (color.a == 255) to.a = from.a;
        out->colors[index] = span_has(span, index) ? ingle_color_mix(from, to, amount) : from;
    }
}

void ingle_palette_mix(const ingle_palette *from, const ingle_palette *to, ingle_span span,
                       int amount, ingle_palette *out) {
    for (int index = 0; index < 256; index++)
        out->colors[index] = ingle_color_mix(from->colors[index], to->colors[index],
                                             span_has(span, index) ? amount : 0);
}

void ingle_palette_stretch(ingle_palette *palette, int count) {
    count = clamp_int(count, 1, 256);
    for (int index = 255; index > 0; index--)
        palette->colors[index] = palette->colors[index * count / 256];
}

static uint8_t widen_6_bits(uint8_t value) {
    value &= 63;
    return (uint8_t)(value << 2 | value >> 4);
}

void ingle_palette_set_vga(ingle_palette *palette, ingle_span span, const uint8_t *triples) {
    for (int index = 0; index < 256; index++) {
        if (!span_has(span, index)) continue;
        const uint8_t *rgb = triples + 3 * ((ptrdiff_t)index - span.first);
        palette->colors[index] =
            (ingle_color){widen_6_bits(rgb[0]), widen_6_bits(rgb[1]), widen_6_bits(rgb[2]), 255};
    }
}

ingle_index_set ingle_palette_update(ingle_palette *shown, const ingle_palette *next) {
    ingle_index_set changed = {0};
    for (int index = 0; index < 256; index++)
        if (!ingle_color_equal(shown->colors[index], next->colors[index]))
            ingle_index_set_add(&changed, (uint8_t)index);
    *shown = *next;
    return changed;
}

static int64_t square(int64_t value) {
    return value * value;
}

/// Colours differ as far as both can be seen. They are not premultiplied, which would take a
/// translucent colour for a darker one.
static int64_t distance(ingle_color entry, ingle_color color) {
    int64_t apart =
        square(entry.r - color.r) + square(entry.g - color.g) + square(entry.b - color.b);
    return apart * entry.a * max_int(color.a, 1) + 4 * square(255 * (entry.a - color.a));
}

uint8_t ingle_palette_nearest(const ingle_palette *palette, int count, ingle_color color) {
    if (!color.a) color = (ingle_color){0};
    int nearest = 0;
    int64_t least = INT64_MAX;
    for (int index = 0; index < min_int(count, 256) && least; index++) {
        int64_t apart = distance(palette->colors[index], color);
        if (apart < least) {
            least = apart;
            nearest = index;
        }
    }
    return (uint8_t)nearest;
}
