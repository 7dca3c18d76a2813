// Giving a picture a day. Pixels that the light treats differently, such as a lamp, or the sky at
// each height, get copies of their entries, which at noon look the same as ever.

#include <stdlib.h>
#include <string.h>

#include "animate.h"

enum {
    MOST_BANDS = 12,
    /// A pixel's part in the day: the land, a lamp, a band of the sky, or a star in one.
    LAND = 0,
    LAMP = 1,
    FIRST_BAND = 2,
    FIRST_STAR = FIRST_BAND + MOST_BANDS,
    PARTS = FIRST_STAR + MOST_BANDS,
    STAR_RARITY = 110,
    SOFT_EDGE = 20 * 20,
    DARKER = 14,  ///< By more than this, a colour stands against the sky.
};

#define HOUR (3600 * INGLE_SECOND)

typedef struct {
    ingle_picture *picture;
    const ingle_animate_desc *desc;
    ingle_surface sky;  ///< 1 in the sky.
    int horizon;        ///< The first row below all of it.
    uint8_t sky_entry;  ///< Its commonest.
    /// For each entry, the pixel that begins the first row in which it is too low to be sky.
    int sky_ends[256];
    int bands;
    uint8_t *parts;  ///< For each pixel.
    int uses[256][PARTS];
    uint8_t entries[256][PARTS];
    day_role roles[256];
} day_maker;

/// Blue, or the white or grey of a cloud.
static bool looks_like_sky(ingle_color color) {
    return color.a == 255 && luma(color) >= 90 && color.b + 12 >= color.r &&
           color.b + 24 >= color.g;
}

static bool is_blue(ingle_color color) {
    return color.b - color.r >= 64;
}

static bool joins_sky(const void *user, int from, int to, bool diagonal) {
    (void)from;
    const day_maker *self = user;
    return !diagonal && to < self->sky_ends[self->picture->surface.pixels[to]];
}

/// The commonest entry among `count` pixels from `first`, or those of them marked in `among`.
static uint8_t commonest(const day_maker *self, int first, int count, const uint8_t *among) {
    int counts[256] = {0}, best = 0;
    for (int at = first; at < first + count; at++)
        counts[self->picture->surface.pixels[at]] += !among || among[at];
    for (int i = 0; i < 256; i++) best = counts[i] > counts[best] ? i : best;
    return (uint8_t)best;
}

/// A sky grows paler towards the horizon, and what stands against it is darker. So a blue that is
/// the commonest colour of some row may be sky all the way down. Any other colour may be sky only
/// down to the row where those blues become clearly paler than it.
static void find_sky_ends(day_maker *self) {
    const ingle_color *colors = self->picture->palette.colors;
    ingle_index_set blues = {0};
    for (int y = 0, palest = 0; y < self->sky.height; y++) {
        uint8_t entry = commonest(self, y * self->sky.width, self->sky.width, NULL);
        ingle_color color = colors[entry];
        if (!y && !looks_like_sky(color)) return;
        if (!y || (looks_like_sky(color) && is_blue(color) && luma(color) >= palest - DARKER)) {
            ingle_index_set_add(&blues, entry);
            palest = max_int(palest, luma(color));
        }
        for (int i = 0; i < 256; i++)
            if (ingle_index_set_has(&blues, (uint8_t)i) ||
                (looks_like_sky(colors[i]) && luma(colors[i]) >= palest - DARKER))
                self->sky_ends[i] = (y + 1) * self->sky.width;
    }
}

static bool is_cloud(const day_maker *self, int at) {
    uint8_t entry = self->picture->surface.pixels[at];
    return self->sky.pixels[at] && entry != self->sky_entry &&
           !is_blue(self->picture->palette.colors[entry]);
}

static bool joins_cloud(const void *user, int from, int to, bool diagonal) {
    (void)from, (void)diagonal;
    return is_cloud(user, to);
}

