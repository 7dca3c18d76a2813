// W: the words, joined by commas, that say where an effect acts and how.

#ifndef CLI_ANIMATE_WHERE_H
#define CLI_ANIMATE_WHERE_H

#include "inputs.h"

/// The name of the file in the mask= word of `text`, or null.
const char *where_mask(const char *text);

/// Reads `text` into the place, direction, rate and strength of `effect`, for `picture`, which is
/// the first frame of `file`. Free the place, even after a failure.
ingle_status where_read(const char *text, const input_file *file, const ingle_picture *picture,
                        ingle_effect *effect, ingle_report *report);

#endif
