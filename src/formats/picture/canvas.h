// The screen on which GIF and APNG frames are laid, each a patch with a palette of its own.
//
// After a patch is drawn the screen has the patch's palette and indices, and what still shows of
// earlier frames is fitted in around them. Only if that fails does it turn to true colour.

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
} canvas;

/// Makes the reader's frame clear, for an animation's first patch.
void ingle_canvas_start(reader *in, canvas *screen);

/// Disposes of the last patch and draws `next`, whose colour count covers its indices.
ingle_status ingle_canvas_show(reader *in, canvas *screen, const patch *next, disposal after);

void ingle_patch_free(patch *piece);

#endif
