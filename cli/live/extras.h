// What the p and s keys do to a frame.

#ifndef CLI_LIVE_EXTRAS_H
#define CLI_LIVE_EXTRAS_H

#include <ingle/ingle.h>

/// Points `frame` at `canvas`, a copy of it with all 256 indices in a corner, 16 to a row.
/// The swatches are indices like any others, so they cycle and fade with the picture.
ingle_status overlay_palette(ingle_frame *frame, ingle_surface *canvas, ingle_report *report);

/// Saves `frame` as the first ingle-NNN.png that is not there yet, and says so.
ingle_status save_snapshot(const ingle_frame *frame, int scale, ingle_report *report);

#endif
