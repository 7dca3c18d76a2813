// Picking a fire's colours out of any palette.
//
// The ramp is the cheapest path through the palette that grows lighter at every step, with a stop
// for each band of an ideal flame. A path may skip a band for which the palette has nothing.

#include <limits.h>
#include <stdlib.h>

#include "fire/fire.h"

enum {
    LEAST_STEP = 8,  ///< In luma, from one band to the next.
    NO_PATH = INT_MAX / 2,
};

static const ingle_color ideal_flame[MOST_BANDS] = {{120, 28, 48, 255},
                                                    {224, 44, 36, 255},
                                                    {255, 144, 24, 255},
                                                    {255, 228, 60, 255},
                                                    {255, 250, 228, 255}};

static int luma(ingle_color color) {
    return (77 * color.r + 150 * color.g + 29 * color.b) >> 8;
}

static int chroma_distance(ingle_color a, ingle_color b) {
    int lighter = luma(a) - luma(b), red = a.r - b.r - lighter, blue = a.b - b.b - lighter;
    return red * red + blue * blue / 2;
}

/// The cost of `color` as `band`, after `cooler` if there is one. Without `warm` any hue will do,
/// so long as the ramp keeps to it.
static int cost_of(ingle_color color, int band, const ingle_color *cooler, bool warm) {
    int lighter = luma(color) - luma(ideal_flame[band]);
    if (warm) return lighter * lighter + chroma_distance(color, ideal_flame[band]);
    return lighter * lighter + (cooler ? chroma_distance(color, *cooler) : 0);
}

typedef struct {
    int cost, count;
    uint8_t entries[MOST_BANDS];
} path;

static path cheapest_path(const ingle_color *colors, int count, int darkest, bool warm) {
    int skip = warm ? 5000 : 60000;
    path ending_at[256];
    for (int i = 0; i < count; i++) ending_at[i] = (path){.cost = i == darkest ? 0 : NO_PATH};
    for (int band = 0; band < MOST_BANDS; band++) {
        path longer[256];
        for (int to = 0; to < count; to++) {
            longer[to] = ending_at[to];
            longer[to].cost += skip;
            for (int from = 0; from < count; from++) {
                path way = ending_at[from];
                int step = luma(colors[to]) - luma(colors[from]);
                if (way.cost >= NO_PATH || step < LEAST_STEP) continue;
                way.cost += cost_of(colors[to], band, way.count ? &colors[from] : NULL, warm);
                way.entries[way.count++] = (uint8_t)to;
                if (way.cost < longer[to].cost) longer[to] = way;
            }
        }
        for (int i = 0; i < count; i++) ending_at[i] = longer[i];
    }
    path best = ending_at[darkest];
    for (int i = 0; i < count; i++)
        if (ending_at[i].cost < best.cost) best = ending_at[i];
    return best;
}

ingle_status ingle_fire_pick_ramp(ingle_fire *fire, const ingle_fire_desc *desc) {
    if (desc->palette)
        return ingle_fail(desc->report, INGLE_INVALID,
                          "a fire takes a palette, or one to pick a ramp from, not both");
    if (desc->ramp_from_count < 0 || desc->ramp_from_count > 256)
        return ingle_fail(desc->report, INGLE_INVALID, "a palette has 1 to 256 colours");
    ingle_color colors[256];
    int count = 0, darkest = 0;
    for (int i = 0; i < or_default(desc->ramp_from_count, 256); i++) {
        if (!desc->ramp_from->colors[i].a) continue;
        colors[count] = desc->ramp_from->colors[i];
        colors[count].a = 255;
        if (luma(colors[count]) < luma(colors[darkest])) darkest = count;
        count++;
    }
    path ramp = count ? cheapest_path(colors, count, darkest, true) : (path){0};
    if (count && ramp.count < 3) ramp = cheapest_path(colors, count, darkest, false);
    if (!ramp.count)
        return ingle_fail(desc->report, INGLE_INVALID,
                          "a fire's ramp needs a palette with a darker and a lighter colour");
    fire->bands = ramp.count;
    fire->palette.colors[0] = colors[darkest];
    if (desc->transparent) fire->palette.colors[0].a = 0;
    for (int i = 0; i < ramp.count; i++) fire->palette.colors[i + 1] = colors[ramp.entries[i]];
    ingle_palette_stretch(&fire->palette, ramp.count + 1);
    return INGLE_OK;
}
