// Fire between a picture and its artwork.
//
// The picture keeps its indices. The entries that it does not use are shared out among the flames,
// the artwork, and a lit copy of each entry near the fire, which cycles along with its original.

#include <ingle/core/over.h>
#include <ingle/core/reduce.h>

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"
#include "fire/light.h"

enum {
    FLAME_COLORS = 32,
    /// A veil is a translucent flame colour. Where colours are few, the thin edges of flames are
    /// drawn with only this many, since each needs an entry for every colour under it.
    VEILS = 2,
    /// A shade is a variant of a picture's colour: first one for each level of light, then one for
    /// each veil.
    MOST_SHADES = MOST_LIGHT_STEPS + 1 + VEILS,
    STRIPS = 16,  ///< Each area that is redrawn gives damage in this many strips of rows.
};

/// What each index of the fire looks like.
typedef struct {
    ingle_palette colors;
    ingle_palette solids;  ///< The distinct colours that hide the picture.
    int solid_count;
    int16_t solid[256];  ///< Each index's place in `solids`, or -1.
    uint8_t veil[256];   ///< Each index's veil, from 1, or 0 for none.
    ingle_color veils[1 + VEILS];
} flame_tones;

/// Where colours lie in a frame's one palette.
typedef struct {
    uint8_t solids[256], artwork[256];
    uint8_t shade_counts[256];  ///< For each index of the picture; 0 if it is not used.
    uint8_t shades[256][MOST_SHADES];
} palette_plan;

typedef struct {
    ingle_source source;
    ingle_source *fire, *picture;
    ingle_rect place;  ///< Of the fire, unclipped.
    ingle_rect reach;  ///< All that the fire or its light may change.
    bool smooth;
    firelight light;
    flame_tones flames;
    ingle_picture artwork;  ///< It has `colors`, and indices too unless its colour count is 0.
    /// In a loop, the time of the picture that passes in one `source.length`; else 0.
    ingle_time picture_length;
    palette_plan plan;
    bool indexed;  ///< The plan fits in 256 entries, so frames have one palette.
    bool started;  ///< The last frame was completed.
    ingle_surface indices;
    ingle_palette palette;
    ingle_color *colors;  ///< Allocated for the first frame in true colour.
    uint8_t *levels, *index_row;
    ingle_color *color_row;
    ingle_rect rects[2 * STRIPS];
    ingle_damage damage;
    uint64_t pixels_drawn;
} over;

/// What one frame is made from.
typedef struct {
    ingle_frame fire, picture;
    light_pool pool;
} layers;

// Colours

static uint8_t screen(uint8_t a, uint8_t b) {
    return (uint8_t)(255 - times_255ths(255 - a, 255 - b));
}

/// `under`, seen through a translucent flame. The flame adds light, because plain alpha blending
/// would lay its dark colours on like soot.
static ingle_color veiled(ingle_color under, ingle_color flame) {
    if (!flame.a) return under;
    int amount = flame.a * INGLE_FULL / 255;
    flame.a = 255;
    ingle_color added = {screen(under.r, flame.r), screen(under.g, flame.g),
                         screen(under.b, flame.b), 255};
    return ingle_color_mix(under, under.a ? ingle_color_mix(added, flame, amount) : flame, amount);
}

static ingle_color shaded(const over *self, ingle_color color, int shade) {
    int steps = self->light.steps;
    if (shade <= steps) return ingle_light_color(&self->light, color, shade);
    return veiled(ingle_light_color(&self->light, color, steps * 3 / 4),
                  self->flames.veils[shade - steps]);
}

/// Assigns each translucent entry of `palette` to a veil, by its alpha. Then makes every entry
/// either opaque or clear; those of the veils become clear.
static void take_veils(flame_tones *flames, ingle_palette *palette) {
    int members[1 + VEILS][256], counts[1 + VEILS] = {0};
    ingle_palette original = *palette;
    for (int i = 0; i < 256; i++) {
        int veil = times_255ths(palette->colors[i].a, VEILS + 1);
        palette->colors[i].a = veil > VEILS ? 255 : 0;
        if (!veil || veil > VEILS) continue;
        flames->veil[i] = (uint8_t)veil;
        members[veil][counts[veil]++] = i;
    }
    for (int veil = 1; veil <= VEILS; veil++)
        if (counts[veil]) flames->veils[veil] = original.colors[members[veil][counts[veil] / 2]];
}

