// The palettes that show pages.

#include <ingle/core/planes.h>

#include <string.h>

#include "color/mix.h"
#include "color/planes.h"
#include "core/numbers.h"

/// Gives `color` to `entry` and to those that differ from it only in the `unseen` bits.
static inline void paint(ingle_color *entry, unsigned unseen, ingle_color color) {
    unsigned bits = 0;
    do entry[bits] = color;
    while ((bits = next_within(bits, unseen)));
}

static unsigned bits_besides(ingle_page page, unsigned others) {
    return 0xFF & ~(page.fixed_mask | page.mask | others);
}

/// The first entry of the block.
static ingle_color *block_of(ingle_page page, ingle_palette *palette) {
    return &palette->colors[page.fixed_bits];
}

void ingle_page_show(ingle_page page, const ingle_color *colors, ingle_palette *palette) {
    ingle_color *block = block_of(page, palette);
    unsigned unseen = bits_besides(page, 0), bits = 0;
    do paint(block + bits, unseen, *colors++);
    while ((bits = next_within(bits, page.mask)));
}

void ingle_page_fade(ingle_page page, const ingle_color *colors, ingle_color color, int amount,
                     ingle_palette *palette) {
    ingle_span span = {0, ingle_page_colors(page)};
    ingle_palette faded = {0};
    memcpy(faded.colors, colors, (size_t)span.count * sizeof *colors);
    ingle_palette_fade(&faded, span, color, amount, &faded);
    ingle_page_show(page, faded.colors, palette);
}

typedef ingle_color combiner(ingle_color first, ingle_color second, int amount);

static inline void show_pair(ingle_page first, const ingle_color *first_colors, ingle_page second,
                             const ingle_color *second_colors, combiner *combine, int amount,
                             ingle_palette *palette) {
    ingle_color *block = block_of(first, palette);
    unsigned unseen = bits_besides(first, second.mask), outer = 0, inner = 0;
    do {
        const ingle_color *other = second_colors;
        do paint(block + (outer | inner), unseen, combine(*first_colors, *other++, amount));
        while ((inner = next_within(inner, second.mask)));
        first_colors++;
    } while ((outer = next_within(outer, first.mask)));
}

void ingle_page_dissolve(ingle_page from, const ingle_color *from_colors, ingle_page to,
                         const ingle_color *to_colors, int amount, ingle_palette *palette) {
    show_pair(from, from_colors, to, to_colors, mix, amount, palette);
}

/// Laying a colour over another is mixing towards its opaque self, as far as its alpha.
static ingle_color lay_over(ingle_color top, ingle_color bottom, int full) {
    int amount = times_255ths(top.a, full);
    top.a = 255;
    return ingle_color_mix(bottom, top, amount);
}

void ingle_page_stack(ingle_page top, const ingle_color *top_colors, ingle_page bottom,
                      const ingle_color *bottom_colors, ingle_palette *palette) {
    show_pair(top, top_colors, bottom, bottom_colors, lay_over, INGLE_FULL, palette);
}
