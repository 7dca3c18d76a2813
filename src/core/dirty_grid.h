// Where a surface has changed.
//
// It is divided into cells, and each keeps the bounds of what changed within it. So marking
// allocates nothing, marks that overlap count once, and a small change stays small.

#ifndef INGLE_DIRTY_GRID_H
#define INGLE_DIRTY_GRID_H

#include "core/box.h"
#include "core/list.h"

enum { DIRTY_CELL = 16 };

/// Bounds within one cell. All zeros is no change.
typedef struct {
    uint8_t left, top, right, bottom;
} dirty_bounds;

/// Zeroed, it has no size. `free` its cells' items.
typedef struct {
    box bounds;  ///< A copy of the struct may narrow these to some rows of the cells.
    int columns, rows;
    bool any;
    LIST(dirty_bounds) cells;
} dirty_grid;

/// Marks in one row of cells that make a rectangle.
typedef struct {
    int first, end;  ///< Their columns.
    box area;
} dirty_run;

/// Gives `grid` a size and no marks; false, with nothing changed, if there is no memory.
bool ingle_dirty_grid_reset(dirty_grid *grid, int width, int height);

void ingle_dirty_grid_clear(dirty_grid *grid);

/// Marks the part of `area` that lies within the grid.
void ingle_dirty_grid_add(dirty_grid *grid, box area);

/// Marks all of a cell, counted row by row.
static inline void mark_cell(dirty_grid *grid, int cell) {
    grid->cells.items[cell] = (dirty_bounds){0, 0, DIRTY_CELL, DIRTY_CELL};
    grid->any = true;
}

/// The cells that `area`, which lies within a grid, touches.
static inline box cells_under(box area) {
    return (box){area.left / DIRTY_CELL, area.top / DIRTY_CELL,
                 (area.right + DIRTY_CELL - 1) / DIRTY_CELL,
                 (area.bottom + DIRTY_CELL - 1) / DIRTY_CELL};
}

/// Moves `run`, which starts zeroed, on to the next in `row`, and says whether there is one.
static inline bool next_run(const dirty_grid *grid, int row, dirty_run *run) {
    const dirty_bounds *cells = grid->cells.items + row * grid->columns;
    int first = run->end;
    while (first < grid->columns && !cells[first].right) first++;
    if (first == grid->columns) return false;
    dirty_bounds start = cells[first];
    int end = first + 1;
    while (end < grid->columns && cells[end - 1].right == DIRTY_CELL && cells[end].right &&
           !cells[end].left && cells[end].top == start.top && cells[end].bottom == start.bottom)
        end++;
    box area = {first * DIRTY_CELL + start.left, row * DIRTY_CELL + start.top,
                (end - 1) * DIRTY_CELL + cells[end - 1].right, row * DIRTY_CELL + start.bottom};
    *run = (dirty_run){first, end, box_overlap(area, grid->bounds)};
    return true;
}

#endif
