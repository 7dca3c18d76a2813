// An Aseprite sprite: layers that hold a cel in each frame, flattened a frame at a time.

#ifndef INGLE_ASEPRITE_H
#define INGLE_ASEPRITE_H

#include "formats/picture/blend.h"
#include "formats/picture/flic.h"

enum {
    ASE_MAX_LAYERS = 4096,
    ASE_MAX_DEPTH = 64,  ///< Of groups in groups.
    ASE_MAX_TILESETS = 256,
    ASE_MAX_CHUNKS = 65535,      ///< In a frame.
    ASE_MAX_INFLATED = 1 << 28,  ///< Bytes in a cel, and in all tilesets together.
};

enum { ASE_RAW_CEL, ASE_LINKED_CEL, ASE_PACKED_CEL, ASE_TILEMAP_CEL };

typedef struct {
    int layer, x, y, opacity, type, z;
    int linked_frame;
    int64_t at, size;  ///< What follows the fields that every type has.
} ase_cel;

typedef struct {
    bool shown, background;  ///< A layer is shown only if the groups around it are.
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
    int pixel_size;  ///< 1 is an index, 2 grey and alpha, 4 RGBA.
    uint32_t flags;
    int speed, clear_index;
    int64_t *frame_offsets;
    ingle_palette palette;
    int color_count;
    bool has_new_palette, warned_of_room;
    int layer_count, tileset_count;
    int64_t tile_bytes;
    ase_layer layers[ASE_MAX_LAYERS];
    ase_tileset tilesets[ASE_MAX_TILESETS];
} ase_sprite;

/// Inflates `packed` to `size` new bytes, if that is within `limit`.
ingle_status ingle_aseprite_inflate(reader *in, cursor packed, int64_t size, int64_t limit,
                                    uint8_t **bytes);

/// Draws a cel, not a linked one, over the reader's frame.
ingle_status ingle_aseprite_draw(reader *in, const ase_cel *cel);

#endif
