// One palette for all of a map's looks. Those that show choose first; hidden ones take what is
// left.

#include <string.h>

#include "formats/tiled/loader.h"

/// The looks are laid end to end in rows of this, to pass as one picture.
enum { STRIP_WIDTH = 2048 };

/// One way to colour a map, of several that are tried in turn. An `exact` one fails if the colours
/// do not fit, and a `soft` one keeps partly clear pixels instead of stippling them.
typedef struct {
    bool exact, soft, keeps_indices;
} approach;

/// The pixels of the looks that are seen, or of those that are not.
typedef struct {
    bool seen;
    approach way;
    int count;
    ingle_color *pixels;
    /// Each pixel's index in its picture. `gather_loose` makes that its pinned entry, or NO_ORIGIN
    /// if it is loose: left to the merger.
    int16_t *origins;
    bool reduced;
} batch;

/// Entries that ranges must leave for the other colours, when not all can be exact.
enum { SPARE_ENTRIES = 16 };

static bool is_tinted(const tile_look *look) {
    return (look->tint.r & look->tint.g & look->tint.b) != 255;
}

/// Draws the looks, and notes the indices of each image that show as they are.
static void bake_all(loader *in, batch *art) {
    for (int i = 0; i < in->images.count; i++) in->images.items[i].used = (ingle_index_set){0};
    for (int i = 0, filled = 0; i < in->out->looks.count; i++) {
        tile_look *look = &in->out->looks.items[i];
        if (look->seen != art->seen) continue;
        ingle_tiled_bake(in, look, art->way.soft && art->seen, art->pixels + filled,
                         art->origins + filled);
        look->indices = in->art[art->seen] + filled;
        tiled_image *image = &in->images.items[look->from.image];
        bool tinted = is_tinted(look);
        ingle_index_set moving = {0};
        if (tinted && look->seen) moving = ingle_ranges_entries(image->picture.ranges);
        for (int end = filled + pixel_count(look); filled < end; filled++) {
            if (art->origins[filled] == NO_ORIGIN) continue;
            uint8_t index = (uint8_t)art->origins[filled];
            in->lost_cycling |= ingle_index_set_has(&moving, index);
            if (tinted)
                art->origins[filled] = NO_ORIGIN;
            else
                ingle_index_set_add(&image->used, index);
        }
    }
}

static ingle_status pin_images(loader *in, const batch *art) {
    for (int i = 0; i < in->images.count; i++) {
        tiled_image *image = &in->images.items[i];
        if (ingle_index_set_empty(&image->used)) continue;
        ingle_status status = ingle_tiled_pin_ranges(in, image, art->way.exact ? 0 : SPARE_ENTRIES);
        if (status) return status;
        in->lost_cycling |= art->seen && image->picture.ranges.count && !image->cycles;
        if (art->way.keeps_indices) ingle_tiled_pin_indices(in, image);
    }
    return INGLE_OK;
}

/// Gives pinned pixels their entries, and moves the colours of the rest to the front. Counts those.
static int gather_loose(const loader *in, batch *art) {
    int loose = 0;
    for (int i = 0, at = 0; i < in->out->looks.count; i++) {
        const tile_look *look = &in->out->looks.items[i];
        if (look->seen != art->seen) continue;
        const tiled_image *image = &in->images.items[look->from.image];
        for (int end = at + pixel_count(look); at < end; at++) {
            int origin = art->origins[at];
            bool pinned =
                origin != NO_ORIGIN && ingle_index_set_has(&image->pinned, (uint8_t)origin);
            art->origins[at] = (int16_t)(pinned ? image->entries[origin] : NO_ORIGIN);
            if (!pinned) art->pixels[loose++] = art->pixels[at];
        }
    }
    return loose;
}

/// Gives each entry the mean of the colours that its pixels had.
static void average(const ingle_color *pixels, ingle_picture *picture) {
    struct {
        int64_t r, g, b, count;
    } sums[256] = {0};
    for (int i = 0; i < picture->surface.width * picture->surface.height; i++) {
        uint8_t entry = picture->surface.pixels[i];
        sums[entry].r += pixels[i].r;
        sums[entry].g += pixels[i].g;
        sums[entry].b += pixels[i].b;
        sums[entry].count++;
    }
    for (int entry = 0; entry < picture->color_count; entry++) {
        ingle_color *color = &picture->palette.colors[entry];
        int64_t count = max_i64(sums[entry].count, 1);
        color->r = (uint8_t)((sums[entry].r + count / 2) / count);
        color->g = (uint8_t)((sums[entry].g + count / 2) / count);
        color->b = (uint8_t)((sums[entry].b + count / 2) / count);
    }
}

/// Drops a low bit of blue, red and green in turn until the colours fit. Spoils `pixels`.
static void coarsen(ingle_color *pixels, ingle_picture *picture) {
    int count = picture->surface.width * picture->surface.height, dropped = 0;
    do {
        dropped++;
        for (int i = 0; i < count; i++) {
            pixels[i].b &= (uint8_t)(255 << (dropped + 2) / 3);
            pixels[i].r &= (uint8_t)(255 << (dropped + 1) / 3);
            pixels[i].g &= (uint8_t)(255 << dropped / 3);
        }
    } while (!ingle_index_exactly(pixels, picture));
}

