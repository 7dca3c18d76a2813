// Reading a map.
//
// TMX is first rewritten as the tree that TMJ has (xml.c), so the rest knows one format. Walking
// that tree (layers.c, objects.c) collects each different look that a tile takes (looks.c). Then
// the looks are drawn (bake.c), given one palette (colors.c, indices.c, blends.c) and put into a
// scene (placing.c). What a game asks of the map is copied from the tree on the way (properties.c).

#ifndef INGLE_TILED_LOADER_H
#define INGLE_TILED_LOADER_H

#include <ingle/formats/tiled.h>
#include <jansson.h>

#include "core/list.h"
#include "core/merging.h"
#include "core/numbers.h"

enum {
    MAX_DOCUMENT_BYTES = 64 << 20,  ///< Of the map, its tilesets and its templates together.
    MAX_VALUES = 6000000,           ///< In those files' trees, each of which takes about 50 bytes.
    NODE_VALUES = 8,                ///< What an object or a list counts as.
    ATTRIBUTE_VALUES = 4,
    MAX_GROUP_DEPTH = 32,
    MAX_MEMBER_DEPTH = 16,     ///< Of properties within properties.
    MAX_PROPERTIES = 1 << 21,  ///< With points and shapes, counted wherever they are inherited.
    MAX_LAYERS = 4096,
    MAX_TILESETS = 4096,
    MAX_OBJECTS = 1 << 16,       ///< That show a tile.
    MAX_MAP_CELLS = 1 << 25,     ///< In all the layers.
    MAX_FRAMES = 1 << 18,        ///< In all the animations used.
    MAX_IMAGE_PIXELS = 1 << 26,  ///< In all the pictures read.
    MAX_ART_PIXELS = 1 << 25,    ///< In all the looks.
    MAX_POSITION = 1 << 24,      ///< Of any offset or object, either way, in pixels.
};

#define GID_MASK UINT32_C(0x0fffffff)
#define NO_TINT ((ingle_color){255, 255, 255, 255})

/// A picture as its file has it.
typedef struct {
    ingle_picture picture;
    ingle_color *colors;     ///< Instead of the picture's indices, if it has more than 256.
    ingle_index_set used;    ///< By the looks that are being coloured.
    ingle_index_set pinned;  ///< The indices that go to `entries`, whatever their colours.
    uint8_t entries[256];
    bool cycles, kept;  ///< Whether the map has its ranges, and whether it keeps its indices.
} tiled_image;

typedef struct {
    uint32_t first_gid;  ///< 0 if only a template uses it.
    json_t *node;
    const char *file;  ///< That `node` came from.
    json_t *tiles;     ///< Those that have a node of their own, by their id.
} tileset;

/// A part of a picture.
typedef struct {
    int image;
    ingle_rect rect;
    ingle_color key;  ///< It has no alpha if there is no key.
} cutout;

/// Where a cutout goes around a pivot. All but `flip` are in INGLE_ONE.
typedef struct {
    int64_t left, top, width, height;  ///< Before it is turned.
    int64_t degrees;                   ///< Clockwise.
    int64_t pivot_x, pivot_y;          ///< Within the pivot's pixel.
    int flip;
} tile_pose;

/// What a layer passes on to all that it holds.
typedef struct {
    int64_t x, y, parallax_x, parallax_y;  ///< In INGLE_ONE.
    ingle_color tint;                      ///< Its alpha includes the opacity.
    ingle_blend_mode mode;                 ///< Its own: a group passes none on.
    bool hidden;
    int layer;  ///< Its place among the map's layers, from 1.
} layer_style;

/// One way in which a tile shows. Its place in the list, from 1, is its id.
typedef struct {
    cutout from;
    tile_pose pose;
    bool repeats;  ///< The cutout fills the pose by repeating, not by stretching.
    ingle_color tint;
    ingle_rect area;  ///< The pixels that it covers, from the pivot's.
    bool seen;        ///< Something that is not hidden uses it.
    bool in_cell;     ///< It is posed for a tile layer.
    uint32_t gid;
    int first_frame, frame_count;
    bool stops;            ///< Its animation stays on its last frame.
    bool in_object, soft;  ///< Whether a sprite shows it, and whether it has partly clear pixels.
    int clip;
    uint8_t *indices;
} tile_look;