/// Takes out of the sky each white patch that rests on the land, which is snow or a wall.
static void drop_snow(day_maker *self, ingle_surface seen, int *members) {
    int width = self->sky.width;
    for (int start = 0; start < pixel_count(seen); start++) {
        if (seen.pixels[start] || !is_cloud(self, start)) continue;
        int count = ingle_flood(seen, start, joins_cloud, self, members), on_land = 0, on_sky = 0;
        for (const int *at = members; at < members + count; at++) {
            int below = *at + width;
            if (below < pixel_count(seen) && is_cloud(self, below)) continue;
            ++*(below < pixel_count(seen) && self->sky.pixels[below] ? &on_sky : &on_land);
        }
        for (int i = 0; on_land > 3 * on_sky && i < count; i++) self->sky.pixels[members[i]] = 0;
    }
}

/// Whether the sky ends at an outline. In a photograph it may end nowhere in particular, and
/// lighting it apart from the land would leave a seam.
static bool has_outline(const day_maker *self) {
    const ingle_color *colors = self->picture->palette.colors;
    const uint8_t *entries = self->picture->surface.pixels;
    int soft = 0, sharp = 0;
    for (int at = 0, below = self->sky.width; below < pixel_count(self->sky); at++, below++)
        if (self->sky.pixels[at] != self->sky.pixels[below])
            ++*(apart(colors[entries[at]], colors[entries[below]]) < SOFT_EDGE ? &soft : &sharp);
    return 4 * soft <= sharp;
}

/// Floods the sky from the top row, if that is mostly of a sky's colour.
static void find_sky(day_maker *self, ingle_surface seen, int *members) {
    find_sky_ends(self);
    for (int x = 0; x < self->sky.width; x++) {
        if (self->sky.pixels[x] || !joins_sky(self, x, x, false)) continue;
        int count = ingle_flood(self->sky, x, joins_sky, self, members), last = 0;
        for (int i = 0; i < count; i++) last = max_int(last, members[i]);
        self->horizon = max_int(self->horizon, last / self->sky.width + 1);
    }
    self->sky_entry = commonest(self, 0, pixel_count(self->sky), self->sky.pixels);
    drop_snow(self, seen, members);
    if (!has_outline(self)) memset(self->sky.pixels, 0, (size_t)pixel_count(self->sky));
}

/// Gives each pixel of row `y` its part, and counts it in `uses`.
static void assign_row_parts(day_maker *self, int y) {
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    // Bands meet in a narrow dither, as a pixel artist's do.
    int bands[4], depth = (32 * y + 16) * self->bands / max_int(self->horizon, 1);
    for (int x = 0; x < 4; x++)
        bands[x] = clamp_int((depth + bayer[y % 4][x] - 8) / 32, 0, self->bands - 1);
    const ingle_color *colors = self->picture->palette.colors;
    int width = self->sky.width, grain = grain_of(self->sky), rarity = STAR_RARITY * grain * grain;
    int cloud_luma = luma(colors[self->sky_entry]) + DARKER;
    bool starry = self->bands > 2 && 4 * y < 3 * self->horizon;
    const uint8_t *lit = self->desc->lit.pixels ? ingle_surface_row(self->desc->lit, y) : NULL;
    const uint8_t *entries = ingle_surface_row(self->picture->surface, y);
    const uint8_t *sky = ingle_surface_row(self->sky, y);
    uint8_t *parts = self->parts + (ptrdiff_t)y * width;
    for (int x = 0; x < width; x++) {
        int part = lit && lit[x] ? LAMP : LAND;
        if (part == LAND && sky[x]) {
            bool star =
                starry && dice(x, y, 0) % rarity == 0 && luma(colors[entries[x]]) <= cloud_luma;
            part = bands[x % 4] + (star ? FIRST_STAR : FIRST_BAND);
        }
        self->uses[entries[x]][part]++;
        parts[x] = (uint8_t)part;
    }
}

