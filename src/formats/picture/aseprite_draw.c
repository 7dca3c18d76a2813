// Drawing Aseprite's cels. An indexed sprite keeps its indices; a colour that blending makes takes
// a new entry after the palette's own.

#include <stdlib.h>

#include "formats/picture/aseprite.h"
#include "formats/picture/inflate.h"

enum { FLIP_X = 1, FLIP_Y = 2, FLIP_DIAGONAL = 4 };

typedef struct {
    reader *in;
    const ase_layer *layer;
    int opacity;
    /// For an index over another: the entry plus 1, once it is known. Made when first needed.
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
    if (brush->opacity == 255 && !colors[under].a) return over;
    if (!brush->blends && !brush->status) brush->blends = calloc(256, sizeof *brush->blends);
    if (!brush->blends) {
        brush->status = ingle_no_memory(brush->in->report);
        return under;
    }
    uint16_t *known = &brush->blends[under][over];
    if (!*known) {
        ingle_color color =
            ingle_blend(colors[under], colors[over], brush->opacity, brush->layer->mode);
        *known =
            1 + (ingle_color_equal(color, colors[under]) ? under : entry_for(brush->in, color));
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
    bool gray = ((const ase_sprite *)brush->in->state)->pixel_size == 2;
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
    if (ingle_rect_empty(shown)) return;
    ptrdiff_t across = ((const ase_sprite *)brush->in->state)->pixel_size;
    ptrdiff_t down = across * place.width;
    if (across == 1) reserve_entries(picture, pixels, place);
    if (flips & FLIP_DIAGONAL && place.width == place.height) {
        down = across;
        across *= place.width;
    }
    ptrdiff_t step = flips & FLIP_X ? -across : across;
    int x = flips & FLIP_X ? place.x + place.width - 1 - shown.x : shown.x - place.x;
    for (int row = shown.y; row < shown.y + shown.height; row++) {
        int y = flips & FLIP_Y ? place.y + place.height - 1 - row : row - place.y;
        int at = row * picture->surface.width + shown.x;
        const uint8_t *from = pixels + y * down + x * across;
        if (brush->in->colors)
            paint_colors(brush, brush->in->colors + at, from, step, shown.width);
        else
            paint_indices(brush, picture->surface.pixels + at, from, step, shown.width);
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
    for (int i = 0; !status && i < count; i++) {
        uint32_t cell = read_le32(&cells), id = cell & masks[0];
        if (id >= tiles->count || (!id && tiles->zero_is_empty)) continue;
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

ingle_status ingle_aseprite_draw(reader *in, const ase_cel *cel) {
    cursor data;
    ingle_status status = view_at(in, cel->at, cel->size, &data);
    if (status) return status;
    ingle_rect place = {.x = cel->x, .y = cel->y, .width = read_le16(&data)};
    place.height = read_le16(&data);
    if (data.exhausted) return damaged(in->report, "a cel has no size");
    if (ingle_rect_empty(place)) return INGLE_OK;
    status = ingle_size_check(place.width, place.height, in->report);
    if (status) return status;
    const ase_layer *layer = &((const ase_sprite *)in->state)->layers[cel->layer];
    painter brush = {
        .in = in, .layer = layer, .opacity = times_255ths(cel->opacity, layer->opacity)};
    status = cel->type == ASE_TILEMAP_CEL
                 ? paint_tilemap(&brush, data, place)
                 : paint_image(&brush, data, place, cel->type == ASE_PACKED_CEL);
    free(brush.blends);
    return status ? status : brush.status;
}
