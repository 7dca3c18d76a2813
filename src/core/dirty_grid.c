#include "core/dirty_grid.h"

#include <string.h>

bool ingle_dirty_grid_reset(dirty_grid *grid, int width, int height) {
    box bounds = {0, 0, width, height}, cells = cells_under(bounds);
    if (!LIST_RESERVE(grid->cells, cells.right * cells.bottom)) return false;
    grid->bounds = bounds;
    grid->columns = cells.right;
    grid->rows = cells.bottom;
    ingle_dirty_grid_clear(grid);
    return true;
}

void ingle_dirty_grid_clear(dirty_grid *grid) {
    box cells = cells_under(grid->bounds);
    memset(grid->cells.items + cells.top * grid->columns, 0,
           (size_t)grid->columns * (size_t)(cells.bottom - cells.top) * sizeof(dirty_bounds));
    grid->any = false;
}

void ingle_dirty_grid_add(dirty_grid *grid, box area) {
    area = box_overlap(area, grid->bounds);
    if (box_empty(area)) return;
    grid->any = true;
    box cells = cells_under(area);
    for (int row = cells.top; row < cells.bottom; row++) {
        dirty_bounds *bounds = grid->cells.items + row * grid->columns;
        for (int column = cells.left; column < cells.right; column++) {
            box part = box_overlap(box_moved(area, -column * DIRTY_CELL, -row * DIRTY_CELL),
                                   (box){0, 0, DIRTY_CELL, DIRTY_CELL});
            dirty_bounds was = bounds[column];
            if (was.right) part = box_around(part, (box){was.left, was.top, was.right, was.bottom});
            bounds[column] = (dirty_bounds){(uint8_t)part.left, (uint8_t)part.top,
                                            (uint8_t)part.right, (uint8_t)part.bottom};
        }
    }
}
