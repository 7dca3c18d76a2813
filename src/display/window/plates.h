// A frame cut into pieces that each fit in a texture. Nearly always there is one.

#ifndef INGLE_WINDOW_PLATES_H
#define INGLE_WINDOW_PLATES_H

#include <ingle/ingle.h>

typedef struct {
    int width, height;  ///< Of the frame.
    int side;           ///< The most that a plate may have.
} plate_grid;

static inline int plate_columns(plate_grid grid) {
    return (grid.width + grid.side - 1) / grid.side;
}

static inline int plate_count(plate_grid grid) {
    return plate_columns(grid) * ((grid.height + grid.side - 1) / grid.side);
}

static inline ingle_rect plate_rect(plate_grid grid, int plate) {
    int columns = plate_columns(grid);
    ingle_rect rect = {plate % columns * grid.side, plate / columns * grid.side, grid.side,
                       grid.side};
    return ingle_rect_intersect(rect, (ingle_rect){0, 0, grid.width, grid.height});
}

#endif