static ingle_status choose_tones(over *self, ingle_palette palette, ingle_report *report) {
    flame_tones *flames = &self->flames;
    flames->colors = palette;
    if (self->smooth) return INGLE_OK;
    if (self->picture) take_veils(flames, &palette);
    uint8_t numbers[256];
    ingle_picture reduced = {.surface = {numbers, 256, 1, 0}};
    ingle_status status = ingle_reduce(&(ingle_reduce_desc){
        .pixels = palette.colors,
        .picture = &reduced,
        .colors = self->picture ? FLAME_COLORS + 1
                                : max_int(256 - self->artwork.color_count, FLAME_COLORS),
        .report = report});
    if (status) return status;
    flames->solids = reduced.palette;
    flames->solid_count = reduced.color_count;
    for (int i = 0; i < 256; i++) {
        flames->colors.colors[i] = reduced.palette.colors[numbers[i]];
        flames->solid[i] =
            (int16_t)(flames->colors.colors[i].a || !self->picture ? numbers[i] : -1);
    }
    return INGLE_OK;
}

// One palette

static bool holds(ingle_rect rect, int x, int y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static void light_row(over *self, light_pool pool, ingle_rect row) {
    ingle_light_row(&self->light, pool, row.x - self->place.x, row.y - self->place.y, row.width,
                    self->levels);
}

/// Finds how many shades each index may need in any frame of the fire, so that entries stay put.
static void count_shades(over *self, ingle_surface picture) {
    uint8_t *counts = self->plan.shade_counts;
    ingle_index_set used = ingle_surface_indices(picture);
    for (int i = 0; i < 256; i++) counts[i] = ingle_index_set_has(&used, (uint8_t)i);
    bool veils = self->flames.veils[1].a || self->flames.veils[VEILS].a;
    light_pool widest = ingle_light_widest(&self->light);
    ingle_rect reach = self->reach;
    for (int y = reach.y; y < reach.y + reach.height; y++) {
        const uint8_t *row = ingle_surface_row(picture, y) + reach.x;
        light_row(self, widest, (ingle_rect){reach.x, y, reach.width, 1});
        for (int i = 0; i < reach.width; i++) {
            int last = veils && holds(self->place, reach.x + i, y) ? self->light.steps + VEILS
                                                                   : self->levels[i];
            counts[row[i]] = (uint8_t)max_int(counts[row[i]], last + 1);
        }
    }
}

/// Fills `entries` with the next `count` from `*next` that the picture does not use, if it can.
static bool take_entries(const palette_plan *plan, int *next, uint8_t *entries, int count) {
    for (; count > 0 && *next < 256; ++*next) {
        if (plan->shade_counts[*next]) continue;
        *entries++ = (uint8_t)*next;
        count--;
    }
    return count <= 0;
}

/// Says whether the frames over `picture` can have one palette.
static bool plan_palette(over *self, const ingle_frame *picture) {
    if (self->smooth || (self->artwork.colors && !self->artwork.color_count)) return false;
    if (self->picture) {
        if (ingle_frame_form(picture) != INGLE_ONE_PALETTE) return false;
        count_shades(self, picture->surface);
    }
    palette_plan *plan = &self->plan;
    int next = 0;
    bool fits = take_entries(plan, &next, plan->solids, self->flames.solid_count) &&
                take_entries(plan, &next, plan->artwork, self->artwork.color_count);
    for (int i = 0; fits && i < 256; i++) {
        plan->shades[i][0] = (uint8_t)i;
        fits = take_entries(plan, &next, plan->shades[i] + 1, plan->shade_counts[i] - 1);
    }
    return fits;
}

static ingle_palette planned_palette(const over *self, const ingle_palette *picture) {
    const palette_plan *plan = &self->plan;
    ingle_palette palette;
    ingle_palette_clear(&palette);
    // The flames' clear colour is never drawn over a picture, and would make a file transparent.
    for (int i = 0; i < self->flames.solid_count; i++)
        if (!picture || self->flames.solids.colors[i].a)
            palette.colors[plan->solids[i]] = self->flames.solids.colors[i];
    for (int i = 0; i < self->artwork.color_count; i++)
        if (self->artwork.palette.colors[i].a)
            palette.colors[plan->artwork[i]] = self->artwork.palette.colors[i];
    for (int i = 0; picture && i < 256; i++)
        for (int shade = 0; shade < plan->shade_counts[i]; shade++)
            palette.colors[plan->shades[i][shade]] = shaded(self, picture->colors[i], shade);
    return palette;
}

// Drawing

/// The part of a row that the fire covers.
typedef struct {
    int first, count;  ///< Within the row.
    const uint8_t *heat;
    ptrdiff_t artwork;  ///< The place of its first pixel in the artwork.
} fire_run;

static fire_run fire_in(const over *self, const layers *from, ingle_rect row) {
    ingle_rect part = ingle_rect_intersect(row, self->place);
    if (ingle_rect_empty(part)) return (fire_run){0};
    int x = part.x - self->place.x, y = part.y - self->place.y;
    return (fire_run){part.x - row.x, part.width, ingle_surface_row(from->fire.surface, y) + x,
                      (ptrdiff_t)y * self->place.width + x};
}

/// Turns `levels` into the shades of `row`.
static void shade_row(over *self, const layers *from, ingle_rect row, fire_run run) {
    light_row(self, from->pool, row);
    for (int i = 0; i < run.count; i++) {
        int veil = self->flames.veil[run.heat[i]];
        if (veil) self->levels[run.first + i] = (uint8_t)(self->light.steps + veil);
    }
}

static void draw_indices(over *self, const layers *from, ingle_rect row) {
    const palette_plan *plan = &self->plan;
    fire_run run = fire_in(self, from, row);
    uint8_t *to = self->index_row;
    if (self->picture) {
        const uint8_t *under = ingle_surface_row(from->picture.surface, row.y) + row.x;
        shade_row(self, from, row, run);
        for (int i = 0; i < row.width; i++) to[i] = plan->shades[under[i]][self->levels[i]];
    }
    to += run.first;
    for (int i = 0; i < run.count; i++) {
        int solid = self->flames.solid[run.heat[i]];
        if (solid >= 0) to[i] = plan->solids[solid];
    }
    for (int i = 0; self->artwork.colors && i < run.count; i++)
        if (self->artwork.colors[run.artwork + i].a)
            to[i] = plan->artwork[self->artwork.surface.pixels[run.artwork + i]];
}

static void draw_colors(over *self, const layers *from, ingle_rect row) {
    fire_run run = fire_in(self, from, row);
    ingle_color *to = self->color_row;
    if (self->picture) {
        ingle_frame_read(&from->picture, row, to, 0);
        shade_row(self, from, row, run);
        for (int i = 0; i < row.width; i++)
            if (self->levels[i]) to[i] = shaded(self, to[i], self->levels[i]);
    }
    to += run.first;
    for (int i = 0; i < run.count; i++) {
        ingle_color flame = self->flames.colors.colors[run.heat[i]];
        to[i] = self->picture && flame.a < 255 ? veiled(to[i], flame) : flame;
    }
    for (int i = 0; self->artwork.colors && i < run.count; i++)
        if (self->artwork.colors[run.artwork + i].a) to[i] = self->artwork.colors[run.artwork + i];
}

/// Copies `row`, of pixels of `size` bytes, and gives the part of it that was different.
static ingle_rect store_row(void *kept, const void *drawn, ingle_rect row, int size) {
    const uint8_t *before = kept, *after = drawn;
    int first = 0, end = row.width * size;
    if (!memcmp(before, after, (size_t)end)) return (ingle_rect){0};
    while (before[first] == after[first]) first++;
    while (before[end - 1] == after[end - 1]) end--;
    memcpy((uint8_t *)kept + first, after + first, (size_t)(end - first));
    return (ingle_rect){row.x + first / size, row.y, (end - 1) / size + 1 - first / size, 1};
}

static ingle_rect redraw_row(over *self, const layers *from, ingle_rect row) {
    ptrdiff_t place = (ptrdiff_t)row.y * self->source.width + row.x;
    (self->indexed ? draw_indices : draw_colors)(self, from, row);
    return self->indexed
               ? store_row(self->indices.pixels + place, self->index_row, row, 1)
               : store_row(self->colors + place, self->color_row, row, sizeof(ingle_color));
}

/// Draws `area` again, and adds what that changes to the damage.
static ingle_status redraw(over *self, const layers *from, ingle_rect area, ingle_report *report) {
    if (ingle_rect_empty(area)) return INGLE_OK;
    int rows = max_int((area.height + STRIPS - 1) / STRIPS, 8), bottom = area.y + area.height;
    bool large = area.width * area.height > 1 << 22;
    for (int top = area.y; top < bottom; top += rows) {
        ingle_status status = large ? ingle_progress(report, "lighting", top, bottom) : INGLE_OK;
        if (status) return status;
        ingle_rect changed = {0};
        for (int y = top; y < min_int(top + rows, bottom); y++)
            changed = ingle_rect_union(
                changed, redraw_row(self, from, (ingle_rect){area.x, y, area.width, 1}));
        if (!ingle_rect_empty(changed)) self->rects[self->damage.rect_count++] = changed;
    }
    self->pixels_drawn += (uint64_t)area.width * (uint64_t)area.height;
    return INGLE_OK;
}

// As a source

static ingle_status ask_layers(over *self, ingle_time time, layers *from, ingle_report *report) {
    *from = (layers){.picture.until = INGLE_FOREVER};
    ingle_status status = ingle_source_frame(self->fire, time, &from->fire, report);
    if (status || !self->picture) return status;
    from->pool = ingle_light_pool(&self->light, from->fire.surface);
    ingle_time length = self->source.length, paced = self->picture_length;
    status =
        ingle_source_frame(self->picture, paced ? ingle_muldiv(time, paced, length, NULL) : time,
                           &from->picture, report);
    if (status || !paced) return status;
    int64_t rest;
    ingle_time until = ingle_muldiv(from->picture.until, length, paced, &rest);
    from->picture.until = add_saturated(until, rest > 0);
    return INGLE_OK;
}

static ingle_status need_pixels(over *self, ingle_report *report) {
    int width = self->source.width, height = self->source.height;
    if (self->indexed)
        return self->indices.pixels ? INGLE_OK
                                    : ingle_surface_alloc(width, height, &self->indices, report);
    if (!self->colors) self->colors = calloc((size_t)width * (size_t)height, sizeof *self->colors);
    return self->colors ? INGLE_OK : ingle_no_memory(report);
}

static ingle_status over_frame(ingle_source *source, ingle_time time, ingle_frame *frame,
                               ingle_report *report) {
    over *self = (over *)source;
    bool follows = self->started, was_indexed = self->indexed;
    self->started = false;
    layers from;
    ingle_status status = ask_layers(self, time, &from, report);
    if (status) return status;

    ingle_rect whole = {0, 0, source->width, source->height};
    ingle_rect stale = self->picture ? ingle_frame_redrawn(&from.picture) : (ingle_rect){0};
    bool replanned = !follows || !ingle_rect_empty(stale);
    if (replanned) self->indexed = plan_palette(self, &from.picture);
    follows &= self->indexed == was_indexed;
    bool recolored = from.picture.damage && !ingle_index_set_empty(&from.picture.damage->colors);
    if (!follows || (recolored && !self->indexed)) stale = whole;
    bool covered = stale.width == whole.width && stale.height == whole.height;
    self->damage = (ingle_damage){.rects = self->rects};
    status = need_pixels(self, report);
    if (!status && !covered && (replanned || !ingle_frame_unchanged(&from.fire)))
        status = redraw(self, &from, self->reach, report);
    if (!status) status = redraw(self, &from, stale, report);
    if (status) return status;

    *frame = (ingle_frame){.surface = {NULL, whole.width, whole.height, 0},
                           .damage = follows ? &self->damage : NULL,
                           .time = time,
                           .until = min_i64(from.fire.until, from.picture.until)};
    if (self->indexed) {
        ingle_palette palette = planned_palette(self, from.picture.palette);
        self->damage.colors = ingle_palette_update(&self->palette, &palette);
        frame->surface = self->indices;
        frame->palette = &self->palette;
    } else {
        frame->expanded = self->colors;
    }
    source->work.pixels_drawn = self->pixels_drawn + self->fire->work.pixels_drawn +
                                (self->picture ? self->picture->work.pixels_drawn : 0);
    self->started = true;
    return INGLE_OK;
}

static bool over_event(ingle_source *source, const ingle_event *event) {
    over *self = (over *)source;
    ingle_event moved = *event;
    if (event->type >= INGLE_EVENT_POINTER_DOWN && event->type <= INGLE_EVENT_WHEEL) {
        moved.x = clamp_int(event->x, -INGLE_MAX_SIDE, 2 * INGLE_MAX_SIDE) - self->place.x;
        moved.y = clamp_int(event->y, -INGLE_MAX_SIDE, 2 * INGLE_MAX_SIDE) - self->place.y;
    }
    return ingle_source_event(self->fire, &moved);
}

/// Every usual frame rate, and the fire's own, has a frame at each tenth of a second.
enum { TENTH = INGLE_SECOND / 10 };

/// A multiple of `period` that is near `usual`. It prefers one that is also a whole number of
/// tenths of a second, if the shortest such is at most three times `usual`.
static ingle_time whole_loops(ingle_time period, ingle_time usual) {
    ingle_time nearest = max_i64((usual + period / 2) / period, 1) * period;
    ingle_time exact = ingle_muldiv(period, TENTH, gcd(period, TENTH), NULL);
    if (exact > 3 * usual) return nearest;
    return max_i64((usual + exact / 2) / exact, 1) * exact;
}

static ingle_status over_loop(ingle_source *source, ingle_time wanted, ingle_report *report) {
    over *self = (over *)source;
    bool moves = self->picture && self->picture->length;
    ingle_time paced = 0;
    if (moves && !wanted) {
        ingle_status status = ingle_source_loop(self->picture, 0, report);
        if (status) return status;
        if (self->picture->length) paced = whole_loops(self->picture->length, 4 * INGLE_SECOND);
        wanted = add_saturated(paced, TENTH / 2) / TENTH * TENTH;
    }
    ingle_status status = ingle_source_loop(self->fire, wanted, report);
    if (!status && moves && !paced)
        status = ingle_source_loop(self->picture, self->fire->length, report);
    if (status) return status;
    source->length = self->fire->length;
    self->picture_length = paced;
    return INGLE_OK;
}

static void over_destroy(ingle_source *source) {
    over *self = (over *)source;
    ingle_source_destroy(self->fire);
    ingle_source_destroy(self->picture);
    ingle_picture_free(&self->artwork);
    ingle_surface_free(&self->indices);
    free(self->colors);
    free(self->levels);
    free(self->index_row);
    free(self->color_row);
    free(self);
}

static ingle_status keep_artwork(over *self, const ingle_color *colors, ingle_report *report) {
    ingle_picture *artwork = &self->artwork;
    ingle_status status =
        ingle_picture_alloc(self->fire->width, self->fire->height, artwork, report);
    if (status) return status;
    size_t count = (size_t)self->fire->width * (size_t)self->fire->height;
    ingle_color *kept = malloc(count * sizeof *kept);
    if (!kept) return ingle_no_memory(report);
    for (size_t i = 0; i < count; i++) {
        kept[i] = colors[i];
        kept[i].a = colors[i].a < 128 ? 0 : 255;
    }
    if (!ingle_index_exactly(kept, artwork)) artwork->color_count = 0;
    artwork->colors = kept;
    return INGLE_OK;
}

/// Stands the fire on the picture, and lights it.
static ingle_status stand_fire(over *self, const ingle_over_desc *desc) {
    ingle_rect whole = {0, 0, self->picture->width, self->picture->height};
    self->place.x = clamp_int(desc->x, -INGLE_MAX_SIDE, 2 * INGLE_MAX_SIDE) - self->place.width / 2;
    self->place.y = clamp_int(desc->y, -1, 2 * INGLE_MAX_SIDE) + 1 - self->place.height;
    if (ingle_rect_empty(ingle_rect_intersect(self->place, whole)))
        return ingle_fail(desc->report, INGLE_INVALID,
                          "a fire of %dx%d at %d:%d is wholly off the picture, which is %dx%d",
                          self->place.width, self->place.height, desc->x, desc->y, whole.width,
                          whole.height);
    ingle_frame first;
    ingle_status status = ingle_source_frame(self->picture, 0, &first, desc->report);
    if (status) return status;
    self->smooth = !first.palette;
    status =
        ingle_light_measure(&self->light, self->fire, desc->grounded, self->smooth, desc->report);
    if (status) return status;
    ingle_rect lit = ingle_light_bounds(ingle_light_widest(&self->light));
    lit.x += self->place.x;
    lit.y += self->place.y;
    self->reach = ingle_rect_intersect(ingle_rect_union(lit, self->place), whole);
    return INGLE_OK;
}

static ingle_status set_up(over *self, const ingle_over_desc *desc) {
    static const ingle_source_ops ops = {
        .frame = over_frame, .event = over_event, .loop = over_loop, .destroy = over_destroy};
    if (!self->fire) return ingle_fail(desc->report, INGLE_INVALID, "there is no fire to show");
    ingle_frame first;
    ingle_status status = ingle_source_frame(self->fire, 0, &first, desc->report);
    if (status) return status;
    if (ingle_frame_form(&first) != INGLE_ONE_PALETTE)
        return ingle_fail(desc->report, INGLE_INVALID, "a fire must have one palette");
    ingle_palette palette = *first.palette;
    self->place = self->reach = ingle_surface_rect(first.surface);
    if (desc->artwork) status = keep_artwork(self, desc->artwork, desc->report);
    if (!status && self->picture) status = stand_fire(self, desc);
    if (!status) status = choose_tones(self, palette, desc->report);
    if (status) return status;

    const ingle_source *ground = self->picture ? self->picture : self->fire;
    self->source = (ingle_source){.ops = &ops,
                                  .width = ground->width,
                                  .height = ground->height,
                                  .scale = ground->scale,
                                  .aspect = ground->aspect,
                                  .length = max_i64(ground->length, self->fire->length),
                                  .catch_up = self->fire->catch_up};
    self->levels = malloc((size_t)ground->width);
    self->index_row = malloc((size_t)ground->width);
    self->color_row = malloc((size_t)ground->width * sizeof *self->color_row);
    return self->levels && self->index_row && self->color_row ? INGLE_OK
                                                              : ingle_no_memory(desc->report);
}

ingle_status ingle_over_create(const ingle_over_desc *desc, ingle_source **source) {
    *source = NULL;
    over *self = calloc(1, sizeof *self);
    if (!self) {
        ingle_source_destroy(desc->fire);
        ingle_source_destroy(desc->picture);
        return ingle_no_memory(desc->report);
    }
    self->fire = desc->fire;
    self->picture = desc->picture;
    ingle_status status = set_up(self, desc);
    if (status)
        over_destroy(&self->source);
    else
        *source = &self->source;
    return status;
}
