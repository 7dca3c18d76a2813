// Maps from the Tiled editor, TMX and TMJ, as scenes.

#ifndef INGLE_FORMATS_TILED_H
#define INGLE_FORMATS_TILED_H

#include <ingle/formats/files.h>

#ifdef __cplusplus
extern "C" {
#endif

/// "tmx" or "tmj", in static storage, if a file that starts with these bytes looks like a map;
/// otherwise null. INGLE_RECOGNIZE_BYTES are enough.
INGLE_API const char *ingle_map_recognize(const void *data, size_t size);

/// Gives the bytes of a file that a map needs. They must last until `ingle_map_open` returns.
typedef ingle_status ingle_map_fetcher(void *user, const char *path, const void **data,
                                       size_t *size, ingle_report *report);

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
} ingle_map_desc;

/// An open map. Read its fields; change only its scene and, to bring in more art, its merger.
typedef struct {
    /// Holds every layer and tile object, at depths from 0 in the file's order, and the palette.
    /// Its screen is the size of `bounds`, up to INGLE_MAX_SIDE, and shows them.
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
} ingle_map;

/// Reads an orthogonal map with the tiles that it uses. On failure `*map` is null.
///
/// Shapes and text are the editor's notes, and are not drawn. It warns if colours are reduced, if
/// partly clear art is stippled, or if a tile is missing from its tileset.
INGLE_API ingle_status ingle_map_open(const ingle_map_desc *desc, ingle_map **map);

/// Frees `map`, which may be null, and its scene.
INGLE_API void ingle_map_destroy(ingle_map *map);

/// The scene's id for the first tile or image layer called `name`, or 0.
INGLE_API int ingle_map_layer(const ingle_map *map, const char *name);

/// The number that the map's file gives to the scene's `tile`, its global tile id; or 0.
INGLE_API uint32_t ingle_map_gid(const ingle_map *map, int tile);

/// Turns on the layers' parallax, which Tiled measures from the middle of the view, for a viewport
/// of the map's scene. Call it again when that changes its size or zoom.
INGLE_API void ingle_map_align(ingle_map *map, int viewport);

typedef struct {
    ingle_map *map;  ///< The viewer takes it over, even if it fails.
    /// Of a viewport that starts at the top left corner. Default: all of the map, with no parallax.
    int width, height;
    int zoom;  ///< As a camera's.
    ingle_report *report;
} ingle_map_viewer_desc;

/// Makes a source that shows a map with its tiles animated, and pans and zooms it on input.
INGLE_API ingle_status ingle_map_viewer_create(const ingle_map_viewer_desc *desc,
                                               ingle_source **source);

#ifdef __cplusplus
}
#endif

#endif
