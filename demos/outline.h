// Showing what a frame redrew.

#ifndef DEMOS_OUTLINE_H
#define DEMOS_OUTLINE_H

#include <ingle/ingle.h>

/// Points `frame` at a copy of itself with a box of `index` round each damaged rectangle.
/// `copy` starts zeroed, and is the caller's to free.
ingle_status outline_damage(ingle_frame *frame, ingle_surface *copy, uint8_t index,
                            ingle_report *report);

#endif
