// Drawing Aseprite's cels. An indexed sprite keeps its indices; a colour that blending makes takes
// a new entry after the palette's own.

#include <stdlib.h>

#include "formats/picture/aseprite.h"
#include "formats/picture/inflate.h"

enum { FLIP_X = 1, FLIP_Y = 2, FLIP_DIAGONAL = 4 };

typedef struct {
    reader *in;
    void *target;  ///< Indices or true colours, of the frame's size.
    const ase_layer *layer;
    int opacity, pixel_size;
    /// A cache by [under][over] of the blended colour's entry plus 1, or 0. Null until needed.
    uint16_t (*blends)[256];
    ingle_status status;
} painter;

ingle_status ingle_aseprite_inflate(reader *in, cursor packed, int64_t size, int64_t limit,
                                    uint8_t **bytes) {
    if (size > limit)
        return ingle_fail(in->report, INGLE_TOO_LARGE,
                          "over the limit of %d MiB for a cel, or for all tiles",
                          ASE_MAX_INFLATED >> 20);
    ingle_status status = INGLE_CORRUPT;
    if (size / DEFLATE_RATIO <= (int64_t)packed.left) {
        *bytes = malloc((size_t)size);
        status = *bytes ? ingle_inflate(packed, *bytes, (size_t)size) : INGLE_NO_MEMORY;
    }
    if (status == INGLE_NO_MEMORY) return ingle_no_memory(in->report);
    return status ? damaged(in->report, "compressed pixels do not match their size") : INGLE_OK;
}

/// Counts `pixels` against the limit for a frame, and now and then reports progress.
static ingle_status spend(reader *in, int64_t pixels) {
    enum { REPORT_BITS = 22 };
    ase_sprite *sprite = in->state;
    int64_t before = sprite->work;
    sprite->work += pixels;
    if (sprite->work > ASE_MAX_WORK)
        return ingle_fail(in->report, INGLE_TOO_LARGE,
                          "a frame's layers are over the limit of %d pixels in all; merge some",
                          ASE_MAX_WORK);
    if (before >> REPORT_BITS == sprite->work >> REPORT_BITS) return INGLE_OK;
    return ingle_progress(in->report, "drawing layers", sprite->work, 0);
}

static uint8_t entry_for(reader *in, ingle_color color) {
    ingle_picture *picture = &in->reel.picture;
    ase_sprite *sprite = in->state;
    uint8_t nearest = ingle_palette_nearest(&picture->palette, picture->color_count, color);
    if (ingle_color_equal(picture->palette.colors[nearest], color)) return nearest;
    if (picture->color_count < 256) {
        picture->palette.colors[picture->color_count] = color;
        return (uint8_t)picture->color_count++;
    }
    if (!sprite->warned_of_room)
        ingle_warn(in->report, "its palette is full, so blended layers take the nearest colours");
    sprite->warned_of_room = true;
    return nearest;
}

static uint8_t blend_index(painter *brush, uint8_t under, uint8_t over) {
    const ingle_color *colors = brush->in->reel.picture.palette.colors;
    ingle_color backdrop = colors[under];
    // Inside a group the clear index is clear, even if a background layer shows it.
    if (brush->target != brush->in->reel.picture.surface.pixels &&
        under == ((const ase_sprite *)brush->in->state)->clear_index)
        backdrop.a = 0;
    if (brush->opacity == 255 && !backdrop.a) return over;
    if (!brush->blends && !brush->status) brush->blends = calloc(256, sizeof *brush->blends);
    if (!brush->blends) {
        brush->status = ingle_no_memory(brush->in->report);
        return under;
    }
    uint16_t *known = &brush->blends[under][over];
    if (!*known) {
        ingle_color color = ingle_blend(backdrop, colors[over], brush->opacity, brush->layer->mode);
        *known = 1 + (ingle_color_equal(color, backdrop) ? under : entry_for(brush->in, color));
    }
    return (uint8_t)(*known - 1);
}

