// A build without expat opens no BMFont.

#include <ingle/formats/fonts.h>

#include "without.h"

ingle_status ingle_font_open(const ingle_font_open_desc *desc, ingle_font **font) {
    *font = NULL;
    return left_out(desc->report, "reading a font", "INGLE_WITH_EXPAT");
}
