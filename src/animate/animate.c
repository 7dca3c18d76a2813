// From a picture and its effects to a picture with ranges.
//
// A pattern gives each pixel of a place a step. Each shade in the place gets a ring of new entries,
// and the pixel takes the entry of its shade's ring at its step.

#include "animate.h"

#include <ingle/core/reduce.h>

#include <stdlib.h>
#include <string.h>

enum {
    GRAFX2_RANGES = 16,
    SKY_ROOM = 96,  ///< Entries for the gradient of a day's sky; half that beside effects.
    /// Rain or snow passes over a pixel only if its ring's shade is this close to the pixel's own.
    /// A picture of many colours gets the looser limit: it has too few entries to spare for the
    /// strict one, and hides the difference better.
    SAME_BACKDROP = 4 * 4,
    LIKE_BACKDROP = 20 * 20,
    MANY_COLORS = 64,
};

static const struct {
    const char *name;
    pattern_maker *make;
    wave_kind wave;
    int rate, strength;
    int length, shortest;
} motions[] = {
    [INGLE_FLOW] = {"flow", ingle_flow_pattern, WAVE_FLOW, 13, 55, 16, 8},
    [INGLE_RIPPLE] = {"ripple", ingle_ripple_pattern, WAVE_RIPPLE, 8, 35, 16, 8},
    [INGLE_FLICKER] = {"flicker", ingle_flicker_pattern, WAVE_FLICKER, 13, 35, 16, 8},
    [INGLE_TWINKLE] = {"twinkle", ingle_twinkle_pattern, WAVE_TWINKLE, 6, 65, 20, 8},
    [INGLE_RAIN] = {"rain", ingle_rain_pattern, WAVE_RAIN, 30, 40, 20, 8},
    [INGLE_SNOW] = {"snow", ingle_snow_pattern, WAVE_SNOW, 9, 95, 24, 10},
};

/// Which effect has each pixel, counting from 1, and the pixel's step in it.
typedef struct {
    uint8_t *owners, *steps;
} claims;

typedef struct {
    const ingle_animate_desc *desc;
    ingle_picture *picture;
    claims ground, weather;
    ingle_index_set cycled;  ///< The entries of the picture's own ranges, which must stay.
    int64_t uses[256];
    shade_set sets[INGLE_MAX_EFFECTS + 1];  ///< Those of the still pixels, then each effect's.
    wave_kind waves[INGLE_MAX_EFFECTS + 1];
    /// For each set, the new entry of each shade, or the first of its ring.
    uint8_t homes[INGLE_MAX_EFFECTS + 1][256];
    ingle_index_set kept;  ///< The picture's entries that the result has too.
    entry_distances distances;
} animator;

static bool falls(ingle_motion motion) {
    return motion == INGLE_RAIN || motion == INGLE_SNOW;
}

/// 256 times the sine, by Bhaskara's formula, which is exact at the right angles.
static int sine_of(int64_t degrees) {
    int angle = (int)wrap(degrees, 180), product = angle * (180 - angle);
    return (wrap(degrees, 360) < 180 ? 1024 : -1024) * product / (40500 - product);
}

/// Fills the pattern's place: the effect's, less what it cannot or must not paint.
static void prepare_pattern(const animator *self, const ingle_effect *effect, pattern *job) {
    ingle_surface surface = self->picture->surface;
    bool paintable[256];
    for (int i = 0; i < 256; i++)
        paintable[i] = falls(effect->motion) ? !ingle_index_set_has(&self->cycled, (uint8_t)i)
                                             : self->picture->palette.colors[i].a != 0;
    for (int y = 0; y < surface.height; y++) {
        const uint8_t *indices = ingle_surface_row(surface, y);
        const uint8_t *chosen = effect->place.pixels ? ingle_surface_row(effect->place, y) : NULL;
        uint8_t *row = ingle_surface_row(job->place, y);
        for (int x = 0; x < surface.width; x++)
            row[x] = paintable[indices[x]] && (!chosen || chosen[x]);
    }
    memset(job->seen.pixels, 0, (size_t)pixel_count(surface));
    memset(job->steps, NO_STEP, (size_t)pixel_count(surface));
    int degrees = or_default(effect->direction, 90);
    job->to = (heading){sine_of((int64_t)degrees + 90), sine_of(degrees)};
    job->salt += 16;
    job->glints = false;
}

/// Gives `owner` each pixel that has a step.
static void claim(claims layer, uint8_t owner, const uint8_t *steps, int count) {
    for (int at = 0; at < count; at++) {
        uint8_t step = steps[at], old_owner = layer.owners[at], old_step = layer.steps[at];
        layer.owners[at] = step == NO_STEP ? old_owner : owner;
        layer.steps[at] = step == NO_STEP ? old_step : step;
    }
}

