// A layer's raster effects: keeping them, and cutting a canvas into slices of one mapping each.

#include "draw/scene/scene.h"

static const raster_line *line_at(const held_raster *raster, int y) {
    return y >= raster->top && y - raster->top < raster->lines.count
               ? &raster->lines.items[y - raster->top]
               : NULL;
}

static ingle_shift shift_at(const held_raster *raster, int y) {
    const raster_line *line = line_at(raster, y);
    return line ? line->shift : (ingle_shift){0};
}

static bool same_shift(ingle_shift a, ingle_shift b) {
    return a.x == b.x && a.y == b.y;
}

static int column_shift(const int *shifts, int count, int column) {
    return column < count ? shifts[column] : 0;
}

layer_slice ingle_layer_slices(const held_layer *layer, const held_viewport *viewport, box area) {
    const ingle_layer *given = &layer->given;
    const held_raster *raster = &layer->raster;
    if (raster->mapped) {
        area.top = max_int(area.top, raster->top);
        area.bottom = min_int(area.bottom, raster->top + raster->lines.count);
    }
    if (box_empty(area)) area = (box){0};
    layer_slice slice = {.area = {area.left, area.top, area.right, area.top},
                         .raster = raster,
                         .whole = area,
                         .home_x = on_canvas(given->x, viewport->x, given->parallax.x),
                         .home_y = on_canvas(given->y, viewport->y, given->parallax.y)};
    slice.home = ingle_mapping_at(&given->transform, slice.home_x, slice.home_y);
    return slice;
}

/// Advances to the next strip of lines that all have the same shift, and says whether there are
/// any.
static bool next_strip(layer_slice *slice) {
    const held_raster *raster = slice->raster;
    int top = slice->area.bottom, bottom = top + 1;
    if (top == slice->whole.bottom) return false;
    if (!raster->lines.count) bottom = slice->whole.bottom;
    while (!raster->mapped && bottom < slice->whole.bottom &&
           same_shift(shift_at(raster, bottom), shift_at(raster, top)))
        bottom++;
    slice->area = (box){slice->whole.left, top, slice->whole.left, bottom};
    return true;
}

/// Advances to the strip's next run of columns that all have the same shift, and gives that shift.
static int next_columns(layer_slice *slice) {
    const held_raster *raster = slice->raster;
    const int *shifts = raster->columns.items;
    int count = raster->columns.count, width = raster->column_width;
    slice->area.left = slice->area.right;
    slice->area.right = slice->whole.right;
    if (!count) return 0;
    int column = slice->area.left / width, shift = column_shift(shifts, count, column);
    while (column < count && (int64_t)(column + 1) * width < slice->whole.right) {
        if (column_shift(shifts, count, ++column) == shift) continue;
        slice->area.right = column * width;
        break;
    }
    return shift;
}

bool ingle_layer_next_slice(layer_slice *slice) {
    if (slice->area.right == slice->whole.right && !next_strip(slice)) return false;
    int lowered = next_columns(slice);
    if (slice->raster->mapped) {
        ingle_line_mapping line =
            slice->raster->lines.items[slice->area.top - slice->raster->top].mapping;
        slice->mapping = (ingle_mapping){.u = line.u, .v = line.v, .ux = line.ux, .vx = line.vx};
        return true;
    }
    ingle_shift shift = shift_at(slice->raster, slice->area.top);
    int64_t x = shift.x, y = shift.y + lowered;
    slice->x = slice->home_x + x;
    slice->y = slice->home_y + y;
    slice->mapping = slice->home;
    slice->mapping.u -= x * slice->home.ux + y * slice->home.uy;
    slice->mapping.v -= x * slice->home.vx + y * slice->home.vy;
    return true;
}

// Finding where a changed part of a layer shows

