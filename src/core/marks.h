// Where a surface has changed.
//
// It is divided into cells, and each keeps the bounds of what changed within it. So marking
// allocates nothing, marks that overlap count once, and a small change stays small.

#ifndef INGLE_MARKS_H
#define INGLE_MARKS_H

#include "core/box.h"
#include "core/list.h"

enum { MARK_CELL = 16 };

/// Bounds within one cell. All zeros is no change.
typedef struct {
    uint8_t left, top, right, bottom;
} cell_mark;

/// Zeroed, it has no size. `free` its cells' items.
typedef struct {
    box bounds;
    int columns, rows;
    bool any;
    LIST(cell_mark) cells;
} mark_grid;

/// Marks in one row of cells that make a rectangle.
typedef struct {
    int first, end;  ///< Their columns.
    box area;
} mark_run;

/// Gives `grid` a size and no marks; false, with nothing changed, if there is no memory.
bool ingle_marks_reset(mark_grid *grid, int width, int height);

void ingle_marks_clear(mark_grid *grid);

/// Marks the part of `area` that lies within the grid.
void ingle_marks_add(mark_grid *grid, box area);

/// Marks all of a cell, counted row by row.
static inline void mark_cell(mark_grid *grid, int cell) {
    grid->cells.items[cell] = (cell_mark){0, 0, MARK_CELL, MARK_CELL};
    grid->any = true;
}

/// The cells that `area`, which lies within a grid, touches.
static inline box cells_under(box area) {
    return (box){area.left / MARK_CELL, area.top / MARK_CELL,
                 (area.right + MARK_CELL - 1) / MARK_CELL,
                 (area.bottom + MARK_CELL - 1) / MARK_CELL};
}

/// Moves `run`, which starts zeroed, on to the next in `row`, and says whether there is one.
static inline bool next_run(const mark_grid *grid, int row, mark_run *run) {
    const cell_mark *cells = grid->cells.items + row * grid->columns;
    int first = run->end;
    while (first < grid->columns && !cells[first].right) first++;
    if (first == grid->columns) return false;
    cell_mark start = cells[first];
    int end = first + 1;
    while (end < grid->columns && cells[end - 1].right == MARK_CELL && cells[end].right &&
           !cells[end].left && cells[end].top == start.top && cells[end].bottom == start.bottom)
        end++;
    box area = {first * MARK_CELL + start.left, row * MARK_CELL + start.top,
                (end - 1) * MARK_CELL + cells[end - 1].right, row * MARK_CELL + start.bottom};
    *run = (mark_run){first, end, box_overlap(area, grid->bounds)};
    return true;
}

#endif
