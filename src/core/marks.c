#include "core/marks.h"

#include <string.h>

bool ingle_marks_reset(mark_grid *grid, int width, int height) {
    box bounds = {0, 0, width, height}, cells = cells_under(bounds);
    if (!LIST_RESERVE(grid->cells, cells.right * cells.bottom)) return false;
    grid->bounds = bounds;
    grid->columns = cells.right;
    grid->rows = cells.bottom;
    ingle_marks_clear(grid);
    return true;
}

void ingle_marks_clear(mark_grid *grid) {
    memset(grid->cells.items, 0, (size_t)grid->columns * (size_t)grid->rows * sizeof(cell_mark));
    grid->any = false;
}

void ingle_marks_add(mark_grid *grid, box area) {
    area = box_overlap(area, grid->bounds);
    if (box_empty(area)) return;
    grid->any = true;
    box cells = cells_under(area);
    for (int row = cells.top; row < cells.bottom; row++) {
        cell_mark *marks = grid->cells.items + row * grid->columns;
        for (int column = cells.left; column < cells.right; column++) {
            box part = box_overlap(box_moved(area, -column * MARK_CELL, -row * MARK_CELL),
                                   (box){0, 0, MARK_CELL, MARK_CELL});
            cell_mark was = marks[column];
            if (was.right) part = box_around(part, (box){was.left, was.top, was.right, was.bottom});
            marks[column] = (cell_mark){(uint8_t)part.left, (uint8_t)part.top, (uint8_t)part.right,
                                        (uint8_t)part.bottom};
        }
    }
}
