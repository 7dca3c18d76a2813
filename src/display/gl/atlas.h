// A scene's pictures and remap tables, packed into square textures whose side is a power of two.

#ifndef INGLE_GL_ATLAS_H
#define INGLE_GL_ATLAS_H

#include "device.h"
#include "display/texture_grid.h"

/// Where one piece of a picture lies.
typedef struct {
    int page, x, y;
} atlas_spot;

typedef struct {
    texture_grid grid;  ///< A picture larger than a page is cut up.
    atlas_spot *spots;  ///< One for each piece; null until the picture is first drawn.
    uint64_t revision;  ///< Of the pixels that were uploaded.
} atlas_entry;

typedef struct {
    atlas_entry *entries;  ///< By id - 1.
    int count;
} atlas_index;

/// A row of pieces of about one height, across a page.
typedef struct {
    atlas_spot next;
    int height;
} atlas_shelf;

/// All zeros is an empty atlas.
typedef struct {
    gl_texture *pages;
    int page_count;
    int filled;  ///< The rows of the last page that shelves take.
    atlas_shelf *shelves;
    int shelf_count;
    atlas_index pictures, remaps;
} atlas;

/// Gives the atlas an entry for each of the scene's pictures and remap tables.
ingle_status ingle_atlas_list(atlas *art, ingle_scene_summary scene, ingle_report *report);

/// Uploads `pixels` for `entry`, unless it holds that revision of them.
ingle_status ingle_atlas_keep(atlas *art, gl_device *device, atlas_entry *entry,
                              ingle_surface pixels, uint64_t revision, ingle_report *report);

/// Frees everything, leaving an empty atlas.
void ingle_atlas_clear(atlas *art, gl_device *device);

#endif
