// SubRip (.srt) subtitles.

#ifndef INGLE_FORMATS_SUBTITLES_H
#define INGLE_FORMATS_SUBTITLES_H

#include <ingle/ingle.h>

#ifdef __cplusplus
extern "C" {
#endif

#define INGLE_MAX_SUBTITLE_BYTES (16 << 20)
#define INGLE_MAX_CUES 100000
#define INGLE_MAX_CUE_BYTES 4096  ///< Of one cue's text, without its tags.

enum {
    INGLE_STYLE_ITALIC = 1,
    INGLE_STYLE_BOLD = 2,
    INGLE_STYLE_UNDERLINE = 4,
};

typedef struct {
    ingle_time start, end;
    const char *text;       ///< Never empty. It has no tags, and a newline between its lines.
    const uint8_t *styles;  ///< INGLE_STYLE_ bits for each byte of the text.
    int position;           ///< 1 to 9, as on a numeric keypad, or 0 if the cue names none.
    int line;               ///< Where its times stand in the file, from 1.
    /// A colour for each byte of the text. Null, or an alpha of 0, means that the cue names none.
    const ingle_color *colors;
} ingle_cue;

typedef struct {
    ingle_cue *cues;  ///< By their start, and then in the file's order. They may overlap.
    int count;
    void *storage;  ///< Holds the text, styles and colours.
} ingle_subtitles;

/// Reads SubRip text. It must be UTF-8, which is not checked; a byte-order mark is skipped.
///
/// Cues with no text or no length are left out. Style, colour and position are kept from <i>, <b>,
/// <u>, <font color> and ASS overrides such as {\an8\i1}; other overrides and <s> are dropped. <br>
/// and \N break the line, and \h is a no-break space. All else is text. A message names the line.
/// On failure `subtitles` is all zeros. Keeps no pointer to `text`, and may run on any thread.
INGLE_API ingle_status ingle_subtitles_parse(const char *text, size_t size,
                                             ingle_subtitles *subtitles, ingle_report *report);

/// Frees what `subtitles` holds, and zeroes it.
INGLE_API void ingle_subtitles_free(ingle_subtitles *subtitles);

#ifdef __cplusplus
}
#endif

#endif
