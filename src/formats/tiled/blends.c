// Opacity and blend modes, by table.
//
// A table can only give colours that the palette has. So the map is first sketched with all the
// colours that it mixes, and those that matter most get the entries that its art has left.

#include <ingle/core/blend.h>

#include "core/box.h"
#include "formats/tiled/loader.h"

enum {
    MAX_BLENDS = 64,
    MAX_SHADES = 1 << 14,
    SLOTS = 2 * MAX_SHADES,
    SKETCH_SIDE = 2048,      ///< Of the corner of the map that is sketched.
    SKETCH_WORK = 1 << 26,   ///< In pixels and cells, after which the sketch is good enough.
    STILLNESS = 3 * 32 * 32  ///< The error added when a mix that should cycle gets a still entry.
};

/// A colour in the sketch. The first 256 are the palette's, and each other is a mix.
typedef struct {
    ingle_color color;
    int blend, drawn, under;  ///< Its blend from 0, an entry, and an earlier shade.
    bool moves, chosen;
    int64_t pixels;  ///< In the sketch; 0 if it arises only once something moves or is unhidden.
    int entry;       ///< The nearest so far.
    int64_t error;   ///< How far off that is.
} shade;

typedef struct {
    open_map *map;
    shade shades[MAX_SHADES];
    int count;
    uint16_t slots[SLOTS];                                      ///< A hash table of the mixes.
    ingle_index_set drawn[MAX_BLENDS + INGLE_BLEND_EXCLUSION];  ///< The entries that each draws.
    box area;
    uint16_t *canvas;  ///< The shade of each pixel of `area`.
    int64_t work;
} sketch;

/// The look that a look shows at a step of its animation.
static const tile_look *frame_of(const open_map *map, const tile_look *look, int step) {
    if (!look->frame_count) return look;
    return &map->looks.items[map->frames.items[look->first_frame + step].tile - 1];
}

static bool has_soft_looks(const open_map *map, const placement *placed) {
    for (int i = 0; i < placed->desc.columns * placed->desc.rows; i++) {
        int look = ingle_cell_tile(placed->desc.cells[i]);
        if (look && map->looks.items[look - 1].soft) return true;
    }
    return false;
}

/// The place, from 1, of a placement's blend. Past the limit it gets the nearest opacity.
static int find_blend(loader *in, const placement *placed, bool *rounded) {
    int nearest = 0, least = INT_MAX;
    for (int i = 0; i < in->out->blends.count; i++) {
        const map_blend *blend = &in->out->blends.items[i];
        if (blend->mode != placed->mode || abs(blend->opacity - placed->opacity) >= least) continue;
        least = abs(blend->opacity - placed->opacity);
        nearest = i + 1;
    }
    if (nearest && (!least || in->out->blends.count >= MAX_BLENDS)) {
        *rounded |= least != 0;
        return nearest;
    }
    bool added = LIST_ADD(in->out->blends, (map_blend){placed->mode, placed->opacity, 0});
    return have_memory(in, added) ? in->out->blends.count : 0;
}

static void assign_blends(loader *in) {
    open_map *map = in->out;
    bool any_soft = false, rounded = false;
    for (int i = 0; i < map->looks.count; i++) {
        tile_look *look = &map->looks.items[i];
        for (int step = 0; step < look->frame_count; step++)
            look->soft |= frame_of(map, look, step)->soft;
        any_soft |= look->soft;
    }
    for (int i = 0; i < map->placements.count; i++) {
        placement *placed = &map->placements.items[i];
        if (placed->mode != INGLE_BLEND_MIX || placed->opacity < 255 ||
            (any_soft && has_soft_looks(map, placed)))
            placed->blend = find_blend(in, placed, &rounded);
    }
    if (rounded)
        ingle_warn(in->report, "it has over %d different opacities, so some take the nearest",
                   MAX_BLENDS);
}

// Sketching

/// The shade that entry `drawn` leaves over shade `under`, which is added if it is new.
static int mix(sketch *self, int blend, int drawn, int under) {
    map_blend how = self->map->blends.items[blend];
    const shade *above = &self->shades[drawn], *below = &self->shades[under];
    if (how.mode == INGLE_BLEND_MIX && how.opacity == 255 && above->color.a == 255) return drawn;
    uint64_t slot = scatter((uint64_t)(blend << 24 | drawn << 16 | under)) % SLOTS;
    for (; self->slots[slot]; slot = (slot + 1) % SLOTS) {
        const shade *known = &self->shades[self->slots[slot]];
        if (known->blend == blend && known->drawn == drawn && known->under == under)
            return self->slots[slot];
    }
    if (self->count == MAX_SHADES) return under;
    self->shades[self->count] =
        (shade){.color = ingle_blend_color(how.mode, above->color, below->color, how.opacity),
                .blend = blend,
                .drawn = drawn,
                .under = under,
                .moves = above->moves || below->moves};
    self->slots[slot] = (uint16_t)self->count;
    return self->count++;
}