/// Gives every pixel its part, and returns how many more entries would tell all parts apart.
static int assign_parts(day_maker *self) {
    int added = 0;
    memset(self->uses, 0, sizeof self->uses);
    for (int y = 0; y < self->sky.height; y++) assign_row_parts(self, y);
    for (int entry = 0; entry < 256; entry++)
        for (int part = 0, first = 1; part < PARTS; part++)
            if (self->uses[entry][part]) added += !first, first = 0;
    return added;
}

static day_role role_of(const day_maker *self, int entry, int part) {
    day_role role = {(uint8_t)entry, part == LAMP, part >= FIRST_BAND, part >= FIRST_STAR, 0};
    if (role.sky)
        role.depth =
            (uint8_t)((2 * ((part - FIRST_BAND) % MOST_BANDS) + 1) * 255 / (2 * self->bands));
    return role;
}

/// Takes an entry that nothing uses: one past the palette's end if it can. -1 if there is none.
static int take_entry(ingle_picture *picture, ingle_index_set *taken) {
    int entry = picture->color_count < 256 ? picture->color_count : 0;
    while (entry < 256 && ingle_index_set_has(taken, (uint8_t)entry)) entry++;
    if (entry == 256) return -1;
    ingle_index_set_add(taken, (uint8_t)entry);
    picture->color_count = max_int(picture->color_count, entry + 1);
    return entry;
}

/// Each entry stays with the part that uses it most. Other parts get copies while there is room.
static void copy_entries(day_maker *self, ingle_index_set taken) {
    ingle_picture *picture = self->picture;
    ingle_index_set cycled = ingle_ranges_entries(picture->ranges);
    int mains[256] = {0};
    for (int entry = 0; entry < 256; entry++) {
        for (int part = 0; part < PARTS; part++)
            if (self->uses[entry][part] > self->uses[entry][mains[entry]]) mains[entry] = part;
        self->roles[entry] = role_of(self, entry, mains[entry]);
    }
    bool lamps_shared = false;
    for (int part = 0; part < PARTS; part++)
        for (int entry = 0; entry < 256; entry++) {
            bool wanted = self->uses[entry][part] && part != mains[entry];
            int copy = wanted && !ingle_index_set_has(&cycled, (uint8_t)entry)
                           ? take_entry(picture, &taken)
                           : -1;
            lamps_shared |= wanted && copy < 0 && (part == LAMP || mains[entry] == LAMP);
            self->entries[entry][part] = (uint8_t)(copy < 0 ? entry : copy);
            if (copy < 0) continue;
            picture->palette.colors[copy] = picture->palette.colors[entry];
            self->roles[copy] = role_of(self, entry, part);
        }
    if (lamps_shared)
        ingle_warn(self->desc->report,
                   "some colours are both lit and unlit, and cannot be given two "
                   "entries; each follows most of its pixels");
}

static void split_entries(day_maker *self, int sky_room) {
    ingle_surface surface = self->picture->surface;
    ingle_index_set taken = ingle_surface_indices(surface),
                    cycled = ingle_ranges_entries(self->picture->ranges);
    int spare = 0;
    for (int i = 0; i < 256; i++) {
        if (ingle_index_set_has(&cycled, (uint8_t)i)) ingle_index_set_add(&taken, (uint8_t)i);
        spare += !ingle_index_set_has(&taken, (uint8_t)i);
    }
    self->bands = sky_room && self->horizon ? clamp_int(self->horizon / 4, 1, MOST_BANDS) : 1;
    while (assign_parts(self) > min_int(spare, sky_room) && self->bands > 1)
        self->bands = self->bands * 3 / 4;
    copy_entries(self, taken);
    const uint8_t *parts = self->parts;
    for (int at = 0; at < pixel_count(surface); at++)
        surface.pixels[at] = self->entries[surface.pixels[at]][parts[at]];
}

