#include "color/histogram.h"

#include <stdlib.h>

#include "color/cluster.h"
#include "core/color_map.h"

enum { ROUNDS = 8 };

void ingle_histogram_clear(histogram *counts) {
    memset(counts, 0, offsetof(histogram, cells));
    counts->mask = (ingle_color){255, 255, 255, 255};
}

/// The cell for `color`, which is added if it is new. There must be room.
static inline histogram_cell *cell_for(histogram *counts, ingle_color color) {
    ingle_color mask = counts->mask;
    ingle_color key = {color.r & mask.r, color.g & mask.g, color.b & mask.b,
                       color.a == 255 ? 255 : color.a & mask.a};
    uint16_t slot = (uint16_t)color_hash(key, HISTOGRAM_SLOT_BITS);
    for (; counts->slots[slot]; slot++) {
        histogram_cell *cell = &counts->cells[counts->slots[slot] - 1];
        if (color_key(cell->key) == color_key(key)) return cell;
    }
    counts->cells[counts->count++] = (histogram_cell){.key = key};
    counts->slots[slot] = (uint16_t)counts->count;
    return &counts->cells[counts->count - 1];
}

static void drop_a_bit(histogram *counts) {
    uint8_t *masks[] = {&counts->mask.b, &counts->mask.r, &counts->mask.g};
    uint8_t *mask = masks[counts->dropped_bits++ % 3];
    *mask = (uint8_t)(*mask << 1);
    counts->mask.a = counts->mask.b;
    memset(counts->slots, 0, sizeof counts->slots);
    counts->count = 0;
    for (int i = 0; i < HISTOGRAM_CELLS; i++) {
        histogram_cell old = counts->cells[i], *cell = cell_for(counts, old.key);
        cell->count += old.count;
        for (int axis = 0; axis < 4; axis++) cell->sums[axis] += old.sums[axis];
    }
}

void ingle_histogram_add(histogram *counts, const ingle_color *pixels, int count) {
    for (int x = 0, end; x < count; x = end) {
        ingle_color color = pixels[x];
        for (end = x + 1; end < count && color_key(pixels[end]) == color_key(color);) end++;
        if (!color.a) {
            counts->has_clear = true;
            continue;
        }
        *(color.a == 255 ? &counts->has_opaque : &counts->has_translucent) = true;
        while (counts->count == HISTOGRAM_CELLS) drop_a_bit(counts);
        histogram_cell *cell = cell_for(counts, color);
        uint64_t run = (uint64_t)(end - x);
        color = premultiplied(color);
        cell->count += run;
        cell->sums[0] += run * color.r;
        cell->sums[1] += run * color.g;
        cell->sums[2] += run * color.b;
        cell->sums[3] += run * color.a;
    }
}

/// The premultiplied mean of a cell's pixels.
static ingle_color mean_of(const histogram_cell *cell) {
    uint8_t mean[4];
    for (int axis = 0; axis < 4; axis++)
        mean[axis] = (uint8_t)((cell->sums[axis] + cell->count / 2) / cell->count);
    return (ingle_color){mean[0], mean[1], mean[2], mean[3]};
}

static ingle_color straight(ingle_color color) {
    int alpha = max_int(color.a, 1);
    return (ingle_color){(uint8_t)min_int(255, (color.r * 255 + alpha / 2) / alpha),
                         (uint8_t)min_int(255, (color.g * 255 + alpha / 2) / alpha),
                         (uint8_t)min_int(255, (color.b * 255 + alpha / 2) / alpha),
                         (uint8_t)alpha};
}

uint64_t ingle_histogram_error(const histogram *counts, matcher *nearest) {
    uint64_t error = 0, pixels = 0;
    for (const histogram_cell *cell = counts->cells; cell < counts->cells + counts->count; cell++) {
        ingle_color mean = mean_of(cell);
        ingle_color got =
            premultiplied(nearest->palette.colors[match_color(nearest, straight(mean))]);
        int r = mean.r - got.r, g = mean.g - got.g, b = mean.b - got.b, a = mean.a - got.a;
        error += cell->count * (uint64_t)(r * r + g * g + b * b + a * a);
        pixels += cell->count;
    }
    return pixels ? 16 * error / pixels : 0;
}

