// Moving pixels to the nearest entries of a palette, with or without diffusing the error.

#ifndef INGLE_MATCHER_H
#define INGLE_MATCHER_H

#include <ingle/core/color.h>

#include "core/color_map.h"
#include "core/numbers.h"

enum { MATCH_CACHE_BITS = 14 };

/// Some of a palette's entries, laid out for the nearest kernel.
typedef struct {
    int16_t codebook[256 * 4];
    uint8_t entries[256];
    int blocks;
} entry_group;

/// A clear pixel takes a clear entry, and an opaque pixel an opaque one, if there are any.
typedef struct {
    ingle_palette palette;
    int count;
    bool chosen;
    entry_group opaque, visible;
    color_map own;  ///< The first entry of each colour.
    uint32_t cached_keys[1 << MATCH_CACHE_BITS];
    uint8_t cached_entries[1 << MATCH_CACHE_BITS];
} matcher;

/// Sets up `self` for the first `count` entries of `palette`, at least one. If they were `chosen`
/// for the pixels, translucent ones match by premultiplied colour, as the choice was made; if not,
/// by `ingle_palette_nearest`.
void ingle_matcher_init(matcher *self, const ingle_palette *palette, int count, bool chosen);

uint8_t ingle_matcher_search(const matcher *self, ingle_color color);

static inline uint8_t match_color(matcher *self, ingle_color color) {
    uint32_t slot = color_hash(color, MATCH_CACHE_BITS);
    if (self->cached_keys[slot] != color_key(color)) {
        self->cached_keys[slot] = color_key(color);
        self->cached_entries[slot] = ingle_matcher_search(self, color);
    }
    return self->cached_entries[slot];
}

/// Sixteenths of a level that error diffusion has passed to a pixel, in red, green and blue.
typedef int carried_error[3];

/// Diffusion takes turns between two rows of errors, which need this many elements in all.
static inline size_t error_rows_size(int width) {
    return 2 * ((size_t)width + 2);
}

static inline carried_error *error_row(carried_error *rows, int width, int y) {
    return rows + 1 + (ptrdiff_t)(y % 2) * (width + 2);
}

/// As `error_row`, but it zeroes the row first.
static inline carried_error *fresh_error_row(carried_error *rows, int width, int y) {
    carried_error *row = error_row(rows, width, y);
    memset(row - 1, 0, ((size_t)width + 2) * sizeof *row);
    return row;
}

/// Matches `count` pixels of a row. Given `here` and `below`, the errors carried to these pixels
/// and to those under them, each with a spare at either end, it diffuses its own.
void ingle_match_row(matcher *self, const ingle_color *pixels, uint8_t *to, int count,
                     carried_error *here, carried_error *below);

/// Adds a clear entry to a palette that has none. In a full one, that which would be missed least
/// is made clear.
void ingle_palette_ensure_clear(ingle_palette *palette, int *count);

static inline bool has_alpha(const ingle_palette *palette, int count, uint8_t alpha) {
    for (int i = 0; i < count; i++)
        if (palette->colors[i].a == alpha) return true;
    return false;
}

static inline ingle_color premultiplied(ingle_color color) {
    if (color.a == 255) return color;
    return (ingle_color){(uint8_t)times_255ths(color.r, color.a),
                         (uint8_t)times_255ths(color.g, color.a),
                         (uint8_t)times_255ths(color.b, color.a), color.a};
}

#endif
