// Bit-plane pages: several pictures in one surface, each in its own bits of every index.
//
// The palette decides which page is seen, so a flip, fade or dissolve touches no pixel. It reaches
// a sink with the next frame that is put, and so never takes effect within one.
//
// Nothing here allocates or keeps state. Pages share bytes, so two threads must not draw into the
// same pixels, even in different pages.

#ifndef INGLE_CORE_PLANES_H
#define INGLE_CORE_PLANES_H

#include <ingle/core/failure.h>
#include <ingle/core/surface.h>

#ifdef __cplusplus
extern "C" {
#endif

/// One page of a layout. The layout's block is the indices that have its fixed bits.
typedef struct {
    uint8_t mask;        ///< The bits that hold the page's value, the lowest bit lowest.
    uint8_t fixed_mask;  ///< The bits that belong to no page.
    uint8_t fixed_bits;  ///< What those are throughout the block.
} ingle_page;

typedef struct {
    ingle_page pages[8];  ///< A is first.
    int page_count;
} ingle_layout;

typedef struct {
    ingle_surface target;
    ingle_page page;
    ingle_surface source;  ///< Values. Bits that the page has no room for are dropped.
    int x, y;              ///< Where its corner goes. It is clipped to the target.
    bool keyed;            ///< Skip the source's pixels that equal `key`.
    uint8_t key;
} ingle_page_copy_desc;

/// Reads a layout such as "01AAABBB": a character for each bit, the highest first.
///
/// 0 and 1 are fixed bits. Letters, in either case, are pages; they run from A with none left out,
/// and may interleave, as in "ABABABAB". Anything else is INGLE_INVALID, and zeroes `layout`.
INGLE_API ingle_status ingle_layout_parse(const char *text, ingle_layout *layout,
                                          ingle_report *report);

/// Gives all of `target` to the layout, with 0 in every page. Do this before drawing.
/// Gives INGLE_INVALID for a surface that is not valid.
INGLE_API ingle_status ingle_layout_claim(ingle_surface target, const ingle_layout *layout);

/// How many values, and so colours, `page` has: 2 to the power of its bits.
INGLE_API int ingle_page_colors(ingle_page page);

// Drawing changes only the page's bits, and only in pixels that lie in the block, so a picture that
// uses other indices is safe in the same surface. For a part of one, pass `ingle_surface_crop`.
// Each call gives INGLE_INVALID, having written nothing, for a surface that is not valid.

/// Sets the page to `value` throughout `target`.
INGLE_API ingle_status ingle_page_fill(ingle_surface target, ingle_page page, uint8_t value);

/// Sets the page to 0 throughout `target`.
INGLE_API ingle_status ingle_page_clear(ingle_surface target, ingle_page page);

/// Copies values into a page. The source must not overlap the target.
INGLE_API ingle_status ingle_page_copy(const ingle_page_copy_desc *desc);

/// Reads the page's bits of every pixel into `values`, which has the same size and other memory.
INGLE_API ingle_status ingle_page_read(ingle_surface source, ingle_page page, ingle_surface values);

// A table sets every entry of the block and no other. Each array holds `ingle_page_colors` colours
// and lies outside the block. Two pages are different pages of one layout.

/// Shows `page` alone.
INGLE_API void ingle_page_show(ingle_page page, const ingle_color *colors, ingle_palette *palette);

/// Shows `page` faded towards `color` by `amount`, in the manner of `ingle_palette_fade`.
INGLE_API void ingle_page_fade(ingle_page page, const ingle_color *colors, ingle_color color,
                               int amount, ingle_palette *palette);

/// Shows each pixel as the `ingle_color_mix` of its colours in two pages.
INGLE_API void ingle_page_dissolve(ingle_page from, const ingle_color *from_colors, ingle_page to,
                                   const ingle_color *to_colors, int amount,
                                   ingle_palette *palette);

/// Shows `top` laid over `bottom`, which is seen as far as the top's alpha lets it through.
INGLE_API void ingle_page_stack(ingle_page top, const ingle_color *top_colors, ingle_page bottom,
                                const ingle_color *bottom_colors, ingle_palette *palette);

#ifdef __cplusplus
}
#endif

#endif
