// Setting a script's cues in the safe area, for either of the library's titlers.

#ifndef CLI_TITLE_PAINTER_H
#define CLI_TITLE_PAINTER_H

#include "script.h"

/// How plain cues look. Lengths are in pixels.
typedef struct {
    int width, height;
    const char *font;      ///< A name or a file; null is the default.
    int font_size;         ///< The height of a line; 0 suits it to the frame.
    double outline_width;  ///< Negative suits it to the line.
    int margin;  ///< From the edges that a cue stands against; negative is the safe area's.
    ingle_color fill, outline;
    ingle_color box;  ///< Behind each cue, unless it is clear.
    bool paged;       ///< In four colours on three pages, with no box and no speakers' colours.
} title_look;

typedef struct painter painter;

/// Makes `*titler`, which shows the titles of `plan` and must be destroyed before `*opened` is
/// closed. `plan` and the look's font are borrowed. On failure both are null.
ingle_status painter_open(const script *plan, const title_look *look, painter **opened,
                          ingle_source **titler, ingle_report *report);

/// `self` may be null.
void painter_close(painter *self);

#endif
