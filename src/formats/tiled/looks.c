// Looks: each different way in which a map shows a tile, by its size, turn and tint.

#include <string.h>

#include "formats/tiled/loader.h"

/// A small picture that repeats is laid side by side up to this, so as to take fewer blits.
enum { LEAST_REPEAT = 64 };

static unsigned long bits_of(ingle_color color) {
    return (unsigned long)color.r << 24 | (unsigned long)(color.g << 16 | color.b << 8 | color.a);
}

static bool append_look(loader *in, tile_look *look) {
    look->area = ingle_tiled_pose_area(&look->pose);
    ingle_rect area = look->area;
    int reach = max_int(abs(area.x), abs(area.y + area.height));
    if (max_int(reach, max_int(area.width, area.height)) > INGLE_MAX_SIDE)
        return refuse(in, INGLE_TOO_LARGE,
                      "a tile is stretched or moved over the limit of %d pixels", INGLE_MAX_SIDE);
    int64_t count = in->out->looks.count;
    return spend(in, &count, 1, INGLE_MAX_TILES, "different tiles") &&
           spend(in, &in->art_pixels, area.width * area.height, MAX_ART_PIXELS,
                 "pixels in the tiles used") &&
           have_memory(in, LIST_ADD(in->out->looks, *look));
}

/// The id of `look`, which is added if it is new. Looks of another `owner` count as different.
static int intern(loader *in, tile_look look, const void *owner) {
    const tile_pose *pose = &look.pose;
    ingle_rect rect = look.from.rect;
    char key[320];
    snprintf(
        key, sizeof key, "%p %lu %d %d %d %d %d %lx %lx %lld %lld %lld %lld %lld %lld %lld %d %d",
        owner, (unsigned long)look.gid, look.from.image, rect.x, rect.y, rect.width, rect.height,
        bits_of(look.from.key), bits_of(look.tint), (long long)pose->left, (long long)pose->top,
        (long long)pose->width, (long long)pose->height, (long long)pose->degrees,
        (long long)pose->pivot_x, (long long)pose->pivot_y, pose->flip, look.repeats);
    if (in->status) return 0;
    int id = (int)json_integer_value(json_object_get(in->look_ids, key));
    if (!id) {
        if (!append_look(in, &look)) return 0;
        id = in->out->looks.count;
        if (!have_memory(in, !json_object_set_new(in->look_ids, key, json_integer(id)))) return 0;
    }
    return id;
}

/// Gives look `owner` a look for each frame, in its own pose. Tiled stops on a frame of no
/// duration.
static void add_frames(loader *in, const tileset *set, json_t *animation, int owner) {
    open_map *out = in->out;
    tile_look look = out->looks.items[owner - 1];
    int first = out->frames.count;
    spend(in, &in->frames, (int64_t)json_array_size(animation), MAX_FRAMES, "frames of animation");
    bool stops = false;
    for (size_t i = 0; i < json_array_size(animation) && !in->status && !stops; i++) {
        json_t *frame = json_array_get(animation, i);
        int id = (int)ingle_tiled_whole(in, frame, "tileid", 0, 0, GID_MASK);
        int64_t duration = ingle_tiled_whole(in, frame, "duration", 0, 0, 86400000);
        if (!ingle_tiled_cut_tile(in, set, id, &look.from)) continue;
        look.gid = gid_of(set, id);
        stops = !duration;
        ingle_tile_frame added = {intern(in, look, NULL),
                                  stops ? INGLE_DAY : duration * INGLE_MILLISECOND};
        have_memory(in, LIST_ADD(out->frames, added));
        // The tile's own pixels never show, so their colours should take no room.
        out->looks.items[owner - 1].from = look.from;
    }
    out->looks.items[owner - 1].stops = stops;
    out->looks.items[owner - 1].first_frame = first;
    out->looks.items[owner - 1].frame_count = out->frames.count - first;
}

static void reveal(open_map *out, int id) {
    tile_look *look = &out->looks.items[id - 1];
    for (int i = 0; !look->seen && i < look->frame_count; i++)
        out->looks.items[out->frames.items[look->first_frame + i].tile - 1].seen = true;
    look->seen = true;
}

static ingle_color tint_of(const loader *in, const layer_style *style) {
    ingle_color tint = style->tint;
    if (blends_by_table(in, style)) tint.a = 255;
    return tint;
}

static int tile_look_id(loader *in, const tileset *set, int id, tile_look look,
                        const layer_style *style) {
    look.tint = tint_of(in, style);
    look.gid = gid_of(set, id);
    json_t *animation = json_object_get(ingle_tiled_tile_node(set, id), "animation");
    int known = in->out->looks.count, found = intern(in, look, animation);
    if (found > known) add_frames(in, set, animation, found);
    if (in->status) return 0;
    if (!style->hidden) reveal(in->out, found);
    return found;
}

