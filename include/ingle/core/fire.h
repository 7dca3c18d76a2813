// Fire. Heat is the index: 0 is cold and 255 is hottest.

#ifndef INGLE_CORE_FIRE_H
#define INGLE_CORE_FIRE_H

#include <ingle/core/flow.h>
#include <ingle/core/workers.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A fire takes this many steps in a second of its own time.
#define INGLE_FIRE_RATE 60

/// The most taps in a stencil, and the farthest that one reaches.
#define INGLE_MAX_TAPS 64

/// The most steps in a fire's loop: a day.
#define INGLE_FIRE_MAX_PERIOD 5184000

/// The most sparks that a fire has in the air.
#define INGLE_FIRE_MAX_SPARKS 10000

typedef enum {
    INGLE_FIRE_DEFAULT,  ///< The hearth; with taps, mac.
    INGLE_FIRE_HEARTH,   ///< 640x360: heat on swirling air, alike at any size. Decay 4, "ember".
    INGLE_FIRE_MAC,      ///< 200x150 at scale 4: 3 taps, decay 1, palette "red".
    INGLE_FIRE_VGA,      ///< 80x50 at scale 4: 8 taps, decay 1, palette "flame".
    INGLE_FIRE_DOOM,     ///< 320x168 at scale 3: 37 levels of heat, decay 1, palette "doom".
} ingle_fire_preset;

/// What burns, besides a mask. Only a fire with a bed wraps around in x.
typedef enum {
    INGLE_SHAPE_DEFAULT,  ///< A bed; with a mask, nothing.
    INGLE_SHAPE_BED,      ///< The whole bottom edge.
    INGLE_SHAPE_TORCH,    ///< One lively flame. The top row and the side columns stay 0.
    INGLE_SHAPE_CANDLE,   ///< The same, but slim and calm.
    INGLE_SHAPE_NOTHING,
    INGLE_SHAPE_CAMPFIRE,  ///< A broad heap of tongues, with a torch's cold top and sides.
} ingle_fire_shape;

/// Where a cell looks for heat, with y growing downward.
/// Above the top it finds none; below the lowest row it finds that row.
typedef struct {
    int dx, dy;
} ingle_tap;

typedef struct {
    ingle_fire_preset preset;  ///< Gives every default below.
    int width, height;         ///< In visible cells.
    /// For mac and vga only: 3, 4, 5 or 8 for a built-in stencil, or the length of `offsets`.
    int taps;
    const ingle_tap *offsets;  ///< The caller's own taps; copied.
    /// Heat lost each step, to 255; INGLE_NONE for 0. For the hearth it is a mean; for doom, the
    /// levels lost half the time. Without a bed, the default is whatever suits the size.
    int decay;
    /// Cells to the right each step. The hearth leans instead, and no further past 16 either way.
    int wind;
    uint64_t seed;
    const ingle_palette *palette;  ///< Copied.
    ingle_report *report;
    ingle_surface mask;  ///< As for `ingle_fire_set_mask`.
    ingle_fire_shape shape;
    bool transparent;  ///< The palette's alpha rises with heat, from 0. Its colours are kept.
    /// Instead of `palette`: makes pixel art, in flat bands of up to five of these colours on the
    /// darkest of them. That one is heat 0, and the only one that `transparent` clears. Copied.
    const ingle_palette *ramp_from;
    int ramp_from_count;  ///< How many of its entries to choose from; 0 for all 256.
    int sparks;           ///< How many rise from the fuel at a time. They loop with the fire.
    /// A loop too short for flames to move in, under about half a second, burns faster so that they
    /// do. Default: it keeps its speed, and may freeze into streaks.
    bool time_lapse;
    ingle_workers workers;  ///< Optional: threads to share the rows of a hearth.
} ingle_fire_desc;

/// One thread at a time may use a fire.
typedef struct ingle_fire ingle_fire;

/// Makes a cold fire, at step 0, with its fuel on. On failure `*fire` is null.
INGLE_API ingle_status ingle_fire_create(const ingle_fire_desc *desc, ingle_fire **fire);

/// Frees `fire`, which may be null.
INGLE_API void ingle_fire_destroy(ingle_fire *fire);

/// Moves the fire on by one step. It allocates nothing.
INGLE_API void ingle_fire_step(ingle_fire *fire);

/// The step that the fire has reached.
INGLE_API int64_t ingle_fire_position(const ingle_fire *fire);

/// Makes the fire what stepping from 0 to `step` would. Where that means starting again, its
/// present settings apply throughout. If it is cancelled, the fire is left cold at step 0.
///
/// It takes bounded time, unless a tap has a `dy` under 1, as with 5 and 8 taps. Such a fire
/// replays every step, with progress.
INGLE_API ingle_status ingle_fire_seek(ingle_fire *fire, int64_t step, ingle_report *report);

/// Starts the fire again with randomness that repeats every `period` steps, and burns it until
/// its heat repeats too. From there on, steps `period` apart are equal in every byte.
///
/// A fire that seeks in bounded time always gets there. Another is given 4,096 steps, 16 more for
/// each row, and two periods; then this gives INGLE_UNSUPPORTED. After that or a cancellation the
/// fire is cold, at step 0, with no loop.
INGLE_API ingle_status ingle_fire_loop(ingle_fire *fire, int period, ingle_report *report);

/// The visible rows, to be read only. The view is valid until the next step, seek or loop.
INGLE_API ingle_surface ingle_fire_surface(const ingle_fire *fire);

/// The fire's palette; it lives as long as the fire.
INGLE_API const ingle_palette *ingle_fire_palette(const ingle_fire *fire);

/// Makes `mask` burn from the next step on, and glow so that it can be read through its flames.
/// Each index is an amount of fuel, from 0 for none to 255. An empty mask removes the last.
///
/// It is copied, and may be set again before every step. One of another size is scaled to fit in
/// proportion, centred, and stands on the bottom edge. On failure the fire is unchanged.
INGLE_API ingle_status ingle_fire_set_mask(ingle_fire *fire, ingle_surface mask,
                                           ingle_report *report);

/// The mask as it burns, at the fire's size, to be read only; all zeros if it never had one.
INGLE_API ingle_surface ingle_fire_mask(const ingle_fire *fire);

/// Turns all fuel on or off. Without it, a fire dies to all zeros.
INGLE_API void ingle_fire_set_fuel(ingle_fire *fire, bool on);

/// `wind` is clamped to INGLE_MAX_SIDE either way.
INGLE_API void ingle_fire_set_wind(ingle_fire *fire, int wind);

/// `decay` is clamped to 0 to 255.
INGLE_API void ingle_fire_set_decay(ingle_fire *fire, int decay);

/// Makes a source of a fire that is already burning at time 0. It loops, every 4 s by default,
/// and unless `desc` gives a size it can be resized.
///
/// The left and right keys change its wind; up and down change its decay. The pointer's left
/// button paints fuel, its right button rubs fuel out, and the c key undoes both.
INGLE_API ingle_status ingle_fire_source_create(const ingle_fire_desc *desc, ingle_source **source);

#ifdef __cplusplus
}
#endif

#endif
