// What the parts of `ingle_animate` share. Its surfaces are packed, so a pixel is named by one
// number, y * width + x.
//
// A place is the pixels on which an effect acts. A shade is one of the picture's entries there, and
// its ring is the range of new entries that cycles lighter and darker versions of it. The crest is
// the brightest of those.

#ifndef INGLE_ANIMATE_H
#define INGLE_ANIMATE_H

#include <ingle/core/animate.h>

#include "color/mix.h"
#include "core/numbers.h"

static inline int pixel_count(ingle_surface surface) {
    return surface.width * surface.height;
}

/// The square of the distance between two colours, leaving out alpha.
static inline int apart(ingle_color a, ingle_color b) {
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

/// A number from 0 to 65535 that looks random.
static inline int dice(int x, int y, int salt) {
    uint64_t place = (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
    return (int)(scatter(place + scatter((uint64_t)salt + 1)) >> 48);
}

/// The size, in pixels, of the least mark that reads well on a picture.
static inline int grain_of(ingle_surface picture) {
    return max_int(1, min_int(picture.width, picture.height) / 200);
}

/// Refuses a picture that is missing, invalid or too large to animate.
ingle_status ingle_check_animated(const ingle_picture *picture, ingle_report *report);

/// Refuses a place that has pixels and is not the picture's size.
ingle_status ingle_check_place(ingle_surface place, ingle_surface picture, ingle_report *report);

// Flooding

/// Whether the flood may pass from a pixel to one of its eight neighbours.
typedef bool flood_rule(const void *user, int from, int to, bool diagonal);

/// Sets `seen` to 1 at `start` and at every unseen pixel joined to it, and lists them, in no set
/// order, in `members`, which has room for all pixels. Returns their number.
int ingle_flood(ingle_surface seen, int start, flood_rule *joins, const void *user, int *members);

/// A rule that passes wherever the bytes at `user` are not 0.
flood_rule ingle_flood_within;

// Patterns

/// A pixel's step says when a crest reaches it. Steps count to a number that every length of ring
/// divides, so that the length can be chosen later.
enum { STEPS = 240, NO_STEP = 255 };

/// A direction, as a vector 256 long.
typedef struct {
    int x, y;
} heading;

/// In 256ths of a pixel: how far the pixel lies along `to`, and across it.
static inline int along(heading to, int x, int y) {
    return x * to.x + y * to.y;
}

static inline int across(heading to, int x, int y) {
    return x * to.y - y * to.x;
}

typedef struct {
    const ingle_picture *picture;
    ingle_surface place;  ///< 1 or 0.
    heading to;
    int salt;            ///< Seeds the noise, so that no two effects share it.
    uint8_t *steps;      ///< For each pixel; they arrive as NO_STEP.
    bool glints;         ///< Set by a twinkle that added glints, which only brighten.
    ingle_surface seen;  ///< Scratch for floods, arriving as zeros.
    int *members;        ///< Scratch for floods.
} pattern;

/// Fills the pattern's steps. False if there is no memory.
typedef bool pattern_maker(pattern *job);

pattern_maker ingle_flow_pattern, ingle_ripple_pattern, ingle_flicker_pattern,
    ingle_twinkle_pattern, ingle_rain_pattern, ingle_snow_pattern;

/// A field of smooth noise; set `salt` and zero the rest. It remembers the random values at the
/// corners of the last square that it was asked about, since the next pixel is usually there too.
typedef struct {
    int salt;
    bool has_corners;
    int column, row, corners[4];
} noise_field;

/// An S-shaped curve from 0 to 256, for `part` from 0 to 256.
static inline int eased(int part) {
    return part * part * (3 * 256 - 2 * part) >> 16;
}

/// Noise from 0 to 255, with features about 256 apart.
static inline int noise_at(noise_field *field, int x, int y) {
    int right = (uint8_t)x, down = (uint8_t)y, column = (x - right) / 256, row = (y - down) / 256;
    int *corners = field->corners;
    if (!field->has_corners || column != field->column || row != field->row) {
        *field = (noise_field){field->salt, true, column, row, {0}};
        for (int i = 0; i < 4; i++)
            corners[i] = dice(column + i % 2, row + i / 2, field->salt) >> 8;
    }
    int top = 256 * corners[0] + (corners[1] - corners[0]) * eased(right);
    int bottom = 256 * corners[2] + (corners[3] - corners[2]) * eased(right);
    return (256 * top + (bottom - top) * eased(down)) >> 16;
}

/// The step of a pixel that a crest reaches after `distance` 256ths of a step.
static inline uint8_t step_at(int64_t distance) {
    return (uint8_t)wrap(floor_div(distance, 256), STEPS);
}

// Shading

/// How the colours of a ring rise and fall.
typedef enum {
    WAVE_FLOW,
    WAVE_RIPPLE,
    WAVE_FLICKER,
    WAVE_TWINKLE,
    WAVE_GLINT,
    WAVE_RAIN,
    WAVE_SNOW
} wave_kind;

typedef struct {
    const ingle_palette *noon, *now;  ///< The picture's own, and that of the hour being shaded.
    const int64_t *uses;              ///< The picture's pixels of each entry.
    const int64_t *place_uses;        ///< Those in the place.
    wave_kind wave;
    int strength, length;
} shading;

/// Fills `ring` with `length` shades of `entry`, whose crest is the first.
void ingle_shade_ring(const shading *how, int entry, ingle_color *ring);

// Sharing the palette

/// Entries that some pixels use, of which like ones may be merged to save room.
typedef struct {
    int64_t uses[256];       ///< The pixels of each entry.
    uint8_t merged_to[256];  ///< The entry that stands for each.
    int count;               ///< Of those that stand for themselves, and are used.
    int length;              ///< The new entries that each takes: its ring's length, or 1.
    int shortest;            ///< The least length at which its motion still looks right.
    /// For rain and snow: a pixel whose colour is further than this from its shade is left out of
    /// the effect. 0 for the other sets.
    int backdrop;
} shade_set;

/// The most that two entries differ by at any hour, as `apart` measures.
typedef int entry_distances[256][256];

/// Shortens rings and merges shades until `sets` need at most `room` entries, and if that does
/// little harm, at most `ranges` rings. The first set is of the still pixels, which are merged only
/// if they must be. False if nothing would be enough.
bool ingle_share_palette(shade_set *sets, int count, entry_distances distances, int room,
                         int ranges);

/// Moves the rates of `count` rings a little, to ones that files store exactly and that repeat
/// together soon. A `firm` rate, which the caller chose, is moved far less than a default one.
void ingle_tune_rates(ingle_rate *rates, const int *lengths, const bool *firm, int count);

// Days

/// Gives an indexed `picture` the timeline that `desc` asks for, adding entries for what is lit
/// and up to `sky_room` for its sky.
ingle_status ingle_add_day(ingle_picture *picture, const ingle_animate_desc *desc, int sky_room);

/// What an entry is, to the light of the day.
typedef struct {
    uint8_t origin;  ///< The picture's own entry that it is a copy of.
    bool lit, sky, star;
    uint8_t depth;  ///< In the sky: from 0 overhead to 255 at the horizon.
} day_role;

/// What the derived light needs to know of a picture as a whole.
typedef struct {
    int sky_luma;            ///< Of the commonest colour in the sky.
    int darkest, brightest;  ///< Of the land.
} day_scene;

/// The time of derived key `index`, or -1 past the last.
ingle_time ingle_daylight_time(int index);

/// `color` in the light of that key.
ingle_color ingle_daylight(int index, ingle_color color, day_role role, const day_scene *scene);

#endif
