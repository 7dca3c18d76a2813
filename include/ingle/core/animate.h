// Making a still picture move by its palette alone, and giving it a day.
//
// All of it is integer arithmetic, and gives the same bytes everywhere.

#ifndef INGLE_CORE_ANIMATE_H
#define INGLE_CORE_ANIMATE_H

#include <ingle/core/picture.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most pixels in a picture that is animated, and the most effects on it.
#define INGLE_MAX_ANIMATED (4096 * 4096)
#define INGLE_MAX_EFFECTS 32

/// Ways to name pixels. Those that are given must all hold; with none, every pixel does.
typedef struct {
    const ingle_picture *picture;  ///< In any form.
    const ingle_rect *rect;
    const ingle_color *colors;  ///< Any of these, whatever its alpha, unless it is clear.
    int color_count;
    bool picks;  ///< The patch of like colours that is joined to the pixel at `x`, `y`.
    int x, y;
    const ingle_picture *mask;  ///< Of the same size: where it is neither clear nor black.
    bool black_counts;          ///< Black in the mask is paint like any other.
    ingle_report *report;
} ingle_place_desc;

/// Narrows `place`, a surface that is not 0 at the pixels chosen, to those that `desc` names.
/// A zeroed one is first allocated, with every pixel chosen; free it even after a failure.
///
/// Gives INGLE_INVALID, and says why, if no pixel is left.
INGLE_API ingle_status ingle_place_narrow(const ingle_place_desc *desc, ingle_surface *place);

typedef enum {
    INGLE_FLOW,     ///< Streaks that follow the place's shape: waterfalls, rivers, lava.
    INGLE_RIPPLE,   ///< Waves and their glints: seas, reflections.
    INGLE_FLICKER,  ///< Fire, neon.
    INGLE_TWINKLE,  ///< The place's small details, or if it has none, new glints.
    INGLE_RAIN,     ///< These two fall in front of the picture and of the other effects.
    INGLE_SNOW,
} ingle_motion;

typedef struct {
    ingle_motion motion;
    ingle_surface place;  ///< Not 0 where it acts. Default: the whole picture.
    int direction;        ///< In degrees: INGLE_NONE is right, and 90 down. Default: down.
    ingle_rate rate;      ///< Steps a second, from 1/4 to 120. Default: what suits the motion.
    int strength;         ///< How far colours swing, up to 100. Default: what suits the motion.
} ingle_effect;

/// The colours of a picture's own entries at a time of day.
typedef struct {
    ingle_time time;
    const ingle_palette *palette;
    int count;  ///< Entries past these keep their colours. Default: 256.
} ingle_day_palette;

typedef struct {
    const ingle_picture *picture;  ///< In any form. Its own ranges and timeline carry on.
    const ingle_effect *effects;   ///< Where two act on a pixel, the later wins.
    int effect_count;
    bool day;  ///< Derive a dawn, golden hour, dusk and night, with noon the picture itself.
    /// Palettes for a day; with `day`, they replace what is derived within 90 minutes of them.
    /// Unless one lies from 08:00 to 16:00, noon is the picture itself.
    const ingle_day_palette *palettes;
    int palette_count;
    ingle_surface lit;  ///< Optional: not 0 where the picture keeps its brightness all day.
    ingle_report *report;
} ingle_animate_desc;

/// Makes `result` a picture whose places have new entries in ranges, shaded from their own colours,
/// that loop together. Other pixels keep their exact colours, and while there is room their
/// indices; if the palette is too full for that, it is reduced as far as needed, with a warning.
/// On failure `result` is all zeros.
INGLE_API ingle_status ingle_animate(const ingle_animate_desc *desc, ingle_picture *result);

#ifdef __cplusplus
}
#endif

#endif
