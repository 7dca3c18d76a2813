// PNG through libpng.

#ifndef INGLE_PNG_H
#define INGLE_PNG_H

#include <ingle/core/picture.h>

#include "formats/picture/input.h"

/// Decodes the PNG in `file` into `picture`, and if it is in true colour, into new `*colors` too.
/// The caller frees both, after a failure as well. If it has `checked` the chunks' sums, theirs
/// and the pixels' are not looked at.
ingle_status ingle_png_decode(input *file, bool checked, ingle_picture *picture,
                              ingle_color **colors, ingle_report *report);

#endif
