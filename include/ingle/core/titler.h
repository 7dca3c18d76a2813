// A source that fades titles in, out and into each other by changing only its palette.
//
// It runs on the layout 01AABBCC, so every index is from 64 to 127. The three pages take turns: one
// title is showing, the next is waiting, and the one after is drawn, a strip at a time, while the
// first stands still. Any time can be reached by asking for at most three bitmaps.

#ifndef INGLE_CORE_TITLER_H
#define INGLE_CORE_TITLER_H

#include <ingle/core/flow.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The values in a title's bitmap.
enum {
    INGLE_TITLE_CLEAR,
    INGLE_TITLE_EDGE,  ///< A rim that smooths the outline: its colour, at half its alpha.
    INGLE_TITLE_OUTLINE,
    INGLE_TITLE_FILL,
};

/// When a title shows. Each fade lies inside that time and shrinks to a third of it; 0 is a cut.
///
/// A title that starts just as the one before ends dissolves from it over its own `fade_in`, and
/// the earlier one's `fade_out` is not used.
typedef struct {
    ingle_time start, end;
    ingle_time fade_in, fade_out;
} ingle_title;

typedef struct {
    ingle_surface surface;  ///< It may be empty.
    int x, y;               ///< Where its corner goes. It is clipped to the frame.
} ingle_title_bitmap;

typedef struct {
    int width, height;
    const ingle_title *titles;  ///< In order and not overlapping. They are copied.
    int title_count;
    /// Gives the bitmap of a title: the same one whenever it is asked. Its pixels must last until
    /// the next call. A failure becomes that of the frame, which may be asked for again.
    ingle_status (*bitmap)(void *user, int title, ingle_title_bitmap *bitmap, ingle_report *report);
    void *user;
    const ingle_color *fill;     ///< Copied. Default: white.
    const ingle_color *outline;  ///< Copied. Default: black.
    ingle_report *report;
} ingle_titler_desc;

/// Makes a source that ends with its last title. On failure `*source` is null.
INGLE_API ingle_status ingle_titler_create(const ingle_titler_desc *desc, ingle_source **source);

#ifdef __cplusplus
}
#endif

#endif
