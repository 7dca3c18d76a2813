// Compressing a frame, however large, in a way that can be stopped.

#ifndef INGLE_DEFLATE_H
#define INGLE_DEFLATE_H

#include <ingle/core/status.h>

#include <libdeflate.h>

/// Writes `size` bytes as a zlib stream at `to`, and sets `*room`, which must be at least
/// libdeflate's bound, to its size. Progress may cancel a long one.
ingle_status ingle_deflate(struct libdeflate_compressor *compressor, const uint8_t *from,
                           size_t size, uint8_t *to, size_t *room, ingle_report *report);

#endif