/// A layer or a tile object, as it goes into the scene.
typedef struct {
    int owner;   ///< The place of its layer among the map's.
    int object;  ///< Its place among the map's objects, from 1; 0 for a layer.
    ingle_layer_desc desc;
    ingle_parallax parallax;
    ingle_blend_mode mode;
    int opacity;        ///< Whatever of it is not stippled into its looks.
    int blend;          ///< Its place among the map's blends, from 1; or 0.
    int layer, sprite;  ///< Its id, as whichever it became.
    bool aligned;
    int shift_x, shift_y;  ///< How far aligning has moved it.
} placement;

/// One way in which placements meet what lies under them.
typedef struct {
    ingle_blend_mode mode;
    int opacity;
    int id;  ///< Of its table in the scene.
} map_blend;

/// An entry that holds a mix of two others, and follows them as they cycle.
typedef struct {
    int blend;  ///< Its place among the map's blends, from 0.
    uint8_t entry, drawn, under;
} moving_mix;

typedef struct {
    ingle_map map;
    bool joined;                  ///< The scene is the caller's.
    int tile_base, picture_base;  ///< Added to a look's id, they give its tile and its picture.
    LIST(placement) placements;
    LIST(tile_look) looks;
    LIST(ingle_tile_frame) frames;  ///< Each names a look.
    LIST(map_blend) blends;
    LIST(moving_mix) mixes;      ///< Each comes after those that it is made from.
    ingle_picture cycling;       ///< Has no pixels, but owns the map's ranges.
    int parallax_x, parallax_y;  ///< The point of the world at which layers line up.

    LIST(ingle_map_layer_info) layers;
    LIST(ingle_map_object) objects;
    LIST(ingle_map_tile) tiles;  ///< Those that their tilesets say something of, by rising gid.
    LIST(void *) blocks;         ///< The memory that these point to.
    json_t *texts;               ///< Likewise, the strings.
} open_map;

/// The state of reading one map. It keeps the first failure; after that, each function that reads
/// gives something harmless, so that callers need check only now and then.
typedef struct {
    const ingle_map_desc *desc;
    ingle_report *report;
    ingle_status status;
    open_map *out;

    json_t *root;
    json_t *documents;             ///< By path.
    json_t *image_ids, *look_ids;  ///< Places in the lists, by path and by description.
    LIST(tileset) tilesets;
    LIST(tiled_image) images;
    uint8_t *art[2];  ///< The indices of the looks: those hidden, and those seen.

    /// For each layer its group, and for each object its layer, as places from 1. `link_lists`
    /// makes them pointers.
    LIST(int) layer_groups, object_layers;

    bool infinite;
    ingle_rect used_cells;                     ///< Of an infinite map.
    int64_t least_x, least_y, most_x, most_y;  ///< Of the layers' offsets.

    int64_t document_bytes, values, cells, image_pixels, art_pixels, objects, frames, properties;
    int64_t lookups;        ///< The different tiles of each layer, added up.
    int64_t pixels_placed;  ///< By every cell and object; the cost of drawing it all.
    int backdrops;          ///< Layers that repeat without end.
    bool translucent;       ///< Opacity is drawn through blend tables, and not stippled.
    bool stippled, lost_cycling;
    int missing_gid;
} loader;

static inline bool stick(loader *in, ingle_status failure) {
    in->status = failure;
    return false;
}

/// Records a failure, printf style, unless there has been one. Gives false.
#define refuse(in, failure, ...)                                                                   \
    stick(in, (in)->status ? (in)->status : ingle_fail((in)->report, failure, __VA_ARGS__))

/// Gives `had`, and if it is false records that memory ran out.
static inline bool have_memory(loader *in, bool had) {
    return had || stick(in, in->status ? in->status : ingle_no_memory(in->report));
}

/// Adds to a count, and refuses the map if that passes `limit`.
static inline bool spend(loader *in, int64_t *count, int64_t more, int limit, const char *what) {
    *count += more;
    return *count <= limit ||
           refuse(in, INGLE_TOO_LARGE, "over the limit of %d %s; split the map", limit, what);
}

static inline bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

static inline const char *past_blanks(const char *text) {
    while (is_blank(*text)) text++;
    return text;
}

static inline int round_fixed(int64_t value) {
    return (int)floor_div(value + INGLE_ONE / 2, INGLE_ONE);
}

/// `number` rounded towards 0, or the nearest that `int` holds.
static inline int clamped(double number) {
    return number >= INT_MAX ? INT_MAX : number > INT_MIN ? (int)number : INT_MIN;
}

static inline uint32_t gid_of(const tileset *set, int id) {
    return set->first_gid ? set->first_gid + (uint32_t)id : 0;
}

