// The chunks of an Aseprite file: layers, tags and tilesets, then each frame's palette and cels.

#include <stdlib.h>

#include "formats/picture/aseprite.h"
#include "formats/picture/registry.h"

enum { MAGIC = 0xa5e0 };
enum { LAYERS_HAVE_OPACITY = 1, GROUPS_HAVE_OPACITY = 2 };
enum {
    OLD_PALETTE = 0x0004,
    OLD_VGA_PALETTE = 0x0011,
    LAYER = 0x2004,
    CEL = 0x2005,
    TAGS = 0x2018,
    PALETTE = 0x2019,
    TILESET = 0x2023,
};

/// The layers last seen at each depth, of which the next layer's parent is one.
typedef struct {
    int layers[ASE_MAX_DEPTH];
    int depth;
} ancestry;

bool ingle_is_aseprite(cursor head) {
    return flic_magic(head) == MAGIC;
}

static ingle_status over_limit(reader *in, int limit, const char *things) {
    return ingle_fail(in->report, INGLE_TOO_LARGE, "over the limit of %d %s", limit, things);
}

static ingle_status find_frame(reader *in, int64_t offset, flic_frame *frame) {
    ingle_status status = ingle_flic_find_frame(in, offset, frame);
    if (status) return status;
    if (frame->long_count) frame->chunks_left = frame->long_count;
    if (frame->chunks_left > ASE_MAX_CHUNKS)
        return over_limit(in, ASE_MAX_CHUNKS, "chunks in a frame");
    return INGLE_OK;
}

static ingle_time duration_of(const ase_sprite *sprite, const flic_frame *frame) {
    int delay = frame->delay ? frame->delay : sprite->speed;
    return (delay ? delay : 100) * INGLE_MILLISECOND;
}

static ingle_status read_layer(reader *in, cursor *data, ancestry *parents) {
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64, GROUP = 1 };
    ase_sprite *sprite = in->state;
    if (sprite->layer_count == ASE_MAX_LAYERS) return over_limit(in, ASE_MAX_LAYERS, "layers");
    int flags = read_le16(data), type = read_le16(data), depth = read_le16(data);
    skip_bytes(data, 4);
    int mode = read_le16(data), opacity = read_u8(data);
    skip_bytes(data, 3);
    cursor name = take_cursor(data, read_le16(data));
    if (depth >= ASE_MAX_DEPTH) return over_limit(in, ASE_MAX_DEPTH, "levels of groups");
    if (depth > parents->depth) return damaged(in->report, "a layer is in a missing group");
    bool composes_groups = sprite->flags & GROUPS_HAVE_OPACITY;
    bool plain = type == GROUP ? !composes_groups : flags & BACKGROUND;
    if (plain || !(type == GROUP || sprite->flags & LAYERS_HAVE_OPACITY)) opacity = 255;
    if (!plain && mode >= BLEND_MODES)
        ingle_warn(in->report, "a layer with the unknown blend mode %d is drawn as normal", mode);
    bool needs_hue = mode >= BLEND_HUE && mode <= BLEND_LUMINOSITY;
    if (plain || mode >= BLEND_MODES || (needs_hue && sprite->pixel_size == 2)) mode = BLEND_NORMAL;

    int index = sprite->layer_count++, parent = depth ? parents->layers[depth - 1] : -1;
    sprite->layers[index] = (ase_layer){
        .shown =
            flags & VISIBLE && !(flags & REFERENCE) && (!depth || sprite->layers[parent].shown),
        .background = flags & BACKGROUND,
        .reference = flags & REFERENCE,
        .isolated = type == GROUP && (opacity < 255 || mode != BLEND_NORMAL),
        .parent = parent,
        .end = index + 1,
        .opacity = opacity,
        .mode = (blend_mode)mode,
        .tileset = type > GROUP ? read_le32(data) : 0,
    };
    for (int group = parent; group >= 0; group = sprite->layers[group].parent)
        sprite->layers[group].end = index + 1;
    // A plain group need be flattened by itself only to keep a blend mode from what is under it.
    if (depth && composes_groups && mode != BLEND_NORMAL) sprite->layers[parent].isolated = true;
    parents->layers[depth] = index;
    parents->depth = depth + 1;
    return ingle_reader_add_layer(
        in, (ingle_reel_layer){.visible = flags & VISIBLE, .depth = depth}, name);
}

