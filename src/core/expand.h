// `ingle_expand` after its checks, for the mirror, which expands many parts of one frame.

#ifndef INGLE_EXPAND_INSIDE_H
#define INGLE_EXPAND_INSIDE_H

#include "kernels/kernels.h"

/// Whether so many pixels of output are unlikely to stay in the caches, and are best streamed past
/// them. Streaming lost at 8 MB and won at 14 MB.
static inline bool worth_streaming(int64_t pixels) {
    return pixels * 4 >= 12 << 20;
}

/// Expands `source` through a table that has been filled.
void ingle_expand_with(const color_table *table, ingle_surface source, uint8_t *to,
                       ptrdiff_t stride, int scale, bool stream);

/// Expands a description whose defaults are filled in, on this thread. For its palette bands, the
/// source's top row is number `first_row`.
void ingle_expand_bands(const ingle_expand_desc *desc, int first_row, bool stream);

#endif
