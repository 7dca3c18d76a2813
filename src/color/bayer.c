// Each colour gets a pattern: as many entries as the matrix has places, whose mean is near it,
// sorted from dark to light. A pixel shows the one that its place ranks. Unlike adding the matrix
// to the colour, this needs no evenly spaced palette.

#include "color/bayer.h"

#include <stdlib.h>

#include "color/cluster.h"
#include "color/mix.h"
#include "kernels/kernels.h"

enum {
    /// Colours that agree in this many bits of each channel share a pattern.
    CELL_BITS = 6,
    CELLS = 1 << 3 * CELL_BITS,
    /// How much more the error of a pattern's mean counts than the contrast among its entries.
    /// Without that second cost, a grey would be mixed from loud opposites.
    MEAN_WEIGHT = 16,
    /// A palette is a ramp if it spans this much luma, and no entry strays further than this from
    /// the line between its ends.
    RAMP_SPAN = 96,
    RAMP_WIDTH = 20,
};

struct bayer_dither {
    matcher *nearest;
    int side, count, blocks;
    bool is_ramp;  ///< The palette was given, and is shades of one hue.
    uint8_t ranks[8][8];
    uint8_t entries[256];    ///< The opaque ones, from dark to light.
    uint8_t points[256][4];  ///< Their colours, as `to_point` has them.
    int16_t codebook[256 * 4];
    uint8_t known[CELLS / 8];
    uint8_t patterns[];  ///< Made when first needed.
};

/// Luma, and two differences of colour at a smaller scale: a palette that lacks a hue should still
/// get the light right.
static void to_point(ingle_color color, uint8_t point[4]) {
    int light = luma(color);
    point[0] = (uint8_t)light;
    point[1] = (uint8_t)((color.r - light + 256) / 2);
    point[2] = (uint8_t)((color.b - light + 384) / 3);
    point[3] = 0;
}

/// The lowest bits of a place decide most, so that near ranks lie far apart.
static int rank_at(int x, int y, int side) {
    int rank = 0;
    for (int bit = 1; bit < side; bit *= 2) rank = 4 * rank + 2 * !!((x ^ y) & bit) + !!(y & bit);
    return rank;
}

/// Channel `i` of the point of this luma on the line from the darkest entry to the lightest, or
/// else of the nearer end.
static int ramp_at(const bayer_dither *self, int light, int i) {
    const uint8_t *low = self->points[0], *high = self->points[self->count - 1];
    int span = high[0] - low[0];
    return low[i] + (high[i] - low[i]) * clamp_int(light - low[0], 0, span) / span;
}

static int off_ramp(const bayer_dither *self, const uint8_t point[4]) {
    int distance = 0;
    for (int i = 0; i < 3; i++) distance += abs(point[i] - ramp_at(self, point[0], i));
    return distance;
}

static bool is_ramp(const bayer_dither *self) {
    if (self->points[self->count - 1][0] - self->points[0][0] < RAMP_SPAN) return false;
    for (int i = 0; i < self->count; i++)
        if (off_ramp(self, self->points[i]) > RAMP_WIDTH) return false;
    return true;
}

/// A ramp such as the Game Boy's ends far short of white, and would show a whole sky as one shade.
/// So a colour far from the ramp is moved onto it by luma alone, with the lumas above the ramp's
/// middle compressed so that white lands on its top. One a little off it is moved part of the way.
static void fit_to_ramp(const bayer_dither *self, uint8_t point[4]) {
    int top = self->points[self->count - 1][0], middle = (self->points[0][0] + top) / 2;
    int light = point[0], over = light - middle, room = top - middle, range = 255 - middle;
    if (over > 0) light = middle + over * room * range / (room * range + over * (range - room));
    int pull = clamp_int(off_ramp(self, point) - RAMP_WIDTH / 2, 0, RAMP_WIDTH);
    for (int i = 0; i < 3; i++)
        point[i] = (uint8_t)(point[i] + (ramp_at(self, light, i) - point[i]) * pull / RAMP_WIDTH);
}

bayer_dither *ingle_bayer_new(matcher *nearest, int side) {
    bayer_dither *self = malloc(sizeof *self + (size_t)(CELLS * side * side));
    if (!self) return NULL;
    memset(self, 0, sizeof *self);
    self->nearest = nearest;
    self->side = side;
    for (int i = 0; i < 64; i++) self->ranks[i / 8][i % 8] = (uint8_t)rank_at(i % 8, i / 8, side);
    const ingle_color *colors = nearest->palette.colors;
    for (int light = 0; light < 256; light++)
        for (int i = 0; i < nearest->count; i++) {
            if (colors[i].a < 255 || luma(colors[i]) != light) continue;
            to_point(colors[i], self->points[self->count]);
            self->entries[self->count++] = (uint8_t)i;
        }
    if (!self->count) return self;
    self->is_ramp = !nearest->chosen && is_ramp(self);
    self->blocks = ingle_codebook_fill(self->codebook, (uint8_t *)self->points, self->count, 4);
    return self;
}

/// Adds one entry at a time, each the one that most lowers the pattern's cost. That is the nearest
/// to the colour once a share of the error so far is added to it.
static void mix_pattern(const bayer_dither *self, ingle_color color, uint8_t *pattern) {
    uint8_t wanted[4], aim[4] = {0}, uses[256] = {0};
    int errors[3] = {0};
    to_point(color, wanted);
    if (self->is_ramp) fit_to_ramp(self, wanted);
    for (int done = 0; done < self->side * self->side; done++) {
        int share = 256 * MEAN_WEIGHT / (MEAN_WEIGHT + done + 1);
        for (int i = 0; i < 3; i++)
            aim[i] = (uint8_t)clamp_int(wanted[i] + errors[i] * share / 256, 0, 255);
        match found = ingle_kernels()->nearest.find(aim, 4, self->codebook, self->blocks);
        for (int i = 0; i < 3; i++) errors[i] += wanted[i] - self->points[found.index][i];
        uses[found.index]++;
    }
    for (int i = 0; i < self->count; i++)
        for (int use = 0; use < uses[i]; use++) *pattern++ = self->entries[i];
}

/// The level that stands for all those that share its top bits. Black and white are themselves.
static uint8_t cell_level(uint8_t level) {
    return (uint8_t)((level & 0xff << (8 - CELL_BITS)) | level >> CELL_BITS);
}

static const uint8_t *pattern_of(bayer_dither *self, ingle_color color) {
    enum { DROPPED = 8 - CELL_BITS };
    int cell =
        ((color.r >> DROPPED) << CELL_BITS | color.g >> DROPPED) << CELL_BITS | color.b >> DROPPED;
    uint8_t *pattern = &self->patterns[cell * self->side * self->side];
    if (self->known[cell / 8] >> cell % 8 & 1) return pattern;
    self->known[cell / 8] |= (uint8_t)(1 << cell % 8);
    mix_pattern(self,
                (ingle_color){cell_level(color.r), cell_level(color.g), cell_level(color.b), 255},
                pattern);
    return pattern;
}

void ingle_bayer_row(bayer_dither *self, const ingle_color *pixels, uint8_t *to, int count, int x,
                     int y) {
    const uint8_t *ranks = self->ranks[y % 8];
    for (int i = 0; i < count; i++) {
        int entry = pixels[i].a == 255 && self->count ? color_find(&self->nearest->own, pixels[i])
                                                      : match_color(self->nearest, pixels[i]);
        to[i] = entry >= 0 ? (uint8_t)entry : pattern_of(self, pixels[i])[ranks[(x + i) % 8]];
    }
}