/// The INGLE_FLIP_ bits of one of Tiled's cells.
static inline int flip_of(uint32_t cell) {
    return (cell >> 31 & 1 ? INGLE_FLIP_X : 0) | (cell >> 30 & 1 ? INGLE_FLIP_Y : 0) |
           (cell >> 29 & 1 ? INGLE_FLIP_DIAGONAL : 0);
}

static inline ingle_color multiply(ingle_color a, ingle_color b) {
    return (ingle_color){(uint8_t)times_255ths(a.r, b.r), (uint8_t)times_255ths(a.g, b.g),
                         (uint8_t)times_255ths(a.b, b.b), (uint8_t)times_255ths(a.a, b.a)};
}

/// Whether a style's opacity is left to a table. If not, it is stippled into the looks.
static inline bool blends_by_table(const loader *in, const layer_style *style) {
    return style->tint.a && (in->translucent || style->mode != INGLE_BLEND_MIX);
}

static inline int pixel_count(const tile_look *look) {
    return look->area.width * look->area.height;
}

/// The entry that shows where nothing is drawn.
static inline uint8_t background_of(const ingle_merger *merger) {
    ingle_color black = {0, 0, 0, 255};
    return merger->keyed ? merger->key : ingle_palette_nearest(&merger->palette, 256, black);
}

static inline ingle_status too_many_values(ingle_report *report) {
    return ingle_fail(
        report, INGLE_TOO_LARGE,
        "over the limit of %d values; have Tiled compress the layers, or split the map",
        MAX_VALUES);
}

// xml.c

/// Rewrites a TMX, TSX or TX file as its JSON twin, but with all values as strings.
/// It adds to `values`, which may not pass MAX_VALUES.
ingle_status ingle_tiled_parse_xml(const char *text, size_t size, int64_t *values, json_t **root,
                                   ingle_report *report);

/// Whether the first element of `text` is a map.
bool ingle_tiled_xml_is_map(const char *text, size_t size);

// documents.c

/// The map's own file, parsed; null on failure.
json_t *ingle_tiled_read_map(loader *in);

/// The "tileset" or "template" that `file` calls `name`, parsed once; null on failure. `file`
/// becomes its path, which lasts as long as the loader.
json_t *ingle_tiled_read_document(loader *in, const char *kind, const char *name,
                                  const char **file);

/// The place among the images of the one that `file` calls `name`, read once; -1 on failure.
int ingle_tiled_read_image(loader *in, const char *name, const char *file);

// fields.c. Each gives `fallback` for a field that is absent. For one that is not valid, those
// that take the loader also record a failure.

const char *ingle_tiled_text(json_t *node, const char *name, const char *fallback);
bool ingle_tiled_flag(loader *in, json_t *node, const char *name, bool fallback);
int64_t ingle_tiled_whole(loader *in, json_t *node, const char *name, int64_t fallback, int64_t low,
                          int64_t high);
/// A whole number, but the field must be there, and above 0.
int ingle_tiled_size(loader *in, json_t *node, const char *name, int high);
/// A number from -`limit` to `limit`, in INGLE_ONE. So is `fallback`, but not `limit`.
int64_t ingle_tiled_fixed(loader *in, json_t *node, const char *name, int64_t fallback, int limit);
ingle_color ingle_tiled_color(loader *in, json_t *node, const char *name, ingle_color fallback);

/// A value as a number, if it reads as one; otherwise `fallback`, and no failure.
double ingle_tiled_number(json_t *value, double fallback);
/// Reads #RRGGBB or #AARRGGBB, and says whether `text` is that.
bool ingle_tiled_parse_color(const char *text, ingle_color *color);

// properties.c

/// Zeroed memory that lasts as long as the map; null for a `count` of 0 or on failure.
void *ingle_tiled_keep(loader *in, size_t count, size_t size);

/// A field's text, which lasts as long as the map; "" if there is none.
const char *ingle_tiled_keep_text(loader *in, json_t *node, const char *name);

/// The properties of `count` nodes, any of which may be null. Later nodes override earlier ones.
ingle_properties ingle_tiled_properties(loader *in, json_t *const *nodes, int count);

/// The class of a tile or an object, for which Tiled has had two words.
const char *ingle_tiled_class(loader *in, json_t *node);

// cells.c

/// Decodes the `count` cells that `holder`, a layer or one of its chunks, must have.
bool ingle_tiled_read_cells(loader *in, json_t *layer, json_t *holder, uint32_t *cells, int count);

// tilesets.c

/// Adds the tileset that `reference` in `file` holds or names, unless it is there already, and
/// gives its place; -1 on failure.
int ingle_tiled_add_tileset(loader *in, json_t *reference, const char *file, uint32_t first_gid);

