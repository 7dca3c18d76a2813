// Bitmap fonts from files.

#ifndef INGLE_FORMATS_FONTS_H
#define INGLE_FORMATS_FONTS_H

#include <ingle/formats/fetch.h>
#include <ingle/formats/files.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *path;  ///< A BMFont file. Its pages are found from the same folder.
    const void *data;  ///< Optional: the bytes of `path`.
    size_t size;
    ingle_fetcher *fetch;  ///< Supplies every other file. Default: the file system.
    void *user;            ///< Passed to `fetch`.
    /// A palette for the glyphs' own colours to join; it is left as it was on failure.
    /// Default: text is drawn all in its `index`.
    ingle_merger *merger;
    ingle_report *report;
} ingle_font_open_desc;

/// Reads a font in BMFont's text, XML or binary form, for `ingle_font_destroy`. Its pages may be
/// any pictures that `ingle_load` reads. On failure `*font` is null.
///
/// A glyph is the pixels that are at least half opaque; on a page that is all opaque, those at
/// least half bright, or with a merger those that are not black; or, where the font gives the
/// glyph one channel, those at least half full in it. Ids are Unicode, and -1 is U+FFFD.
INGLE_API ingle_status ingle_font_open(const ingle_font_open_desc *desc, ingle_font **font);

#ifdef __cplusplus
}
#endif

#endif