static ingle_status claim_pixels(animator *self, pattern *job) {
    const ingle_animate_desc *desc = self->desc;
    for (int i = 0; i < desc->effect_count; i++) {
        const ingle_effect *effect = &desc->effects[i];
        ingle_status status = ingle_progress(desc->report, "animating", i, desc->effect_count);
        if (status) return status;
        prepare_pattern(self, effect, job);
        if (!motions[effect->motion].make(job)) return ingle_no_memory(desc->report);
        self->waves[i + 1] = job->glints ? WAVE_GLINT : motions[effect->motion].wave;
        claim(falls(effect->motion) ? self->weather : self->ground, (uint8_t)(i + 1), job->steps,
              pixel_count(job->place));
    }
    return INGLE_OK;
}

/// The palette, then each key of the timeline; null past the last.
static ingle_palette *palette_at(ingle_picture *picture, int number) {
    if (number > picture->timeline.count) return NULL;
    return number ? (ingle_palette *)&picture->timeline.keys[number - 1].palette
                  : &picture->palette;
}

static void measure_distances(animator *self) {
    const ingle_palette *palette;
    for (int number = 0; (palette = palette_at(self->picture, number)); number++)
        for (int i = 0; i < 256; i++)
            for (int j = 0; self->uses[i] && j < 256; j++) {
                ingle_color a = palette->colors[i], b = palette->colors[j];
                int distance = (a.a || b.a ? apart(a, b) : 0) + 16 * (a.a - b.a) * (a.a - b.a);
                self->distances[i][j] = max_int(self->distances[i][j], distance);
            }
}

static ingle_status share_palette(animator *self) {
    const ingle_animate_desc *desc = self->desc;
    shade_set *sets = self->sets;
    for (int at = 0; at < pixel_count(self->picture->surface); at++) {
        uint8_t index = self->picture->surface.pixels[at];
        self->uses[index]++;
        // A pixel under rain or snow counts in both sets, since the weather may yet leave it out.
        sets[self->ground.owners[at]].uses[index]++;
        if (self->weather.owners[at]) sets[self->weather.owners[at]].uses[index]++;
    }
    int room = 256;
    for (int i = 0; i < 256; i++)
        if (ingle_index_set_has(&self->cycled, (uint8_t)i)) sets->uses[i] = 0, room--;
    int colors = 0;
    for (int i = 0; i < 256; i++) colors += self->uses[i] > 0;
    sets->length = sets->shortest = 1;
    for (int i = 0; i < desc->effect_count; i++) {
        ingle_motion motion = desc->effects[i].motion;
        sets[i + 1].length = motions[motion].length;
        sets[i + 1].shortest = motions[motion].shortest;
        if (falls(motion))
            sets[i + 1].backdrop = colors > MANY_COLORS ? LIKE_BACKDROP : SAME_BACKDROP;
    }
    measure_distances(self);
    if (!ingle_share_palette(sets, desc->effect_count + 1, self->distances, room,
                             GRAFX2_RANGES - self->picture->ranges.count))
        return ingle_fail(desc->report, INGLE_TOO_LARGE,
                          "its own ranges leave %d entries, too few for these effects", room);
    for (int i = 0; i < desc->effect_count; i++)
        if (!sets[i + 1].count)
            ingle_warn(
                desc->report,
                "the %s shows nowhere: its place is too small, clear, or taken by a later one",
                motions[desc->effects[i].motion].name);
    for (int i = 0; i < 256; i++)
        if (self->distances[i][sets->merged_to[i]]) {
            ingle_warn(desc->report, "to make room, the still part is reduced to %d colours",
                       sets->count);
            break;
        }
    return INGLE_OK;
}

static bool is_shade(const shade_set *set, int entry) {
    return set->uses[entry] && set->merged_to[entry] == entry;
}

/// Lays out the new palette: the still entries, which keep their numbers if there is room, and then
/// the rings.
static void find_homes(animator *self) {
    int ring_entries = 0, needed = 0, next = 0;
    for (int i = 1; i <= self->desc->effect_count; i++)
        ring_entries += self->sets[i].count * self->sets[i].length;
    for (int i = 0; i < 256; i++) {
        if (!is_shade(self->sets, i) && !ingle_index_set_has(&self->cycled, (uint8_t)i)) continue;
        ingle_index_set_add(&self->kept, (uint8_t)i);
        needed = i + 1;
    }
    if (self->picture->color_count + ring_entries <= 256)
        needed = max_int(needed, self->picture->color_count);
    for (int i = 0; i < 256; i++) {
        if (i < needed && needed + ring_entries <= 256)
            ingle_index_set_add(&self->kept, (uint8_t)i);
        if (ingle_index_set_has(&self->kept, (uint8_t)i)) self->homes[0][i] = (uint8_t)next++;
    }
    for (int set = 1; set <= self->desc->effect_count; set++)
        for (int i = 0; i < 256; i++) {
            if (!is_shade(&self->sets[set], i)) continue;
            self->homes[set][i] = (uint8_t)next;
            next += self->sets[set].length;
        }
    self->picture->color_count = next;
}

