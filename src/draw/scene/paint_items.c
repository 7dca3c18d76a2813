// Painting what quads only stand in for: sprites and layers with effects, and rows of a grid.

#include "draw/mapped.h"
#include "draw/scene/scene.h"

/// `mapping`, from the corner of `area` to a picture whose own corner is (x, y).
static ingle_mapping mapping_between(ingle_mapping mapping, box area, int x, int y) {
    mapping.u +=
        (int64_t)area.left * mapping.ux + (int64_t)area.top * mapping.uy - (int64_t)x * INGLE_ONE;
    mapping.v +=
        (int64_t)area.left * mapping.vx + (int64_t)area.top * mapping.vy - (int64_t)y * INGLE_ONE;
    return mapping;
}

static void paint_sprite(const ingle_scene *scene, const held_sprite *sprite,
                         const held_viewport *viewport, ingle_surface target, box area) {
    const ingle_sprite *given = &sprite->given;
    const ingle_quad *quad = &sprite->quad;
    const ingle_art *art = &scene->pictures.items[quad->picture - 1].art;
    int64_t x = on_canvas(given->x, viewport->x, given->parallax.x) - area.left;
    int64_t y = on_canvas(given->y, viewport->y, given->parallax.y) - area.top;
    int trim_x = quad->x - given->x, trim_y = quad->y - given->y;
    if (!transforms(&given->transform) && given->mosaic < 2) {
        ingle_blit(&(ingle_blit_desc){.target = target,
                                      .source = art->surface,
                                      .rect = quad->rect,
                                      .x = (int)x + trim_x,
                                      .y = (int)y + trim_y,
                                      .keyed = !quad->opaque,
                                      .key = art->key,
                                      .flip = quad->flip,
                                      .remap = remap_of(scene, quad->remap),
                                      .offset = quad->offset,
                                      .blend = blend_of(scene, given->blend)});
        return;
    }
    ingle_mapping mapping =
        mapping_between(ingle_mapping_at(&given->transform, x, y), (box){0}, trim_x, trim_y);
    mapped_picture picture = {
        .source = canvas_part(art->surface, box_of(quad->rect)),
        .mapping = flipped_mapping(mapping, quad->flip, quad->rect.width, quad->rect.height),
        .ink = {.keyed = !quad->opaque,
                .key = art->key,
                .offset = quad->offset,
                .remap = remap_of(scene, quad->remap),
                .blend = blend_of(scene, given->blend)},
        .mosaic = given->mosaic};
    if (given->mosaic > 1) {
        picture.mosaic_x = (int)wrap(x, given->mosaic);
        picture.mosaic_y = (int)wrap(y, given->mosaic);
    }
    ingle_paint_mapped(&target, &picture);
}

/// One item of a layer, on its way to a canvas.
typedef struct {
    const ingle_scene *scene;
    const held_viewport *viewport;
    placed_layer part;
    const flat_copy *flat;  ///< Null if it has none.
    const ingle_blend_table *blend;
    ingle_surface canvas;
} layer_painter;

static ingle_surface flat_surface(const flat_copy *flat) {
    int width = flat->dirty.bounds.right;
    return (ingle_surface){flat->pixels, width, flat->dirty.bounds.bottom, width};
}

/// Brings a fixed-point position along one axis of a picture within the range that the sampler
/// takes. The pixels drawn stay the same.
static int64_t near_picture(int64_t place, int size, bool wraps) {
    const int64_t far = INT64_C(1) << 59;
    if (within(place, far)) return place;
    return wraps ? wrap(place, (int64_t)size * INGLE_ONE) : far;
}

static void sample_flat(const layer_painter *painter, const layer_slice *slice) {
    const ingle_layer *given = &painter->part.layer->given;
    const flat_copy *flat = painter->flat;
    ingle_surface target = canvas_part(painter->canvas, slice->area);
    mapped_picture picture = {
        .source = flat_surface(flat),
        .mapping = mapping_between(slice->mapping, slice->area, flat->area.left, flat->area.top),
        .wrap_x = given->wrap_x,
        .wrap_y = given->wrap_y,
        .ink = {.keyed = flat->keyed, .key = flat->key, .blend = painter->blend},
        .mosaic = given->mosaic,
        .mosaic_x = -slice->area.left,
        .mosaic_y = -slice->area.top};
    picture.mapping.u = near_picture(picture.mapping.u, picture.source.width, given->wrap_x);
    picture.mapping.v = near_picture(picture.mapping.v, picture.source.height, given->wrap_y);
    ingle_paint_mapped(&target, &picture);
}

/// Part of one axis of a slice: it begins at `at` on the canvas, and at `from` in a flat copy.
typedef struct {
    int at, from, count;
    int end, size;
} flat_run;

/// The first run from `low` to `high` of a flat copy of `size` pixels that begins at `origin`.
static inline flat_run first_run(int low, int high, int64_t origin, int size, bool wraps) {
    int64_t from = low - origin;
    if (wraps) {
        if (from < 0 || from >= size) from = wrap(from, size);
        return (flat_run){low, (int)from, min_int(high - low, size - (int)from), high, size};
    }
    int64_t at = max_i64(low, origin), end = min_i64(high, origin + size);
    if (at >= end) return (flat_run){0};
    return (flat_run){(int)at, (int)(at - origin), (int)(end - at), (int)end, size};
}

