// GIF's LZW.

#ifndef INGLE_EXPORT_LZW_H
#define INGLE_EXPORT_LZW_H

#include <ingle/ingle.h>

/// Codes, not yet cut into GIF's blocks. It grows as needed; free `bytes` when done.
typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
} lzw_stream;

/// Working memory, for one image at a time.
typedef struct lzw_encoder lzw_encoder;

/// Null if there is no memory. Give it back with `free`.
lzw_encoder *ingle_lzw_new(void);

/// Replaces what `stream` holds with the codes for `symbols`, which have 2 to 8 `bits`, each made
/// `scale` pixels a side. With a `map`, the surface holds indices into that.
ingle_status ingle_lzw_encode(lzw_encoder *encoder, ingle_surface symbols, const uint8_t *map,
                              int bits, int scale, lzw_stream *stream, ingle_report *report);

#endif
