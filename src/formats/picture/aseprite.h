// An Aseprite sprite: layers that hold a cel in each frame, flattened a frame at a time.

#ifndef INGLE_ASEPRITE_H
#define INGLE_ASEPRITE_H

#include "formats/picture/blend.h"
#include "formats/picture/flic.h"

enum {
    ASE_MAX_LAYERS = 4096,
    ASE_MAX_DEPTH = 64,  ///< Of groups in groups.
    ASE_MAX_TILESETS = 256,
    ASE_MAX_TAGS = 65535,
    ASE_MAX_CHUNKS = 65535,      ///< In a frame.
    ASE_MAX_INFLATED = 1 << 28,  ///< Bytes in a cel, and in all tilesets together.
    ASE_MAX_WORK = 1 << 30,      ///< Pixels in all the cels, tiles and groups of a frame.
};

enum { ASE_RAW_CEL, ASE_LINKED_CEL, ASE_PACKED_CEL, ASE_TILEMAP_CEL };

typedef struct {
    int layer, x, y, opacity, type, z;
    int linked_frame;
    int64_t at, size;  ///< What follows the fields that every type has.
} ase_cel;

typedef struct {
    bool shown, background;  ///< A layer is shown only if the groups around it are.
    bool reference;          ///< A picture to trace over, which is no part of the sprite.
    /// A group whose layers are flattened by themselves, and then laid on the frame as one.
    bool isolated;
    int parent;  ///< The group that it is in, or -1.
    int end;     ///< The first layer after it that is not inside it.
    int opacity;
    blend_mode mode;
    uint32_t tileset;
    ase_cel cel;  ///< In the current frame; its place in the file is 0 if there is none.
    ase_cel last_linked;
} ase_layer;

typedef struct {
    uint32_t id, count;
    int width, height;
    bool zero_is_empty;
    uint8_t *pixels;  ///< Null if the tiles are in another file.
} ase_tileset;

typedef struct {
    ingle_palette entries;
    int count;
    bool has_new_chunk;  ///< Old chunks then only repeat it, without alpha.
} ase_palette;

typedef struct {
    int16_t layer, z;
} ase_order;

typedef struct {
    int pixel_size;  ///< 1 is an index, 2 grey and alpha, 4 RGBA.
    uint32_t flags;
    int frame_count, speed, clear_index;
    int64_t *frame_offsets;
    ase_palette palette;
    int palette_frames;  ///< How many frames have made their changes to it.
    bool warned_of_room;
    ingle_color *idle_colors;  ///< The reader's `colors`, while an RGB frame is given as indices.
    int64_t work;              ///< Pixels so far in this frame.
    ase_order order[ASE_MAX_LAYERS];  ///< A stack, with a part for each group being drawn.
    int layer_count, tileset_count;
    int64_t tile_bytes;
    ase_layer layers[ASE_MAX_LAYERS];
    ase_tileset tilesets[ASE_MAX_TILESETS];
} ase_sprite;

/// Inflates `packed` to `size` new bytes, if that is within `limit`.
ingle_status ingle_aseprite_inflate(reader *in, cursor packed, int64_t size, int64_t limit,
                                    uint8_t **bytes);

/// Draws the current cels, none of them linked, of the layers that are `shown`, as the reader's
/// frame.
ingle_status ingle_aseprite_draw(reader *in);

/// Reads the palette that an RGB sprite stores in its first frame. Its count is 0 for any other
/// file.
void ingle_aseprite_read_rgb_palette(cursor file, ase_palette *palette);

#endif
