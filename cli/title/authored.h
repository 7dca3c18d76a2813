// An ASS script, played as its author styled, placed and timed it.

#ifndef CLI_TITLE_AUTHORED_H
#define CLI_TITLE_AUTHORED_H

#include "file.h"

/// What the user asked for in place of every style's own. Zero or null leaves the style's, and tags
/// in the text still apply. Lengths are in the frame's pixels.
typedef struct {
    const char *font;  ///< A name or a file.
    double size;       ///< The height of a line.
    const ingle_color *fill, *outline;
    const double *outline_width;
    const int *margin;       ///< From the top or bottom.
    const ingle_color *box;  ///< Behind the text.
    int position;            ///< 1 to 9, as on a numeric keypad.
} authored_overrides;

/// The overriding font's name and the report must outlast the source. All else is copied.
typedef struct {
    const char *text;  ///< UTF-8.
    size_t size;
    int width, height;
    ingle_time shift;  ///< Added to every time of the script.
    const attached_font *fonts;
    int font_count;
    authored_overrides overrides;
    ingle_report *report;  ///< Also hears, while it plays, of missing fonts and glyphs.
} authored_desc;

/// Makes a source that ends with the last event, and keeps the promises of the smooth titler. Fades
/// change only its palette; text that moves or changes is redrawn. On failure `*source` is null.
ingle_status authored_create(const authored_desc *desc, ingle_source **source);

#endif
