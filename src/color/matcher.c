#include "color/matcher.h"

#include <stdlib.h>

#include "color/cluster.h"
#include "color/mix.h"
#include "kernels/kernels.h"

static void gather(entry_group *group, const matcher *self, uint8_t least_alpha) {
    ingle_color centers[256];
    int count = 0;
    for (int i = 0; i < self->count; i++) {
        if (self->palette.colors[i].a < least_alpha) continue;
        group->entries[count] = (uint8_t)i;
        centers[count++] = premultiplied(self->palette.colors[i]);
    }
    group->blocks = count ? ingle_codebook_fill(group->codebook, (uint8_t *)centers, count, 4) : 0;
}

void ingle_matcher_init(matcher *self, const ingle_palette *palette, int count, bool chosen) {
    self->palette = *palette;
    self->count = count;
    self->chosen = chosen;
    gather(&self->opaque, self, 255);
    gather(&self->visible, self, 1);
    self->own = (color_map){0};
    for (int i = 0; i < count; i++) color_add(&self->own, palette->colors[i], i);
    // Every slot starts out with the answer for the colour whose key is 0.
    memset(self->cached_keys, 0, sizeof self->cached_keys);
    memset(self->cached_entries, ingle_matcher_search(self, (ingle_color){0}),
           sizeof self->cached_entries);
}

uint8_t ingle_matcher_search(const matcher *self, ingle_color color) {
    const entry_group *group = color.a == 255 ? &self->opaque : &self->visible;
    if (!group->blocks || !color.a || (color.a < 255 && !self->chosen))
        return ingle_palette_nearest(&self->palette, self->count, color);
    // Faint colours that differ may be the same once premultiplied.
    int own = color.a < 255 ? color_find(&self->own, color) : -1;
    if (own >= 0) return (uint8_t)own;
    color = premultiplied(color);
    match found =
        ingle_kernels()->nearest.find((uint8_t *)&color, 4, group->codebook, group->blocks);
    return group->entries[found.index];
}

void ingle_match_row(matcher *self, const ingle_color *pixels, uint8_t *to, int count,
                     carried_error *here, carried_error *below) {
    if (!here) {
        for (int x = 0; x < count; x++) to[x] = match_color(self, pixels[x]);
        return;
    }
    for (int x = 0; x < count; x++) {
        ingle_color wanted =
            clamped_color(pixels[x].r + here[x][0] / 16, pixels[x].g + here[x][1] / 16,
                          pixels[x].b + here[x][2] / 16, pixels[x].a);
        to[x] = match_color(self, wanted);
        if (!wanted.a) continue;
        ingle_color got = self->palette.colors[to[x]];
        const int errors[] = {wanted.r - got.r, wanted.g - got.g, wanted.b - got.b};
        // Floyd and Steinberg's shares.
        for (int i = 0; i < 3; i++) {
            here[x + 1][i] += 7 * errors[i];
            below[x - 1][i] += 3 * errors[i];
            below[x][i] += 5 * errors[i];
            below[x + 1][i] += errors[i];
        }
    }
}

/// The last of the entries that differ least from another.
static int most_redundant(const ingle_palette *palette) {
    int found = 0, least = INT_MAX;
    for (int i = 1; i < 256; i++) {
        ingle_color color = palette->colors[i];
        ingle_color other = palette->colors[ingle_palette_nearest(palette, i, color)];
        int apart = abs(color.r - other.r) + abs(color.g - other.g) + abs(color.b - other.b);
        if (apart > least) continue;
        least = apart;
        found = i;
    }
    return found;
}

void ingle_palette_ensure_clear(ingle_palette *palette, int *count) {
    if (has_alpha(palette, *count, 0)) return;
    int clear = *count < 256 ? (*count)++ : most_redundant(palette);
    palette->colors[clear].a = 0;
}