/// Sketches a cell whose bottom left corner is at (left, bottom).
static void sketch_cell(sketch *self, int blend, uint32_t cell, int left, int bottom) {
    const open_map *map = self->map;
    const tile_look *look = frame_of(map, &map->looks.items[ingle_cell_tile(cell) - 1], 0);
    int flip = (int)(cell >> INGLE_CELL_FLIP_SHIFT);
    int key = map->map.merger.keyed ? map->map.merger.key : -1;
    bool swapped = flip & INGLE_FLIP_DIAGONAL;
    ingle_rect own = look->area;
    int width = swapped ? own.height : own.width, height = swapped ? own.width : own.height;
    int from_x = left + own.x, from_y = bottom + own.y + own.height - height;
    box area = self->area,
        part = box_overlap((box){from_x, from_y, from_x + width, from_y + height}, area);
    for (int y = part.top; y < part.bottom && part.left < part.right; y++) {
        uint16_t *row = self->canvas + (y - area.top) * (area.right - area.left);
        int down = flip & INGLE_FLIP_Y ? height - 1 - (y - from_y) : y - from_y;
        for (int x = part.left; x < part.right; x++) {
            int across = flip & INGLE_FLIP_X ? width - 1 - (x - from_x) : x - from_x;
            int left_there =
                look->indices[swapped ? across * own.width + down : down * own.width + across];
            if (left_there == key) continue;
            if (blend) left_there = mix(self, blend - 1, left_there, row[x - area.left]);
            self->shades[left_there].pixels++;
            row[x - area.left] = (uint16_t)left_there;
        }
        self->work += part.right - part.left;
    }
}

static void sketch_placement(sketch *self, const placement *placed) {
    const ingle_layer_desc *desc = &placed->desc;
    int x = desc->layer.x, y = desc->layer.y, columns = desc->columns, rows = desc->rows;
    // Only a layer of one cell repeats.
    if (desc->layer.wrap_x) {
        x = self->area.left - (int)wrap(self->area.left - x, desc->cell_width);
        columns = (self->area.right - x) / desc->cell_width + 1;
    }
    if (desc->layer.wrap_y) {
        y = self->area.top - (int)wrap(self->area.top - y, desc->cell_height);
        rows = (self->area.bottom - y) / desc->cell_height + 1;
    }
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns && self->work++ < SKETCH_WORK; column++) {
            uint32_t cell = desc->cells[row % desc->rows * desc->columns + column % desc->columns];
            if (cell)
                sketch_cell(self, placed->blend, cell, x + column * desc->cell_width,
                            y + (row + 1) * desc->cell_height);
        }
    }
}

/// Notes the entries that a blend draws through a look, in any of its frames.
static void note_drawn(sketch *self, int blend, const tile_look *look) {
    for (int step = 0; step < max_int(look->frame_count, 1) && self->work < SKETCH_WORK; step++) {
        const tile_look *frame = frame_of(self->map, look, step);
        for (int i = 0; i < pixel_count(frame); i++)
            ingle_index_set_add(&self->drawn[blend], frame->indices[i]);
        self->work += pixel_count(frame);
    }
}

/// Adds what each blend could mix once things have moved: its own entries over any other.
static void foresee(sketch *self, uint8_t *last_blend) {
    const open_map *map = self->map;
    const ingle_merger *merger = &map->map.merger;
    self->work = 0;
    for (int i = 0; i < map->placements.count; i++) {
        const placement *placed = &map->placements.items[i];
        for (int at = 0; placed->blend && at < placed->desc.columns * placed->desc.rows; at++) {
            int look = ingle_cell_tile(placed->desc.cells[at]);
            if (!look || last_blend[look - 1] == placed->blend) continue;
            last_blend[look - 1] = (uint8_t)placed->blend;
            note_drawn(self, placed->blend - 1, &map->looks.items[look - 1]);
        }
    }
    for (int blend = 0; blend < map->blends.count; blend++) {
        for (int pair = 0; pair < 256 * 256; pair++) {
            uint8_t drawn = (uint8_t)(pair >> 8), under = (uint8_t)pair;
            if (ingle_index_set_has(&self->drawn[blend], drawn) && self->shades[drawn].color.a &&
                (ingle_index_set_has(&merger->taken, under) || self->shades[under].moves))
                mix(self, blend, drawn, under);
        }
    }
}

// Choosing

/// Lets the mixes take `entry`, where it is nearer than what they have.
static void offer(sketch *self, int entry) {
    ingle_color offered = self->map->map.merger.palette.colors[entry];
    for (shade *mixed = self->shades + 256; mixed < self->shades + self->count; mixed++) {
        int64_t error = color_difference(mixed->color, offered) + (mixed->moves ? STILLNESS : 0);
        if (error >= mixed->error) continue;
        mixed->error = error;
        mixed->entry = entry;
    }
}

/// The mix that most needs an entry, or null. Those that show come before those that may.
static shade *neediest(sketch *self) {
    shade *found = NULL;
    int64_t worst = 0;
    for (shade *mixed = self->shades + 256; mixed < self->shades + self->count; mixed++) {
        int64_t harm = mixed->error;
        if (harm && mixed->pixels) harm = harm * mixed->pixels + INT32_MAX;
        if (harm <= worst) continue;
        worst = harm;
        found = mixed;
    }
    return found;
}

