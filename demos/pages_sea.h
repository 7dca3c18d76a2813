// The animation that the pages demo shows: a boat at sunset, in eight colours.

#ifndef DEMOS_PAGES_SEA_H
#define DEMOS_PAGES_SEA_H

#include <ingle/ingle.h>

enum {
    SEA_WIDTH = 640,
    SEA_HEIGHT = 360,
    SEA_HORIZON = 200,
    SEA_RATE = 30,              ///< Steps a second.
    SEA_STEPS = 16 * SEA_RATE,  ///< In one loop.
    SEA_TURN = 1024,            ///< A whole turn, as an angle.
};

/// From dark to light, so that a shade between two of them can be dithered.
extern const ingle_color sea_colors[8];

/// What never moves.
typedef struct {
    int16_t sines[SEA_TURN];
    uint8_t sky[SEA_HORIZON][SEA_WIDTH];  ///< In shades, 32 to a colour.
} seascape;

void seascape_prepare(seascape *sea);

/// Gives row `y` of a step, from 0 to SEA_STEPS - 1, as values from 0 to 7.
void seascape_row(const seascape *sea, int step, int y, uint8_t values[SEA_WIDTH]);

#endif