/// The frames can be drawn without their tags, so a bad one is no reason to refuse the file.
static ingle_status read_tags(reader *in, cursor data) {
    int last = ((const ase_sprite *)in->state)->frame_count - 1;
    int count = read_le16(&data), kept = 0;
    skip_bytes(&data, 8);
    for (int i = 0; i < count && !data.exhausted; i++) {
        ingle_tag tag = {.from = read_le16(&data)};
        tag.to = min_int(read_le16(&data), last);
        int direction = read_u8(&data);
        if (direction <= INGLE_TAG_PING_PONG_REVERSE)
            tag.direction = (ingle_tag_direction)direction;
        tag.repeat = read_le16(&data);
        skip_bytes(&data, 10);  // padding, and its colour in the editor
        cursor name = take_cursor(&data, read_le16(&data));
        if (data.exhausted || tag.from > tag.to) continue;
        if (in->reel.tags.count == ASE_MAX_TAGS) return over_limit(in, ASE_MAX_TAGS, "tags");
        ingle_status status = ingle_reader_add_tag(in, tag, name);
        if (status) return status;
        kept++;
    }
    if (kept < count)
        ingle_warn(in->report, "%d of its tags are left out, being damaged or past its last frame",
                   count - kept);
    return INGLE_OK;
}

static ingle_status read_tileset(reader *in, cursor *data) {
    enum { EXTERNAL = 1, EMBEDDED = 2, ZERO_IS_EMPTY = 4 };
    ase_sprite *sprite = in->state;
    if (sprite->tileset_count == ASE_MAX_TILESETS)
        return over_limit(in, ASE_MAX_TILESETS, "tilesets");
    ase_tileset *tiles = &sprite->tilesets[sprite->tileset_count++];
    tiles->id = read_le32(data);
    uint32_t flags = read_le32(data);
    tiles->zero_is_empty = flags & ZERO_IS_EMPTY;
    tiles->count = read_le32(data);
    tiles->width = read_le16(data);
    tiles->height = read_le16(data);
    skip_bytes(data, 16);
    skip_bytes(data, read_le16(data));  // name
    if (flags & EXTERNAL) skip_bytes(data, 8);
    if (!(flags & EMBEDDED) || !tiles->count) return INGLE_OK;
    cursor packed = take_cursor(data, read_le32(data));
    ingle_status status = ingle_stated_size_check(tiles->width, tiles->height, in->report);
    if (status) return status;
    int64_t size = (int64_t)tiles->count * tiles->width * tiles->height * sprite->pixel_size;
    int64_t room = ASE_MAX_INFLATED - sprite->tile_bytes;
    sprite->tile_bytes += size;
    return ingle_aseprite_inflate(in, packed, size, room, &tiles->pixels);
}

static void read_new_palette(cursor *data, ase_palette *palette) {
    enum { NAMED = 1 };
    palette->has_new_chunk = true;
    palette->count = (int)min_i64(read_le32(data), 256);
    uint32_t first = read_le32(data), last = read_le32(data);
    skip_bytes(data, 8);
    for (uint32_t entry = first; entry <= last && entry < 256; entry++) {
        int flags = read_le16(data);
        palette->entries.colors[entry] = read_rgb(data);
        palette->entries.colors[entry].a = read_u8(data);
        if (flags & NAMED) skip_bytes(data, read_le16(data));
    }
    for (int entry = palette->count; entry < 256; entry++)
        palette->entries.colors[entry] = (ingle_color){0, 0, 0, 255};
}

static bool is_palette(int type) {
    return type == PALETTE || type == OLD_PALETTE || type == OLD_VGA_PALETTE;
}

static void read_palette(cursor *data, int type, ase_palette *palette) {
    if (type == PALETTE) read_new_palette(data, palette);
    if (palette->has_new_chunk) return;
    int count = ingle_flic_read_colors(data, type == OLD_VGA_PALETTE, &palette->entries);
    palette->count = max_int(palette->count, count);
}

static void clear_palette(ase_palette *palette) {
    *palette = (ase_palette){0};
    ingle_palette_clear(&palette->entries);
}

void ingle_aseprite_read_rgb_palette(cursor file, ase_palette *palette) {
    enum { DEPTH_OFFSET = 12, FRAME_HEADER_SIZE = 16, CHUNK_HEADER_SIZE = 6 };
    clear_palette(palette);
    if (!ingle_is_aseprite(file) || !has_text(file, DEPTH_OFFSET, "\x20")) return;
    skip_bytes(&file, FLIC_HEADER_SIZE);
    cursor size = file, frame = take_cursor(&file, read_le32(&size));
    skip_bytes(&frame, FRAME_HEADER_SIZE);
    while (frame.left) {
        uint32_t length = read_le32(&frame);
        int type = read_le16(&frame);
        cursor data = take_cursor(&frame, length - CHUNK_HEADER_SIZE);
        if (is_palette(type)) read_palette(&data, type, palette);
    }
}

