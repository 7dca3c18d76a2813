// The light that a fire throws on a picture: where it falls, and what it does to a colour.

#ifndef INGLE_LIGHT_H
#define INGLE_LIGHT_H

#include <ingle/core/flow.h>

enum { MOST_LIGHT_STEPS = 64, FALLOFF_SIZE = 4096 };

/// The area that is lit: an ellipse centred on (x, y), whose left and right halves are each moved
/// outward by `stretch`. All are in 16ths of a pixel of the fire.
typedef struct {
    int x, y, stretch, half_width, half_height;
} light_pool;

typedef struct {
    int steps;           ///< A pixel's level of light runs from 0, for none, to this.
    light_pool usual;    ///< Where the light of an average frame falls.
    int64_t brightness;  ///< Of an average frame.
    uint8_t shine[256];  ///< How much light each index of the fire gives.
    /// The level at each squared distance from the middle, for even and odd pixels of a checker.
    uint8_t falloff[2][FALLOFF_SIZE];
    uint8_t reflectance[256];  ///< How much light a colour reflects, by its brightness.
    ingle_color tints[MOST_LIGHT_STEPS + 1];  ///< The light of each level.
} firelight;

/// Fits `light` to the first second of `fire`. Unless `smooth`, it has only a few steps.
ingle_status ingle_light_measure(firelight *light, ingle_source *fire, bool grounded, bool smooth,
                                 ingle_report *report);

/// Where the light of one frame of the fire falls.
light_pool ingle_light_pool(const firelight *light, ingle_surface heat);

/// A pool that lights every pixel at least as much as that of any frame does.
light_pool ingle_light_widest(const firelight *light);

/// The pixels outside which `pool` gives no light.
ingle_rect ingle_light_bounds(light_pool pool);

/// Writes the levels of `count` pixels, rightward from `x`, `y`.
void ingle_light_row(const firelight *light, light_pool pool, int x, int y, int count,
                     uint8_t *levels);

/// `color` under light of `level`. Level 0 changes nothing, and alpha is kept.
ingle_color ingle_light_color(const firelight *light, ingle_color color, int level);

#endif