static void paint_indices(painter *brush, uint8_t *to, const uint8_t *from, ptrdiff_t step,
                          int count) {
    const ingle_color *colors = brush->in->reel.picture.palette.colors;
    bool background = brush->layer->background;
    int clear = background ? -1 : ((const ase_sprite *)brush->in->state)->clear_index;
    // From this alpha on, an index simply replaces the one under it.
    int covering = brush->opacity == 255 && brush->layer->mode == BLEND_NORMAL ? 255 : 256;
    if (background) covering = 0;
    for (int x = 0; x < count; x++) {
        uint8_t over = from[x * step];
        if (over != clear)
            to[x] = colors[over].a >= covering ? over : blend_index(brush, to[x], over);
    }
}

static void paint_colors(const painter *brush, ingle_color *to, const uint8_t *from, ptrdiff_t step,
                         int count) {
    bool gray = brush->pixel_size == 2;
    for (int x = 0; x < count; x++) {
        const uint8_t *pixel = from + x * step;
        ingle_color color = gray ? (ingle_color){pixel[0], pixel[0], pixel[0], pixel[1]}
                                 : (ingle_color){pixel[0], pixel[1], pixel[2], pixel[3]};
        if (color.a) to[x] = ingle_blend(to[x], color, brush->opacity, brush->layer->mode);
    }
}

/// Indices past the palette are black, and must not be taken for blended colours.
static void reserve_entries(ingle_picture *picture, const uint8_t *pixels, ingle_rect place) {
    ingle_picture block = {.surface = {(uint8_t *)pixels, place.width, place.height, 0},
                           .color_count = picture->color_count};
    picture->color_count = ingle_entries_needed(&block);
}

static void paint_block(painter *brush, const uint8_t *pixels, ingle_rect place, int flips) {
    ingle_picture *picture = &brush->in->reel.picture;
    ingle_rect shown = ingle_rect_intersect(place, ingle_surface_rect(picture->surface));
    if (brush->status || ingle_rect_empty(shown)) return;
    // What hangs over the edge is still searched for its highest index.
    brush->status =
        spend(brush->in, (int64_t)place.width * place.height - (int64_t)shown.width * shown.height);
    ptrdiff_t across = brush->pixel_size;
    ptrdiff_t down = across * place.width;
    if (across == 1) reserve_entries(picture, pixels, place);
    if (flips & FLIP_DIAGONAL && place.width == place.height) {
        down = across;
        across *= place.width;
    }
    ptrdiff_t step = flips & FLIP_X ? -across : across;
    int x = flips & FLIP_X ? place.x + place.width - 1 - shown.x : shown.x - place.x;
    for (int row = shown.y; !brush->status && row < shown.y + shown.height; row++) {
        int y = flips & FLIP_Y ? place.y + place.height - 1 - row : row - place.y;
        int at = row * picture->surface.width + shown.x;
        const uint8_t *from = pixels + y * down + x * across;
        if (brush->in->colors)
            paint_colors(brush, (ingle_color *)brush->target + at, from, step, shown.width);
        else
            paint_indices(brush, (uint8_t *)brush->target + at, from, step, shown.width);
        if (!brush->status) brush->status = spend(brush->in, shown.width);
    }
}

static const ase_tileset *find_tileset(const ase_sprite *sprite, uint32_t id) {
    for (int i = 0; i < sprite->tileset_count; i++)
        if (sprite->tilesets[i].id == id) return &sprite->tilesets[i];
    return NULL;
}