static ingle_status read_cel(reader *in, const flic_chunk *chunk, ase_cel *cel) {
    enum { COMMON_SIZE = 16 };
    cursor data;
    ingle_status status = view_at(in, chunk->at, min_i64(chunk->size, COMMON_SIZE + 2), &data);
    if (status) return status;
    *cel = (ase_cel){.at = chunk->at + COMMON_SIZE, .size = chunk->size - COMMON_SIZE};
    cel->layer = read_le16(&data);
    cel->x = (int16_t)read_le16(&data);
    cel->y = (int16_t)read_le16(&data);
    cel->opacity = read_u8(&data);
    cel->type = read_le16(&data);
    cel->z = (int16_t)read_le16(&data);
    skip_bytes(&data, 5);
    cel->linked_frame = read_le16(&data);
    if (data.exhausted || cel->type > ASE_TILEMAP_CEL ||
        cel->layer >= ((ase_sprite *)in->state)->layer_count)
        return damaged(in->report, "a cel has no layer, or is of no known type");
    return INGLE_OK;
}

/// Notes every cel of frame `index`, so that the links of many layers to it cost one search.
static ingle_status note_linked_cels(reader *in, int index) {
    ase_sprite *sprite = in->state;
    flic_frame frame;
    ingle_status status = find_frame(in, sprite->frame_offsets[index], &frame);
    while (!status && frame.chunks_left) {
        flic_chunk chunk;
        ase_cel cel;
        status = ingle_flic_next_chunk(in, &frame, &chunk);
        if (status || chunk.type != CEL) continue;
        status = read_cel(in, &chunk, &cel);
        if (status || cel.type == ASE_LINKED_CEL) continue;
        ase_layer *layer = &sprite->layers[cel.layer];
        cel.linked_frame = index;
        if (layer->cel.type == ASE_LINKED_CEL && layer->cel.linked_frame == index)
            layer->last_linked = cel;
    }
    return status;
}

/// Gives a linked cel the pixels that it links to. It keeps its own place, opacity and order.
static ingle_status follow_link(reader *in, ase_layer *layer) {
    ase_cel *cel = &layer->cel;
    const ase_cel *target = &layer->last_linked;
    ingle_status status = INGLE_OK;
    if ((!target->at || target->linked_frame != cel->linked_frame) &&
        cel->linked_frame < in->reel.frame_count)
        status = note_linked_cels(in, cel->linked_frame);
    if (status) return status;
    if (!target->at || target->linked_frame != cel->linked_frame)
        return damaged(in->report, "a cel links to one that is missing");
    cel->type = target->type;
    cel->at = target->at;
    cel->size = target->size;
    return INGLE_OK;
}

/// Reads the frame's next chunk. The survey of the file passes `parents`, and gets the layers, tags
/// and tilesets; the loading of a frame passes null, and gets the palette and cels.
static ingle_status read_chunk(reader *in, flic_frame *frame, ancestry *parents) {
    ase_sprite *sprite = in->state;
    flic_chunk chunk;
    ingle_status status = ingle_flic_next_chunk(in, frame, &chunk);
    if (status) return status;
    if (chunk.type == CEL && !parents) {
        ase_cel cel;
        status = read_cel(in, &chunk, &cel);
        if (!status) sprite->layers[cel.layer].cel = cel;
        return status;
    }
    bool wanted = parents ? chunk.type == LAYER || chunk.type == TAGS || chunk.type == TILESET
                          : is_palette(chunk.type);
    if (!wanted) return INGLE_OK;
    cursor data;
    status = view_at(in, chunk.at, chunk.size, &data);
    if (status) return status;
    if (chunk.type == LAYER) status = read_layer(in, &data, parents);
    if (chunk.type == TAGS) status = read_tags(in, data);
    if (chunk.type == TILESET) status = read_tileset(in, &data);
    if (!parents) read_palette(&data, chunk.type, &sprite->palette);
    if (status || !data.exhausted) return status;
    return damaged(in->report, "a chunk of type 0x%04x ends too soon", (unsigned)chunk.type);
}

/// Makes the palette and the cels those of frame `index`.
static ingle_status read_frame(reader *in, int index) {
    ase_sprite *sprite = in->state;
    for (int i = 0; i < sprite->layer_count; i++) sprite->layers[i].cel = (ase_cel){0};
    flic_frame frame;
    ingle_status status = find_frame(in, sprite->frame_offsets[index], &frame);
    while (!status && frame.chunks_left) status = read_chunk(in, &frame, NULL);
    sprite->palette_frames = status ? 0 : index + 1;
    return status;
}

