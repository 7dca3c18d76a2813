// The three ways to draw in a terminal. A painter queues bytes; a failed allocation shows as the
// line's error.

#ifndef INGLE_TERMINAL_PAINTERS_H
#define INGLE_TERMINAL_PAINTERS_H

#include "line.h"

/// A frame that has been fitted to the terminal, beside the last one painted.
typedef struct {
    ingle_surface surface;
    const ingle_palette *palette;
    ingle_surface old_surface;
    const ingle_palette *old_palette;  ///< Null if the screen has been cleared since.
    int column, row;                   ///< The cell of its top left corner, from 0.
    int colors;  ///< The terminal's: sixel registers, or for blocks 256, or 0 for 24-bit.
} painting;

/// Each gives the number of indices that it looked up, and queues nothing if no colour changed.
typedef uint64_t painter(tty_line *line, const painting *job);

painter ingle_paint_blocks, ingle_paint_sixel, ingle_paint_kitty;

/// Frees the picture that `ingle_paint_kitty` left in the terminal.
#define KITTY_IMAGE "i=4711"
#define KITTY_DELETE "\033_Ga=d,d=I," KITTY_IMAGE ",q=2" ST

/// Whether any pixel's colour differs from the last painting's.
static inline bool painting_changed(const painting *job) {
    for (int y = 0; job->old_palette && y < job->surface.height; y++) {
        const uint8_t *now = ingle_surface_row(job->surface, y),
                      *old = ingle_surface_row(job->old_surface, y);
        for (int x = 0; x < job->surface.width; x++)
            if (!ingle_color_equal(job->palette->colors[now[x]], job->old_palette->colors[old[x]]))
                return true;
    }
    return !job->old_palette;
}

#endif
