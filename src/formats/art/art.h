// What sprite sheets and fonts share: a file that names pictures, and pieces cut from those.

#ifndef INGLE_ART_H
#define INGLE_ART_H

#include <ingle/formats/files.h>

#include "core/list.h"
#include "formats/linked_files.h"

/// Packed true colours. `free` them.
typedef struct {
    ingle_color *colors;
    int width, height;
} art_page;

/// Gives `page` the colours of `picture`. It must be zeroed, or of that size already.
ingle_status ingle_art_expand(const ingle_picture *picture, art_page *page, ingle_report *report);

/// Reads the picture that `file` calls `name`. With `channels`, a PNG's clear pixels keep their
/// red, green and blue. The page is the caller's to free even on failure.
ingle_status ingle_art_load(const linked_file *file, const char *name, bool channels,
                            art_page *page, ingle_report *report);

static inline bool page_holds(art_page page, ingle_rect rect) {
    return rect.x >= 0 && rect.y >= 0 && rect.width >= 0 && rect.height >= 0 &&
           rect.x <= page.width - rect.width && rect.y <= page.height - rect.height;
}

/// Pieces of art, laid end to end so that their colours are chosen together. Zeroed, it is empty.
typedef struct {
    LIST(ingle_color) pixels;
    ingle_picture indexed;  ///< The same pixels, once merged.
} cutouts;

/// Makes room for a piece, which the caller fills, from `*start` in `pixels`.
ingle_status ingle_cutouts_add(cutouts *all, int width, int height, int *start,
                               ingle_report *report);

/// Makes every pixel opaque or clear, and gives it an index in the merger's palette.
ingle_status ingle_cutouts_merge(cutouts *all, ingle_merger *merger, ingle_report *report);

static inline ingle_surface cutout_surface(const cutouts *all, int start, int width, int height) {
    return (ingle_surface){all->indexed.surface.pixels + start, width, height, 0};
}

void ingle_cutouts_free(cutouts *all);

#endif