/// `place` has the cel's corner in pixels and its size in tiles.
static ingle_status paint_tilemap(painter *brush, cursor data, ingle_rect place) {
    reader *in = brush->in;
    const ase_sprite *sprite = in->state;
    int bits = read_le16(&data);
    uint32_t masks[4];  // the tile, and its three flips
    for (int i = 0; i < 4; i++) masks[i] = read_le32(&data);
    skip_bytes(&data, 10);
    const ase_tileset *tiles = find_tileset(sprite, brush->layer->tileset);
    if (!tiles || bits != 32) return damaged(in->report, "a tilemap has no tiles that fit it");
    if (!tiles->pixels)
        return ingle_fail(in->report, INGLE_UNSUPPORTED,
                          "a tileset is in another file; embed it in the sprite");
    int count = place.width * place.height;
    uint8_t *bytes = NULL;
    ingle_status status =
        ingle_aseprite_inflate(in, data, count * INT64_C(4), ASE_MAX_INFLATED, &bytes);
    cursor cells = {.at = bytes, .left = (size_t)count * 4};
    size_t tile_size = (size_t)tiles->width * (size_t)tiles->height * (size_t)sprite->pixel_size;
    for (int i = 0; !status && !brush->status && i < count; i++) {
        status = spend(in, 1);
        uint32_t cell = read_le32(&cells), id = cell & masks[0];
        if (status || id >= tiles->count || (!id && tiles->zero_is_empty)) continue;
        int flips = (cell & masks[1] ? FLIP_X : 0) | (cell & masks[2] ? FLIP_Y : 0) |
                    (cell & masks[3] ? FLIP_DIAGONAL : 0);
        ingle_rect tile = {place.x + i % place.width * tiles->width,
                           place.y + i / place.width * tiles->height, tiles->width, tiles->height};
        paint_block(brush, tiles->pixels + id * tile_size, tile, flips);
    }
    free(bytes);
    return status;
}

static ingle_status paint_image(painter *brush, cursor data, ingle_rect place, bool packed) {
    reader *in = brush->in;
    int64_t size = (int64_t)place.width * place.height * ((ase_sprite *)in->state)->pixel_size;
    if (!packed && size > (int64_t)data.left) return damaged(in->report, "a cel lacks pixels");
    uint8_t *bytes = NULL;
    ingle_status status =
        packed ? ingle_aseprite_inflate(in, data, size, ASE_MAX_INFLATED, &bytes) : INGLE_OK;
    if (!status) paint_block(brush, packed ? bytes : data.at, place, 0);
    free(bytes);
    return status;
}

static ingle_status paint_cel(painter *brush) {
    reader *in = brush->in;
    const ase_cel *cel = &brush->layer->cel;
    cursor data;
    ingle_status status = view_at(in, cel->at, cel->size, &data);
    if (status) return status;
    ingle_rect place = {.x = cel->x, .y = cel->y, .width = read_le16(&data)};
    place.height = read_le16(&data);
    if (data.exhausted) return damaged(in->report, "a cel has no size");
    if (ingle_rect_empty(place)) return INGLE_OK;
    status = ingle_size_check(place.width, place.height, in->report);
    if (status) return status;
    brush->opacity = times_255ths(cel->opacity, brush->opacity);
    if (cel->type == ASE_TILEMAP_CEL) return paint_tilemap(brush, data, place);
    if (ingle_rect_empty(ingle_rect_intersect(place, ingle_surface_rect(in->reel.picture.surface))))
        return INGLE_OK;
    return paint_image(brush, data, place, cel->type == ASE_PACKED_CEL);
}

static size_t frame_size(const reader *in) {
    ingle_surface surface = in->reel.picture.surface;
    return (size_t)surface.width * (size_t)surface.height * (in->colors ? sizeof *in->colors : 1);
}

static ingle_status draw_layers(reader *in, int first, int end, void *target, ase_order *order);

// NOLINTNEXTLINE(misc-no-recursion): no deeper than ASE_MAX_DEPTH
static ingle_status paint_group(painter *brush, int group, ase_order *order) {
    reader *in = brush->in;
    // Spending its bytes first bounds the memory of groups inside groups.
    ingle_status status = spend(in, (int64_t)frame_size(in));
    if (status) return status;
    uint8_t *pixels = malloc(frame_size(in));
    if (!pixels) return ingle_no_memory(in->report);
    status = draw_layers(in, group + 1, brush->layer->end, pixels, order);
    if (in->colors) brush->pixel_size = sizeof *in->colors;
    if (!status) paint_block(brush, pixels, ingle_surface_rect(in->reel.picture.surface), 0);
    free(pixels);
    return status;
}

static int compare_order(const void *first, const void *second) {
    const ase_order *a = first, *b = second;
    int difference = a->layer + a->z - b->layer - b->z;
    return difference ? difference : a->z - b->z;
}

