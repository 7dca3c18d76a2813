// One frame of an APNG, from pixels to deflated rows and back.

#ifndef INGLE_EXPORT_APNG_FRAME_H
#define INGLE_EXPORT_APNG_FRAME_H

#include <ingle/ingle.h>

#include <libdeflate.h>

/// Room before the deflated rows for the sequence number of an fdAT chunk.
enum { APNG_PREFIX = 4 };

/// What is spooled before a frame's data.
typedef struct {
    ingle_rect rect;  ///< Before scaling.
    ingle_time duration;
    size_t size;  ///< Of the data, less the prefix.
    bool indexed;
    bool blends;  ///< Its clear pixels leave what is under them.
} apng_record;

typedef struct {
    uint8_t *bytes;
    size_t capacity;
} byte_room;

typedef struct {
    apng_record record;
    int scale;
    byte_room indices;  ///< Packed, for the record's rectangle.
    byte_room colors;   ///< In place of those, if it is `true_color`.
    bool true_color;
    uint8_t map[256];  ///< From `indices` to the file's entries, if it is indexed.
    ingle_palette palette;
    byte_room rows, data;
    struct libdeflate_compressor *compressor;
} apng_frame;

/// Makes `room` hold at least `size` bytes, and forgets what it held. False if there is no memory.
bool ingle_make_room(byte_room *room, size_t size);

/// Fills `data`, and sets the record's size, which is 0 after a failure.
ingle_status ingle_apng_deflate(apng_frame *frame, ingle_report *report);

/// Deflates an indexed frame's `data` afresh as RGBA, with the colours of the file's `palette`.
ingle_status ingle_apng_recolor(apng_frame *frame, const ingle_palette *palette,
                                ingle_report *report);

void ingle_apng_frame_free(apng_frame *frame);

#endif
