// The one call to a deflate library that the readers make, alone so that a build can swap it.

#ifndef INGLE_INFLATE_H
#define INGLE_INFLATE_H

#include <ingle/core/status.h>

#include "formats/cursor.h"

/// The most that deflate shrinks anything.
enum { DEFLATE_RATIO = 1032 };

/// Inflates a zlib stream to exactly `size` bytes. Gives INGLE_CORRUPT or INGLE_NO_MEMORY, with no
/// message, if it cannot.
ingle_status ingle_inflate(cursor packed, uint8_t *to, size_t size);

#endif
