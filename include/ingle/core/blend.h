// Translucency and light by table.
//
// A table is made for one palette. It stays right through a fade, which changes all colours alike.

#ifndef INGLE_CORE_BLEND_H
#define INGLE_CORE_BLEND_H

#include <ingle/core/failure.h>
#include <ingle/core/surface.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What drawing one index over another leaves: `entries[drawn][under]`.
typedef struct {
    uint8_t entries[256][256];
} ingle_blend_table;

/// How a colour that is drawn meets the one under it, by the W3C's formulas for compositing.
/// To add is to sum each channel, up to 255.
typedef enum {
    INGLE_BLEND_MIX,  ///< It covers it, as far as `opacity` says.
    INGLE_BLEND_ADD,
    INGLE_BLEND_MULTIPLY,
    INGLE_BLEND_SCREEN,
    INGLE_BLEND_OVERLAY,
    INGLE_BLEND_DARKEN,
    INGLE_BLEND_LIGHTEN,
    INGLE_BLEND_COLOR_DODGE,
    INGLE_BLEND_COLOR_BURN,
    INGLE_BLEND_HARD_LIGHT,
    INGLE_BLEND_SOFT_LIGHT,
    INGLE_BLEND_DIFFERENCE,
    INGLE_BLEND_EXCLUSION,
} ingle_blend_mode;

/// The colour that `drawn` leaves over `under`, at an `opacity` from 0 to 255. Both alphas count.
INGLE_API ingle_color ingle_blend_color(ingle_blend_mode mode, ingle_color drawn, ingle_color under,
                                        int opacity);

typedef struct {
    const ingle_palette *palette;
    ingle_blend_mode mode;  ///< Default: INGLE_BLEND_MIX.
    /// From 1 to 255, or INGLE_NONE for 0. Default: 128 to mix, and otherwise 255.
    int opacity;
    /// Entries never to be chosen as the nearest to a blend, such as those that cycle. One is still
    /// used where the blend is exactly the colour that is drawn, or the one under it.
    ingle_index_set avoid;
    ingle_report *report;
} ingle_blend_desc;

/// Fills `table` with the entries nearest to `ingle_blend_color` of each pair. It takes a few
/// milliseconds, so make tables once, not for each frame. Gives INGLE_INVALID, and leaves the table
/// alone, for no palette, a field out of range or an `avoid` of all 256 entries.
INGLE_API ingle_status ingle_blend_build(const ingle_blend_desc *desc, ingle_blend_table *table);

typedef struct {
    const ingle_palette *palette;
    int levels;             ///< From 2 to 256. Default: 32.
    ingle_color dark;       ///< What colours are multiplied by at level 0. Default: black.
    ingle_index_set lit;    ///< Entries that give their own light, and stay as they are.
    ingle_index_set avoid;  ///< As for `ingle_blend_desc`.
    ingle_report *report;
} ingle_shades_desc;

/// Fills `table` with a shade ramp: `entries[level]` is a remap table, from the dark at level 0 to
/// no change at `levels - 1` and above.
///
/// A light map is a picture of levels, drawn through this table: it shades what lies under it.
INGLE_API ingle_status ingle_shades_build(const ingle_shades_desc *desc, ingle_blend_table *table);

typedef struct {
    int x, y, radius;  ///< The radius is up to INGLE_MAX_SIDE.
    int level;         ///< What it adds at its centre, up to 255, falling smoothly to 0 at its rim.
    bool dither;       ///< Stipple the steps between levels, in a pattern fixed to the map.
} ingle_lamp;

/// Adds a round light to a light map, whose levels stop at 255. Ignores an invalid map.
INGLE_API void ingle_lamp_add(ingle_surface map, const ingle_lamp *lamp);

#ifdef __cplusplus
}
#endif

#endif
