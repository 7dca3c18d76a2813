// Palettes, and the effects that need nothing else: ramps, fades and mixes.
//
// Each function depends only on its arguments and may run on any thread.

#ifndef INGLE_CORE_COLOR_H
#define INGLE_CORE_COLOR_H

#include <ingle/core/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A colour with straight (not premultiplied) alpha.
typedef struct {
    uint8_t r, g, b, a;
} ingle_color;

typedef struct {
    ingle_color colors[256];
} ingle_palette;

/// The palette of the rows from `top` down to the next band.
typedef struct {
    int top;
    ingle_palette palette;
} ingle_band;

/// A view of bands, in rising order of `top`. Rows above the first keep the main palette.
typedef struct {
    const ingle_band *items;
    int count;
} ingle_bands;

/// `count` palette entries from `first`. A count of 0 runs to the end, so `{0}` is all of them.
typedef struct {
    int first, count;
} ingle_span;

/// A set of indices: index i is bit i % 64 of word i / 64.
typedef struct {
    uint64_t words[4];
} ingle_index_set;

/// A fade or mix runs from 0 to this.
#define INGLE_FULL 65536

/// A colour that a ramp passes through at `index`.
typedef struct {
    int index;
    ingle_color color;
} ingle_stop;

static inline bool ingle_color_equal(ingle_color a, ingle_color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

static inline void ingle_index_set_add(ingle_index_set *set, uint8_t index) {
    set->words[index / 64] |= UINT64_C(1) << index % 64;
}

static inline bool ingle_index_set_has(const ingle_index_set *set, uint8_t index) {
    return set->words[index / 64] >> index % 64 & 1;
}

static inline bool ingle_index_set_empty(const ingle_index_set *set) {
    return !(set->words[0] | set->words[1] | set->words[2] | set->words[3]);
}

/// Adds all of `more` to `set`.
static inline void ingle_index_set_join(ingle_index_set *set, ingle_index_set more) {
    for (int i = 0; i < 4; i++) set->words[i] |= more.words[i];
}

/// The colour `amount` (0 to INGLE_FULL, clamped) of the way from `from` to `to`, rounded.
///
/// Both ends are exact. Colours weigh by their alpha, so a clear one adds no dark fringe.
INGLE_API ingle_color ingle_color_mix(ingle_color from, ingle_color to, int amount);

/// `color` laid over an opaque `backdrop`, rounded. The result is opaque.
static inline ingle_color ingle_color_over(ingle_color color, ingle_color backdrop) {
    int rest = 255 - color.a;
    ingle_color flat = {(uint8_t)((color.r * color.a + backdrop.r * rest + 127) / 255),
                        (uint8_t)((color.g * color.a + backdrop.g * rest + 127) / 255),
                        (uint8_t)((color.b * color.a + backdrop.b * rest + 127) / 255), 255};
    return flat;
}

/// Sets every entry to opaque black.
INGLE_API void ingle_palette_clear(ingle_palette *palette);

/// Fills the entries from the first stop to the last with straight blends; others are untouched.
/// Gives INGLE_INVALID unless there is a stop and their indices rise within 0 to 255.
INGLE_API ingle_status ingle_palette_ramp(ingle_palette *palette, const ingle_stop *stops,
                                          int count);

/// Fades `span` of `base` towards `color` by `amount`, into `out`, which may be `base`.
///
/// Entries outside the span are copied. A fade to an opaque colour keeps each entry's alpha, so a
/// colour key stays a key; a fade to any other colour mixes alpha too.
INGLE_API void ingle_palette_fade(const ingle_palette *base, ingle_span span, ingle_color color,
                                  int amount, ingle_palette *out);

/// Mixes `span` of `from` towards `to` by `amount`, into `out`, which may be either.
/// Entries outside the span are copied from `from`.
INGLE_API void ingle_palette_mix(const ingle_palette *from, const ingle_palette *to,
                                 ingle_span span, int amount, ingle_palette *out);

/// Spreads the first `count` entries (1 to 256) over all 256, in equal bands.
INGLE_API void ingle_palette_stretch(ingle_palette *palette, int count);

/// Sets `span` from 6-bit red, green and blue triples, as written to a VGA's port 0x3C9.
INGLE_API void ingle_palette_set_vga(ingle_palette *palette, ingle_span span,
                                     const uint8_t *triples);

/// Copies `next` over `shown` and gives the entries that this changed.
INGLE_API ingle_index_set ingle_palette_update(ingle_palette *shown, const ingle_palette *next);

/// The entry among the first `count` that is closest to `color`; of equals, the lowest.
INGLE_API uint8_t ingle_palette_nearest(const ingle_palette *palette, int count, ingle_color color);

/// Fills `palette` with the built-in one called `name` and gives its number of colours,
/// or gives 0 and leaves it alone if there is none.
INGLE_API int ingle_palette_named(const char *name, ingle_palette *palette);

/// The name of built-in palette `index`, counting from 0, or null past the last.
INGLE_API const char *ingle_palette_name(int index);

#ifdef __cplusplus
}
#endif

#endif