/// Narrows `run` to where one axis may show the layer's pixels from `low` up to `high`. They repeat
/// with `period`, unless it is 0.
static ingle_interval showing(ingle_interval run, int64_t start, int step, int64_t low,
                              int64_t high, int64_t period) {
    if (run.left >= run.right) return run;
    low *= INGLE_ONE;
    high *= INGLE_ONE;
    period *= INGLE_ONE;
    if (period) {
        int64_t a = start + (int64_t)run.left * step, b = start + (int64_t)(run.right - 1) * step;
        int64_t first = floor_div(min_i64(a, b) - high, period) + 1;
        int64_t last = floor_div(max_i64(a, b) - low, period);
        if (first > last) return (ingle_interval){0};
        low += first * period;
        high += last * period;
    }
    return ingle_mapped_run(run, start, step, low, high);
}

static void mark_showing(held_viewport *viewport, const held_layer *layer, const layer_slice *slice,
                         box part) {
    const ingle_layer *given = &layer->given;
    const ingle_mapping *m = &slice->mapping;
    for (int y = slice->area.top; y < slice->area.bottom; y++) {
        ingle_interval run = {slice->area.left, slice->area.right};
        run = showing(run, m->v + (int64_t)y * m->vy, m->vx, part.top, part.bottom,
                      given->wrap_y ? layer->rows * layer->cell_height : 0);
        run = showing(run, m->u + (int64_t)y * m->uy, m->ux, part.left, part.right,
                      given->wrap_x ? layer->columns * layer->cell_width : 0);
        if (run.left < run.right)
            viewport_mark(viewport,
                          with_mosaic((box){run.left, y, run.right, y + 1}, given->mosaic));
    }
}

void ingle_scene_mark_touched(ingle_scene *scene) {
    for (int index = 0; index < scene->layers.count; index++) {
        held_layer *layer = &scene->layers.items[index];
        for (int i = 0; layer->touched_count && i < scene->viewport_count; i++) {
            held_viewport *viewport = &scene->viewports[i];
            if (viewport->whole) continue;
            layer_slice slice = ingle_layer_slices(layer, viewport, viewport->canvas);
            while (ingle_layer_next_slice(&slice))
                for (int part = 0; part < layer->touched_count; part++)
                    mark_showing(viewport, layer, &slice, layer->touched[part]);
        }
        layer->touched_count = 0;
    }
}

// Setting a layer's raster effects

/// `raster`, which may be null, with its defaults filled in and the fields that it ignores zeroed.
static ingle_raster essence(const ingle_raster *raster) {
    ingle_raster kept = raster ? *raster : (ingle_raster){0};
    if (kept.mappings) kept.shifts = NULL;
    if (!kept.mappings && !kept.shifts) kept.top = kept.line_count = 0;
    if (kept.mappings || !kept.column_shifts) kept.column_count = kept.column_width = 0;
    if (!kept.column_width) kept.column_width = 1;
    return kept;
}

static bool raster_valid(const ingle_raster *raster) {
    const int64_t far = (int64_t)INGLE_MAX_WORLD * INGLE_ONE;
    bool valid = within(raster->top, INGLE_MAX_WORLD) && raster->column_width > 0 &&
                 (unsigned)raster->line_count <= INGLE_MAX_SIDE &&
                 (unsigned)raster->column_count <= INGLE_MAX_SIDE;
    for (int i = 0; valid && raster->shifts && i < raster->line_count; i++)
        valid = within(raster->shifts[i].x, INGLE_MAX_WORLD) &&
                within(raster->shifts[i].y, INGLE_MAX_WORLD);
    for (int i = 0; valid && raster->mappings && i < raster->line_count; i++)
        valid = within(raster->mappings[i].u, far) && within(raster->mappings[i].v, far);
    for (int i = 0; valid && i < raster->column_count; i++)
        valid = within(raster->column_shifts[i], INGLE_MAX_WORLD);
    return valid;
}