/// Of the frames that are skipped, only the changes of palette count.
static ingle_status load(reader *in, int index) {
    ase_sprite *sprite = in->state;
    int first = index < sprite->palette_frames ? 0 : sprite->palette_frames;
    if (!first) clear_palette(&sprite->palette);
    ingle_status status = INGLE_OK;
    for (int i = first; !status && i <= index; i++) {
        status = read_frame(in, i);
        if (!status && i < index) status = ingle_progress(in->report, "seeking", i, index);
    }
    for (ase_layer *layer = sprite->layers; layer < sprite->layers + sprite->layer_count; layer++)
        if (!status && layer->shown && layer->cel.type == ASE_LINKED_CEL)
            status = follow_link(in, layer);
    return status ? status : ingle_aseprite_draw(in);
}

static void release(void *memory) {
    ase_sprite *sprite = memory;
    for (int i = 0; i < sprite->tileset_count; i++) free(sprite->tilesets[i].pixels);
    free(sprite->frame_offsets);
    free(sprite->idle_colors);
}

/// Notes where the frames are, since a cel may link to any, and reads the first one's layers.
static ingle_status survey(reader *in, int frame_count) {
    ase_sprite *sprite = in->state;
    sprite->frame_count = frame_count;
    sprite->frame_offsets = calloc((size_t)frame_count + 1, sizeof *sprite->frame_offsets);
    if (!sprite->frame_offsets) return ingle_no_memory(in->report);
    ancestry parents = {0};
    flic_frame frame = {.end = FLIC_HEADER_SIZE};
    ingle_status status = INGLE_OK;
    for (int index = 0; !status && index < frame_count; index++) {
        sprite->frame_offsets[index] = frame.end;
        status = find_frame(in, frame.end, &frame);
        if (!status) status = ingle_reader_count_frame(in, duration_of(sprite, &frame));
        if (!status) ingle_reader_mark_key(in, 0);
        while (!status && !index && frame.chunks_left) status = read_chunk(in, &frame, &parents);
    }
    return status;
}

static ingle_status refuse_layer(reader *in, const char *wanted) {
    const ase_sprite *sprite = in->state;
    ingle_explain(in->report, "it has no layer '%s'; it has%s", wanted,
                  sprite->layer_count ? "" : " none");
    for (int i = 0; i < sprite->layer_count; i++)
        ingle_explain(in->report, "%s%s '%s'", in->report->message, i ? "," : "",
                      in->reel.layers.items[i].name);
    return INGLE_INVALID;
}

/// Shows every layer of this name, with those inside it and the groups around it.
static ingle_status show_layer(reader *in, const char *wanted) {
    ase_sprite *sprite = in->state;
    ase_layer *layers = sprite->layers;
    bool found = false;
    for (int i = 0; i < sprite->layer_count; i++) {
        if (strcmp(in->reel.layers.items[i].name, wanted) != 0) continue;
        found = true;
        for (int inner = i + 1; inner < layers[i].end; inner++)
            layers[inner].shown |= !layers[inner].reference;
        for (int outer = i; outer >= 0; outer = layers[outer].parent) layers[outer].shown = true;
    }
    return found ? INGLE_OK : refuse_layer(in, wanted);
}

static ingle_status choose_layers(reader *in) {
    ase_sprite *sprite = in->state;
    for (int i = 0; i < sprite->layer_count; i++) sprite->layers[i].shown = false;
    ingle_status status = INGLE_OK;
    for (const char *const *name = in->layers; !status && *name; name++)
        status = show_layer(in, *name);
    in->layers = NULL;
    return status;
}

ingle_status ingle_aseprite_read(reader *in) {
    static const animation aseprite = {sizeof(ase_sprite), load, release};
    cursor header;
    ingle_status status = ingle_reader_animate(in, &aseprite);
    if (!status) status = view_at(in, 0, FLIC_HEADER_SIZE, &header);
    if (status) return status;
    if (header.left < FLIC_HEADER_SIZE) return cut_short(in->report, "its header");
    ase_sprite *sprite = in->state;
    skip_bytes(&header, 6);
    int frame_count = read_le16(&header), width = read_le16(&header), height = read_le16(&header);
    int bits = read_le16(&header);
    sprite->pixel_size = bits / 8;
    sprite->flags = read_le32(&header);
    sprite->speed = read_le16(&header);
    skip_bytes(&header, 8);
    sprite->clear_index = read_u8(&header);
    skip_bytes(&header, 5);  // padding, and a count of colours that the palette repeats
    int pixel_width = read_u8(&header), pixel_height = read_u8(&header);
    if (bits != 8 && bits != 16 && bits != 32)
        return damaged(in->report, "it claims %d bits a pixel", bits);
    status = survey(in, frame_count);
    if (!status && in->layers) status = choose_layers(in);
    if (!status)
        status = ingle_frame_alloc(width, height, &in->reel.picture, bits > 8 ? &in->colors : NULL,
                                   in->report);
    ingle_set_aspect(&in->reel.picture, pixel_width, pixel_height);
    return status;
}
