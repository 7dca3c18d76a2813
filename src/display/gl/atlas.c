#include "atlas.h"

#include <stdlib.h>
#include <string.h>

#include "core/numbers.h"

enum { MOST_PAGE_SIDE = 2048 };

static bool extend(atlas_index *index, int count) {
    if (count <= index->count) return true;
    atlas_entry *entries = realloc(index->entries, (size_t)count * sizeof *entries);
    if (!entries) return false;
    memset(entries + index->count, 0, (size_t)(count - index->count) * sizeof *entries);
    *index = (atlas_index){entries, count};
    return true;
}

ingle_status ingle_atlas_list(atlas *art, ingle_scene_summary scene, ingle_report *report) {
    if (extend(&art->pictures, scene.picture_count) && extend(&art->remaps, scene.remap_count))
        return INGLE_OK;
    return ingle_no_memory(report);
}

static bool add_page(atlas *art, gl_device *device, int side) {
    gl_texture *pages = realloc(art->pages, ((size_t)art->page_count + 1) * sizeof *pages);
    if (!pages) return false;
    art->pages = pages;
    pages[art->page_count] = (gl_texture){0};
    ingle_gl_shape(device, &pages[art->page_count++], GL_LUMINANCE, side, side);
    art->filled = 0;
    return true;
}

/// A shelf with room for `size`, on which it wastes less than half the height; null for no memory.
static atlas_shelf *find_shelf(atlas *art, gl_device *device, int side, ingle_rect size) {
    for (int i = art->shelf_count - 1; i >= 0; i--) {
        atlas_shelf *shelf = &art->shelves[i];
        if (size.height <= shelf->height && size.height * 2 > shelf->height &&
            shelf->next.x + size.width <= side)
            return shelf;
    }
    if ((!art->page_count || art->filled + size.height > side) && !add_page(art, device, side))
        return NULL;
    atlas_shelf *shelves = realloc(art->shelves, ((size_t)art->shelf_count + 1) * sizeof *shelves);
    if (!shelves) return NULL;
    art->shelves = shelves;
    shelves[art->shelf_count] = (atlas_shelf){{art->page_count - 1, 0, art->filled}, size.height};
    art->filled += size.height;
    return &shelves[art->shelf_count++];
}

/// Pieces need no gap between them, since nothing is filtered or drawn at any scale but 1:1.
static bool place(atlas *art, gl_device *device, atlas_entry *entry, ingle_surface pixels) {
    texture_grid grid = {pixels.width, pixels.height, min_int(device->side, MOST_PAGE_SIDE)};
    atlas_spot *spots = calloc((size_t)piece_count(grid), sizeof *spots);
    if (!spots) return false;
    for (int i = 0; i < piece_count(grid); i++) {
        ingle_rect piece = piece_rect(grid, i);
        atlas_shelf *shelf = find_shelf(art, device, grid.side, piece);
        if (!shelf) {
            free(spots);
            return false;
        }
        spots[i] = shelf->next;
        shelf->next.x += piece.width;
    }
    *entry = (atlas_entry){.grid = grid, .spots = spots};
    return true;
}

ingle_status ingle_atlas_keep(atlas *art, gl_device *device, atlas_entry *entry,
                              ingle_surface pixels, uint64_t revision, ingle_report *report) {
    if (entry->revision == revision) return INGLE_OK;
    if (!entry->spots && !place(art, device, entry, pixels)) return ingle_no_memory(report);
    const atlas_entry placed = *entry;
    for (int i = 0; i < piece_count(placed.grid); i++) {
        atlas_spot spot = placed.spots[i];
        ingle_surface piece = ingle_surface_crop(pixels, piece_rect(placed.grid, i));
        ingle_status status =
            ingle_gl_upload_indices(device, art->pages[spot.page], spot.x, spot.y, piece, report);
        if (status) return status;
    }
    entry->revision = revision;
    return INGLE_OK;
}

static void free_index(atlas_index index) {
    for (int i = 0; i < index.count; i++) free(index.entries[i].spots);
    free(index.entries);
}

void ingle_atlas_clear(atlas *art, gl_device *device) {
    for (int i = 0; i < art->page_count; i++) ingle_gl_drop(device, &art->pages[i]);
    free(art->pages);
    free(art->shelves);
    free_index(art->pictures);
    free_index(art->remaps);
    *art = (atlas){0};
}