static inline flat_run following(flat_run run) {
    int at = run.at + run.count;
    return (flat_run){at, 0, min_int(run.end - at, run.size), run.end, run.size};
}

static void copy_flat(const layer_painter *painter, const layer_slice *slice) {
    const ingle_layer *given = &painter->part.layer->given;
    const flat_copy *flat = painter->flat;
    ingle_surface source = flat_surface(flat), canvas = painter->canvas;
    blit_ink ink = {.keyed = flat->keyed, .key = flat->key, .blend = painter->blend};
    flat_run columns = first_run(slice->area.left, slice->area.right, slice->x + flat->area.left,
                                 source.width, given->wrap_x);
    flat_run y = first_run(slice->area.top, slice->area.bottom, slice->y + flat->area.top,
                           source.height, given->wrap_y);
    for (; y.count; y = following(y))
        for (flat_run x = columns; x.count; x = following(x))
            paint_block(&(pixel_block){canvas.pixels + y.at * canvas.stride + x.at,
                                       source.pixels + y.from * source.stride + x.from,
                                       canvas.stride, source.stride, x.count, y.count},
                        &ink);
}

static uint64_t draw_tiles(const layer_painter *painter, const layer_slice *slice) {
    placed_layer part = painter->part;
    part.x = slice->x - slice->area.left;
    part.y = slice->y - slice->area.top;
    return ingle_layer_draw_tiles(painter->scene, &part, canvas_part(painter->canvas, slice->area),
                                  painter->blend);
}

static void fill_square(const layer_painter *painter, box square, int index) {
    for (int y = square.top; y < square.bottom; y++) {
        uint8_t *row = painter->canvas.pixels + y * painter->canvas.stride;
        for (int x = square.left; x < square.right; x++)
            row[x] = painter->blend ? painter->blend->entries[index][row[x]] : (uint8_t)index;
    }
}

/// The slow path, which works for any layer: looks up each pixel, or the corner of each square of a
/// mosaic, among the tiles.
static void paint_squares(const layer_painter *painter, box area) {
    const held_layer *layer = painter->part.layer;
    int side = max_int(layer->given.mosaic, 1), first = area.left - area.left % side;
    for (int y = area.top - area.top % side; y < area.bottom; y += side) {
        layer_slice slice =
            ingle_layer_slices(layer, painter->viewport, (box){first, y, area.right, y + 1});
        for (int x = first; ingle_layer_next_slice(&slice);) {
            ingle_mapping line = mapping_between(slice.mapping, (box){.top = y}, 0, 0);
            for (; x < slice.area.right; x += side) {
                int index = ingle_layer_pixel(painter->scene, &painter->part,
                                              floor_div(line.u + (int64_t)x * line.ux, INGLE_ONE),
                                              floor_div(line.v + (int64_t)x * line.vx, INGLE_ONE));
                if (index >= 0)
                    fill_square(painter, box_overlap((box){x, y, x + side, y + side}, area), index);
            }
        }
    }
}

/// Gives the number of pixels that it went over.
static uint64_t paint_layer(const layer_painter *painter, box area) {
    const held_layer *layer = painter->part.layer;
    bool resampled = is_resampled(layer);
    // A square of a mosaic may lie across several slices.
    bool sliced_squares =
        layer->given.mosaic > 1 && (layer->raster.lines.count || layer->raster.columns.count);
    // Tiles that overlap cover each other before they are blended.
    bool by_tiles = !resampled && (!painter->blend || is_grid(layer));
    if (painter->flat ? sliced_squares : !by_tiles) {
        paint_squares(painter, area);
        return box_pixels(area);
    }
    uint64_t drawn = painter->flat ? box_pixels(area) : 0;
    layer_slice slice = ingle_layer_slices(layer, painter->viewport, area);
    while (ingle_layer_next_slice(&slice)) {
        if (!painter->flat)
            drawn += draw_tiles(painter, &slice);
        else if (resampled)
            sample_flat(painter, &slice);
        else
            copy_flat(painter, &slice);
    }
    return drawn;
}

uint64_t ingle_scene_paint_item(const ingle_scene *scene, const held_viewport *viewport,
                                ingle_surface canvas, box area, int index) {
    item listed = scene->order.items[index];
    if (listed.id > 0) {
        paint_sprite(scene, &scene->sprites.items[listed.id - 1], viewport,
                     canvas_part(canvas, area), area);
        return box_pixels(area);
    }
    const held_layer *layer = &scene->layers.items[-listed.id - 1];
    const flat_copy *flat = &layer->flats[listed.priority];
    layer_painter painter = {.scene = scene,
                             .viewport = viewport,
                             .part = layer_part(layer, listed.priority),
                             .flat = has_effects(layer) && flat_usable(flat) ? flat : NULL,
                             .blend = blend_of(scene, layer->given.blend),
                             .canvas = canvas};
    return paint_layer(&painter, area);
}
