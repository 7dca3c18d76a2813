// The three ways to draw in a terminal. A painter queues bytes; a failed allocation shows as the
// line's error.

#ifndef INGLE_TERMINAL_PAINTERS_H
#define INGLE_TERMINAL_PAINTERS_H

#include "line.h"

/// A frame at the size at which the terminal shows it. Sixel has its indices and palette; the
/// others have only the size of `surface`, and packed `colors`.
typedef struct {
    ingle_surface surface;
    ingle_palette palette;
    ingle_color *colors;
} fitted_frame;

typedef struct {
    const fitted_frame *now;
    const fitted_frame *old;  ///< The last one painted; null if the screen has been cleared since.
    int column, row;          ///< The cell of its top left corner, from 0.
    int colors;  ///< For sixel, the number of registers. For blocks, 256, or 0 for 24-bit colour.
} painting;

/// Each queues nothing if no colour changed.
typedef void painter(tty_line *line, const painting *job);

painter ingle_paint_blocks, ingle_paint_sixel, ingle_paint_kitty;

/// The id under which `ingle_paint_kitty` sends every frame.
#define KITTY_IMAGE "i=4711"

/// Frees that picture in the terminal.
#define KITTY_DELETE "\033_Ga=d,d=I," KITTY_IMAGE ",q=2" ST

/// A terminal has no backdrop to blend with, and is most often dark.
static inline ingle_color on_black(ingle_color color) {
    return ingle_color_over(color, (ingle_color){0, 0, 0, 255});
}

#endif