static void renumber_pixels(animator *self) {
    uint8_t *pixels = self->picture->surface.pixels;
    for (int at = 0; at < pixel_count(self->picture->surface); at++) {
        int above = self->weather.owners[at];
        bool passes =
            above && self->distances[pixels[at]][self->sets[above].merged_to[pixels[at]]] <=
                         self->sets[above].backdrop;
        const claims *layer = passes ? &self->weather : &self->ground;
        const shade_set *set = &self->sets[layer->owners[at]];
        pixels[at] = (uint8_t)(self->homes[layer->owners[at]][set->merged_to[pixels[at]]] +
                               layer->steps[at] % set->length);
    }
}

static void fill_palettes(animator *self) {
    const ingle_palette noon = self->picture->palette;
    ingle_palette *palette;
    for (int number = 0; (palette = palette_at(self->picture, number)); number++) {
        const ingle_palette now = *palette;
        ingle_palette_clear(palette);
        for (int i = 0; i < 256; i++)
            if (ingle_index_set_has(&self->kept, (uint8_t)i))
                palette->colors[self->homes[0][i]] = now.colors[i];
        for (int set = 1; set <= self->desc->effect_count; set++) {
            const ingle_effect *effect = &self->desc->effects[set - 1];
            shading how = {.noon = &noon,
                           .now = &now,
                           .uses = self->uses,
                           .place_uses = self->sets[set].uses,
                           .wave = self->waves[set],
                           .strength =
                               or_default(effect->strength, motions[effect->motion].strength),
                           .length = self->sets[set].length};
            for (int i = 0; i < 256; i++)
                if (is_shade(&self->sets[set], i))
                    ingle_shade_ring(&how, i, palette->colors + self->homes[set][i]);
        }
    }
}

static ingle_status add_ranges(animator *self) {
    const ingle_animate_desc *desc = self->desc;
    for (int i = 0; i < self->picture->ranges.count; i++) {
        ingle_range *own = (ingle_range *)&self->picture->ranges.items[i];
        own->low = self->homes[0][own->low & 255];
        own->high = self->homes[0][own->high & 255];
        for (ingle_cell *cell = (ingle_cell *)own->cells;
             cell && cell < own->cells + own->cell_count; cell++)
            if (cell->index >= 0) cell->index = self->homes[0][cell->index];
    }
    ingle_rate rates[INGLE_MAX_EFFECTS] = {0};
    int lengths[INGLE_MAX_EFFECTS] = {0};
    bool firm[INGLE_MAX_EFFECTS] = {0};
    for (int i = 0; i < desc->effect_count; i++) {
        firm[i] = desc->effects[i].rate.num;
        rates[i] = firm[i] ? desc->effects[i].rate
                           : (ingle_rate){motions[desc->effects[i].motion].rate, 1};
        lengths[i] = self->sets[i + 1].length;
    }
    ingle_tune_rates(rates, lengths, firm, desc->effect_count);
    ingle_status status = INGLE_OK;
    for (int set = 1; set <= desc->effect_count; set++)
        for (int i = 0; !status && i < 256; i++) {
            int low = self->homes[set][i];
            ingle_range ring = {
                .low = low, .high = low + lengths[set - 1] - 1, .rate = rates[set - 1]};
            if (is_shade(&self->sets[set], i))
                status = ingle_picture_add_range(self->picture, &ring, desc->report);
        }
    return status;
}

static ingle_status add_effects(ingle_picture *picture, const ingle_animate_desc *desc) {
    enum { PLANES = 7 };
    int width = picture->surface.width, height = picture->surface.height;
    size_t count = (size_t)pixel_count(picture->surface);
    animator *self = calloc(1, sizeof *self);
    uint8_t *planes = calloc(PLANES, count);
    int *members = malloc(count * sizeof *members);
    ingle_status status = self && planes && members ? INGLE_OK : ingle_no_memory(desc->report);
    if (!status) {
        self->desc = desc;
        self->picture = picture;
        self->cycled = ingle_ranges_entries(picture->ranges);
        self->ground = (claims){planes, planes + count};
        self->weather = (claims){planes + 2 * count, planes + 3 * count};
        status = claim_pixels(self, &(pattern){.picture = picture,
                                               .place = {planes + 4 * count, width, height, 0},
                                               .steps = planes + 5 * count,
                                               .seen = {planes + 6 * count, width, height, 0},
                                               .members = members});
    }
    if (!status) status = share_palette(self);
    if (!status) {
        find_homes(self);
        renumber_pixels(self);
        fill_palettes(self);
        status = add_ranges(self);
    }
    free(members);
    free(planes);
    free(self);
    return status;
}