/// Clears `target`, and draws on it the layers from `first` up to `end`.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than ASE_MAX_DEPTH
static ingle_status draw_layers(reader *in, int first, int end, void *target, ase_order *order) {
    const ase_sprite *sprite = in->state;
    memset(target, in->colors ? 0 : sprite->clear_index, frame_size(in));
    size_t count = 0;
    for (int i = first; i < end; i = sprite->layers[i].isolated ? sprite->layers[i].end : i + 1) {
        const ase_layer *layer = &sprite->layers[i];
        if (layer->shown && (layer->isolated || layer->cel.at))
            order[count++] = (ase_order){(int16_t)i, (int16_t)layer->cel.z};
    }
    qsort(order, count, sizeof *order, compare_order);
    ingle_status status = INGLE_OK;
    for (size_t i = 0; !status && i < count; i++) {
        const ase_layer *layer = &sprite->layers[order[i].layer];
        painter brush = {.in = in,
                         .target = target,
                         .layer = layer,
                         .opacity = layer->opacity,
                         .pixel_size = sprite->pixel_size};
        status = layer->isolated ? paint_group(&brush, order[i].layer, order + count)
                                 : paint_cel(&brush);
        free(brush.blends);
        if (!status) status = brush.status;
    }
    return status;
}

static void use_stored_palette(reader *in) {
    const ase_sprite *sprite = in->state;
    in->reel.picture.palette = sprite->palette.entries;
    in->reel.picture.color_count = sprite->palette.count;
}

static void prepare_palette(reader *in) {
    const ase_sprite *sprite = in->state;
    ingle_picture *picture = &in->reel.picture;
    use_stored_palette(in);
    picture->color_count = max_int(picture->color_count, sprite->clear_index + 1);
    // A background layer shows the clear index in its colour, and fills the frame.
    for (int i = 0; i < sprite->layer_count; i++)
        if (sprite->layers[i].background && sprite->layers[i].shown) return;
    picture->palette.colors[sprite->clear_index].a = 0;
}

/// The first entry that looks like `color`, or the count if there is none.
static int find_entry(const ase_palette *palette, ingle_color color) {
    for (int i = 0; i < palette->count; i++) {
        ingle_color entry = palette->entries.colors[i];
        if (ingle_color_equal(entry, color) || (!entry.a && !color.a)) return i;
    }
    return palette->count;
}

/// Gives an RGB frame as indices if the stored palette has all its colours. Clear pixels may take
/// one more entry.
static bool index_by_palette(reader *in) {
    const ase_palette *stored = &((const ase_sprite *)in->state)->palette;
    ingle_picture *picture = &in->reel.picture;
    if (!stored->count || !ingle_index_exactly(in->colors, picture)) return false;
    uint8_t entries[256] = {0};
    bool adds_clear = false;
    for (int i = 0; i < picture->color_count; i++) {
        int entry = find_entry(stored, picture->palette.colors[i]);
        if (entry == stored->count && (entry == 256 || picture->palette.colors[i].a)) return false;
        adds_clear |= entry == stored->count;
        entries[i] = (uint8_t)entry;
    }
    uint8_t *pixels = picture->surface.pixels;
    for (int at = 0; at < picture->surface.width * picture->surface.height; at++)
        pixels[at] = entries[pixels[at]];
    use_stored_palette(in);
    if (adds_clear) picture->palette.colors[picture->color_count++] = (ingle_color){0};
    return true;
}

ingle_status ingle_aseprite_draw(reader *in) {
    ase_sprite *sprite = in->state;
    sprite->work = 0;
    if (sprite->idle_colors) in->colors = sprite->idle_colors;
    sprite->idle_colors = NULL;
    if (!in->colors) prepare_palette(in);
    void *target = in->colors ? (void *)in->colors : in->reel.picture.surface.pixels;
    ingle_status status = draw_layers(in, 0, sprite->layer_count, target, sprite->order);
    if (status || !in->colors) return status;
    if (sprite->pixel_size == 4 && index_by_palette(in)) {
        sprite->idle_colors = in->colors;
        in->colors = NULL;
    } else {
        use_stored_palette(in);
    }
    return INGLE_OK;
}
