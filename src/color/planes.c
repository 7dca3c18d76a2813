// Bit-plane pages: their layouts, drawing into them, and the palettes that show them.

#include <ingle/core/planes.h>

#include <string.h>

#include "color/mix.h"
#include "core/numbers.h"
#include "kernels/kernels.h"

static ingle_status refuse(const char *text, const char *cause, ingle_report *report) {
    return ingle_fail(report, INGLE_INVALID, "the layout '%.40s' %s; an example is 01AAABBB", text,
                      cause);
}

ingle_status ingle_layout_parse(const char *text, ingle_layout *layout, ingle_report *report) {
    if (!text || !layout) return ingle_fail(report, INGLE_INVALID, "no layout was given");
    *layout = (ingle_layout){0};
    if (strlen(text) != 8) return refuse(text, "needs 8 characters, one for each bit", report);
    ingle_layout parsed = {0};
    ingle_page block = {0};
    for (int i = 0; i < 8; i++) {
        uint8_t bit = (uint8_t)(0x80 >> i);
        int page = (text[i] | 0x20) - 'a';
        if (text[i] == '0' || text[i] == '1') {
            block.fixed_mask |= bit;
            if (text[i] == '1') block.fixed_bits |= bit;
        } else if (page >= 0 && page < COUNT_OF(parsed.pages)) {
            parsed.pages[page].mask |= bit;
            parsed.page_count = max_int(parsed.page_count, page + 1);
        } else {
            return refuse(text, "may hold only 0, 1 and the letters A to H", report);
        }
    }
    if (!parsed.page_count) return refuse(text, "has no letter, and so no page", report);
    for (int page = 0; page < parsed.page_count; page++) {
        block.mask = parsed.pages[page].mask;
        if (!block.mask) return refuse(text, "skips a letter: pages run from A", report);
        parsed.pages[page] = block;
    }
    *layout = parsed;
    return INGLE_OK;
}

ingle_status ingle_layout_claim(ingle_surface target, const ingle_layout *layout) {
    if (!layout || !ingle_surface_valid(target))
        return ingle_note_failure(INGLE_INVALID, "claiming needs a layout and a valid surface");
    for (int y = 0; target.width && y < target.height; y++)
        memset(ingle_surface_row(target, y), layout->pages[0].fixed_bits, (size_t)target.width);
    return INGLE_OK;
}

int ingle_page_colors(ingle_page page) {
    int colors = 1;
    for (unsigned rest = page.mask; rest; rest &= rest - 1) colors *= 2;
    return colors;
}

/// Counts up within the bits of `mask`, from 0 and round to 0 again. The nth result is a page's
/// value n as it stands in an index, whether or not the page's bits are neighbours.
static inline unsigned next_within(unsigned bits, unsigned mask) {
    return (bits - mask) & mask;
}

// Drawing

/// A write that spreads a value over the page's bits.
static plane_write spreading(ingle_page page) {
    plane_write how = {
        .mask = page.mask, .fixed_mask = page.fixed_mask, .fixed_bits = page.fixed_bits};
    for (int i = 1; i < 16; i++) how.low[i] = (uint8_t)next_within(how.low[i - 1], page.mask);
    unsigned upper = page.mask & ~(unsigned)how.low[15];
    for (int i = 1; i < 16; i++) how.high[i] = (uint8_t)next_within(how.high[i - 1], upper);
    how.wide = upper;
    return how;
}

/// The value that the bits of `mask` hold in `index`.
static uint8_t gather(unsigned index, unsigned mask) {
    unsigned value = 0;
    for (unsigned bit = 0x80; bit; bit >>= 1)
        if (mask & bit) value = value << 1 | !!(index & bit);
    return (uint8_t)value;
}

static bool packed(ingle_surface surface) {
    return !surface.stride || surface.stride == surface.width;
}

/// `to` and `from` have the same size.
static void write_rows(ingle_surface to, ingle_surface from, const plane_write *how) {
    if (!to.width || !to.height) return;
    const planes_kernels *kernel = &ingle_kernels()->planes;
    int rows = packed(to) && packed(from) ? to.height : 1;
    for (int y = 0; y < to.height; y += rows)
        kernel->write(ingle_surface_row(to, y), ingle_surface_row(from, y), to.width * rows, how);
}

ingle_status ingle_page_fill(ingle_surface target, ingle_page page, uint8_t value) {
    if (!ingle_surface_valid(target))
        return ingle_note_failure(INGLE_INVALID, "the target is not a valid surface");
    plane_write how = spreading(page);
    memset(how.low, how.low[value & 15] | how.high[value >> 4], sizeof how.low);
    memset(how.high, 0, sizeof how.high);
    how.wide = false;
    write_rows(target, target, &how);
    return INGLE_OK;
}

ingle_status ingle_page_clear(ingle_surface target, ingle_page page) {
    return ingle_page_fill(target, page, 0);
}

ingle_status ingle_page_copy(const ingle_page_copy_desc *desc) {
    if (!desc || !ingle_surface_valid(desc->target) || !ingle_surface_valid(desc->source))
        return ingle_note_failure(INGLE_INVALID, "copying a page needs a valid source and target");
    ingle_rect placed = {desc->x, desc->y, desc->source.width, desc->source.height};
    ingle_rect to = ingle_rect_intersect(placed, ingle_surface_rect(desc->target));
    if (ingle_rect_empty(to)) return INGLE_OK;
    ingle_rect from = {to.x - desc->x, to.y - desc->y, to.width, to.height};
    plane_write how = spreading(desc->page);
    how.keyed = desc->keyed;
    how.key = desc->key;
    write_rows(ingle_surface_crop(desc->target, to), ingle_surface_crop(desc->source, from), &how);
    return INGLE_OK;
}

ingle_status ingle_page_read(ingle_surface source, ingle_page page, ingle_surface values) {
    if (!ingle_surface_valid(source) || !ingle_surface_valid(values) ||
        source.width != values.width || source.height != values.height)
        return ingle_note_failure(INGLE_INVALID,
                                  "reading a page needs two valid surfaces of one size");
    plane_write how = {.mask = 0xFF, .wide = page.mask > 15};
    for (unsigned half = 0; half < 16; half++) {
        how.low[half] = gather(half, page.mask);
        how.high[half] = gather(half << 4, page.mask);
    }
    write_rows(values, source, &how);
    return INGLE_OK;
}

// Showing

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
