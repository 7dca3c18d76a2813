// A filter that draws the palette over a corner of each frame.

#ifndef CLI_LIVE_PALETTE_OVERLAY_H
#define CLI_LIVE_PALETTE_OVERLAY_H

#include <ingle/ingle.h>

/// Zeroed, it is empty.
typedef struct {
    ingle_filter filter;
    ingle_kept_frame canvas;
    ingle_indexer *indexer;  ///< Finds a palette for true colours.
} palette_overlay;

/// Gives a source that shows `inner` under all 256 entries, 16 to a row. In a banded frame each row
/// of pixels shows its own palette; true colour shows the palette that it would be reduced to.
///
/// `inner` stays the caller's, so the result is not to be destroyed. It lasts until the next call.
ingle_source *overlay_wrap(palette_overlay *overlay, ingle_source *inner);

void overlay_free(palette_overlay *overlay);

#endif
