// A frame cut into pieces that each fit in a texture. Nearly always there is one.

#ifndef INGLE_TEXTURE_GRID_H
#define INGLE_TEXTURE_GRID_H

#include <ingle/ingle.h>

typedef struct {
    int width, height;  ///< Of the frame.
    int side;           ///< The most that a piece may have.
} texture_grid;

static inline int grid_columns(texture_grid grid) {
    return (grid.width + grid.side - 1) / grid.side;
}

static inline int piece_count(texture_grid grid) {
    return grid_columns(grid) * ((grid.height + grid.side - 1) / grid.side);
}

static inline ingle_rect piece_rect(texture_grid grid, int piece) {
    int columns = grid_columns(grid);
    ingle_rect rect = {piece % columns * grid.side, piece / columns * grid.side, grid.side,
                       grid.side};
    return ingle_rect_intersect(rect, (ingle_rect){0, 0, grid.width, grid.height});
}

#endif
