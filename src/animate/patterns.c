// When a crest reaches each pixel, for every motion but a flow.

#include "animate.h"

/// Waves come on in the direction asked for. Each row is broken into level dashes, as a painter
/// draws water, which glint from their middles outwards.
bool ingle_ripple_pattern(pattern *job) {
    int grain = grain_of(job->place), width = job->place.width;
    noise_field swells = {.salt = job->salt}, dashes = {.salt = job->salt + 1};
    for (int y = 0, at = 0; y < job->place.height; y++) {
        int row = y / grain, offset = dice(0, row, job->salt);
        for (int x = 0; x < width; x++, at++) {
            if (!job->place.pixels[at]) continue;
            int swell = noise_at(&swells, x * 7 / grain, y * 40 / grain);
            int dash = noise_at(&dashes, x * 26 / grain + offset, row * 256);
            int ahead = (x * job->to.x * 3 / 4 + y * job->to.y * 2) / grain;
            job->steps[at] = step_at(ahead + swell * 10 + dash * 8);
        }
    }
    return true;
}

/// Each patch flickers at its own phase, and within a large one the phase varies in tongues.
bool ingle_flicker_pattern(pattern *job) {
    int grain = grain_of(job->place), width = job->place.width;
    noise_field tongues = {.salt = job->salt};
    for (int start = 0; start < pixel_count(job->place); start++) {
        if (!job->place.pixels[start] || job->seen.pixels[start]) continue;
        int count =
            ingle_flood(job->seen, start, ingle_flood_within, job->place.pixels, job->members);
        int phase = dice(start, 0, job->salt);
        for (const int *at = job->members; at < job->members + count; at++) {
            int x = *at % width, y = *at / width, ahead = along(job->to, x, y);
            int tongue =
                noise_at(&tongues, across(job->to, x, y) / (5 * grain), ahead / (9 * grain));
            int uneven = count > 24 * grain * grain ? tongue * 4 + ahead / (8 * grain) : 0;
            job->steps[*at] = step_at(phase + uneven);
        }
    }
    return true;
}

static bool same_paint(const void *user, int from, int to, bool diagonal) {
    (void)diagonal;
    const pattern *job = user;
    const uint8_t *indices = job->picture->surface.pixels;
    return job->place.pixels[to] && indices[to] == indices[from];
}

/// Whether the pixels are brighter than nearly all those round them.
static bool stands_out(const pattern *job, const int *members, int count) {
    ingle_surface surface = job->picture->surface;
    const ingle_color *colors = job->picture->palette.colors;
    int own = luma(colors[surface.pixels[*members]]), darker = 0, brighter = 0;
    for (const int *at = members; at < members + count; at++) {
        int x = *at % surface.width, y = *at / surface.width;
        const int around[] = {x ? *at - 1 : *at, x + 1 < surface.width ? *at + 1 : *at,
                              y ? *at - surface.width : *at,
                              y + 1 < surface.height ? *at + surface.width : *at};
        for (int i = 0; i < 4; i++) {
            int other = luma(colors[surface.pixels[around[i]]]);
            darker += other < own - 12;
            brighter += other > own;
        }
    }
    return darker > 3 * brighter;
}

/// Gives each small patch of the place one step, and says how many pixels that was. With
/// `by_color`, patches are of one colour, and must stand out.
static int mark_details(pattern *job, bool by_color) {
    int grain = grain_of(job->place), marked = 0;
    for (int at = 0; at < pixel_count(job->place); at++)
        job->seen.pixels[at] = job->steps[at] != NO_STEP;
    for (int start = 0; start < pixel_count(job->place); start++) {
        if (!job->place.pixels[start] || job->seen.pixels[start]) continue;
        int count = by_color ? ingle_flood(job->seen, start, same_paint, job, job->members)
                             : ingle_flood(job->seen, start, ingle_flood_within, job->place.pixels,
                                           job->members);
        if (count > (by_color ? 16 : 48) * grain * grain ||
            (by_color && !stands_out(job, job->members, count)))
            continue;
        for (int i = 0; i < count; i++)
            job->steps[job->members[i]] = step_at(dice(start, 0, job->salt));
        marked += count;
    }
    return marked;
}

