// GIF's LZW, decoded by copying from the pixels already made: one move for a string of any length.

#ifndef INGLE_LZW_DECODE_H
#define INGLE_LZW_DECODE_H

#include "formats/picture/reader.h"

/// Decodes the blocks at `*offset` into `count` pixels, and leaves `*offset` after the last block
/// that it needed. `root_bits`, at most 8, is the size of a code for one pixel.
ingle_status ingle_lzw_decode(reader *in, int64_t *offset, int root_bits, uint8_t *pixels,
                              uint32_t count);

#endif
