// One palette for all of a map's looks. Those that show choose first; hidden ones take what is
// left.

#include "formats/tiled/loader.h"

/// The looks are laid end to end in rows of this, to pass as one picture.
enum { STRIP_WIDTH = 2048 };

static int pixel_count(const tile_look *look) {
    return look->area.width * look->area.height;
}

static void bake_all(loader *in, bool seen, ingle_color *pixels, ingle_surface strip) {
    int filled = 0;
    for (int i = 0; i < in->out->looks.count; i++) {
        tile_look *look = &in->out->looks.items[i];
        if (look->seen != seen) continue;
        ingle_tiled_bake(in, look, pixels + filled);
        look->indices = strip.pixels + filled;
        filled += pixel_count(look);
    }
    for (int i = filled; i < strip.width * strip.height; i++) pixels[i] = pixels[i - filled];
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
static ingle_status reduce(loader *in, bool seen, ingle_color *pixels, ingle_picture *picture) {
    if (!seen || !in->desc->reduce) {
        coarsen(pixels, picture);
        bake_all(in, seen, pixels, picture->surface);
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

static ingle_status color_looks(loader *in, bool seen, bool *reduced) {
    int count = 0;
    for (int i = 0; i < in->out->looks.count; i++)
        if (in->out->looks.items[i].seen == seen) count += pixel_count(&in->out->looks.items[i]);
    if (!count) return INGLE_OK;
    int width = min_int(count, STRIP_WIDTH), height = (count + width - 1) / width;
    ingle_picture *picture = &in->art[seen];
    ingle_status status = ingle_picture_alloc(width, height, picture, in->report);
    if (status) return status;
    ingle_color *pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
    if (!pixels) return ingle_no_memory(in->report);
    bake_all(in, seen, pixels, picture->surface);
    *reduced = !ingle_index_exactly(pixels, picture);
    if (*reduced) status = reduce(in, seen, pixels, picture);
    free(pixels);
    if (status) return status;

    ingle_merger *merger = &in->out->map.merger;
    // Only art that fits exactly is worth the background's entry.
    if (*reduced) claim_key(merger);
    // Hidden art must not fail for want of a key when what shows has filled the palette.
    for (int entry = 0; !seen && !merger->keyed && entry < 256; entry++)
        picture->palette.colors[entry].a = 255;
    return ingle_merge(merger, &(ingle_merge_desc){.surface = picture->surface,
                                                   .palette = &picture->palette,
                                                   .report = in->report});
}

void ingle_tiled_color_looks(loader *in) {
    ingle_merger *merger = &in->out->map.merger;
    int approximated = merger->approximated;
    bool reduced = false;
    in->status = color_looks(in, true, &reduced);
    if (in->status) return;
    if (reduced || merger->approximated > approximated)
        ingle_warn(in->report, "its tiles have more colours than a palette of 256 holds, so they "
                               "are reduced to fit");
    if (in->stippled)
        ingle_warn(in->report, "partly transparent pixels and layers are stippled, since indices "
                               "cannot blend");
    claim_key(merger);
    in->status = color_looks(in, false, &reduced);
}