/// Whether line `y` differs between two rasters that are both, or both not, mapped.
static bool line_differs(const held_raster *held, const ingle_raster *next, int y) {
    int index = y - next->top;
    bool reached = index >= 0 && index < next->line_count;
    if (!next->mappings)
        return !same_shift(shift_at(held, y),
                           reached && next->shifts ? next->shifts[index] : (ingle_shift){0});
    const raster_line *line = line_at(held, y);
    if (!line || !reached) return line || reached;
    const ingle_line_mapping *a = &line->mapping, *b = &next->mappings[index];
    return a->u != b->u || a->v != b->v || a->ux != b->ux || a->vx != b->vx;
}

static bool column_differs(const held_raster *held, const ingle_raster *next, int x) {
    return column_shift(held->columns.items, held->columns.count,
                        x / max_int(held->column_width, 1)) !=
           column_shift(next->column_shifts, next->column_count, x / next->column_width);
}

/// Marks the lines, or else the columns, of a canvas that differ. Says whether there are any.
static bool mark_differences(held_viewport *viewport, const held_layer *layer,
                             const ingle_raster *next, bool lines) {
    bool (*differs)(const held_raster *, const ingle_raster *, int) =
        lines ? line_differs : column_differs;
    box canvas = viewport->canvas;
    int size = lines ? canvas.bottom : canvas.right;
    bool any = false;
    for (int first = 0, end = 0; first < size; first = ++end) {
        while (end < size && differs(&layer->raster, next, end)) end++;
        if (end == first) continue;
        any = true;
        box area = lines ? (box){0, first, canvas.right, end} : (box){first, 0, end, canvas.bottom};
        viewport_mark(viewport, with_mosaic(area, layer->given.mosaic));
    }
    return any;
}

static void take_raster(held_raster *held, const ingle_raster *next) {
    held->top = next->top;
    held->mapped = next->mappings;
    held->lines.count = next->line_count;
    held->columns.count = next->column_count;
    held->column_width = next->column_width;
    ingle_shift least = {0}, most = {0};
    for (int i = 0; next->mappings && i < next->line_count; i++)
        held->lines.items[i].mapping = next->mappings[i];
    for (int i = 0; next->shifts && i < next->line_count; i++) {
        ingle_shift shift = held->lines.items[i].shift = next->shifts[i];
        least = (ingle_shift){min_int(least.x, shift.x), min_int(least.y, shift.y)};
        most = (ingle_shift){max_int(most.x, shift.x), max_int(most.y, shift.y)};
    }
    int raised = 0, lowered = 0;
    for (int i = 0; i < next->column_count; i++) {
        held->columns.items[i] = next->column_shifts[i];
        raised = min_int(raised, next->column_shifts[i]);
        lowered = max_int(lowered, next->column_shifts[i]);
    }
    held->least = (ingle_shift){least.x, least.y + raised};
    held->most = (ingle_shift){most.x, most.y + lowered};
}

ingle_status ingle_scene_set_raster(ingle_scene *scene, int layer, const ingle_raster *raster) {
    if (!is_id(layer, scene->layers.count))
        return ingle_note_failure(INGLE_INVALID, "no layer has that id");
    ingle_raster next = essence(raster);
    if (!raster_valid(&next))
        return ingle_note_failure(INGLE_INVALID, "a raster's lines or columns are out of range");
    held_layer *held = &scene->layers.items[layer - 1];
    held_raster *kept = &held->raster;
    if (!LIST_RESERVE(kept->lines, next.line_count - kept->lines.count) ||
        !LIST_RESERVE(kept->columns, next.column_count - kept->columns.count))
        return ingle_note_failure(INGLE_NO_MEMORY, "out of memory");

    bool other_kind = kept->mapped != (next.mappings != NULL);
    if (other_kind) ingle_scene_mark_layer(scene, held);
    for (int i = 0; !other_kind && !held->given.hidden && i < scene->viewport_count; i++) {
        scene->revision += mark_differences(&scene->viewports[i], held, &next, true);
        if (kept->columns.count || next.column_count)
            scene->revision += mark_differences(&scene->viewports[i], held, &next, false);
    }
    take_raster(kept, &next);
    if (other_kind) ingle_scene_mark_layer(scene, held);
    return INGLE_OK;
}
