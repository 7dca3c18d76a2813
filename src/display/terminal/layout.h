// How much room a terminal has, and where a frame goes in it.

#ifndef INGLE_TERMINAL_LAYOUT_H
#define INGLE_TERMINAL_LAYOUT_H

#include <ingle/display/terminal.h>

#include "input.h"

typedef struct {
    int columns, rows;
    int cell_width, cell_height;  ///< In the pixels of the way of drawing: 1 by 2 for blocks.
    int width, height;            ///< The largest picture.
} tty_screen;

/// Asks the system for the terminal's size.
tty_screen ingle_screen_measure(const tty_device *device, ingle_terminal_mode mode,
                                const tty_answers *answers);

/// A frame's size in the screen's pixels, at the column and row that centre it.
ingle_rect ingle_screen_fit(const tty_screen *screen, int width, int height, ingle_rate aspect,
                            int most_scale);

#endif
