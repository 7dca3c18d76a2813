// Setting the cues of a title in the safe area, in the titler's four colours.

#ifndef CLI_TITLE_PAINTER_H
#define CLI_TITLE_PAINTER_H

#include "script.h"
#include "text/text.h"

typedef struct {
    const script *plan;
    typesetter *setter;
    int font_size;         ///< The height of a line in pixels; 0 suits it to the frame.
    ingle_surface canvas;  ///< The size of the frame, and clear at first.
    ingle_rect inked;
    ingle_report *report;  ///< Of the call in progress.
} painter;

/// The `bitmap` function of a titler whose `user` is a painter.
ingle_status painter_bitmap(void *user, int title, ingle_title_bitmap *bitmap,
                            ingle_report *report);

#endif
