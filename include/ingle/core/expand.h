// Expansion: from indices to 32-bit pixels.

#ifndef INGLE_CORE_EXPAND_H
#define INGLE_CORE_EXPAND_H

#include <ingle/core/failure.h>
#include <ingle/core/surface.h>
#include <ingle/core/workers.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The order of a pixel's bytes in memory, on any CPU.
typedef enum { INGLE_RGBA, INGLE_BGRA } ingle_order;

typedef struct {
    ingle_surface source;
    const ingle_palette *palette;
    void *pixels;       ///< Room for height * scale rows of width * scale pixels; any alignment.
    ptrdiff_t stride;   ///< Bytes from one row to the next, perhaps negative. Default: packed.
    int scale;          ///< Each index becomes this many pixels a side. Default: 1.
    ingle_order order;  ///< Default: INGLE_RGBA.
    /// Optional: other palettes for rows of the source. A `top` may be negative.
    ingle_bands bands;
    ingle_workers workers;  ///< Optional: threads to share the rows of a large output.
} ingle_expand_desc;

/// Looks every index of the source up in the palette, scaling in the same pass.
///
/// Allocates nothing, and writes nothing between the rows. The output must not overlap the source.
/// Gives INGLE_INVALID or INGLE_TOO_LARGE, having written nothing, for a bad descriptor.
///
/// Calls on several threads may share a palette and a source, and need no lock.
INGLE_API ingle_status ingle_expand(const ingle_expand_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
