// Expansion: from indices to 32-bit pixels.

#ifndef INGLE_CORE_EXPAND_H
#define INGLE_CORE_EXPAND_H

#include <ingle/core/failure.h>
#include <ingle/core/surface.h>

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
    ingle_bands
        bands;  ///< Optional: other palettes for rows of the source. A `top` may be negative.
} ingle_expand_desc;

/// Looks every index of the source up in the palette, scaling in the same pass.
///
/// Allocates nothing, and writes nothing between the rows. The output must not overlap the source.
/// Gives INGLE_INVALID or INGLE_TOO_LARGE, having written nothing, for a bad descriptor.
///
/// To use several threads, give each a band of rows: as `source`, the `ingle_surface_crop` from row
/// `top`, and as `pixels`, the output's row `top * scale`. They may share the palette and need no
/// lock. The bytes do not depend on where the bands meet.
INGLE_API ingle_status ingle_expand(const ingle_expand_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
