// Fire. Heat is the index: 0 is cold and 255 is hottest.

#ifndef INGLE_CORE_FIRE_H
#define INGLE_CORE_FIRE_H

#include <ingle/core/flow.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A fire takes this many steps in a second of its own time.
#define INGLE_FIRE_RATE 60

/// The most taps in a stencil, and the farthest that one reaches.
#define INGLE_MAX_TAPS 64

typedef enum {
    INGLE_FIRE_DEFAULT,
    INGLE_FIRE_MAC,  ///< 200x150 at scale 4: 3 taps, decay 1, palette "red".
    INGLE_FIRE_VGA,  ///< 80x50 at scale 4: 8 taps, decay 1, palette "flame".
} ingle_fire_preset;

/// Where a cell looks for heat, with y growing downward and x wrapping around.
/// Above the top it finds none; below the lowest row it finds that row.
typedef struct {
    int dx, dy;
} ingle_tap;

typedef struct {
    ingle_fire_preset preset;  ///< Gives every default below.
    int width, height;         ///< In visible cells.
    /// The stencil: 3, 4, 5 or 8 for a built-in one, or the length of `offsets`.
    int taps;
    const ingle_tap *offsets;  ///< The caller's own taps; copied.
    int decay;                 ///< Heat lost each step, to 255; INGLE_NONE for 0.
    int wind;                  ///< Cells to the right each step.
    uint64_t seed;
    const ingle_palette *palette;  ///< Copied.
    ingle_report *report;
} ingle_fire_desc;

/// One thread at a time may use a fire.
typedef struct ingle_fire ingle_fire;

/// Makes a cold fire, at step 0, with its fuel on. On failure `*fire` is null.
INGLE_API ingle_status ingle_fire_create(const ingle_fire_desc *desc, ingle_fire **fire);

/// Frees `fire`, which may be null.
INGLE_API void ingle_fire_destroy(ingle_fire *fire);

INGLE_API void ingle_fire_step(ingle_fire *fire);

/// Makes the fire what it would be `step` steps from cold, under its present settings.
///
/// A rule that reads only lower rows gets there in bounded time. Others replay, with progress.
INGLE_API ingle_status ingle_fire_seek(ingle_fire *fire, int64_t step, ingle_report *report);

/// The visible rows, to be read only. The view is valid until the next step or seek.
INGLE_API ingle_surface ingle_fire_surface(const ingle_fire *fire);

/// The fire's palette; it lives as long as the fire.
INGLE_API const ingle_palette *ingle_fire_palette(const ingle_fire *fire);

/// Without fuel, a fire dies to all zeros.
INGLE_API void ingle_fire_set_fuel(ingle_fire *fire, bool on);
INGLE_API void ingle_fire_set_wind(ingle_fire *fire, int wind);

/// `decay` is clamped to 0 to 255.
INGLE_API void ingle_fire_set_decay(ingle_fire *fire, int decay);

/// Makes a source of a fire that is already burning at time 0.
/// The left and right keys change its wind; up and down change its height.
INGLE_API ingle_status ingle_fire_source_create(const ingle_fire_desc *desc, ingle_source **source);

#ifdef __cplusplus
}
#endif

#endif