/// The pose that puts the bottom left corner of `rect` on the pivot, moved by the tileset's offset.
/// A `width` or `height` of 0 is the tile's own.
static tile_pose stand(loader *in, const tileset *set, ingle_rect rect, int64_t width,
                       int64_t height) {
    json_t *offset = json_object_get(set->node, "tileoffset");
    int64_t x = ingle_tiled_whole(in, offset, "x", 0, -INGLE_MAX_SIDE, INGLE_MAX_SIDE);
    int64_t y = ingle_tiled_whole(in, offset, "y", 0, -INGLE_MAX_SIDE, INGLE_MAX_SIDE);
    if (width <= 0) width = (int64_t)rect.width * INGLE_ONE;
    if (height <= 0) height = (int64_t)rect.height * INGLE_ONE;
    tile_pose pose = {.width = width, .height = height};
    if (!strcmp(ingle_tiled_text(set->node, "fillmode", ""), "preserve-aspect-fit")) {
        pose.width = max_i64(min_i64(width, height * rect.width / rect.height), 1);
        pose.height = max_i64(min_i64(height, width * rect.height / rect.width), 1);
    }
    // Anything moved further is refused, and this keeps the sums small until then.
    const int64_t far = (int64_t)4 * INGLE_MAX_SIDE * INGLE_ONE;
    pose.left = max_i64(-far, min_i64(x * pose.width / rect.width, far)) + (width - pose.width) / 2;
    pose.top =
        max_i64(-far, min_i64(y * pose.height / rect.height, far)) - (height + pose.height) / 2;
    return pose;
}

int ingle_tiled_cell_look(loader *in, uint32_t gid, const layer_style *style) {
    int id, place = ingle_tiled_find_tileset(in, gid, &id);
    tile_look look = {0};
    if (place < 0 || !ingle_tiled_cut_tile(in, &in->tilesets.items[place], id, &look.from))
        return 0;
    const tileset *set = &in->tilesets.items[place];
    int64_t fit = strcmp(ingle_tiled_text(set->node, "tilerendersize", ""), "grid") ? 0 : INGLE_ONE;
    look.pose = stand(in, set, look.from.rect, fit * in->out->map.tile_width,
                      fit * in->out->map.tile_height);
    int found = tile_look_id(in, set, id, look, style);
    if (found) in->out->looks.items[found - 1].in_cell = true;
    return found;
}

/// Moves a pose from the bottom left corner to the point that the tileset aligns its objects by.
static void align(const tileset *set, const object_shape *shape, tile_pose *pose) {
    const char *alignment = ingle_tiled_text(set->node, "objectalignment", "unspecified");
    if (!strcmp(alignment, "unspecified")) return;
    if (!strstr(alignment, "left"))
        pose->left -= shape->width / (strstr(alignment, "right") ? 1 : 2);
    if (!strstr(alignment, "bottom"))
        pose->top += shape->height / (strstr(alignment, "top") ? 1 : 2);
}

int ingle_tiled_object_look(loader *in, int set, int id, object_shape *shape,
                            const layer_style *style) {
    const tileset *from = &in->tilesets.items[set];
    tile_look look = {0};
    if (!ingle_tiled_cut_tile(in, from, id, &look.from)) return 0;
    int64_t own_width = (int64_t)look.from.rect.width * INGLE_ONE;
    int64_t own_height = (int64_t)look.from.rect.height * INGLE_ONE;
    if (shape->width <= 0) shape->width = own_width;
    if (shape->height <= 0) shape->height = own_height;
    tile_pose *pose = &look.pose;
    *pose = stand(in, from, look.from.rect, shape->width, shape->height);
    align(from, shape, pose);
    pose->flip = shape->flip;
    pose->degrees = wrap(shape->degrees, (int64_t)360 * INGLE_ONE);
    if (!pose->degrees && pose->width == own_width && pose->height == own_height) {
        // On whole pixels, every such object shares one look.
        shape->x = (int64_t)round_fixed(shape->x + pose->left) * INGLE_ONE;
        shape->y = (int64_t)round_fixed(shape->y + pose->top) * INGLE_ONE + own_height;
        pose->left = 0;
        pose->top = -own_height;
    }
    pose->pivot_x = wrap(shape->x, INGLE_ONE);
    pose->pivot_y = wrap(shape->y, INGLE_ONE);
    shape->x -= pose->pivot_x;
    shape->y -= pose->pivot_y;
    return tile_look_id(in, from, id, look, style);
}

static int64_t repeated(int size, bool repeats) {
    return (int64_t)(repeats ? (LEAST_REPEAT + size - 1) / size * size : size) * INGLE_ONE;
}

int ingle_tiled_image_look(loader *in, cutout cut, bool repeat_x, bool repeat_y,
                           const layer_style *style) {
    tile_look look = {.from = cut, .repeats = true, .tint = tint_of(in, style)};
    look.pose.width = repeated(cut.rect.width, repeat_x);
    look.pose.height = repeated(cut.rect.height, repeat_y);
    look.pose.top = -look.pose.height;
    int id = intern(in, look, NULL);
    if (id && !style->hidden) reveal(in->out, id);
    return id;
}
