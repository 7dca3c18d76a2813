// The chunks of one FLC frame.

#ifndef INGLE_EXPORT_FLC_CHUNKS_H
#define INGLE_EXPORT_FLC_CHUNKS_H

#include "change.h"

/// The most bytes that the chunks of a frame can take.
size_t ingle_flc_bound(int width, int height);

/// Writes at `to` the chunks that turn `before`, or nothing if that is null, into `after`, whose
/// indices differ only inside `damage`. Gives their size, and their number in `count`.
size_t ingle_flc_encode(uint8_t *to, const frame_view *before, const frame_view *after,
                        ingle_rect damage, int *count);

#endif