static void choose(loader *in, sketch *self) {
    ingle_merger *merger = &self->map->map.merger;
    for (int i = 256; i < self->count; i++) self->shades[i].error = INT32_MAX;
    for (int entry = 0; entry < 256; entry++)
        if (ingle_index_set_has(&merger->taken, (uint8_t)entry)) offer(self, entry);
    for (int entry = 0; entry < 256; entry++) {
        shade *next = is_free_entry(merger, entry) ? neediest(self) : NULL;
        if (!next) continue;
        merger->palette.colors[entry] = next->color;
        ingle_index_set_add(next->moves ? &merger->reserved : &merger->taken, (uint8_t)entry);
        if (!next->moves) offer(self, entry);
        next->chosen = true;
        next->entry = entry;
        next->error = 0;
    }
    bool exact = true;
    for (const shade *mixed = self->shades + 256; mixed < self->shades + self->count; mixed++) {
        exact &= !mixed->pixels || !mixed->error;
        moving_mix recipe = {mixed->blend, (uint8_t)mixed->entry, (uint8_t)mixed->drawn,
                             (uint8_t)self->shades[mixed->under].entry};
        if (mixed->moves && mixed->chosen) have_memory(in, LIST_ADD(self->map->mixes, recipe));
    }
    if (!exact)
        ingle_warn(in->report, "its layers mix more colours than a palette of 256 holds, so some "
                               "take the nearest");
}

static void plan(loader *in, sketch *self, uint8_t *last_blend) {
    const open_map *map = self->map;
    ingle_index_set moving = ingle_ranges_entries(map->map.ranges);
    for (; self->count < 256; self->count++)
        self->shades[self->count] =
            (shade){.color = map->map.merger.palette.colors[self->count],
                    .moves = ingle_index_set_has(&moving, (uint8_t)self->count),
                    .entry = self->count};
    box area = self->area;
    uint8_t background = background_of(&map->map.merger);
    for (int i = 0; i < (area.right - area.left) * (area.bottom - area.top); i++)
        self->canvas[i] = background;
    for (int i = 0; i < map->placements.count; i++)
        if (!map->placements.items[i].desc.layer.hidden)
            sketch_placement(self, &map->placements.items[i]);
    foresee(self, last_blend);
    choose(in, self);
}

void ingle_tiled_plan_blends(loader *in) {
    assign_blends(in);
    if (in->status || !in->out->blends.count) return;
    ingle_rect bounds = in->out->map.bounds;
    int width = min_int(bounds.width, SKETCH_SIDE), height = min_int(bounds.height, SKETCH_SIDE);
    sketch *self = calloc(1, sizeof *self);
    uint16_t *canvas = calloc((size_t)width * (size_t)height, sizeof *canvas);
    uint8_t *last_blend = calloc((size_t)in->out->looks.count + 1, 1);
    if (have_memory(in, self && canvas && last_blend)) {
        self->map = in->out;
        self->area = (box){bounds.x, bounds.y, bounds.x + width, bounds.y + height};
        self->canvas = canvas;
        plan(in, self, last_blend);
    }
    free(self);
    free(canvas);
    free(last_blend);
}

// Tables

ingle_status ingle_tiled_add_blends(open_map *self, ingle_report *report) {
    if (!self->blends.count) return INGLE_OK;
    const ingle_merger *merger = &self->map.merger;
    ingle_blend_table *table = malloc(sizeof *table);
    if (!table) return ingle_no_memory(report);
    ingle_blend_desc desc = {.palette = &merger->palette, .report = report};
    for (int entry = 0; entry < 256; entry++)
        if (!ingle_index_set_has(&merger->taken, (uint8_t)entry) && entry != background_of(merger))
            ingle_index_set_add(&desc.avoid, (uint8_t)entry);
    ingle_status status = INGLE_OK;
    for (int i = 0; i < self->blends.count && !status; i++) {
        map_blend *blend = &self->blends.items[i];
        desc.mode = blend->mode;
        desc.opacity = blend->opacity;
        status = ingle_blend_build(&desc, table);
        for (int at = 0; at < self->mixes.count; at++) {
            moving_mix mixed = self->mixes.items[at];
            if (mixed.blend == i) table->entries[mixed.drawn][mixed.under] = mixed.entry;
        }
        if (!status) status = ingle_scene_add_blend(self->map.scene, table, &blend->id, report);
    }
    free(table);
    return status;
}

void ingle_tiled_cycle(const open_map *self, ingle_ranges ranges, ingle_time time,
                       ingle_palette *out) {
    ingle_cycle_apply(&self->map.merger.palette, ranges, time, out);
    for (int i = 0; i < self->mixes.count; i++) {
        moving_mix mixed = self->mixes.items[i];
        map_blend how = self->blends.items[mixed.blend];
        out->colors[mixed.entry] = ingle_blend_color(how.mode, out->colors[mixed.drawn],
                                                     out->colors[mixed.under], how.opacity);
    }
}