/// Gives indices to more than 256 colours.
static ingle_status reduce(loader *in, bool seen, const ingle_color *pixels,
                           ingle_picture *picture) {
    if (!seen || !in->desc->reduce) {
        size_t size =
            (size_t)picture->surface.width * (size_t)picture->surface.height * sizeof *pixels;
        ingle_color *copy = malloc(size);
        if (!copy) return ingle_no_memory(in->report);
        coarsen(memcpy(copy, pixels, size), picture);
        free(copy);
        average(pixels, picture);
        return INGLE_OK;
    }
    ingle_palette_clear(&picture->palette);
    ingle_status status = in->desc->reduce(in->desc->user, pixels, picture, in->report);
    for (ingle_color *color = picture->palette.colors; color < picture->palette.colors + 256;
         color++)
        color->a = color->a < 128 ? 0 : 255;
    return status;
}

/// Sets an entry aside for the background, if there is one left.
static void claim_key(ingle_merger *merger) {
    static const ingle_palette clear;
    uint8_t pixel = 0;
    ingle_merge(merger, &(ingle_merge_desc){.surface = {&pixel, 1, 1, 1}, .palette = &clear});
}

/// Makes `strip` the `loose` pixels at the front of a batch, with their entries.
static ingle_status merge_loose(loader *in, batch *art, int loose, ingle_picture *strip) {
    int width = min_int(loose, STRIP_WIDTH), height = (loose + width - 1) / width;
    ingle_status status = ingle_picture_alloc(width, height, strip, in->report);
    if (status) return status;
    for (int i = loose; i < width * height; i++) art->pixels[i] = art->pixels[i - loose];
    bool exact = art->way.exact && art->seen;
    art->reduced = !ingle_index_exactly(art->pixels, strip);
    if (art->reduced) status = exact ? INGLE_TOO_LARGE : reduce(in, art->seen, art->pixels, strip);
    if (status) return status;

    ingle_merger *merger = &in->out->map.merger;
    // Art that fits exactly may take all 256 entries. Reduced art leaves one for the background.
    if (art->reduced) claim_key(merger);
    // Hidden art must not fail for want of a key when what shows has filled the palette.
    for (int entry = 0; !art->seen && !merger->keyed && entry < 256; entry++)
        strip->palette.colors[entry].a = 255;
    return ingle_merge(merger, &(ingle_merge_desc){.surface = strip->surface,
                                                   .palette = &strip->palette,
                                                   .exact = exact,
                                                   .report = art->way.exact ? NULL : in->report});
}

static ingle_status index_batch(loader *in, batch *art) {
    bake_all(in, art);
    ingle_status status = pin_images(in, art);
    int loose = gather_loose(in, art);
    ingle_picture strip = {0};
    if (!status && loose) status = merge_loose(in, art, loose, &strip);
    for (int i = 0, next = 0; !status && i < art->count; i++)
        in->art[art->seen][i] = strip.surface.pixels && art->origins[i] == NO_ORIGIN
                                    ? strip.surface.pixels[next++]
                                    : (uint8_t)art->origins[i];
    ingle_picture_free(&strip);
    return status;
}

static ingle_status color_batch(loader *in, batch *art) {
    for (int i = 0; i < in->out->looks.count; i++)
        if (in->out->looks.items[i].seen == art->seen)
            art->count += pixel_count(&in->out->looks.items[i]);
    if (!art->count) return INGLE_OK;
    if (!in->art[art->seen]) in->art[art->seen] = malloc((size_t)art->count);
    art->pixels = calloc((size_t)art->count + STRIP_WIDTH, sizeof *art->pixels);
    art->origins = calloc((size_t)art->count, sizeof *art->origins);
    ingle_status status = in->art[art->seen] && art->pixels && art->origins
                              ? index_batch(in, art)
                              : ingle_no_memory(in->report);
    free(art->pixels);
    free(art->origins);
    return status;
}

/// Colours all the looks, starting from the palette `first`. Says if those seen are `reduced`.
static ingle_status attempt(loader *in, const ingle_merger *first, approach way, bool *reduced) {
    ingle_merger *merger = &in->out->map.merger;
    *merger = *first;
    ingle_picture_free(&in->out->cycling);
    in->stippled = in->lost_cycling = false;
    for (int i = 0; i < in->images.count; i++) {
        tiled_image *image = &in->images.items[i];
        image->pinned = (ingle_index_set){0};
        image->cycles = image->kept = false;
    }
    batch seen = {.seen = true, .way = way}, hidden = {.way = way};
    ingle_status status = color_batch(in, &seen);
    if (status) return status;
    *reduced = seen.reduced || merger->approximated > first->approximated;
    claim_key(merger);
    return color_batch(in, &hidden);
}

void ingle_tiled_color_looks(loader *in) {
    const ingle_merger first = in->out->map.merger;
    const approach ways[] = {{true, true, true}, {true, true, false}, {true, false, true}, {0}};
    bool reduced = false;
    in->status = INGLE_TOO_LARGE;
    for (int i = 0; i < COUNT_OF(ways) && in->status == INGLE_TOO_LARGE; i++)
        if ((in->translucent || !ways[i].soft) && !(in->desc->renumber && ways[i].keeps_indices))
            in->status = attempt(in, &first, ways[i], &reduced);
    if (in->status) return;
    in->out->map.ranges = in->out->cycling.ranges;
    if (reduced)
        ingle_warn(in->report, "its tiles have more colours than a palette of 256 holds, so they "
                               "are reduced to fit");
    if (in->stippled)
        ingle_warn(in->report,
                   in->translucent
                       ? "partly transparent pixels are stippled, since the palette has no room"
                       : "partly transparent pixels and layers are stippled");
    if (in->lost_cycling)
        ingle_warn(in->report, "some tiles do not cycle, since they are tinted or the palette has "
                               "no room for their ranges");
}