static ingle_status check_effect(const ingle_effect *effect, const ingle_animate_desc *desc) {
    int64_t quarters = ingle_rate_count(effect->rate, 4 * INGLE_SECOND);
    if ((unsigned)effect->motion >= (unsigned)COUNT_OF(motions))
        return ingle_fail(desc->report, INGLE_INVALID, "%d is no motion", (int)effect->motion);
    if (effect->rate.num &&
        (effect->rate.num < 0 || effect->rate.den < 0 || quarters < 1 || quarters > 4 * 120))
        return ingle_fail(desc->report, INGLE_INVALID,
                          "a rate runs from 0.25 to 120 steps a second");
    if ((unsigned)or_default(effect->strength, 1) > 100)
        return ingle_fail(desc->report, INGLE_INVALID, "a strength runs from 0 to 100");
    return ingle_check_place(effect->place, desc->picture->surface, desc->report);
}

static ingle_status check(const ingle_animate_desc *desc) {
    ingle_status status = ingle_check_animated(desc->picture, desc->report);
    if (status) return status;
    if (desc->effect_count < 0 || desc->effect_count > INGLE_MAX_EFFECTS || desc->palette_count < 0)
        return ingle_fail(desc->report, INGLE_INVALID, "a picture takes up to %d effects",
                          INGLE_MAX_EFFECTS);
    if (desc->palette_count && (desc->picture->colors || desc->picture->bands.count))
        return ingle_fail(
            desc->report, INGLE_UNSUPPORTED,
            "palettes for a day need a picture of one palette; save it indexed first");
    for (int i = 0; !status && i < desc->effect_count; i++)
        status = check_effect(&desc->effects[i], desc);
    return status ? status : ingle_check_place(desc->lit, desc->picture->surface, desc->report);
}

/// Copies the picture, as indices of one palette with at most `most` colours if it has none.
static ingle_status copy_indexed(const ingle_animate_desc *desc, int most, ingle_picture *copy) {
    const ingle_picture *picture = desc->picture;
    ingle_frame frame = ingle_picture_frame(picture);
    if (ingle_frame_form(&frame) == INGLE_ONE_PALETTE)
        return ingle_picture_copy(picture, copy, desc->report);
    ingle_status status =
        ingle_picture_alloc(frame.surface.width, frame.surface.height, copy, desc->report);
    if (status) return status;
    copy->aspect = picture->aspect;
    ingle_color *colors = malloc((size_t)pixel_count(frame.surface) * sizeof *colors);
    if (!colors) return ingle_no_memory(desc->report);
    ingle_frame_read(&frame, ingle_surface_rect(frame.surface), colors, 0);
    if (!ingle_index_exactly(colors, copy)) {
        status = ingle_reduce(&(ingle_reduce_desc){
            .pixels = colors, .picture = copy, .colors = most, .report = desc->report});
        if (!status)
            ingle_warn(desc->report,
                       "it has more colours than a palette holds, so it is reduced to %d",
                       copy->color_count);
    }
    free(colors);
    if (!status && picture->ranges.count)
        ingle_warn(desc->report, "its palettes by row become one, so its own ranges are dropped");
    return status;
}

ingle_status ingle_animate(const ingle_animate_desc *desc, ingle_picture *result) {
    *result = (ingle_picture){0};
    ingle_status status = check(desc);
    if (status) return status;
    bool has_day = desc->day || desc->palette_count;
    // Rain and snow need a ring for each colour that they pass, so under them the sky stays plain.
    int sky_room = !desc->day ? 0 : desc->effect_count ? SKY_ROOM / 2 : SKY_ROOM;
    for (int i = 0; i < desc->effect_count; i++)
        if (falls(desc->effects[i].motion)) sky_room = 0;
    status = copy_indexed(desc, has_day ? 256 - SKY_ROOM / 2 : 256, result);
    if (!status && has_day) status = ingle_add_day(result, desc, sky_room);
    if (!status && desc->effect_count) status = add_effects(result, desc);
    if (status) ingle_picture_free(result);
    return status;
}
