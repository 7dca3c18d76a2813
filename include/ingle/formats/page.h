// A self-contained web page that plays real indices.

#ifndef INGLE_FORMATS_PAGE_H
#define INGLE_FORMATS_PAGE_H

#include <ingle/formats/output.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *path;         ///< The file to write, whole or not at all.
    const char *title;        ///< Any UTF-8; it stays text. Default: the file's own name.
    int scale;                ///< Default: the largest whole number that fits the browser's window.
    ingle_rate aspect;        ///< A pixel's width over its height. Default: square.
    ingle_ranges ranges;      ///< Cycled by the page, over each frame's palette.
    ingle_timeline timeline;  ///< Replaces the frames' palettes; a day gets a slider.
    ingle_time time_of_day;   ///< Where that slider starts.
    bool blend;               ///< Whether blending starts switched on.
    ingle_rate speed;         ///< Default: 1.
    ingle_report *report;
    ingle_writer writer;    ///< Takes the page in place of the file; `path` is then optional.
    ingle_time day_length;  ///< How long the day takes to pass. Default: it stands still.
} ingle_page_desc;

typedef ingle_page_desc ingle_html_desc;

/// Makes a sink for frames of one size, each with its `time` and `until`; the page loops them.
/// For a cycling picture, put its one frame with no cycling applied.
INGLE_API ingle_status ingle_html_open(const ingle_html_desc *desc, ingle_sink **sink);

/// Another name for `ingle_html_open`.
INGLE_API ingle_status ingle_page_open(const ingle_page_desc *desc, ingle_sink **sink);

#ifdef __cplusplus
}
#endif

#endif