bool ingle_twinkle_pattern(pattern *job) {
    int grain = grain_of(job->place), width = job->place.width, area = 0;
    for (int at = 0; at < pixel_count(job->place); at++) area += job->place.pixels[at];
    int marked = mark_details(job, false);
    marked += mark_details(job, true);
    // With few details or none, a place is sprinkled with glints; a small one, thickly.
    job->glints = marked * 200 < area;
    int rarity = clamp_int(area / (grain * grain * 12), 2, 70);
    for (int y = 0, at = 0; job->glints && y < job->place.height; y++)
        for (int x = 0; x < width; x++, at++)
            if (job->place.pixels[at] && dice(x / grain, y / grain, job->salt) % rarity == 0)
                job->steps[at] = step_at(dice(x / grain, y / grain, job->salt + 1));
    return true;
}

/// A layer of rain or snow. Drops fall down parallel tracks, one for each turn of the ring.
typedef struct {
    int spacing;  ///< Between the tracks of one layer.
    int stride;   ///< Pixels that it falls in a step.
    int length;   ///< Of those, the ones that are drawn.
    int breadth;
    int sway;  ///< How far it wanders from its track.
    int run;   ///< The steps after which a track moves aside; 0 for never.
} fall;

/// The step at which a drop passes over a cell, or NO_STEP.
static uint8_t drop_at(heading to, fall layer, int salt, int x, int y) {
    int ahead = (int)floor_div(along(to, x, y) + 128, 256);
    int aside = (int)floor_div(across(to, x, y) + 128, 256);
    int nearest = (int)floor_div(aside, layer.spacing);
    for (int track = nearest + 1; track >= nearest - 1; track--) {
        // Most cells lie beyond a track's reach, and need none of its noise.
        int side = aside - track * layer.spacing;
        if (side < -layer.sway || side >= layer.spacing + layer.breadth + layer.sway) continue;
        int fallen = ahead + dice(track, 0, salt), step = (int)floor_div(fallen, layer.stride);
        if (fallen - step * layer.stride >= layer.length) continue;
        int stretch = layer.run ? (int)floor_div(step, layer.run) : 0;
        side -= dice(track, stretch, salt + 1) % layer.spacing;
        if (side < -layer.sway || side >= layer.breadth + layer.sway) continue;
        int wander =
            noise_at(&(noise_field){.salt = salt}, track * 256, step * layer.stride * 20) - 128;
        side -= (int)floor_div(wander * layer.sway, 128);
        if (side >= 0 && side < layer.breadth)
            return (uint8_t)wrap(step + dice(track, stretch, salt + 2), STEPS);
    }
    return NO_STEP;
}

static void lay_tracks(pattern *job, fall layer, int salt) {
    int grain = grain_of(job->place), width = job->place.width, height = job->place.height;
    for (int top = 0, row = 0; top < height; top += grain, row++)
        for (int left = 0, column = 0; left < width; left += grain, column++) {
            uint8_t step = drop_at(job->to, layer, salt, column, row);
            for (int y = top; step != NO_STEP && y < min_int(top + grain, height); y++)
                for (int x = left; x < min_int(left + grain, width); x++)
                    if (job->place.pixels[y * width + x]) job->steps[y * width + x] = step;
        }
}

bool ingle_rain_pattern(pattern *job) {
    lay_tracks(job, (fall){.spacing = 4, .stride = 3, .length = 3, .breadth = 1, .run = 13},
               job->salt);
    lay_tracks(job, (fall){.spacing = 5, .stride = 5, .length = 5, .breadth = 1, .run = 11},
               job->salt + 3);
    return true;
}

/// Near flakes are larger, and fall faster.
bool ingle_snow_pattern(pattern *job) {
    lay_tracks(job, (fall){.spacing = 11, .stride = 1, .length = 1, .breadth = 1, .sway = 4},
               job->salt);
    lay_tracks(job, (fall){.spacing = 9, .stride = 2, .length = 1, .breadth = 1, .sway = 5},
               job->salt + 3);
    lay_tracks(job, (fall){.spacing = 29, .stride = 2, .length = 2, .breadth = 2, .sway = 6},
               job->salt + 6);
    return true;
}