static day_scene survey(const day_maker *self) {
    const ingle_color *colors = self->picture->palette.colors;
    day_scene scene = {luma(colors[self->sky_entry]), 255, 0};
    for (int i = 0; i < 256; i++) {
        if (!self->uses[i][LAND] || !colors[i].a) continue;
        scene.darkest = min_int(scene.darkest, luma(colors[i]));
        scene.brightest = max_int(scene.brightest, luma(colors[i]));
    }
    return scene;
}

/// Whether a palette that was given lies within `reach` of `time`.
static bool is_given(const ingle_animate_desc *desc, ingle_time time, ingle_time reach) {
    for (int i = 0; i < desc->palette_count; i++)
        if (wrap(desc->palettes[i].time % INGLE_DAY - time + reach, INGLE_DAY) <= 2 * reach)
            return true;
    return false;
}

static ingle_status add_given_key(const day_maker *self, const ingle_day_palette *given) {
    ingle_palette_key key = {wrap(given->time, INGLE_DAY), self->picture->palette};
    int count = or_default(given->count, 256), missed = 0;
    for (int i = 0; i < self->picture->color_count; i++) {
        day_role role = self->roles[i];
        ingle_color *color = &key.palette.colors[i];
        for (int part = 0; part < PARTS && role.origin >= count; part++)
            missed |= self->uses[role.origin][part];
        if (role.lit || role.origin >= count) continue;
        // Most palette files hold no alpha, so the picture's own stays.
        ingle_color wanted = given->palette->colors[role.origin];
        *color = (ingle_color){wanted.r, wanted.g, wanted.b, (uint8_t)min_int(wanted.a, color->a)};
    }
    if (missed)
        ingle_warn(
            self->desc->report,
            "the palette for %02d:%02d has %d colours, so the entries past them keep their own",
            (int)(key.time / HOUR), (int)(key.time % HOUR * 60 / HOUR), count);
    return ingle_picture_add_key(self->picture, &key, self->desc->report);
}

static ingle_status add_keys(const day_maker *self) {
    const ingle_animate_desc *desc = self->desc;
    ingle_picture *picture = self->picture;
    if (picture->timeline.count)
        ingle_warn(desc->report, "the new day replaces its own palettes over time");
    picture->timeline = (ingle_timeline){.keys = picture->timeline.keys};
    ingle_palette_key key = {INGLE_DAY / 2, picture->palette};
    ingle_status status = is_given(desc, key.time, desc->day ? 3 * HOUR / 2 : 4 * HOUR)
                              ? INGLE_OK
                              : ingle_picture_add_key(picture, &key, desc->report);
    day_scene scene = survey(self);
    for (int index = 0; !status && desc->day && (key.time = ingle_daylight_time(index)) >= 0;
         index++) {
        if (is_given(desc, key.time, 3 * HOUR / 2)) continue;
        for (int i = 0; i < picture->color_count; i++)
            key.palette.colors[i] =
                ingle_daylight(index, picture->palette.colors[i], self->roles[i], &scene);
        status = ingle_picture_add_key(picture, &key, desc->report);
    }
    for (int i = 0; !status && i < desc->palette_count; i++)
        status = add_given_key(self, &desc->palettes[i]);
    return status;
}

ingle_status ingle_add_day(ingle_picture *picture, const ingle_animate_desc *desc, int sky_room) {
    int width = picture->surface.width, height = picture->surface.height;
    size_t count = (size_t)pixel_count(picture->surface);
    day_maker *self = calloc(1, sizeof *self);
    uint8_t *planes = calloc(2, count);
    int *members = malloc(count * sizeof *members);
    ingle_status status = self && planes && members ? INGLE_OK : ingle_no_memory(desc->report);
    if (!status) {
        self->picture = picture;
        self->desc = desc;
        self->sky = (ingle_surface){planes, width, height, 0};
        self->parts = planes + count;
        // Until the parts are known, their plane is scratch for floods.
        if (desc->day) find_sky(self, (ingle_surface){self->parts, width, height, 0}, members);
        split_entries(self, sky_room);
        status = add_keys(self);
    }
    free(members);
    free(planes);
    free(self);
    return status;
}
