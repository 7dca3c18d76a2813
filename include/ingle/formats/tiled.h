// Maps from the Tiled editor, TMX and TMJ, as scenes and as a game's data.
//
//     const ingle_map_object *start = ingle_map_find(map, "start");
//     bool solid = ingle_map_property_at(map, NULL, x, y, "solid").flag;
//     for (const ingle_map_object *coin = NULL; (coin = ingle_map_next(map, "coin", coin));) ...
//
// All that a map points to lasts until it is destroyed. Text is UTF-8, and "" where there is none.

#ifndef INGLE_FORMATS_TILED_H
#define INGLE_FORMATS_TILED_H

#include <ingle/formats/fetch.h>
#include <ingle/formats/files.h>

#ifdef __cplusplus
extern "C" {
#endif

// Properties

typedef enum {
    INGLE_PROPERTY_NONE,  ///< There is no such property.
    INGLE_PROPERTY_STRING,
    INGLE_PROPERTY_INT,
    INGLE_PROPERTY_FLOAT,
    INGLE_PROPERTY_BOOL,
    INGLE_PROPERTY_COLOR,
    INGLE_PROPERTY_FILE,    ///< A path from the folder of the file that sets it.
    INGLE_PROPERTY_OBJECT,  ///< An object's id, or 0.
    INGLE_PROPERTY_CLASS,
    INGLE_PROPERTY_LIST,
} ingle_property_type;

typedef struct ingle_property ingle_property;

/// In order of their names, except for the items of a list, which have none.
typedef struct {
    const ingle_property *items;
    int count;
} ingle_properties;

/// A custom property. Its value is given in every form that suits it, and the others are zero.
struct ingle_property {
    const char *name;
    ingle_property_type type;
    const char *type_name;  ///< Of a custom enum or class.
    const char *text;       ///< Of a string, a file or a colour.
    double number;          ///< Of anything that reads as one; true is 1.
    int integer;            ///< That, rounded towards 0.
    bool flag;              ///< Whether that is not 0.
    ingle_color color;
    /// Of a list, or those of a class that are set: Tiled keeps the defaults in its project.
    ingle_properties members;
};

/// The property called `name`, or with "boss.speed" a member of one. If there is none, all is zero
/// and its texts are "".
INGLE_API ingle_property ingle_property_get(ingle_properties properties, const char *name);

// What a map holds

typedef enum {
    INGLE_LAYER_TILES,
    INGLE_LAYER_OBJECTS,
    INGLE_LAYER_IMAGE,
    INGLE_LAYER_GROUP,
} ingle_map_layer_kind;

typedef struct ingle_map_layer_info ingle_map_layer_info;
struct ingle_map_layer_info {
    int id;  ///< Tiled's.
    const char *name, *class_name;
    ingle_map_layer_kind kind;
    const ingle_map_layer_info *group;  ///< That it lies in, or null.
    bool visible;                       ///< False too if a group hides it.
    int layer;                          ///< The scene's id for a tile or image layer, or 0.
    int depth;                          ///< A sprite that is given this lies just in front of it.
    ingle_properties properties;
};

typedef enum {
    INGLE_OBJECT_RECTANGLE,
    INGLE_OBJECT_ELLIPSE,
    INGLE_OBJECT_CAPSULE,
    INGLE_OBJECT_POINT,
    INGLE_OBJECT_POLYGON,
    INGLE_OBJECT_POLYLINE,
    INGLE_OBJECT_TEXT,
    INGLE_OBJECT_TILE,
} ingle_map_shape;

typedef struct {
    double x, y;
} ingle_map_point;

/// An object. What it does not set comes from its template; its class and properties, failing that,
/// from its tile.
typedef struct {
    int id;
    const char *name, *class_name;
    const ingle_map_layer_info *layer;  ///< Null for a tile's collision shape.
    ingle_map_shape shape;
    /// The world's pixels that it spans, as aligned and turned. A point's has no size.
    ingle_rect box;
    /// As Tiled shows them, plus the layer's offset. A tile stands on (x, y) by its bottom left
    /// corner, unless its tileset aligns it otherwise.
    double x, y, width, height;
    double rotation;                ///< Degrees clockwise about (x, y).
    const ingle_map_point *points;  ///< Of a polygon or polyline, from (x, y), before it is turned.
    int point_count;
    const char *text;
    uint32_t gid;  ///< Of its tile, if that is in one of the map's tilesets; or 0.
    int flip;      ///< Its tile's INGLE_FLIP_ bits.
    bool visible;  ///< Its own setting, whatever its layer's.
    double opacity;
    const char *template_path;
    /// The scene's sprite for a tile object, or 0. Move, hide or remove it as any other.
    int sprite;
    int depth;  ///< A sprite that is given this lies just in front of its layer.
    ingle_properties properties;
} ingle_map_object;

typedef struct {
    const char *name, *class_name;
    uint32_t first_gid;
    int tile_count, tile_width, tile_height;  ///< As its file says.
    ingle_properties properties;
} ingle_map_tileset;

typedef struct {
    uint32_t gid;                      ///< Its global tile id, or 0 if there is no tile.
    const ingle_map_tileset *tileset;  ///< Null if there is no tile.
    int id;                            ///< Within that.
    int flip;                          ///< The INGLE_FLIP_ bits of the cell that was asked for.
    const char *class_name;
    ingle_properties properties;
    const ingle_map_object *shapes;  ///< For collision: from its top left corner, unflipped.
    int shape_count;
} ingle_map_tile;

// Opening

/// "tmx" or "tmj", in static storage, if a file that starts with these bytes looks like a map;
/// otherwise null. INGLE_RECOGNIZE_BYTES are enough.
INGLE_API const char *ingle_map_recognize(const void *data, size_t size);

typedef ingle_fetcher ingle_map_fetcher;  ///< Its older name.

typedef struct {
    const char *path;  ///< Tilesets, templates and pictures are found from its folder.
    /// Supplies every file, the map included, as from a game's archive. Default: the file system.
    ingle_map_fetcher *fetch;
    /// Called once if the art that shows has more than 256 colours, with all of its pixels in no
    /// useful arrangement, so it should not dither. Default: near colours are averaged.
    ingle_reducer *reduce;
    void *user;                  ///< Passed to `fetch` and `reduce`.
    const ingle_merger *merger;  ///< Copied: a palette to join. Default: an empty one.
    ingle_report *report;
    /// A scene to join, whose art has been merged by `merger`. It keeps its size, background and
    /// sprites, and gets the map's palette; its viewport 1 is aligned and kept within the map's
    /// `grid`. This implies `whole_tilesets` and `translucent`. Default: the map makes a scene.
    ingle_scene *scene;
    int depth;  ///< Of the rearmost layer, up to 2^30 either way.
    /// Loads the tiles that the map does not use too. They take the entries that are left.
    bool whole_tilesets;
    /// Draws opacity and partly clear pixels through blend tables, as blend modes always are.
    /// Default: they are stippled, so that `ingle_scene_view` can list the scene.
    bool translucent;
    /// Gives colours that do not cycle the lowest free entries. Default: an indexed tileset keeps
    /// its indices where they are free.
    bool renumber;
} ingle_map_desc;

/// An open map. Read its fields; change only its scene and, to bring in more art, its merger.
typedef struct {
    /// Holds every layer and tile object, at rising depths in the file's order, and the palette.
    /// If the map made it, its screen is the size of `bounds`, up to INGLE_MAX_SIDE, and shows
    /// them.
    ingle_scene *scene;
    ingle_merger merger;
    const char *format;  ///< "tmx" or "tmj".
    ingle_rect bounds;   ///< In the world, widened by the layers' offsets.
    int columns, rows, tile_width, tile_height;
    int layer_count;  ///< Of every kind but groups.
    int tileset_count;
    int animation_count;       ///< The animated tiles that it uses.
    ingle_color background;    ///< What the map asks for. The scene leaves its background clear.
    const char *const *files;  ///< The path of each file that it was read from, then null.
    ingle_rect grid;           ///< The world that its cells span, whatever the layers' offsets.
    const char *class_name;
    ingle_properties properties;
    const ingle_map_tileset *tilesets;
    const ingle_map_layer_info *layers;  ///< From the back, each group before what it holds.
    int group_count;                     ///< `layers` has this many more than `layer_count`.
    const ingle_map_object *objects;     ///< In the file's order.
    int object_count;
    ingle_ranges ranges;  ///< The tilesets' cycling, at the entries that it has here.
} ingle_map;

/// Reads an orthogonal map. On failure `*map` is null, and a scene to join shows what it did.
///
/// Shapes and text are not drawn. It warns if colours are reduced, if partly clear art is stippled,
/// if cycling is lost, or if a tile is missing from its tileset.
INGLE_API ingle_status ingle_map_open(const ingle_map_desc *desc, ingle_map **map);

/// Frees `map`, which may be null, and the scene that it made. A scene that it joined must still
/// exist, and loses the map's layers and those of its sprites that still show its art.
INGLE_API void ingle_map_destroy(ingle_map *map);

/// Turns on the layers' parallax, which Tiled measures from the middle of the view, for a viewport
/// of the map's scene. Call it again when that changes its size or zoom.
///
/// What you have moved stays moved, and what you have given a parallax is left alone. A camera that
/// is kept within the map's `bounds` is from now on kept within its `grid`.
INGLE_API void ingle_map_align(ingle_map *map, int viewport);

/// The merger's palette with the tilesets' ranges cycled to `time`, for `ingle_scene_set_palette`.
INGLE_API void ingle_map_palette(const ingle_map *map, ingle_time time, ingle_palette *out);

// Looking things up

/// The scene's id for the first tile or image layer called `name`, or 0.
INGLE_API int ingle_map_layer(const ingle_map *map, const char *name);

/// The first layer or group called `name`, or null.
INGLE_API const ingle_map_layer_info *ingle_map_find_layer(const ingle_map *map, const char *name);

/// The first object called `name`, or null.
INGLE_API const ingle_map_object *ingle_map_find(const ingle_map *map, const char *name);

/// The object with Tiled's `id`, as a property may refer to it; or null.
INGLE_API const ingle_map_object *ingle_map_find_id(const ingle_map *map, int id);

/// The next object of a class after `last`, or with null the first; null when there are no more.
INGLE_API const ingle_map_object *ingle_map_next(const ingle_map *map, const char *class_name,
                                                 const ingle_map_object *last);

/// The number that the map's file gives to the scene's `tile`, its global tile id; or 0. A cell
/// will do for `tile`, and its flips are left out.
INGLE_API uint32_t ingle_map_gid(const ingle_map *map, int tile);

/// What to give `ingle_scene_set_cell` to show `gid`, which may have Tiled's flip bits. It is 0 if
/// that tile is not loaded: see `whole_tilesets`.
INGLE_API uint32_t ingle_map_cell(const ingle_map *map, uint32_t gid);

/// What its tileset says of `gid`, which may have Tiled's flip bits, whether it is loaded or not.
INGLE_API ingle_map_tile ingle_map_tile_of(const ingle_map *map, uint32_t gid);

/// The tile in the frontmost cell that now holds the world's (x, y), among the tile layers called
/// `layer`, or with null among all. Hidden layers count.
INGLE_API ingle_map_tile ingle_map_tile_at(const ingle_map *map, const char *layer, int x, int y);

/// The property `name` of the frontmost such tile that has it, itself or else through its layer.
INGLE_API ingle_property ingle_map_property_at(const ingle_map *map, const char *layer, int x,
                                               int y, const char *name);

// Viewing

typedef struct {
    ingle_map *map;  ///< The viewer takes it over, even if it fails.
    /// Of a viewport that starts at the top left corner. Default: all of the map, with no parallax.
    int width, height;
    int zoom;  ///< As a camera's.
    ingle_report *report;
} ingle_map_viewer_desc;

/// Makes a source that shows a map with its tiles animated and its colours cycling, and pans
/// and zooms it on input.
INGLE_API ingle_status ingle_map_viewer_create(const ingle_map_viewer_desc *desc,
                                               ingle_source **source);

#ifdef __cplusplus
}
#endif

#endif
