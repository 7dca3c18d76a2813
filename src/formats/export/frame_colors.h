// What a writer needs to know of the colours in a frame of any form.

#ifndef INGLE_EXPORT_FRAME_COLORS_H
#define INGLE_EXPORT_FRAME_COLORS_H

#include <ingle/formats/export.h>

/// Which of INGLE_HOLDS_CLEAR and INGLE_HOLDS_ALPHA are needed to hold `count` colours.
unsigned ingle_transparency_of(const ingle_color *colors, size_t count);

/// The same for the colours that `frame` shows or, with `whole_palette`, for all its entries.
unsigned ingle_frame_transparency(const ingle_frame *frame, bool whole_palette);

/// The same, but it may pass over pixels that the frame's damage says are as they were.
unsigned ingle_redrawn_transparency(const ingle_frame *frame, bool whole_palette);

/// Makes a new `picture` of one palette that looks exactly like `frame`, which has more palettes or
/// none. If 256 colours will not do, `picture` is left all zeros.
ingle_status ingle_index_frame(const ingle_frame *frame, ingle_picture *picture,
                               ingle_report *report);

#endif
