// The screen on which GIF and APNG frames are laid, each a patch with a palette of its own.
//
// After a patch is drawn the screen has the patch's palette and indices, and what still shows of
// earlier frames is fitted in around them. Only if that fails does it turn to true colour.
// For a caller that takes true colour, it stays so until a patch replaces all of it.

#ifndef INGLE_CANVAS_H
#define INGLE_CANVAS_H

#include "formats/picture/reader.h"

typedef struct {
    ingle_picture picture;
    ingle_color *colors;  ///< The pixels, if they are in true colour.
    int x, y;
    bool over;  ///< The screen shows through, rather than being replaced.
} patch;

/// What becomes of a frame's patch before the next is drawn. Numbered as in APNG.
typedef enum { DISPOSE_KEEP, DISPOSE_CLEAR, DISPOSE_RESTORE } disposal;

typedef struct {
    bool drawn;
    disposal pending;
    ingle_rect rect;  ///< Of the last patch.
    patch saved;      ///< What it covered, for DISPOSE_RESTORE.
    /// How many pixels have each index, if `counted`. It spares a new palette a pass over them all.
    int uses[256];
    bool counted;
    int64_t upkeep;  ///< The area of the patches drawn since a new palette last needed `uses`.
    ingle_color row[INGLE_MAX_SIDE];  ///< Where a row is made up, to be compared with the screen's.
} canvas;

/// Whether a patch at `rect` covers all of a screen of this size.
static inline bool covers(ingle_rect rect, int width, int height) {
    return !rect.x && !rect.y && rect.width >= width && rect.height >= height;
}

/// Disposes of the last patch and draws `next`, whose colour count covers its indices, as frame
/// `index`. It may take the patch's pixels. A key frame after the first must cover the screen.
ingle_status ingle_canvas_show(reader *in, canvas *screen, int index, patch *next, disposal after);

void ingle_patch_free(patch *piece);

#endif