/// The cells, as the clusterer takes them.
typedef struct {
    ingle_color vectors[HISTOGRAM_CELLS], centers[256];
    uint32_t weights[HISTOGRAM_CELLS];
    uint8_t labels[HISTOGRAM_CELLS];
} samples;

static void take_samples(const histogram *counts, samples *to) {
    uint64_t pixels = 0;
    for (int i = 0; i < counts->count; i++) pixels += counts->cells[i].count;
    uint64_t unit = (pixels >> 31) + 1;
    for (int i = 0; i < counts->count; i++) {
        to->vectors[i] = mean_of(&counts->cells[i]);
        to->weights[i] = (uint32_t)((counts->cells[i].count + unit - 1) / unit);
    }
}

/// Opaque pixels take only opaque entries. So a new entry becomes opaque if a fair part of its
/// pixels are, and failing all else the one with most of them does.
static void make_opaque(const samples *from, int count, ingle_color *entries, int first, int end) {
    uint64_t opaque[256] = {0}, all[256] = {0};
    for (int i = 0; i < count; i++) {
        all[from->labels[i]] += from->weights[i];
        if (from->vectors[i].a == 255) opaque[from->labels[i]] += from->weights[i];
    }
    int best = first;
    bool any = false;
    for (int i = 0; i < end; i++) {
        if (i >= first && 4 * opaque[i] > all[i]) entries[i].a = 255;
        if (i >= first && opaque[i] > opaque[best]) best = i;
        any |= entries[i].a == 255;
    }
    if (!any && best < end) entries[best].a = 255;
}

/// Appends the histogram's own colours, if it still has them and they fit.
static bool choose_exactly(const histogram *counts, int most, ingle_palette *palette, int *count) {
    if (counts->dropped_bits || counts->count > most) return false;
    color_map present = {0};
    for (int i = 0; i < *count; i++) color_add(&present, palette->colors[i], i);
    int end = *count;
    for (int i = 0; i < counts->count; i++) end += color_find(&present, counts->cells[i].key) < 0;
    if (end > most) return false;
    for (int i = 0; i < counts->count; i++)
        if (color_find(&present, counts->cells[i].key) < 0)
            palette->colors[(*count)++] = counts->cells[i].key;
    return true;
}

ingle_status ingle_histogram_choose(const histogram *counts, int most, ingle_palette *palette,
                                    int *count, ingle_report *report) {
    if (counts->has_clear && *count < most && !has_alpha(palette, *count, 0))
        palette->colors[(*count)++] = (ingle_color){0};
    if (*count == most || choose_exactly(counts, most, palette, count)) return INGLE_OK;
    samples *cells = malloc(sizeof *cells);
    if (!cells) return ingle_no_memory(report);
    take_samples(counts, cells);
    int fixed = 0, found;
    for (int i = 0; i < *count; i++)
        if (palette->colors[i].a) cells->centers[fixed++] = premultiplied(palette->colors[i]);
    ingle_status status = ingle_cluster(&(cluster_desc){.vectors = (uint8_t *)cells->vectors,
                                                        .weights = cells->weights,
                                                        .count = counts->count,
                                                        .dimension = 4,
                                                        .most = fixed + most - *count,
                                                        .fixed = fixed,
                                                        .rounds = ROUNDS,
                                                        .centers = (uint8_t *)cells->centers,
                                                        .labels = cells->labels,
                                                        .report = report},
                                        &found);
    if (!status) {
        for (int i = fixed; i < found; i++) cells->centers[i] = straight(cells->centers[i]);
        if (counts->has_opaque) make_opaque(cells, counts->count, cells->centers, fixed, found);
        for (int i = fixed; i < found; i++) palette->colors[(*count)++] = cells->centers[i];
    }
    free(cells);
    return status;
}
