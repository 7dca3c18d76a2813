// The frames and chunks of Autodesk Animator's files, which Aseprite's are built from too.

#ifndef INGLE_FLIC_H
#define INGLE_FLIC_H

#include "formats/picture/reader.h"

enum { FLIC_HEADER_SIZE = 128 };

typedef struct {
    int64_t at, end;  ///< Where its next chunk starts, and where it ends.
    int delay;        ///< In milliseconds; 0 asks for the file's.
    uint32_t chunks_left;
    uint32_t long_count;  ///< Aseprite's count of chunks, if it is not 0.
} flic_frame;

typedef struct {
    int type;
    int64_t at, size;  ///< Of its data.
} flic_chunk;

/// The number at offset 4 of a file, which tells the kinds apart.
static inline int flic_magic(cursor head) {
    skip_bytes(&head, 4);
    return read_le16(&head);
}

/// Reads the header of the first frame at or after `offset`.
ingle_status ingle_flic_find_frame(reader *in, int64_t offset, flic_frame *frame);

/// Reads the header of the frame's next chunk, and moves past the chunk.
ingle_status ingle_flic_next_chunk(reader *in, flic_frame *frame, flic_chunk *chunk);

/// Applies packets of colours to `palette`, and gives one more than the highest entry set.
int ingle_flic_read_colors(cursor *data, bool six_bits, ingle_palette *palette);

#endif