/// Finds the map's tileset for a global tile id, and the tile's id there; -1 on failure.
int ingle_tiled_find_tileset(loader *in, uint32_t gid, int *id);

/// A tile's own node, or null.
json_t *ingle_tiled_tile_node(const tileset *set, int id);

/// All of the picture that `node` of `file` names, with its key.
bool ingle_tiled_cut_image(loader *in, json_t *node, const char *file, cutout *cut);

/// Finds a tile's pixels. False, and no failure, if the tileset has no such tile.
bool ingle_tiled_cut_tile(loader *in, const tileset *set, int id, cutout *cut);

/// Gives the map what its tilesets say of themselves and of their tiles.
void ingle_tiled_describe_tilesets(loader *in);

/// Adds a look for every tile of the map's tilesets.
void ingle_tiled_load_tilesets(loader *in);

// looks.c. Each gives the id of a look, or 0 if there is nothing to show.

/// How an object asks for its tile. A size of 0 is the tile's own.
typedef struct {
    int64_t x, y, width, height, degrees;
    int flip;
} object_shape;

int ingle_tiled_cell_look(loader *in, uint32_t gid, const layer_style *style);

/// Also moves the shape's `x` and `y` to the pivot's pixel.
int ingle_tiled_object_look(loader *in, int set, int id, object_shape *shape,
                            const layer_style *style);

int ingle_tiled_image_look(loader *in, cutout cut, bool repeat_x, bool repeat_y,
                           const layer_style *style);

// bake.c

typedef struct {
    int64_t x, y;
} fixed_point;

/// Turns a point clockwise about the origin, by 0 to 360 degrees. All are in INGLE_ONE.
fixed_point ingle_tiled_turn(fixed_point at, int64_t degrees);

/// The pixels that `pose` may cover.
ingle_rect ingle_tiled_pose_area(const tile_pose *pose);

enum { NO_ORIGIN = -1 };

/// Draws a look into packed pixels. Those that are clear are all zeros, and those that are partly
/// so are stippled, unless it may be `soft`. `origins` gets the index in its picture of each that
/// is opaque, or NO_ORIGIN.
void ingle_tiled_bake(loader *in, tile_look *look, bool soft, ingle_color *pixels,
                      int16_t *origins);

// indices.c. Each pins some of an image's indices to entries of the map's palette.

/// Takes on an image's ranges, if they leave `spare` entries free.
ingle_status ingle_tiled_pin_ranges(loader *in, tiled_image *image, int spare);

/// Keeps the indices that an image's looks use, if their entries are to be had.
void ingle_tiled_pin_indices(loader *in, tiled_image *image);

// blends.c

/// Gives the placements their blends, and the colours that they mix the entries that are left.
void ingle_tiled_plan_blends(loader *in);

/// Adds a table for each blend to the scene.
ingle_status ingle_tiled_add_blends(open_map *self, ingle_report *report);

/// `ingle_map_palette`, with `ranges` in place of the map's own.
void ingle_tiled_cycle(const open_map *self, ingle_ranges ranges, ingle_time time,
                       ingle_palette *out);

// colors.c

/// Gives every look its indices, and the map its palette.
void ingle_tiled_color_looks(loader *in);

// layers.c and objects.c

/// Reads the layers of the map or of a group that lies `depth` deep.
void ingle_tiled_read_layers(loader *in, json_t *parent, const layer_style *style, int depth);

void ingle_tiled_read_objects(loader *in, json_t *layer, const layer_style *style);

/// Gives `tile` the collision shapes that its node has.
void ingle_tiled_read_shapes(loader *in, const tileset *set, json_t *node, ingle_map_tile *tile);

/// Places one look, as a layer of one cell, with its pivot at (x, y).
placement *ingle_tiled_place_look(loader *in, int look, int x, int y, const layer_style *style);

// placing.c

/// Puts the looks and placements into the caller's scene, or into a new one.
ingle_status ingle_tiled_build_scene(open_map *self, const ingle_map_desc *desc,
                                     ingle_report *report);

/// Animates a look's tile and clip. Unless `length` is 0, times are scaled by `stretched` /
/// `length`.
ingle_status ingle_tiled_animate(open_map *self, int look, ingle_time length, ingle_time stretched,
                                 ingle_report *report);

/// Gives the sprites their looks' latest clips.
void ingle_tiled_renew_clips(open_map *self);

/// Takes the placements out of the caller's scene again.
void ingle_tiled_leave_scene(open_map *self);

/// `ingle_map_align`, but leaving the viewport's bounds alone.
void ingle_tiled_align_layers(open_map *self, int viewport);

#endif
